#pragma once

#include <gtest/gtest.h>

#include "fixtures.hpp"

namespace lightbake::test {

struct Case {
    std::string_view why;
    std::string keys;   ///< Of the level.
    std::string codes;  ///< With `!` after an error's.
};

inline void expectCases(std::initializer_list<Case> cases) {
    for (const Case& each : cases) {
        std::string codes;
        std::string text;
        for (const check::Finding& finding : findingsIn("{" + each.keys + "}")) {
            codes += (codes.empty() ? "" : " ") + finding.diagnostic.code +
                     (finding.diagnostic.severity == Severity::Error ? "!" : "");
            text += formatDiagnostic(finding.diagnostic);
        }
        EXPECT_EQ(codes, each.codes) << each.why << "\n" << text;
    }
}

inline std::string light(const std::string& keys) {
    return R"("lights": [{"x": 500, "y": 500, )" + keys + "}]";
}

/// Lights in a row, `step` pixels apart.
inline std::string rowOfLights(int count, int step, const std::string& keys) {
    std::string text = R"("lights": [)";
    for (int at = 0; at < count; ++at)
        text += "\n{\"x\": " + std::to_string(500 + at * step) + ", \"y\": 500, " + keys + "},";
    return text + "]";
}

inline std::string walls(const std::string& items) {
    return R"("walls": [)" + items + "]";
}

}  // namespace lightbake::test
