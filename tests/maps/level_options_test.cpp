#include <gmock/gmock.h>

#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

TEST(LevelOptions, ARootThatIsNoFolderStopsEveryCommand) {
    const Workspace space;
    space.write("a.lights", "1 1\n");
    space.write("set.png", noisePng(64, 32, 1));
    const std::vector<std::string> before = space.list({}, true);
    for (const std::string command :
         {"preview a.lights", "preview a.lights --watch", "probe a.lights 1 1", "export a.lights", "init set.png",
          "bake a.lights", "diff a.lights a.lights", "validate .", "view a.lights"}) {
        const Outcome outcome = space.run("lightbake " + command + " --root set.png");
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr(R"(--root names "set.png", which is not a folder)")) << command;
    }
    EXPECT_EQ(space.list({}, true), before);
    EXPECT_EQ(space.run("lightbake export a.lights --root .").status, 0);
}

TEST(LevelOptions, ALevelNameWithoutAProjectIsAWarning) {
    const Workspace space;
    space.write("a.lights", "1 1\n");
    space.write("world.ldtk", R"({"defs": {}, "levels": [
        {"identifier": "Hall", "pxWid": 8, "pxHei": 8, "layerInstances": []},
        {"identifier": "Yard", "pxWid": 9, "pxHei": 9, "layerInstances": []}]})");
    const Outcome list = space.run("lightbake export a.lights --level Yard");
    EXPECT_EQ(list.status, 0);
    EXPECT_THAT(list.err, HasSubstr("--level has no effect"));
    EXPECT_THAT(space.run("lightbake export world.ldtk --level Yard").err, testing::Not(HasSubstr("--level")));
}

}  // namespace
}  // namespace lightbake::test
