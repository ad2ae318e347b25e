#include <gtest/gtest.h>

#include <lightbake/maps/art.hpp>
#include <lightbake/maps/project_levels.hpp>
#include <lightbake/parse_color.hpp>
#include <random>

#include "map_samples.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

constexpr std::string_view ldtkDefinitions = R"("defs": {
  "tilesets": [{"uid": 1, "relPath": "set.png", "tileGridSize": 8}, {"uid": 9, "relPath": null, "tileGridSize": 16}],
  "layers": [{"uid": 2, "__type": "IntGrid", "intGridValuesGroups": [{"uid": 1, "identifier": "Walls"}], "intGridValues": [
    {"value": 1, "identifier": "stone", "groupUid": 1, "color": "#ff0000"}, {"value": 2, "identifier": "water", "color": "#0000ff"}]}],
  "entities": [
    {"uid": 3, "identifier": "SpotLight", "fieldDefs": [{"uid": 4, "editorDisplayMode": "RadiusGrid"}, {"uid": 5, "max": 100}]},
    {"uid": 6, "identifier": "Light", "resizableX": true},
    {"uid": 7, "identifier": "Door", "tileRenderMode": "Repeat"}]})";

constexpr std::string_view ldtkLayers = R"("pxWid": 32, "pxHei": 16, "__bgColor": "#102030", "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "__pxTotalOffsetX": 1, "entityInstances": [
    {"__identifier": "SpotLight", "defUid": 3, "px": [10, 4], "__pivot": [0.5, 0], "width": 8, "height": 8,
     "__tile": {"tilesetUid": 9, "x": 0, "y": 0, "w": 16, "h": 16}, "fieldInstances": [
      {"__identifier": "Radius", "__type": "Float", "__value": 2.5, "defUid": 4},
      {"__identifier": "intensity", "__type": "Int", "__value": 50, "defUid": 5},
      {"__identifier": "color", "__type": "Color", "__value": "#FF8000"},
      {"__identifier": "flicker_amount", "__type": "Float", "__value": 0.5},
      {"__identifier": "softness", "__type": "Float", "__value": null},
      {"__identifier": "target", "__type": "Point", "__value": {"cx": 1, "cy": 2}}]},
    {"__identifier": "Light", "defUid": 6, "px": [20, 16], "__pivot": [1, 1], "width": 20, "height": 10},
    {"__identifier": "Door", "defUid": 7, "px": [25, 0], "__pivot": [0, 0], "width": 6, "height": 8,
     "__tile": {"tilesetUid": 1, "x": 4, "y": 0, "w": 4, "h": 4}}]},
  {"__identifier": "Decor", "__type": "Tiles", "__gridSize": 8, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 1,
   "gridTiles": [{"px": [0, 8], "src": [8, 0], "f": 1, "t": 1}]},
  {"__identifier": "Terrain", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 8, "__cWid": 4, "__cHei": 2,
   "intGridCsv": [1, 1, 2, 0, 0, 0, 2, 0]}])";

std::string ldtkProject(std::string_view levels) {
    return '{' + std::string(ldtkDefinitions) + ", " + std::string(levels) + '}';
}

std::string oneLevelProject() {
    return ldtkProject(R"("levels": [{"identifier": "Hall", )" + std::string(ldtkLayers) + "}]");
}

std::string vttMap(const std::string& image) {
    return R"({"resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 3, "y": 2}, "pixels_per_grid": 10},
  "line_of_sight": [[{"x": 2, "y": 1}, {"x": 3, "y": 1}, {"x": 3, "y": 1}], [{"x": 2, "y": 1}]],
  "objects_line_of_sight": [[{"x": 4, "y": 2}, {"x": 4.5, "y": 2}]],
  "portals": [{"bounds": [{"x": 3, "y": 1}, {"x": 4, "y": 1}], "closed": true},
              {"bounds": [{"x": 4, "y": 1}, {"x": 5, "y": 1}], "closed": false}],
  "environment": {"baked_lighting": true, "ambient_light": "ff102030"},
  "lights": [{"position": {"x": 3.5, "y": 2}, "range": 4, "intensity": 0.5, "color": "80ff8000", "shadows": false}],
  "image": ")" +
           image + "\"}";
}

std::string hexAt(const image::Image& image, int x, int y) {
    const std::uint8_t* pixel = image.at(x, y);
    const auto channel = [&](int i) { return static_cast<float>(pixel[i]) / 255; };
    return toHex({channel(0), channel(1), channel(2), channel(3)});
}

TEST(Ldtk, ReadsEntitiesInTheirUnitsAndOnlyTheWallValues) {
    const LoadedLevel loaded = loadFiles({{"world.ldtk", oneLevelProject()}});
    EXPECT_EQ(spellFaults(loaded) + spellLights(loaded.level),
              "x=11 y=4 color=#ff8000 intensity=0.5 radius=20 flicker.amount=0.5 data={target:{cx:1,cy:2}} | "
              "x=11 y=11 radius=10 stretch=0.5");
    EXPECT_EQ(spellWalls(loaded.level), "rect 0 0 16 8");
    EXPECT_EQ(loaded.level.size, (Size{32, 16}));
    EXPECT_EQ(loaded.level.settings.wallLightDepth, 4);

    const auto wallsWith = [](const char* walls) {
        return spellWalls(loadMap({{"world.ldtk", oneLevelProject()}}, walls).level);
    };
    EXPECT_EQ(wallsWith(R"("walls": "Terrain")"), "rect 0 0 16 8");
    EXPECT_EQ(wallsWith(R"("walls": [{"layer": "Terrain", "values": "water"}])"), "rect 16 0 8 16");
    EXPECT_EQ(wallsWith(R"("walls": ["Decor", {"class": "door"}])"), "rect 0 8 8 8 | rect 26 0 6 8");
}

TEST(Ldtk, DrawsTilesValuesAndEntitiesButNotTheEditorsIcons) {
    const Workspace space;
    const image::Image set = decodeWithLibpng(readFile(space.write("set.png", noisePng(16, 8, 1))));
    const image::Image drawn = drawUnlit(loadLevel(space.write("world.ldtk", oneLevelProject())).level);
    EXPECT_EQ(hexAt(drawn, 10, 6), "#ff0000");
    EXPECT_EQ(hexAt(drawn, 16, 15), "#0000ff");
    EXPECT_EQ(hexAt(drawn, 25, 0), "#102030");
    EXPECT_EQ(hexAt(drawn, 1, 10), hexAt(set, 14, 2));
    EXPECT_EQ(hexAt(drawn, 31, 6), hexAt(set, 5, 2));

    space.write("level.json", R"({"map": {"file": "world.ldtk", "hide": ["terrain"]}})");
    const Level hidden = loadLevel(space / "level.json").level;
    EXPECT_EQ(hexAt(drawUnlit(hidden), 0, 0), "#102030");
    EXPECT_EQ(hidden.walls.size(), 1U);
}

TEST(Ldtk, EveryLevelIsLoadedFromOneReadingOfTheProject) {
    const Workspace space;
    const std::string level = ", " + std::string(ldtkLayers) + '}';
    space.write("level.json", R"({"map": "world.ldtk"})");
    const std::string project =
        ldtkProject(R"("levels": [{"identifier": "A")" + level + R"(, {"identifier": "B")" + level + ']');
    for (const char* name : {"world.ldtk", "level.json"}) {
        space.write("world.ldtk", project);
        const LoadedLevel alone = loadLevel(space / name, {.needsArt = false, .mapLevel = "B"});
        const ProjectLevels levels(loadLevel(space / name, {.needsArt = false}));
        space.write("world.ldtk", "not read again");
        const LoadedLevel shared = levels.load(1, {.needsArt = false});
        EXPECT_EQ(spellFaults(shared), "");
        EXPECT_EQ(shared.level.lights, alone.level.lights);
        EXPECT_EQ(shared.origins.lights.at(0).span, alone.origins.lights.at(0).span);
    }
}

TEST(Ldtk, AListOrAPointIsReadOrRefusedButNeverDropped) {
    const auto lightOfField = [](const std::string& field, bool resizable = false) {
        std::string project = oneLevelProject();
        project.insert(project.find(R"("defUid": 6)"), R"("__grid": [2, 2], "fieldInstances": [{)" + field + "}], ");
        if (!resizable) project.replace(project.find(R"("resizableX": true)"), 18, R"("resizableX": false)");
        const LoadedLevel loaded = loadFiles({{"world.ldtk", project}});
        return std::pair(loaded.level.lights.at(1), spellFaults(loaded));
    };
    using Points = std::vector<Point>;
    const std::string route = R"("__identifier": "route", "__type": "Array<Point>", "__value": )";
    const std::string cells = R"([{"cx": 5, "cy": 2}, {"cx": 1, "cy": 0}])";
    EXPECT_EQ(lightOfField(route + cells).first.route.points, (Points{{0, 0}, {24, 0}, {-8, -16}, {24, 0}}));
    // From the box's centre, at 10,11 in its layer, to the cells' at 44,20 and 12,4.
    EXPECT_EQ(lightOfField(route + cells, true).first.route.points, (Points{{0, 0}, {34, 9}, {2, -7}, {34, 9}}));
    EXPECT_EQ(lightOfField(route + "[]").first.route, Route{});
    const std::string point = R"(, "__type": "Point", "__value": {"cx": 5, "cy": 2})";
    EXPECT_EQ(lightOfField(R"("__identifier": "route")" + point).first.route.points, (Points{{0, 0}, {24, 0}}));
    const auto [orbiting, faults] = lightOfField(R"("__identifier": "orbit")" + point);
    EXPECT_EQ(orbiting.data, R"({"orbit":{"cx":5,"cy":2}})");
    EXPECT_NE(faults.find("no-effect"), std::string::npos);
    EXPECT_EQ(toHex(lightOfField(R"("__identifier": "color", "__value": [255, 0, 0])").first.color), "#ff0000");
    EXPECT_NE(lightOfField(R"("__identifier": "radius", "__value": [3, 4])").second.find("bad-value"),
              std::string::npos);
}

TEST(Ldtk, AFlipMirrorsATileThatIsSmallerThanItsCell) {
    const Workspace space;
    const image::Image set = decodeWithLibpng(readFile(space.write("set.png", noisePng(16, 8, 1))));
    std::string project = oneLevelProject();
    project.replace(project.find(R"("tileGridSize": 8)"), 17, R"("tileGridSize": 4)");
    const image::Image drawn = drawUnlit(loadLevel(space.write("world.ldtk", project)).level);
    EXPECT_EQ(hexAt(drawn, 7, 8), hexAt(set, 8, 0));
    EXPECT_EQ(hexAt(drawn, 0, 8), "#102030");
}

TEST(Ldtk, ArtThatTheEditorHasLostIsAProblem) {
    const auto problemsWith = [](std::string_view before, std::string_view after) {
        std::string project = oneLevelProject();
        project.replace(project.find(before), before.size(), after);
        const LoadedLevel loaded = loadFiles({{"world.ldtk", project}, {"set.png", ""}});
        std::string text = spellFaults(loaded);
        for (const Diagnostic& problem : loaded.level.art->problems) text += problem.message;
        return text;
    };
    EXPECT_TRUE(problemsWith(R"("pxWid")", R"("bgRelPath": "sky.png", "__bgPos": null, "pxWid")")
                    .starts_with(R"(LDtk could not open "sky.png")"));
    EXPECT_EQ(problemsWith(R"("set.png")", "null"), "the tileset of this layer has no image");
    EXPECT_EQ(problemsWith(R"("set.png")", R"(null, "embedAtlas": "LdtkIcons")"), "");
}

TEST(Ldtk, ChoosesAmongWorldsAndSeparateFiles) {
    const NamedFiles files = {{"game.ldtk", ldtkProject(R"("levels": [], "worlds": [
            {"identifier": "Up", "levels": [{"identifier": "Hall", "iid": "abc", "layerInstances": null, "externalRelPath": "game/hall.ldtkl"},
                                            {"identifier": "Yard", "pxWid": 5, "pxHei": 5, "layerInstances": []}]},
            {"identifier": "Down", "levels": [{"identifier": "Hall", "pxWid": 7, "pxHei": 7, "layerInstances": []}]}])")},
                              {"game/hall.ldtkl", '{' + std::string(ldtkLayers) + '}'}};
    const LoadedLevel unchosen = loadFiles(files);
    EXPECT_FALSE(unchosen);
    EXPECT_EQ(ProjectLevels(unchosen).names(), (std::vector<std::string>{"Up/Hall", "Yard", "Down/Hall"}));
    EXPECT_EQ(ProjectLevels(loadMap(files, R"("hide": [])")).names().size(), 3U);

    for (const auto& [name, width] :
         {std::pair("up/hall", 32), {"abc", 32}, {"Yard", 5}, {"Up/Yard", 5}, {"Down/Hall", 7}}) {
        const LoadedLevel loaded = loadFiles(files, name);
        EXPECT_EQ(loaded.level.size.value_or(Size{}).width, width) << name << spellFaults(loaded);
        EXPECT_TRUE(ProjectLevels(loaded).names().empty());
    }
    EXPECT_EQ(loadMap(files, R"("level": "Up/Hall")").level.lights.size(), 2U);
    EXPECT_NE(spellFaults(loadFiles(files, "Hall")).find("its levels are Up/Hall, Yard, Down/Hall"), std::string::npos);
}

TEST(UniversalVtt, ReadsCellsFromTheOriginAndPortalsAsDoors) {
    const std::string png = noisePng(30, 20, 2);
    const LoadedLevel loaded = loadFiles({{"map.uvtt", vttMap(toBase64(png))}});
    EXPECT_EQ(spellLights(loaded.level), "x=15 y=10 color=#ff800080 intensity=0.5 radius=40 shadows=false");
    EXPECT_EQ(spellWalls(loaded.level),
              "line 0 0 10 0 | line 20 10 25 10 | line 10 0 20 0 id=door-1 | line 20 0 30 0 id=door-2 off");
    EXPECT_EQ(toHex(loaded.level.settings.ambient), "#102030");
    EXPECT_TRUE(spellFaults(loaded).starts_with("map.uvtt:6 baked-lighting"));
    EXPECT_EQ(drawUnlit(loaded.level).rgba, decodeWithLibpng(png).rgba);

    const LoadedLevel tuned =
        loadFiles({{"level.json", R"({"ambient": "red", "map": {"file": "map.uvtt", "walls": "portals",
        "fields": {"intensity": {"scale": 2}}}})"},
                   {"map.uvtt", vttMap(toBase64(noisePng(3, 2, 2)))}});
    EXPECT_EQ(toHex(tuned.level.settings.ambient), "#ff0000");
    EXPECT_EQ(tuned.level.walls.size(), 2U);
    EXPECT_EQ(tuned.level.lights.at(0).intensity, 1);
    // An image that was shrunk after the export still covers the map.
    EXPECT_EQ(hexAt(drawUnlit(tuned.level), 29, 19), hexAt(decodeWithLibpng(noisePng(3, 2, 2)), 2, 1));
}

TEST(UniversalVtt, AFormatGivesTheOrderOfALightsDigits) {
    const auto colorsWith = [](const std::string& format) {
        const Level level =
            loadMap({{"map.uvtt", vttMap("")}}, R"("fields": {"color": {"format": ")" + format + "\"}}").level;
        return toHex(level.lights.at(0).color) + toHex(level.settings.ambient);
    };
    EXPECT_EQ(colorsWith("rgba"), "#80ff8000#102030");
    EXPECT_EQ(colorsWith("argb"), "#ff800080#102030");
}

TEST(UniversalVtt, TheSeamOfAnObjectsOutlineIsClosed) {
    const auto wallsEndingAt = [](const std::string& y) {
        return spellWalls(
            loadFiles({{"map.uvtt", R"({"resolution": {"map_size": {"x": 2, "y": 2}, "pixels_per_grid": 100},
            "objects_line_of_sight": [[{"x": 0, "y": 0}, {"x": 1, "y": 0}, {"x": 1, "y": 1}, {"x": 0, "y": )" +
                                        y + "}]]}"}})
                .level);
    };
    EXPECT_EQ(wallsEndingAt("0.01"), "line 0 0 100 0 100 100 0 1 0 0");
    EXPECT_EQ(wallsEndingAt("0.5"), "line 0 0 100 0 100 100 0 50");
}

TEST(Maps, ACutOrMangledFileIsLoadedOrRefusedButNeverWorse) {
    const std::string tiled = tmx(
        csvLayer("walls", "1,2,0,1, 1,1,0,1, 0,0,0,1") + R"(<objectgroup name="lights" offsetx="3">
        <object x="5" y="5" rotation="9"><polygon points="0,0 30,-30 30,30"/></object><object gid="2" width="5" height="7"/></objectgroup>)",
        R"(<tile id="1" type="light"><objectgroup><object width="16" height="4"><ellipse/></object></objectgroup></tile>)",
        R"(orientation="hexagonal" hexsidelength="8")");
    const Workspace space;
    space.write("set.png", noisePng(64, 32, 3));
    std::mt19937 random(11);
    for (const auto& [name, whole] :
         NamedFiles{{"a.tmx", tiled}, {"a.ldtk", oneLevelProject()}, {"a.uvtt", vttMap(toBase64(noisePng(3, 2, 2)))}}) {
        for (std::size_t length = 0; length + 1 < whole.size(); length += 7) {
            EXPECT_FALSE(loadFiles({{name, whole.substr(0, length)}})) << name << " cut at " << length;
        }
        int drawn = 0;
        for (int round = 0; round < 120; ++round) {
            std::string text = whole;
            const std::size_t at = text.find_first_of("0123456789", random() % text.size());
            const char* numbers[] = {"0", "-1", "1e-300", "0.5", "99", "4294967295", "1e30", "null"};
            if (at != std::string::npos) text.replace(at, 1, numbers[random() % 8]);
            const LoadedLevel loaded = loadLevel(space.write(name, text));
            if (!loaded) continue;
            try {
                drawn += drawUnlit(loaded.level, Region{0, 0, 16, 16}).width > 0 ? 1 : 0;
            } catch (const Failure& failure) {
                EXPECT_FALSE(failure.diagnostic().message.empty());
            }
        }
        EXPECT_GT(drawn, 15) << name;
    }
}

}  // namespace
}  // namespace lightbake::test
