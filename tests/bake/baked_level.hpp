#pragma once

#include <gtest/gtest.h>

#include <lightbake/manifest.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <string>

#include "support/workspace.hpp"

namespace lightbake::test {

/// A folder that holds level.json: two rooms with bounce, and a third far from them.
class BakedLevel : public testing::Test {
protected:
    using Files = std::map<std::string, std::string>;

    BakedLevel() {
        folder.write("level.json", R"({"size": [2600, 300], "ambient": "#202030", "bounce": 0.5, "wall_light_depth": 8,
            "lights": [{"x": 100, "y": 90, "radius": 300, "color": "#ffc080", "intensity": 2},
                       {"x": 420, "y": 200, "group": "lamps", "flicker": {"amount": 0.5}},
                       {"x": 2400, "y": 150, "radius": 200, "softness": 5}],
            "walls": [{"rect": [10, 10, 500, 20], "color": "red"}, {"line": [[250, 30], [270, 150]]},
                      {"id": "door", "line": [[270, 150], [270, 290]], "enabled": false}, {"circle": [2500, 150, 30]}]})");
    }

    void edit(const std::string& from, const std::string& to, const std::string& file = "level.json") const {
        std::string text = folder.read(file);
        const std::size_t at = text.find(from);
        ASSERT_NE(at, std::string::npos) << from;
        folder.write(file, text.replace(at, from.size(), to));
    }

    /// Gives what it printed.
    std::string expectStatus(int status, const std::string& command) const {
        const Outcome outcome = folder.run(command);
        EXPECT_EQ(outcome.status, status) << command << '\n' << outcome.out << outcome.err;
        return outcome.out + outcome.err;
    }

    std::string bake(const std::string& options = "") const {
        return expectStatus(0, "lightbake bake level.json " + options);
    }

    [[nodiscard]] Manifest manifest() const { return readManifest(folder / "level.lightmap", filesOf()); }

    [[nodiscard]] std::string firstTile(BakeLayer layer) const {
        return "level.lightmap/" + manifest().tiles(layer).at(0).file;
    }

    [[nodiscard]] Files filesIn(const std::string& name = "level.lightmap") const {
        Files files;
        for (const auto& entry : std::filesystem::directory_iterator(folder / name)) {
            files[pathToText(entry.path().filename())] = readFile(entry.path());
        }
        return files;
    }

    Workspace folder;
};

}  // namespace lightbake::test
