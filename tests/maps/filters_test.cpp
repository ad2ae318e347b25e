#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <lightbake/export.hpp>

#include "map_samples.hpp"

namespace lightbake::test {
namespace {

using testing::HasSubstr;

LoadedLevel filtered(const std::string& map, const std::string& settings) {
    return loadMap({{"map.tmx", map}}, settings);
}

std::string boxWith(const std::string& attributes, const std::string& words = {}) {
    return "<object " + attributes + R"( width="4" height="2">)" + properties(words) + "</object>";
}

TEST(MapFilters, WallDefaultsLieUnderPropertiesAndLaterFiltersWin) {
    const std::string map = tmx(objectLayer("a", boxWith(R"(x="1")") + boxWith(R"(x="2" type="fence")") +
                                                     boxWith(R"(x="3" type="fence")", "color=#0000ff")));
    const LoadedLevel loaded = filtered(map, R"("lights": [], "walls": [
        {"layer": "a", "defaults": {"color": "red", "enabled": false, "ignore": "wall-gap"}},
        {"class": "fence", "defaults": {"color": "lime"}}])");
    EXPECT_EQ(spellFaults(loaded), "");
    EXPECT_EQ(spellWalls(loaded.level),
              "rect 1 0 4 2 off #ff0000 | rect 2 0 4 2 off #00ff00 | rect 3 0 4 2 off #0000ff");
    EXPECT_THAT(loaded.origins.walls.at(2).ignoredRules, testing::ElementsAre("wall-gap"));
}

TEST(MapFilters, CellsMergeOnlyWithEqualKeys) {
    const LoadedLevel loaded = filtered(tmx(csvLayer("a", "1,3,2,2, 3,1,2,2, 0,0,0,0")),
                                        R"("walls": ["a", {"values": 1, "defaults": {"id": "gate"}}])");
    EXPECT_EQ(spellWalls(loaded.level), "rect 0 0 32 32 | rect 32 0 32 32 id=gate");
}

TEST(MapFilters, LightDefaultsLieBetweenThePresetAndTheLevels) {
    const std::string map =
        tmx(objectLayer("a", R"(<object x="1"/><object x="2">)" + properties("intensity=3") + "</object>") +
            objectLayer("b", R"(<object x="3"/>)"));
    const LoadedLevel loaded = loadFiles({{"level.json", R"({"defaults": {"radius": 9, "softness": 1},
        "presets": {"p": {"spread": 40}}, "map": {"file": "map.tmx", "lights": [
          {"layer": "a", "defaults": {"preset": "p", "spread": 90, "intensity": 2, "radius": 5}}, "b"]}})"},
                                          {"map.tmx", map}});
    EXPECT_EQ(spellLights(loaded.level),
              "x=1 y=0 intensity=2 radius=5 spread=40 softness=1 preset=p | "
              "x=2 y=0 intensity=3 radius=5 spread=40 softness=1 preset=p | x=3 y=0 radius=9 softness=1");
}

TEST(MapFilters, ValuesAreLocalIdsAndATilesetNarrowsThem) {
    const std::string map =
        tmx(R"(<tileset firstgid="9" name="Props" tilewidth="16" tileheight="16"><image source="p.png"/></tileset>)" +
            csvLayer("a", "1,0,9,0, 0,0,0,0, 10,0,0,0"));
    EXPECT_EQ(spellWalls(filtered(map, R"("walls": {"values": "0"})").level), "rect 0 0 16 16 | rect 32 0 16 16");
    EXPECT_EQ(spellWalls(filtered(map, R"("walls": {"values": "0", "tileset": "props"})").level), "rect 32 0 16 16");
    EXPECT_THAT(spellFaults(filtered(map, R"("walls": {"tileset": "prop"})")),
                HasSubstr(R"(no tileset "prop"; its tilesets are "Props")"));
}

TEST(MapFilters, TakeZonesOnlyWhenNamed) {
    const std::string map =
        tmx(objectLayer("zones", boxWith(R"(name="spawn")", "min=0.5 team=red") + boxWith(R"(x="9")")));
    EXPECT_TRUE(filtered(map, "").level.zones.empty());
    const LoadedLevel loaded =
        filtered(map, R"("lights": [], "zones": {"layer": "zones", "defaults": {"min": 0.25, "max": 0.75}})");
    EXPECT_EQ(spellFaults(loaded), "");
    EXPECT_THAT(loaded.level.zones,
                testing::ElementsAre(Zone{Rect{0, 0, 4, 2}, "spawn", 0.5F, 0.75F, R"({"team":"red"})"},
                                     Zone{Rect{9, 0, 4, 2}, "", 0.25F, 0.75F}));
    EXPECT_THAT(spellFaults(filtered(map, R"("zones": "zones")")),
                HasSubstr("map.tmx:3 missing-key: this zone has neither"));
}

TEST(MapFilters, AZoneCoversWholeTilesWhateverTheirCollisionShapes) {
    const std::string map = tmx(
        R"(<tileset firstgid="9" name="Props" tilewidth="16" tileheight="16"><image source="p.png"/>
             <tile id="0"><objectgroup><object x="2" y="3" width="4" height="5"/></objectgroup></tile></tileset>)" +
        csvLayer("cells", "9,9,0,0, 0,0,0,0, 0,0,0,0") +
        objectLayer("things", R"(<object gid="9" x="32" y="48" width="16" height="16"/>)"));
    const LoadedLevel loaded = filtered(map, R"("lights": [], "walls": ["cells", "things"],
        "zones": {"layer": ["cells", "things"], "defaults": {"min": 0.5}})");
    EXPECT_EQ(spellFaults(loaded), "");
    EXPECT_EQ(spellWalls(loaded.level), "rect 2 3 4 5 | rect 18 3 4 5 | rect 34 35 4 5");
    EXPECT_THAT(loaded.level.zones,
                testing::ElementsAre(Zone{Rect{0, 0, 32, 16}, "", 0.5F}, Zone{Rect{32, 32, 16, 16}, "", 0.5F}));
}

TEST(MapFilters, AnImageLayerThatIsNotTracedSaysSo) {
    const std::string map = tmx(R"(<imagelayer name="Sky"/>)");
    EXPECT_THAT(spellFaults(filtered(map, R"("walls": "sky")")), HasSubstr("an image layer gives nothing"));
    EXPECT_THAT(spellFaults(filtered(map, R"("areas": "sky")")), HasSubstr("an image layer gives nothing"));
}

TEST(MapFilters, TakeAreasOnlyWhenNamed) {
    const std::string map = tmx(
        objectLayer("areas", boxWith(R"(name="hut")", "ambient=#ff0000 team=red") + boxWith(R"(x="9")", "feather=1")));
    EXPECT_TRUE(filtered(map, "").level.areas.empty());
    const LoadedLevel loaded =
        filtered(map, R"("lights": [], "areas": {"layer": "areas", "defaults": {"ambient": "blue", "feather": 2}})");
    EXPECT_EQ(spellFaults(loaded), "");
    EXPECT_THAT(loaded.level.areas,
                testing::ElementsAre(Area{Rect{0, 0, 4, 2}, Color{1, 0, 0}, 2, "hut", R"({"team":"red"})"},
                                     Area{Rect{9, 0, 4, 2}, Color{0, 0, 1}, 1}));
    const std::string line = tmx(objectLayer("areas", R"(<object><polyline points="0,0 9,9"/></object>)"));
    EXPECT_THAT(spellFaults(filtered(line, R"("areas": "areas")")), HasSubstr("a line has no inside"));
    EXPECT_THAT(spellFaults(filtered(tmx(objectLayer("areas", boxWith("", "ambient=birds"))), R"("areas": "areas")")),
                HasSubstr("no-effect"));
}

TEST(MapFilters, RefuseSettingsThatCannotApply) {
    for (const auto& [settings, fault] :
         {std::pair{R"("walls": {"outline": "art"})", "this picks nothing"},
          {R"("walls": {"layer": "a", "outline": "pixels"})", "shapes or art"},
          {R"("walls": {"layer": "a", "defaults": {"rect": [0, 0, 1, 1]}})", "gives the outline"},
          {R"("zones": {"layer": "a", "outline": "art"})", "unknown-key"}}) {
        EXPECT_THAT(spellFaults(filtered(tmx(objectLayer("a", "")), settings)), HasSubstr(fault));
    }
}

std::string lightMap(const std::string& words) {
    return tmx(objectLayer("lights", R"(<object x="1" y="2">)" + properties(words) + "</object>"));
}

TEST(NewerKeys, APropertyThatDoesNotFitStaysInData) {
    EXPECT_EQ(spellLights(filtered(lightMap("flicker_seed=7"), "").level), "x=1 y=2 flicker.seed=7");
    for (const std::string value : {"acorn", "-1"}) {
        const LoadedLevel loaded = filtered(lightMap("flicker_seed=" + value), "");
        ASSERT_TRUE(loaded) << spellFaults(loaded);
        EXPECT_EQ(loaded.level.lights.at(0).data, R"({"flicker_seed":")" + value + "\"}");
        EXPECT_THAT(spellFaults(loaded), HasSubstr("does not set the key"));
    }
    EXPECT_FALSE(filtered(lightMap("flicker_speed=acorn"), ""));
    EXPECT_EQ(spellWalls(filtered(tmx(objectLayer("walls", boxWith("", "mask=a.png"))), "").level),
              R"(rect 0 0 4 2 {"mask":"a.png"})");
}

TEST(NewerKeys, AMapsPropertySetsALevelsKeyThatTheLevelDoesNot) {
    const std::string map = tmx(properties("clip=channels bounce=1"));
    const Settings settings = filtered(map, "").level.settings;
    EXPECT_EQ(settings.clip, Clip::Channels);
    EXPECT_EQ(settings.bounce, 0);
    EXPECT_TRUE(filtered(tmx(properties("clip=intro.ogg")), ""));

    const Level own = loadFiles({{"level.json", R"({"map": "map.tmx", "clip": "hue"})"}, {"map.tmx", map}}).level;
    EXPECT_EQ(own.settings.clip, Clip::Hue);
    const LoadedLevel again = loadFiles({{"export.json", exportLevel(own, {})}, {"map.tmx", map}});
    ASSERT_TRUE(again) << spellFaults(again);
    EXPECT_EQ(again.level.settings.clip, Clip::Hue);
}

TEST(NewerKeys, AMapGivesTheSunAndHeights) {
    const Level level =
        filtered(tmx(properties("sun=0.5 sun_angle=10") +
                     objectLayer("walls", boxWith("", "height=30 opening=8,20 transmit=#ff0000 front=2")) +
                     objectLayer("rooms", boxWith("", "roof=true"))),
                 R"("areas": "rooms")")
            .level;
    EXPECT_EQ(level.settings.sun, (Sun{.angle = 10, .intensity = 0.5F}));
    EXPECT_EQ(level.settings.wallHeight, 32);
    EXPECT_EQ(level.walls.at(0), (Wall{.outline = Rect{0, 0, 4, 2},
                                       .height = 30,
                                       .opening = Opening{8, 20},
                                       .transmit = Color{1, 0, 0},
                                       .front = 2}));
    EXPECT_EQ(level.areas.at(0).roof, Area::atWallHeight);
    EXPECT_THAT(spellFaults(filtered(tmx(properties("sun_elevation=20")), "")), HasSubstr("there is no sun"));

    const LoadedLevel older =
        filtered(tmx(properties("sun=yellow") + objectLayer("walls", boxWith("", "height=tall base=camp"))), "");
    ASSERT_TRUE(older) << spellFaults(older);
    EXPECT_FALSE(hasSun(older.level.settings));
    EXPECT_EQ(older.level.walls.at(0).data, R"({"height":"tall","base":"camp"})");
}

}  // namespace
}  // namespace lightbake::test
