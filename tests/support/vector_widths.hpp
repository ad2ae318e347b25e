#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace lightbake::test {

/// Runs `check` with each instruction set that this processor has, down to one lane. For tests that link hwy::hwy.
template <class Check>
void atEveryVectorWidth(const Check& check) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace lightbake::test
