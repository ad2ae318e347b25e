#include <gtest/gtest.h>

#include <chrono>
#include <lightbake/codes.hpp>
#include <lightbake/light_manager.hpp>
#include <sstream>

#include "support/workspace.hpp"

namespace lightbake {
namespace {

class Loading : public testing::Test {
protected:
    /// Each save is dated after the last, however coarse the file system's clock.
    std::filesystem::path save(const char* name, const std::string& text) {
        std::filesystem::path path = folder.write(name, text);
        m_time += std::chrono::seconds(2);
        std::filesystem::last_write_time(path, m_time);
        return path;
    }

    [[nodiscard]] bool isLit(float x) const { return lights.brightnessAt({x, 0}) > 0.5F; }

    test::Workspace folder;
    LightManager lights;

private:
    std::filesystem::file_time_type m_time = std::filesystem::file_time_type::clock::now();
};

TEST_F(Loading, AFailedLoadSaysWhereAndKeepsTheOldLevel) {
    ASSERT_TRUE(lights.loadFromFile(save("cellar.txt", "0 0\n")));
    const Result result =
        lights.loadFromFile(save("bad.json", "{\"lights\": [\n{\"x\": 1, \"y\": 2, \"raduis\": 3}]}"));
    EXPECT_FALSE(result);
    std::ostringstream text;
    text << result;
    EXPECT_NE(text.str().find("bad.json:2:"), std::string::npos) << text.str();
    EXPECT_FALSE(lights.loadFromFile(folder / "nowhere.json"));
    EXPECT_TRUE(isLit(0));
    EXPECT_FALSE(lights.reloadIfChanged());
}

/// A BMP of two pixels side by side, each black or white.
std::string maskOf(bool left, bool right) {
    std::string bytes(54, '\0');
    bytes.replace(0, 2, "BM");
    for (const auto& [at, value] : {std::pair{2, 62}, {10, 54}, {14, 40}, {18, 2}, {22, 1}, {26, 1}, {28, 24}})
        bytes[at] = static_cast<char>(value);
    for (const bool isWall : {left, right}) bytes.append(3, isWall ? '\0' : '\xFF');
    return bytes.append(2, '\0');
}

TEST_F(Loading, TracesAMaskFromMemoryAndAgainWhenItChanges) {
    const std::string level = R"({"walls": [{"mask": "mask.bmp", "rect": [0, 0, 20, 10]}]})";
    ASSERT_TRUE(lights.loadFromMemory(level, "level.json", [](const auto&) { return maskOf(true, false); }));
    EXPECT_EQ(lights.getLevel().walls, (std::vector<Wall>{{Rect{0, 0, 10, 10}}}));

    save("mask.bmp", maskOf(true, true));
    ASSERT_TRUE(lights.loadFromFile(save("level.json", level)));
    save("mask.bmp", maskOf(false, true));
    ASSERT_TRUE(lights.reloadIfChanged());
    EXPECT_EQ(lights.getLevel().walls, (std::vector<Wall>{{Rect{10, 0, 10, 10}}}));
}

TEST_F(Loading, AReloadKeepsWhatTheGameDid) {
    const std::string rest = R"("include": ["more.txt"], "walls": [{"id": "door", "rect": [2010, -300, 5, 600]}],
        "lights": [{"id": "hall", "x": 1000, "y": 0, "group": "lamps"}, {"x": 2000, "y": 0}]})";
    save("more.txt", "0 0\n");
    ASSERT_TRUE(lights.loadFromFile(save("level.json", "{" + rest)));
    const LightHandle torch = lights.createLight(sf::Vector2f{3000, 0});
    const LightHandle hall = lights.findLight("hall");
    lights.setGroupEnabled("lamps", false);
    lights.setWallEnabled("door", false);
    lights.setAmbient(sf::Color::Black);
    EXPECT_FALSE(lights.reloadIfChanged());

    save("more.txt", "500 0\n");
    EXPECT_TRUE(lights.reloadIfChanged().value());
    EXPECT_TRUE(!isLit(0) && isLit(500) && !isLit(1000) && isLit(2020) && isLit(3000));
    EXPECT_TRUE(lights.contains(torch) && lights.contains(hall));
    EXPECT_EQ(lights.getLightCount(), 4);
    EXPECT_EQ(lights.brightnessAt({0, 0}), 0);

    save("more.txt", "500 zero\n");
    EXPECT_FALSE(lights.reloadIfChanged().value());
    EXPECT_FALSE(lights.reloadIfChanged()) << "a fault is reported once";
    std::filesystem::remove(folder / "more.txt");
    EXPECT_FALSE(lights.reloadIfChanged().value());
    EXPECT_TRUE(isLit(500));

    save("more.txt", "");
    save("level.json", R"({"ambient": "white", )" + rest);
    EXPECT_FALSE(lights.reloadIfChanged()) << "an empty file gets one more frame to be written in";
    EXPECT_TRUE(lights.reloadIfChanged().value());
    EXPECT_TRUE(isLit(-5000)) << "an ambient that was typed anew wins over the game's";
}

TEST_F(Loading, AReloadTouchesOnlyWhatWasEdited) {
    const auto levelWith = [](const std::string& last) {
        return R"({"walls": [{"id": "door", "rect": [10, -300, 5, 600]}, {"rect": [0, 900, 9, 9]}], "lights": [
            {"x": 0, "y": 0}, {"id": "shot", "x": 1000, "y": 0}, {"id": "carried", "x": 2000, "y": 0},
            {"id": "blown", "x": 3000, "y": 0, "group": "lamps"}, {"id": "last", "y": 0, "x": )" +
               last + "}]}";
    };
    ASSERT_TRUE(lights.loadFromFile(save("level.json", levelWith("4000"))));
    lights.setWallEnabled("door", true);
    lights.setWallEnabled(lights.findWall("door"), false);
    lights.removeLight(lights.findLight("shot"));
    lights.setPosition(lights.findLight("carried"), {2500, 0});
    lights.setGroupEnabled("lamps", true);
    lights.setEnabled(lights.findLight("blown"), false);
    Settings settings = lights.getSettings();
    settings.pixelSize = 2;
    lights.setSettings(settings);
    for (const char* last : {"5000", "6000"}) {
        save("level.json", levelWith(last));
        ASSERT_TRUE(lights.reloadIfChanged().value());
        EXPECT_TRUE(isLit(20) && !isLit(1000) && isLit(2500) && !isLit(3000) && isLit(std::stof(last)));
        EXPECT_EQ(lights.getSettings(), settings);
    }
    ASSERT_TRUE(lights.loadFromFile(folder / "level.json"));
    EXPECT_TRUE(!isLit(20) && isLit(1000) && isLit(2000) && isLit(3000)) << "a load starts the level afresh";
}

TEST_F(Loading, AReloadFindsUnnamedLightsAndWallsWhereverTheyAreInTheList) {
    const auto levelWith = [](const std::string& before, const std::string& color, const std::string& after) {
        const auto wall = [](const std::string& light) { return light.empty() ? "" : R"({"rect": [0, 9000, 9, 9]},)"; };
        return R"({"lights": [)" + before + R"({"x": 0, "y": 0}, {"x": 1000, "y": 0, "color": ")" + color + "\"}," +
               after + R"(], "walls": [)" + wall(before) + R"({"id": "gate", "rect": [0, 500, 9, 9]},
               {"id": "gate", "rect": [0, 600, 9, 9]},)" +
               wall(after) + "]}";
    };
    ASSERT_TRUE(lights.loadFromFile(save("level.json", levelWith("", "white", ""))));
    const LightHandle off = lights.findLevelLight(0);
    const LightHandle carried = lights.findLevelLight(1);
    lights.setEnabled(off, false);
    lights.setPosition(carried, {1500, 0});
    lights.setWallEnabled(lights.findWall("gate"), false);

    save("level.json", levelWith(R"({"x": 3000, "y": 0},)", "yellow", R"({"x": 4000, "y": 0})"));
    ASSERT_TRUE(lights.reloadIfChanged().value());
    EXPECT_TRUE(!isLit(0) && !isLit(1000) && isLit(1500) && isLit(3000) && isLit(4000));
    EXPECT_EQ(lights.findLevelLight(1), off);
    EXPECT_EQ(toSfml(lights.getLight(carried).value().color), sf::Color::Yellow);
    EXPECT_TRUE(!lights.isSolidAt({5, 505}) && lights.isSolidAt({5, 605}));
}

TEST_F(Loading, AnEditBringsBackNothingThatTheGameRemovedOrSwitchedOff) {
    const auto levelWith = [](const std::string& number) {
        return R"({"presets": {"lamp": {"radius": )" + number + R"(}}, "walls": [{"id": "crate", "circle": [0, 500, )" +
               number + R"(]}], "lights": [{"id": "shot", "x": 0, "y": 0, "preset": "lamp"}, {"y": 900, "x": )" +
               number + "}]}";
    };
    ASSERT_TRUE(lights.loadFromFile(save("level.json", levelWith("50"))));
    const LightHandle off = lights.findLevelLight(1);
    lights.setEnabled(off, false);
    lights.removeLight(lights.findLight("shot"));
    lights.removeWall(lights.findWall("crate"));
    save("level.json", levelWith("60"));
    ASSERT_TRUE(lights.reloadIfChanged().value());
    EXPECT_FALSE(lights.findLight("shot") || lights.findWall("crate"));
    EXPECT_EQ(lights.getLight(off), (Light{.position = {60, 900}, .enabled = false}));
}

TEST_F(Loading, HelpNamesNoCommandOrFlag) {
    const std::filesystem::path files = test::sourceFolder() / "tests/frozen/0.1.0/files";
    save("a.lightmap/manifest.json", test::readFile(files / "level.lightmap/manifest.json"));
    for (const auto& path :
         {files / "floor.png", files / "world.ldtk", files / "map.tmx", save("a.json", R"({"bounce": 1})")}) {
        std::ostringstream text;
        text << lights.loadFromFile(path);
        EXPECT_NE(text.str().find("help"), std::string::npos) << path;
        EXPECT_TRUE(text.str().find(" --") == std::string::npos && text.str().find("lightbake ") == std::string::npos)
            << text.str();
    }
}

TEST_F(Loading, AnEditedPresetReachesTheGamesLightsButNotWhatTheGameSet) {
    ASSERT_TRUE(lights.loadFromFile(save("level.json", R"({"presets": {"player": {"radius": 200}}})")));
    const LightHandle lantern = lights.createLight({5, 6}, "Player");
    const LightHandle shrunk = lights.createLight({0, 0}, "player");
    const LightHandle plain = lights.createLight(sf::Vector2f{});
    const LightHandle own = lights.createLight({.position = {9, 9}});
    lights.setRadius(shrunk, 50);

    save("level.json", R"({"defaults": {"softness": 3}, "presets": {"player": {"radius": 300, "color": "red"}}})");
    ASSERT_TRUE(lights.reloadIfChanged().value());
    EXPECT_EQ(lights.getLight(lantern),
              (Light{.position = {5, 6}, .color = {1, 0, 0}, .radius = 300, .softness = 3, .preset = "player"}));
    EXPECT_TRUE(lights.getLight(shrunk)->radius == 50 && lights.getLight(shrunk)->color == (Color{1, 0, 0}));
    EXPECT_EQ(lights.getLight(plain), (Light{.softness = 3}));
    EXPECT_EQ(lights.getLight(own)->softness, 0);
}

TEST_F(Loading, AListCaughtHalfSavedCostsNoHandle) {
    ASSERT_TRUE(lights.loadFromFile(save("level.txt", "0 0 id=hall\n")));
    const LightHandle hall = lights.findLight("hall");
    save("level.txt", "");
    EXPECT_FALSE(lights.reloadIfChanged());
    save("level.txt", "500 0 id=hall\n");
    EXPECT_TRUE(lights.reloadIfChanged().value());
    EXPECT_TRUE(lights.contains(hall) && isLit(500));
}

TEST_F(Loading, NamesMatchInAnyLetterCase) {
    ASSERT_TRUE(lights.loadFromMemory(R"({"walls": [{"id": "Door", "rect": [10, -300, 5, 600]}], "lights": [
        {"id": "Hall", "x": 0, "y": 0, "group": "Lamps"}, {"id": "attic", "x": 500, "y": 0, "group": "lamps"}]})"));
    EXPECT_EQ(lights.findLight("hall"), lights.findLevelLight(0));
    EXPECT_EQ(lights.findLight("ATTIC"), lights.findLevelLight(1));
    EXPECT_TRUE(lights.setWallEnabled("door", false) && isLit(20));
    EXPECT_TRUE(lights.setGroupEnabled("LAMPS", false) && !isLit(0) && !isLit(500));
}

TEST_F(Loading, AManagerThatWasMovedFromIsEmpty) {
    lights.createLight(sf::Vector2f{});
    const LightManager taken = std::move(lights);
    EXPECT_EQ(taken.getLightCount(), 1);
    EXPECT_EQ(lights.getLightCount(), 0);
}

TEST_F(Loading, AnImagePastTheLimitsIsNeverDecoded) {
    using namespace std::string_literals;
    const std::string png = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s;
    const std::string bmp = "BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0"s;
    const std::string jpeg = "\xff\xd8\xff\xe0\0\x06\xff\xc0\0\0\xff\xff\xc2\0\x11\x08"s;
    // The headers have nothing after them, so one that is within the limits is a bad image.
    const std::vector<std::pair<std::string, std::string_view>> cases{
        {png + "\0\2\0\0\0\0\x10\0"s, codes::badImage},
        {png + "\0\2\0\0\0\0\x10\1"s, codes::limitExceeded},
        {png + "\0\2\0\1\0\0\0\1"s, codes::limitExceeded},
        {bmp + "\1\0\0\0\xff\xff\xff\xff"s, codes::badImage},
        {bmp + "\1\0\0\0\xff\xff\xfd\xff"s, codes::limitExceeded},
        {jpeg + "\x80\0\x40\0"s, codes::badImage},
        {jpeg + "\x80\0\x40\1"s, codes::limitExceeded},
        {"GIF89a\1\1\1\1", codes::badImage}};
    for (const auto& [bytes, code] : cases) {
        folder.write("glow.png", bytes);
        const Result result = lights.loadFromFile(save("level.txt", "0 0 shape=glow.png\n9 9 shape=glow.png"));
        ASSERT_EQ(result.diagnostics.size(), 1);
        EXPECT_EQ(result.diagnostics[0].code, code) << result;
        EXPECT_FALSE(lights.createLight({.shape = Shape::Image, .image = folder / "glow.png"}));
    }
    EXPECT_TRUE(lights.createLight({.shape = Shape::Image, .image = test::sourceFolder() / "docs/images/demo.jpg"}));
}

TEST_F(Loading, APngUnpacksNoFartherThanItsSize) {
    using namespace std::string_literals;
    // A grey picture 65,534 wide, with each row in a chunk and a stored block of its own. SFML reads no checksums.
    const auto pngWith = [](char height, int rows) {
        std::string png = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xff\xfe\0\0\0"s + height + "\x08\0\0\0\0...."s;
        png += "\0\0\0\2IDAT\x78\1...."s;
        for (int row = 1; row <= rows; ++row) {
            png += "\0\1\0\4IDAT"s + (row == rows ? '\1' : '\0') + "\xff\xff\0\0"s + std::string(65'535, 0) + "....";
        }
        return png + "\0\0\0\0IEND...."s;
    };
    save("level.txt", "0 0 shape=glow.png");
    folder.write("glow.png", pngWith(20, 20));
    EXPECT_TRUE(lights.loadFromFile(folder / "level.txt"));
    folder.write("glow.png", pngWith(1, 20));
    EXPECT_FALSE(lights.loadFromFile(folder / "level.txt"));
}

TEST_F(Loading, ABrokenFirstLevelLoadsOnceItIsMended) {
    EXPECT_FALSE(lights.loadFromFile(folder / "level.txt"));
    save("level.txt", "0 0\n");
    EXPECT_TRUE(lights.reloadIfChanged().value());
    EXPECT_TRUE(isLit(0));
}

TEST_F(Loading, FromMemoryReadsOnlyTheGamesFiles) {
    const std::string picture = test::readFile(test::sourceFolder() / "levels/mansion/window.png");
    std::map<std::filesystem::path, std::string> archive{{"maps/more.txt", "500 0"}, {"maps/glow.png", picture}};
    const FileSource files = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        if (!archive.contains(path)) return std::nullopt;
        return archive[path];
    };
    const char* text = R"({"ambient": "black", "background": "absent.png", "include": ["more.txt"],
                           "lights": [{"x": 0, "y": 0, "shape": "glow.png"}]})";
    ASSERT_TRUE(lights.loadFromMemory(text, "maps/one.json", files));
    float sum = 0;
    for (int x = -100; x < 100; ++x) sum += lights.brightnessAt({static_cast<float>(x), 20});
    EXPECT_TRUE(isLit(500) && sum > 5);

    archive["maps/glow.png"] = "not a picture";
    const Result result = lights.loadFromMemory(text, "maps/one.json", files);
    ASSERT_FALSE(result);
    EXPECT_EQ(result.diagnostics.back().code, codes::badImage);
    EXPECT_EQ(result.diagnostics.back().location.line, 2);

    save("more.txt", "0 0\n");
    EXPECT_FALSE(lights.loadFromMemory(R"({"include": ["more.txt"]})", folder / "level.json"));
}

TEST_F(Loading, ASaveHoldsWhatTheGameMadeAndSparesTypedFiles) {
    const std::string typed = "// The hall.\n{\"lights\": [{\"x\": 0, \"y\": 0}]}";
    ASSERT_TRUE(lights.loadFromFile(save("level.json", typed)));
    lights.createLight(sf::Vector2f{500, 0});
    lights.setWallGrid({1, 1}, {10, 400}, [](unsigned, unsigned) { return true; }, {510, -200});
    EXPECT_FALSE(lights.saveToFile(folder / "level.json"));
    EXPECT_EQ(folder.read("level.json"), typed);
    ASSERT_TRUE(lights.saveToFile(folder / "saved.json"));

    lights.clear();
    EXPECT_FALSE(isLit(0) || isLit(500));
    ASSERT_TRUE(lights.loadFromFile(folder / "saved.json"));
    EXPECT_TRUE(isLit(0) && isLit(500) && !isLit(530));

    lights.createLight(sf::Vector2f{900, 0});
    ASSERT_TRUE(lights.saveToFile(folder / "saved.json"));
    save("saved.json", folder.read("saved.json"));
    EXPECT_TRUE(lights.reloadIfChanged().value());
    EXPECT_EQ(lights.getLightCount(), 3);
}

TEST_F(Loading, OnlyTheRootBoundsWhatAGameReads) {
    folder.write("shared.txt", "1 2");
    folder.write("game/.git/HEAD", "");
    const std::filesystem::path level = save("game/level.json", R"({"include": "../shared.txt"})");
    EXPECT_TRUE(lights.loadFromFile(level));
    EXPECT_FALSE(lights.loadFromFile(level, {.root = folder / "game"}));
}

}  // namespace
}  // namespace lightbake
