// What objects and maps inherit from templates, tiles and classes.
#include <gtest/gtest.h>

#include <lightbake/parse_color.hpp>

#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

std::string classType(const std::string& name, const std::string& use, const std::string& members) {
    return R"({"type": "class", "name": ")" + name + R"(", "useAs": [")" + use + R"("], "members": [)" + members + "]}";
}

std::string classMember(const std::string& name, const std::string& type) {
    return R"({"type": "class", "value": {}, "name": ")" + name + R"(", "propertyType": ")" + type + "\"}";
}

std::string radiusMember(int radius) {
    return R"({"name": "radius", "type": "int", "value": )" + std::to_string(radius) + '}';
}

TEST(Tiled, AnObjectInheritsFromItsTemplateThenItsTileThenItsClass) {
    const Workspace space;
    const auto set = [](const std::string& names, const std::string& value) {
        std::string text = "<properties>";
        for (const char name : names) text += std::string("<property name=\"") + name + "\" value=\"" + value + "\"/>";
        return text + "</properties>";
    };
    space.write("game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "light",
        "useAs": ["object"], "members": [
        {"name": "k", "type": "string", "value": "class"}, {"name": "n", "type": "string", "value": "class"},
        {"name": "flicker", "type": "class", "propertyType": "Flicker", "value": {"speed": 9}}]},
        {"type": "class", "name": "Flicker", "members": [{"name": "amount", "type": "float", "value": 0.25}]}]})");
    space.write("sets/set.tsx",
                R"(<tileset name="set" tilewidth="16" tileheight="16" tilecount="2"><image source="set.png"/>
        <tile id="1" type="light">)" +
                    set("klm", "tile") + "</tile></tileset>");
    space.write("templates/torch.tx", R"(<template><tileset firstgid="5" source="../sets/set.tsx"/>
        <object name="torch" gid="6" width="16" height="16">)" +
                                          set("kl", "template") + "</object></template>");
    const auto map = space.write("maps/map.tmx",
                                 tmx(objectLayer("props", R"(<object template="..\templates\torch.tx" x="16" y="32">)" +
                                                              set("k", "own") + "</object>")));
    const std::string setting = R"("project": "../game.tiled-project")";
    const LoadedLevel direct = loadLevel(map, {.needsArt = false});
    const LoadedLevel unnamed = loadLevel(space.write("maps/a.json", R"({"map": "map.tmx"})"), {.needsArt = false});
    EXPECT_TRUE(direct);
    EXPECT_FALSE(unnamed);
    for (const LoadedLevel* each : {&direct, &unnamed}) EXPECT_NE(spellFaults(*each).find(setting), std::string::npos);

    const LoadedLevel loaded =
        loadLevel(space.write("maps/b.json", R"({"map": {"file": "map.tmx", )" + setting + "}}"), {.needsArt = false});
    EXPECT_EQ(direct.level.lights, loaded.level.lights);
    EXPECT_EQ(spellFaults(loaded) + spellLights(loaded.level),
              "x=24 y=24 flicker.amount=0.25 flicker.speed=9 id=torch data={k:own,l:template,m:tile,n:class}");
    EXPECT_EQ(loaded.level.art, nullptr);
    EXPECT_EQ(std::ranges::count(loaded.inputs, space / "sets/set.png"), 1);
    for (const auto& source : direct.sources) EXPECT_TRUE(source->isMap) << source->path;
}

TEST(Tiled, AProjectThatNoLightOrWallNeedsMayStayUnnamed) {
    const Workspace space;
    space.write("objecttypes.xml",
                R"(<objecttypes><objecttype name="orc"><property name="hp" default="3"/></objecttype></objecttypes>)");
    space.write("map.tmx", tmx(lightWith("") + objectLayer("foes", R"(<object type="orc"/>)")));
    EXPECT_EQ(spellFaults(loadLevel(space.write("a.json", R"({"map": "map.tmx"})"), {.needsArt = false})), "");
}

TEST(Tiled, AnArchiveGivesANamedProjectsDefaultsOrAnError) {
    NamedFiles files = {{"map.tmx", tmx(objectLayer("a", R"(<object type="light"/>)"))}};
    const std::string setting = R"("project": "game.tiled-project")";
    EXPECT_FALSE(loadMap(files, setting));
    files.emplace_back("game.tiled-project", R"({"objectTypesFile": "types.json"})");
    files.emplace_back("types.json",
                       R"([{"name": "light", "properties": [{"name": "radius", "type": "int", "value": 7}]}])");
    EXPECT_EQ(spellLights(loadMap(files, setting).level), "x=0 y=0 radius=7");
}

TEST(Tiled, AClassGivesItsDefaultsOnlyWhereTiledDoes) {
    const auto lightsWith = [](const std::string& project, const std::string& settings = {}) {
        const LoadedLevel loaded =
            loadMap({{"map.tmx", tmx(objectLayer("lights", R"(<object type="Torch"/>)"))},
                     {"game.json", project},
                     {"types.xml", R"(<objecttypes><objecttype name="Torch"><property name="radius" default="9"/>
                        </objecttype></objecttypes>)"}},
                    R"("project": "game.json")" + settings);
        return spellFaults(loaded) + spellLights(loaded.level);
    };
    const auto project = [](const std::string& types) { return R"({"propertyTypes": [)" + types + "]}"; };
    const std::string forObjects = classType("Torch", "object", radiusMember(7));
    const std::string forProperties = classType("Torch", "property", radiusMember(8));
    EXPECT_EQ(lightsWith(project(forProperties)), "x=0 y=0");
    EXPECT_EQ(lightsWith(project(R"({"type": "class", "name": "Torch", "members": [)" + radiusMember(8) + "]}")),
              "x=0 y=0");
    EXPECT_EQ(lightsWith(project(forObjects + ',' + forProperties)), "x=0 y=0 radius=7");
    EXPECT_EQ(lightsWith(R"([{"type": "enum", "name": "Torch"}, )" + forObjects + ']'), "x=0 y=0 radius=7")
        << "exported";
    EXPECT_EQ(lightsWith(R"({"objectTypesFile": "types.xml", "propertyTypes": [)" + forObjects + "]}"),
              "x=0 y=0 radius=9");

    // Each class holds one that comes after it, and the last holds itself.
    const std::string chain =
        classType("Torch", "object", classMember("light", "Lamp")) + ',' +
        classType("Lamp", "property", classMember("flicker", "Flame")) + ',' +
        classType("Flame", "property",
                  R"({"name": "amount", "type": "float", "value": 0.5}, )" + classMember("pulse", "Flame"));
    EXPECT_EQ(lightsWith(project(chain)), "x=0 y=0 flicker.amount=0.5 data={light:{}}");

    const std::string glowing = classType("Torch", "object", classMember("glow", "Glow")) + ',' +
                                classType("Glow", "property", radiusMember(6));
    EXPECT_EQ(lightsWith(project(glowing), R"(, "fields": {"radius": "glow.radius"})"),
              "x=0 y=0 radius=6 data={glow:{}}");
}

TEST(Tiled, AClassForObjectsIsNotForTilesNorTheReverse) {
    const std::string map =
        tmx(csvLayer("a", "1,2,0,0, 0,0,0,0, 0,0,0,0") + objectLayer("b", R"(<object gid="1" y="48"/>)"),
            R"(<tile id="0" type="light"/><tile id="1"><objectgroup><object type="light"/></objectgroup></tile>)");
    const auto radiiWith = [&](const std::string& types) {
        std::vector<float> radii;
        for (const Light& light :
             loadMap({{"map.tmx", map}, {"game.json", '[' + types + ']'}}, R"("project": "game.json")").level.lights)
            radii.push_back(light.radius);
        return radii;
    };
    // A cell, a shape on a tile, and a tile object.
    const std::string forObjects = classType("light", "object", radiusMember(7));
    const std::string forTiles = classType("light", "tile", radiusMember(8));
    EXPECT_EQ(radiiWith(forObjects), (std::vector<float>{128, 7, 7}));
    EXPECT_EQ(radiiWith(forTiles), (std::vector<float>{8, 128, 128}));
    EXPECT_EQ(radiiWith(forObjects + ',' + forTiles), (std::vector<float>{8, 7, 7}));
    EXPECT_EQ(radiiWith(R"({"name": "light", "properties": [)" + radiusMember(9) + "]}"),
              (std::vector<float>{9, 9, 9}));
}

TEST(Tiled, ClassesHoldEachOtherAtMost64Deep) {
    const auto faultsAt = [](int depth) {
        std::string types = classType("Torch", "object", classMember("light", "2"));
        for (int i = 2; i <= depth; ++i) {
            types += ',' + classType(std::to_string(i), "property", classMember("light", std::to_string(i + 1)));
        }
        return spellFaults(loadMap({{"map.tmx", tmx(objectLayer("lights", R"(<object type="Torch"/>)"))},
                                    {"game.json", R"({"propertyTypes": [)" + types + "]}"}},
                                   R"("project": "game.json")"));
    };
    EXPECT_EQ(faultsAt(64), "");
    EXPECT_NE(faultsAt(65).find("limit-exceeded"), std::string::npos);
}

TEST(Tiled, AMapTakesItsAmbientFromItsClass) {
    const Workspace space;
    space.write("game.tiled-project",
                R"({"propertyTypes": [)" +
                    classType("Cave", "map", R"({"name": "ambient", "type": "color", "value": "#ff102030"})") + "]}");
    const auto ambientWith = [&](const std::string& level, const std::string& own = {}) {
        space.write("map.tmx", tmx(own + lightWith(""), "", R"(class="Cave")"));
        const LoadedLevel loaded = loadLevel(space.write("level.json", level), {.needsArt = false});
        EXPECT_TRUE(loaded);
        return toHex(loaded.level.settings.ambient) + spellFaults(loaded);
    };
    EXPECT_EQ(ambientWith(R"({"map": {"file": "map.tmx", "project": "game.tiled-project"}})"), "#102030");
    EXPECT_TRUE(ambientWith(R"({"map": "map.tmx"})").starts_with("#102030game.tiled-project:1 missing-key"));
    EXPECT_EQ(ambientWith(R"({"map": "map.tmx", "ambient": "red"})"), "#ff0000");
    EXPECT_EQ(
        ambientWith(R"({"map": "map.tmx"})", R"(<properties><property name="ambient" value="#00ff00"/></properties>)"),
        "#00ff00");
}

TEST(Tiled, AFilterOfAnyKindSeesTheUnsavedMembersOfAClass) {
    const std::string project = R"({"propertyTypes": [)" +
                                classType("Env", "property", R"({"name": "indoor", "type": "bool", "value": true})") +
                                "]}";
    const std::string room = R"(<object width="9" height="9"><properties>
        <property name="env" type="class" propertytype="Env"/></properties></object>)";
    const LoadedLevel loaded =
        loadMap({{"map.tmx", tmx(lightWith("") + objectLayer("rooms", room))}, {"game.tiled-project", project}},
                R"("project": "game.tiled-project", "areas": {"has": "env.indoor"})");
    EXPECT_EQ(spellFaults(loaded), "");
    EXPECT_EQ(loaded.level.areas.size(), 1U);
}

TEST(Tiled, TheSunTakesTheUnsavedMembersOfItsClassFromAProjectThatShouldBeNamed) {
    const Workspace space;
    space.write("game.tiled-project",
                R"({"propertyTypes": [)" +
                    classType("Sun", "property", R"({"name": "intensity", "type": "float", "value": 0.5})") + "]}");
    space.write("map.tmx", tmx(R"(<properties><property name="sun" type="class" propertytype="Sun"><properties>
        <property name="angle" type="float" value="30"/></properties></property></properties>)"));
    const auto load = [&](const std::string& text) {
        return loadLevel(space.write("level.json", text), {.needsArt = false});
    };

    const LoadedLevel named = load(R"({"map": {"file": "map.tmx", "project": "game.tiled-project"}})");
    EXPECT_EQ(spellFaults(named), "");
    EXPECT_EQ(named.level.settings.sun, (Sun{.angle = 30, .intensity = 0.5F}));

    const LoadedLevel unnamed = load(R"({"map": "map.tmx"})");
    EXPECT_TRUE(unnamed);
    EXPECT_EQ(unnamed.level.settings.sun, named.level.settings.sun);
    EXPECT_NE(spellFaults(unnamed).find("which nothing names"), std::string::npos);
}

}  // namespace
}  // namespace lightbake::test
