#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "map_samples.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

/// A field with the uid `uid`, which is also how its definition is found.
std::string ldtkField(const std::string& name, const std::string& value, int uid = 1,
                      const std::string& type = "Float") {
    return R"({"__identifier": ")" + name + R"(", "__type": ")" + type + R"(", "__value": )" + value +
           R"(, "defUid": )" + std::to_string(uid) + '}';
}

/// The members of a level with one light, which is 64 by 16 pixels from its pivot at 36,36.
std::string ldtkLevelWith(const std::string& fields, const std::string& otherLayers = {}) {
    return R"("pxWid": 160, "pxHei": 160, "layerInstances": [{"__identifier": "Things", "__type": "Entities", "__gridSize": 8,
        "entityInstances": [{"__identifier": "Light", "defUid": 1, "px": [36, 36], "__grid": [4, 4], "__pivot": [0, 0],
        "width": 64, "height": 16, "fieldInstances": [)" +
           fields + "]}]}" + otherLayers + ']';
}

/// Every kind of definition has the uid 1. `entity` is members of the light's, and the level "A" is the one to load.
std::string ldtkProjectWith(const std::string& entity, const std::string& level, const std::string& otherLevels = {}) {
    return R"({"defs": {"layers": [{"uid": 1, "__type": "IntGrid", "intGridValues": [{"value": 1, "identifier": "walls"}]}],
        "entities": [{"uid": 1, "identifier": "Light", )" +
           entity + R"(}, {"uid": 2, "fieldDefs": [{"uid": 1}]}], "levelFields": [{"uid": 1}]},
        "levels": [{"identifier": "A", )" +
           level + '}' + otherLevels + "]}";
}

std::string ldtkLight(const std::string& entity, const std::string& fields, const std::string& settings = {}) {
    const LoadedLevel loaded = loadMap({{"a.ldtk", ldtkProjectWith(entity, ldtkLevelWith(fields))}}, settings);
    return spellFaults(loaded) + spellLights(loaded.level);
}

std::string fieldDefs(const std::string& first, const std::string& second = R"("max": null)") {
    return R"("fieldDefs": [{"uid": 1, )" + first + R"(}, {"uid": 2, )" + second + "}]";
}

std::string shownAs(const std::string& mode) {
    return R"("editorDisplayMode": ")" + mode + '"';
}

TEST(LdtkFields, ACeilingOf100IsNoUnit) {
    const std::string ceiling = R"("max": 100)";
    const auto intensity = [](const std::string& definition, const std::string& value) {
        return ldtkLight(fieldDefs(definition), ldtkField("Intensity", value));
    };
    EXPECT_EQ(intensity(ceiling, "1"), "x=36 y=36");
    EXPECT_EQ(intensity(ceiling, "8"), "x=36 y=36 intensity=8");
    EXPECT_EQ(intensity(ceiling, "50"), "x=36 y=36 intensity=0.5");
    EXPECT_EQ(intensity(ceiling + R"(, "defaultOverride": {"params": [100]})", "5"), "x=36 y=36 intensity=0.05");
    EXPECT_EQ(intensity(R"("editorTextSuffix": " %")", "5"), "x=36 y=36 intensity=0.05");
    EXPECT_EQ(intensity(R"("max": null)", "50"), "x=36 y=36 intensity=0.5");
    EXPECT_THAT(intensity(R"("max": 255)", "50"), HasSubstr("bad-value"));
    EXPECT_EQ(ldtkLight(fieldDefs(ceiling), ldtkField("power", "50"), R"("fields": {"intensity": "power"})"),
              "x=36 y=36 intensity=0.5");
    EXPECT_EQ(ldtkLight(fieldDefs(R"("editorTextSuffix": "%")"), ldtkField("flicker", "20")),
              "x=36 y=36 flicker.amount=0.2");
}

TEST(LdtkFields, AValueInAnotherLevelShowsAPercentageAndTheReportSaysSo) {
    const auto load = [](const std::string& definition, const std::string& otherLevel) {
        return loadFiles({{"a.ldtk", ldtkProjectWith(fieldDefs(definition), ldtkLevelWith(ldtkField("intensity", "5")),
                                                     R"(, {"identifier": "B", )" + otherLevel + '}')},
                          {"b.ldtkl", '{' + ldtkLevelWith(ldtkField("intensity", "80")) + '}'}},
                         "A");
    };
    const std::string bright = ldtkLevelWith(ldtkField("intensity", "80"));
    for (const std::string& other : {bright, std::string(R"("externalRelPath": "b.ldtkl")")}) {
        const LoadedLevel loaded = load(R"("max": 100)", other);
        EXPECT_EQ(spellFaults(loaded) + spellLights(loaded.level), "x=36 y=36 intensity=0.05");
        EXPECT_THAT(loaded.diagnostics.at(0).message, HasSubstr(R"("intensity" is read as a percentage)"));
    }
    for (const LoadedLevel& plain :
         {load(R"("max": null)", bright), load(R"("max": 100)", R"("externalRelPath": "gone.ldtkl")")})
        EXPECT_EQ(spellFaults(plain) + spellLights(plain.level), "x=36 y=36 intensity=5");
}

TEST(LdtkFields, TheOneRingIsTheRadius) {
    const std::string grid = shownAs("RadiusGrid");
    const std::string size = ldtkField("Size", "5");
    EXPECT_EQ(ldtkLight(fieldDefs(grid), size), "x=36 y=36 radius=40");
    EXPECT_EQ(ldtkLight(fieldDefs(shownAs("RadiusPx")), ldtkField("range", "5")), "x=36 y=36 radius=5");
    EXPECT_EQ(ldtkLight(fieldDefs(grid, grid), size + ',' + ldtkField("softness", "1", 2)),
              "x=36 y=36 radius=40 softness=8");
    EXPECT_EQ(ldtkLight(fieldDefs(grid), size + ',' + ldtkField("radius", "7", 2)), "x=36 y=36 radius=7 data={Size:5}");
    EXPECT_EQ(ldtkLight(fieldDefs(grid), size, R"("fields": {"radius": "-"})"), "x=36 y=36 data={Size:5}");
    EXPECT_EQ(ldtkLight(fieldDefs(grid), size, R"("fields": {"orbit": "size"})"), "x=36 y=36 orbit.radius=40");
    EXPECT_THAT(ldtkLight(fieldDefs(grid, grid), ldtkField("inner", "5") + ',' + ldtkField("outer", "9", 2)),
                HasSubstr(R"("outer" goes to the light's data, and not to "radius")"));
}

TEST(LdtkFields, AResizableLightWithARingIsRoundAtItsPivot) {
    const std::string resizable = R"("resizableX": true, )";
    const std::string ring = resizable + fieldDefs(shownAs("RadiusGrid"));
    EXPECT_EQ(ldtkLight(ring, ldtkField("radius", "3")), "x=36 y=36 radius=24");
    EXPECT_EQ(ldtkLight(ring, ldtkField("Size", "3")), "x=36 y=36 radius=24");
    EXPECT_EQ(ldtkLight(ring, ldtkField("radius", "null")), "x=68 y=44 radius=32 stretch=0.25");
    EXPECT_EQ(ldtkLight(ring, ldtkField("radius", "3", 2)), "x=68 y=44 radius=3");
    EXPECT_EQ(ldtkLight(ring, ldtkField("radius", "3") + ',' + ldtkField("route", R"({"cx": 6, "cy": 4})", 2, "Point")),
              "x=36 y=36 radius=24 route.points=[[0, 0], [16, 0]]");
}

TEST(LdtkFields, APatrolKeepsToTheLinesThatTheEditorDraws) {
    const auto route = [](const std::string& mode) {
        const std::string cells = R"([{"cx": 5, "cy": 4}, {"cx": 5, "cy": 5}, {"cx": 6, "cy": 5}])";
        return ldtkLight(fieldDefs(shownAs(mode)), ldtkField("route", cells, 1, "Array<Point>"));
    };
    const std::string start = "x=36 y=36 route.points=[[0, 0], [8, 0], ";
    EXPECT_EQ(route("PointPathLoop"), start + "[8, 8], [16, 8]]");
    EXPECT_EQ(route("PointPath"), start + "[8, 8], [16, 8], [8, 8], [8, 0]]");
    EXPECT_EQ(route("Points"), route("PointPath"));
    EXPECT_EQ(route("PointStar"), start + "[0, 0], [8, 8], [0, 0], [16, 8]]");
}

Level ldtkLevelOfLayer(const std::string& name, const std::string& members, const std::string& settings = {}) {
    const std::string layer =
        R"(, {"__identifier": ")" + name + R"(", "__gridSize": 8, "__cWid": 2, "__cHei": 1, )" + members + '}';
    return loadMap({{"a.ldtk", ldtkProjectWith(fieldDefs(R"("max": null)"), ldtkLevelWith("", layer))}}, settings)
        .level;
}

TEST(LdtkLayers, KeepTheirDefinitionWhenAFieldHasTheSameUid) {
    EXPECT_EQ(spellWalls(ldtkLevelOfLayer("Terrain", R"("__type": "IntGrid", "layerDefUid": 1, "intGridCsv": [0, 1])")),
              "rect 8 0 8 8");
}

TEST(LdtkLayers, PaintedShadowsBlockNothing) {
    const std::string tiles = R"([{"px": [0, 0], "src": [0, 0], "t": 0}])";
    EXPECT_EQ(spellWalls(ldtkLevelOfLayer("Shadows", R"("__type": "AutoLayer", "autoLayerTiles": )" + tiles)), "");
    EXPECT_EQ(spellWalls(ldtkLevelOfLayer("Shadow", R"("__type": "Tiles", "gridTiles": )" + tiles)), "");
    EXPECT_EQ(spellWalls(ldtkLevelOfLayer("Walls", R"("__type": "Tiles", "gridTiles": )" + tiles)), "rect 0 0 8 8");
    EXPECT_EQ(spellWalls(ldtkLevelOfLayer("Shadows", R"("__type": "IntGrid", "intGridCsv": [1, 0])")), "rect 0 0 8 8");
}

TEST(LdtkLayers, AFlippedTileTurnsItsLight) {
    const std::string tiles =
        R"("__type": "Tiles", "gridTiles": [{"px": [0, 0], "t": 3, "f": 0}, {"px": [8, 0], "t": 3, "f": 1}])";
    EXPECT_EQ(spellLights(ldtkLevelOfLayer("Decor", tiles, R"("lights": {"values": [3]})")),
              "x=4 y=4 | x=12 y=4 angle=180");
}

}  // namespace
}  // namespace lightbake::test
