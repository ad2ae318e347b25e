#include <gtest/gtest.h>

#include <array>
#include <nlohmann/json.hpp>
#include <random>

#include "image/png_writer.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::test {
namespace {

using Rgb = std::array<int, 3>;

/// A level of 200 by 150 pixels of one colour, with a red lamp and a wall to its right.
struct Room : Workspace {
    Room() {
        image::Image art{200, 150, false, {}};
        for (int i = 0; i < 200 * 150; ++i) art.rgba.insert(art.rgba.end(), {200, 100, 50, 255});
        write("art.png", image::encodePng(art.rows(), false));
        write("level.json", R"({
            "background": "art.png", "ambient": "#333333",
            "presets": {"moss": {"color": "#00ff00", "radius": 20, "shape": "hard"}},
            "lights": [
                {"id": "lamp", "x": 50.5, "y": 50.5, "color": "#cc0000", "radius": 40, "shape": "hard",
                 "pulse": {"amount": 1, "period": 2}},
                {"x": 50.5, "y": 60.5, "color": "#1a1a1a", "radius": 6, "shape": "hard", "blend": "subtract"}],
            "walls": [{"rect": [60, 0, 5, 150]}]})");
    }

    [[nodiscard]] image::Image picture(const std::string& name) const { return decodeWithLibpng(read(name)); }
};

TEST(PreviewCommand, EachOptionShowsInThePicture) {
    struct Case {
        std::string options;
        int width;
        int x;
        int y;
        Rgb color;
    };
    const std::vector<Case> cases = {
        {"", 200, 50, 50, {200, 20, 10}},
        {"--threads 3", 200, 70, 50, {40, 20, 10}},
        {"--time 1", 200, 50, 50, {40, 20, 10}},
        {"--unlit", 200, 150, 50, {200, 100, 50}},
        {"--light-only", 200, 50, 50, {255, 51, 51}},
        {"--crop 45,45,20,30", 20, 5, 5, {200, 20, 10}},
        {"--crop=-10,-10,9999,9999", 200, 50, 50, {200, 20, 10}},
        {"--scale 0.5", 100, 25, 25, {200, 20, 10}},
        {"--ambient white", 200, 150, 50, {200, 100, 50}},
        {"--light 150,20 --light 150,140,Moss", 200, 150, 20, {200, 100, 50}},
        {"--light 150,140,Moss", 200, 150, 140, {40, 100, 10}},
        {"--background white.png", 8, 0, 0, {51, 51, 51}},
    };
    const Room room;
    image::Image white{8, 8, false, std::vector<std::uint8_t>(256, 255)};
    room.write("white.png", image::encodePng(white.rows(), false));
    for (const Case& tried : cases) {
        const Outcome outcome = room.run("lightbake preview level.json " + tried.options);
        ASSERT_EQ(outcome.status, 0) << tried.options << outcome.err;
        const image::Image picture = room.picture("level.preview.png");
        const std::uint8_t* pixel = picture.at(tried.x, tried.y);
        EXPECT_EQ(picture.width, tried.width) << tried.options;
        EXPECT_EQ((Rgb{pixel[0], pixel[1], pixel[2]}), tried.color) << tried.options;
    }
}

TEST(PreviewCommand, ALightListWithNoArtIsAsLargeAsItsReach) {
    const Room room;
    room.write("maps/cellar.txt", "100 60 radius=50\n");
    const Outcome outcome = room.run("lightbake preview -q maps/cellar.txt");
    EXPECT_EQ(outcome.out + outcome.err, "");
    EXPECT_EQ(room.picture("maps/cellar.preview.png").info(), (image::Info{150, 110, false}));
}

TEST(PreviewCommand, ATrialBackgroundStandsInForAMissingOne) {
    const Room room;
    room.write("artless.json", R"({"background": "gone.png"})");
    const Outcome outcome = room.run("lightbake preview artless.json --background art.png");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(room.picture("artless.preview.png").width, 200);
    EXPECT_EQ(room.run("lightbake preview artless.json --background art.png -o gone.png").status, 2);
}

TEST(PreviewCommand, AMapsArtIsAnInputEvenWhenItIsNotDrawn) {
    const Room room;
    room.write("sky.png", room.read("art.png"));
    for (const std::string visible : {"0", "1"}) {
        room.write("map.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
            <imagelayer name="sky" visible=")" +
                                  visible + R"("><image source="sky.png"/></imagelayer></map>)");
        for (const std::string command : {"preview", "preview --background art.png", "export"}) {
            const Outcome outcome = room.run("lightbake " + command + " map.tmx -o sky.png");
            EXPECT_NE(outcome.err.find("own files"), std::string::npos) << command << visible << outcome.err;
        }
    }
}

TEST(PreviewCommand, AWideSourceCountsTheWallsUnderItAsProbeDoes) {
    const Room room;
    std::string lights;
    std::string walls;
    for (int i = 0; i < 2000; ++i) {
        lights += R"({"x": 5, "y": 5},)";
        walls += R"({"rect": [)" + std::to_string(100 + i % 50 * 8) + "," + std::to_string(i / 50 * 8) + ", 4, 4]},";
    }
    room.write("fog.json", R"({"defaults": {"radius": 10, "softness": 900}, "lights": [)" + lights +
                               R"(], "walls": [)" + walls + "]}");
    for (const char* command : {"lightbake preview fog.json", "lightbake probe fog.json 5 5"}) {
        EXPECT_NE(room.run(command).err.find("light-edge pairs"), std::string::npos) << command;
    }
}

TEST(PreviewCommand, AFaultIsNamedAndLeavesEveryFileAsItWas) {
    struct Case {
        std::string command;
        int status;
        std::string message;
    };
    const std::string preview = "lightbake preview level.json ";
    std::vector<Case> cases = {
        {"lightbake preview broken.json -o level.preview.png", 1, "broken.json:1:"},
        {"lightbake preview artless.json -o level.preview.png", 1, "gone.png"},
        {"lightbake preview none.json -o level.preview.png", 2, "none.json"},
        {preview + "--background gone.png", 1, "no such image"},
        {preview + "--background cut.png", 1, "cut off"},
        {preview + "--background cut.png --crop 0,0,10,10", 1, "cut off"},
        {preview + "--background level.json", 1, "not a PNG"},
        {preview + "-o no/folder.png", 2, "cannot write"},
        {preview + "-o art.png", 2, "own files"},
        {preview + "-o art.png --light-only", 2, "own files"},
        {preview + "-o level.json", 2, "own files"},
        {preview + "-o noise.png --background noise.png", 2, "own files"},
        {preview + "-o notes.txt", 2, ".png"},
        {preview + "--crop 1,2,3", 2, "X,Y,WIDTH,HEIGHT"},
        {preview + "--crop 1,2,0,4", 2, "X,Y,WIDTH,HEIGHT"},
        {preview + "--crop 200,0,5,5", 2, "200 by 150"},
        {preview + "--scale 2", 2, "scale"},
        {preview + "--scale nan", 2, "scale"},
        {preview + "--time inf", 2, "--time"},
        {preview + "--scale 0,5", 2, R"("0,5" is not a number)"},
        {preview + "--threads -1", 2, "0 or more"},
        {preview + "--light 5", 2, "X,Y"},
        {preview + "--light 5,5,mos", 2, "moss"},
        {preview + "--ambient dim", 2, "--ambient"},
        {"lightbake preview fog.json --ambient gray", 2, "reveal"},
        {preview + "--unlit --light-only", 2, "--unlit"},
    };
    const Room room;
    image::Image noise{400, 600, true, std::vector<std::uint8_t>(400UL * 600 * 4)};
    std::ranges::generate(noise.rgba,
                          [random = std::mt19937()]() mutable { return static_cast<std::uint8_t>(random()); });
    const std::string noiseFile = image::encodePng(noise.rows(), true);
    room.write("noise.png", noiseFile);
    room.write("cut.png", noiseFile.substr(0, noiseFile.size() * 3 / 4));
    room.write("fog.json", R"({"mode": "reveal"})");
    room.write("broken.json", R"({"lights": [{"x": 1}]})");
    room.write("artless.json", R"({"background": "gone.png"})");
    if (isPosix) {
        std::filesystem::create_symlink("art.png", room / "link.png");
        cases.push_back({preview + "-o link.png", 2, "own files"});
        cases.push_back({"ulimit -f 64; " + preview + "--background noise.png", 2, "cannot write"});
    }
    ASSERT_EQ(room.run(preview).status, 0);
    const auto before = contentsOf(room);
    for (const Case& tried : cases) {
        const Outcome outcome =
            tried.command.starts_with("ulimit") ? room.runShell(tried.command) : room.run(tried.command);
        EXPECT_EQ(outcome.status, tried.status) << tried.command;
        EXPECT_NE(outcome.err.find(tried.message), std::string::npos) << tried.command << "\n" << outcome.err;
        EXPECT_TRUE(contentsOf(room) == before) << tried.command;
    }
}

TEST(PreviewCommand, EveryPngSuiteImageWorksAsABackground) {
    if (corpusFolder().empty()) GTEST_SKIP() << "LIGHTBAKE_CORPUS is not set";
    const Workspace workspace;
    const auto suite = corpusFolder() / "pngsuite/png";
    workspace.write("day.json", R"({"ambient": "white"})");
    for (const auto& art : std::filesystem::directory_iterator(suite)) {
        const Outcome outcome = workspace.run("lightbake preview day.json -q --background " + shellWord(art.path()) +
                                              " -o " + shellWord(art.path().filename()));
        ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
        EXPECT_TRUE(decodeWithLibpng(workspace.read(art.path().filename())).rgba ==
                    decodeWithLibpng(readFile(art)).rgba)
            << art;
    }
    if (isPosix) {
        const Outcome checked = workspace.runShell("pngcheck -q *.png");
        EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
    }
}

TEST(ProbeCommand, TellsTheLightAndWhereItComesFrom) {
    const Room room;
    EXPECT_EQ(room.run("lightbake probe level.json 50 60").out,
              "50,60: brightness 0.268, light #e51919 (0.898 0.098 0.098)\n"
              "  + 0.200 0.200 0.200  ambient\n"
              "  + 0.800 0.000 0.000  lamp at 50.5,50.5  level.json:5\n"
              "  - 0.102 0.102 0.102  light at 50.5,60.5  level.json:7\n");
    EXPECT_EQ(room.run("lightbake probe level.json 62 50").out,
              "62,50: brightness 0.200, light #333333 (0.200 0.200 0.200), inside a wall\n"
              "  + 0.200 0.200 0.200  ambient\n"
              "  no light reaches this point\n");
    const auto found = nlohmann::json::parse(room.run("lightbake probe level.json 50 50 --time 0.5 --format json").out);
    EXPECT_EQ(found.at("light").dump(), "[0.6,0.2,0.2]");
    EXPECT_EQ(found.at("lights").at(0).at("id").get<std::string>(), "lamp");
    EXPECT_EQ(room.run("lightbake probe level.json -5 -5").status, 0);
    EXPECT_EQ(room.run("lightbake probe level.json 1e9 0").status, 2);
}

}  // namespace
}  // namespace lightbake::test
