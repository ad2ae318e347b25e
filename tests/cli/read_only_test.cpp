#include <gtest/gtest.h>

#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(ReadOnly, NoCommandReplacesSuchAFile) {
    const Workspace folder;
    folder.write("a.json", R"({"size": [20, 20], "lights": [{"x": 5, "y": 5}]})");
    folder.write("b.json", R"({"size": [20, 20], "lights": [{"x": 9, "y": 9}]})");
    folder.write("c.json", R"({"size": [20, 20]})");
    folder.write("slip.json", R"({"lights": [{"x": 5, "y": 5, "raduis": 90}]})");
    ASSERT_EQ(folder
                  .run("lightbake preview a.json -o out.png && lightbake export a.json -o out.json &&"
                       "lightbake bake a.json")
                  .status,
              0);
    folder.write("a.json", folder.read("b.json"));
    using std::filesystem::perms;
    const perms writers = perms::owner_write | perms::group_write | perms::others_write;
    for (const auto& [command, file] : {std::pair{"preview b.json -o out.png", "out.png"},
                                        {"diff b.json c.json -o out.png", "out.png"},
                                        {"export b.json -o out.json", "out.json"},
                                        {"bake a.json", "a.lightmap/manifest.json"},
                                        {"validate --fix slip.json", "slip.json"}}) {
        const std::string before = folder.read(file);
        permissions(folder / file, writers, std::filesystem::perm_options::remove);
        const Outcome outcome = folder.run(std::string("lightbake ") + command);
        EXPECT_NE(outcome.status, 0) << command;
        EXPECT_NE((outcome.out + outcome.err).find("read-only"), std::string::npos) << command << outcome.err;
        EXPECT_EQ(folder.read(file), before) << command;
        // Windows would not let the workspace remove it.
        permissions(folder / file, perms::owner_write, std::filesystem::perm_options::add);
    }
}

}  // namespace
}  // namespace lightbake::test
