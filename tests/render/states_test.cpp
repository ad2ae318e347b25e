// The commands at a state and an hour.
#include <gmock/gmock.h>

#include <lightbake/export.hpp>
#include <lightbake/manifest.hpp>

#include "image/png_writer.hpp"
#include "support/libpng.hpp"
#include "support/random_day.hpp"
#include "support/reference_time.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

class InStates : public testing::Test {
protected:
    InStates() {
        folder.write("level.json", R"({"size": [200, 100], "ambient": "#404040", "bounce": 0.5,
            "lights": [{"x": 50, "y": 50, "group": "lamps"}], "walls": [{"rect": [90, 10, 5, 50]}],
            "day": [{"hour": 0, "ambient": "#000080"}, {"hour": 12}],
            "states": {"cut": {"groups": {"lamps": false}}, "a/b": {"ambient": "red"}, "a_b": {"ambient": "lime"}}})");
    }

    std::string run(const std::string& arguments, int status = 0) const {
        const Outcome outcome = folder.run("lightbake " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments << '\n' << outcome.out << outcome.err;
        return outcome.out + outcome.err;
    }

    [[nodiscard]] image::Image preview(const std::string& arguments) const {
        run("preview -o out.png " + arguments);
        return decodeWithLibpng(folder.read("out.png"));
    }

    void edit(const std::string& from, const std::string& to, const std::string& name = "level.json") const {
        std::string text = folder.read("level.json");
        folder.write(name, text.replace(text.find(from), from.size(), to));
    }

    Workspace folder;
};

TEST_F(InStates, APreviewIsThatOfTheLevelWrittenOutPlainly) {
    for (unsigned seed = 0; seed < 12; ++seed) {
        Level level = randomLevelWithStates(seed);
        level.settings.bounce = seed % 3 == 0 ? 0.5F : 0;
        folder.write("timed.json", exportLevel(level, {}));
        Dice dice(seed);
        for (const std::string state : {"default", "one", "two"}) {
            const double hour = dice.below(96) / 4.0;
            folder.write("plain.json", exportLevel(writtenOut(level, state, hour), {}));
            const std::string flags = " --state " + state + " --hour " + std::to_string(hour);
            const image::Image got = preview("timed.json" + flags);
            const image::Image wanted = preview("plain.json");
            int off = 0;
            for (std::size_t i = 0; i < got.rgba.size(); ++i) off += std::abs(got.rgba[i] - wanted.rgba.at(i)) > 1;
            EXPECT_LE(off, 6) << seed << flags;  // An angle that rounds another way may tip a pixel on a shadow's edge.
        }
    }
}

TEST_F(InStates, ProbeAndExportTakeThem) {
    EXPECT_THAT(run("probe level.json 50 50 --state cut --hour 0"), HasSubstr("light #000080"));
    run("export level.json --state a/b --hour 3 -o flat.json");
    EXPECT_EQ(preview("flat.json").rgba, preview("level.json --state a/b --hour 3").rgba);
    EXPECT_THAT(run("preview level.json --state cat", 2), HasSubstr(R"(no state "cat")"));
}

TEST_F(InStates, TheSheetHoldsEachPicture) {
    const image::Image sheet = preview("level.json --all-states");
    for (const char* flags : {"--hour 0", "--hour 12", "--state cut", "--state a/b", "--state a_b"}) {
        const image::Image picture = preview(std::string("level.json ") + flags);
        const std::span middleRow(picture.at(0, 50), std::size_t{4} * picture.width);
        EXPECT_TRUE(std::search(sheet.rgba.begin(), sheet.rgba.end(), middleRow.begin(), middleRow.end()) !=
                    sheet.rgba.end())
            << flags;
    }
}

TEST_F(InStates, AnAnimationRunsThroughTheDay) {
    run("preview level.json --animate 0.4 --day -o day.png");
    if (isPosix) {
        folder.write("corners.py", R"py(from PIL import Image, ImageSequence
print(*(frame.convert('RGB').getpixel((199, 99))[2] for frame in ImageSequence.Iterator(Image.open('day.png'))))
)py");
        const Outcome corners = folder.runShell("/usr/bin/python3 corners.py");
        EXPECT_EQ(corners.out, "64 77 90 102 115 128 115 102 90 77\n") << corners.err;
    }
}

TEST_F(InStates, DiffFindsAChangeThatShowsInOnlyOne) {
    edit(R"("lamps": false)", R"("lamps": 0.5)", "new.json");
    const std::string text = run("diff level.json new.json", 1);
    EXPECT_THAT(text, HasSubstr(R"(~ state "cut")"));
    EXPECT_THAT(text, HasSubstr("not with --state cut"));
    EXPECT_THAT(text, HasSubstr("% differs"));
}

TEST_F(InStates, EachBakeHasAFolderOfItsOwnAndValidateChecksThemAll) {
    const std::vector<std::string> moments{"", "--state cut", "--state a/b", "--state a_b", "--state cut --hour 1.5"};
    for (const std::string& flags : moments) run("bake level.json " + flags);
    for (const std::string& flags : moments) run("bake level.json --check " + flags);
    const std::filesystem::path baked = folder / "level.state=cut.hour=1.5.lightmap";
    const std::string tile = readFile(baked / readManifest(baked, filesOf()).tiles(BakeLayer::Light).at(0).file);
    EXPECT_EQ(decodeWithLibpng(tile).rgba, preview("level.json --light-only " + moments.back()).rgba);

    run("validate --strict level.json");
    edit("lime", "green");
    EXPECT_THAT(run("validate level.json", 1), HasSubstr("run `lightbake bake level.json --state a_b`"));
    run("bake level.json --check --state cut");
}

TEST_F(InStates, DiffFindsArtThatShowsInOnlyOne) {
    for (const int red : {100, 200}) {
        const std::string name = std::to_string(red);
        image::Image glare{1, 1, false, {static_cast<std::uint8_t>(red), 0, 0, 255}};
        folder.write(name + "/glare.png", image::encodePng(glare.rows(), false));
        folder.write(name + "/level.json", R"({"size": [64, 64], "states": {"cut": {"groups": {"exit": true}}},
            "lights": [{"x": 32, "y": 32, "shape": "glare.png", "group": "exit", "enabled": false}]})");
    }
    EXPECT_THAT(run("diff 100/level.json 200/level.json", 1), HasSubstr("not with --state cut"));
}

}  // namespace
}  // namespace lightbake::test
