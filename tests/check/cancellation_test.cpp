#include <gtest/gtest.h>

#include "check/inspection.hpp"
#include "fixtures.hpp"

namespace lightbake::test {
namespace {

TEST(Cancellation, StopsACheckBetweenRulesAndInsideThem) {
    const Workspace workspace;
    const LoadedLevel loaded = loadLevel(workspace.write("level.json", R"({
        "lights": [{"x": 10, "y": 10, "orbit": {"radius": 9}}], "walls": [{"rect": [40, 0, 9, 9]}, {"rect": [50, 0, 9, 9]}],
        "zones": [{"rect": [0, 0, 9, 9], "min": 0.1, "max": 1}]})"));
    const check::Cancellation cancellation;
    EXPECT_NO_THROW((void)check::checkLevel(loaded, cancellation));

    // Its copy shares the flag.
    check::Inspection inspection(loaded, cancellation);
    cancellation.request();
    EXPECT_THROW((void)check::checkLevel(loaded, cancellation), check::Cancelled);
    for (const char* name : {"zone-too-dark", "zone-too-bright", "invisible-light"})
        EXPECT_THROW(check::findRule(name)->run(inspection), check::Cancelled) << name;
}

}  // namespace
}  // namespace lightbake::test
