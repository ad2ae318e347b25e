#include <gtest/gtest.h>

#include "fuzz/entries/entries.hpp"
#include "support/workspace.hpp"

namespace lightbake::fuzz {
namespace {

// A file named seed* is sound, so that the fuzzer starts deep in its parser. Each other once showed a fault.
TEST(Fuzz, SeedsAreAcceptedAndOldFaultsStayFixed) {
    for (const auto& [name, entry] : entries()) {
        for (const auto& file :
             std::filesystem::directory_iterator(test::sourceFolder() / "tests/fuzz/inputs" / name)) {
            SCOPED_TRACE(file.path());
            bool accepted = false;
            EXPECT_NO_THROW(accepted = entry(test::readFile(file)));
            EXPECT_TRUE(accepted || !file.path().filename().string().starts_with("seed"));
        }
    }
}

}  // namespace
}  // namespace lightbake::fuzz
