#include <gtest/gtest.h>

#include <lightbake/parse_color.hpp>
#include <random>

#include "map_samples.hpp"

namespace lightbake::test {
namespace {

struct TiledCase {
    std::string map;
    std::string settings;
    std::string expected;
};

TEST(Tiled, FindsLightsAndReadsTheirKeys) {
    const std::string torch = R"(<tile id="1" type="Light"><properties><property name="radius" value="50"/>
        <property name="fuel" type="int" value="3"/></properties></tile>)";
    const std::vector<TiledCase> cases = {
        {tmx(objectLayer("Lights", R"(<object x="10" y="20" width="40" height="20"><ellipse/></object>)")), "",
         "x=30 y=30 radius=20 stretch=0.5"},
        {tmx(objectLayer("light", R"(<object x="10" y="20" width="40" height="40" rotation="90"/>)", R"(visible="0")")),
         "", "x=-10 y=40 radius=20 angle=90"},
        {tmx(objectLayer("lights",
                         R"(<object x="5" y="5" rotation="90"><polygon points="0,0 30,-30 30,30"/></object>)")),
         "", "x=5 y=5 radius=42.426 angle=90 spread=90"},
        {tmx(objectLayer("lights", R"(<object><polygon points="0,0 -40,30 -40,-30"/></object>)")), "",
         "x=0 y=0 radius=50 angle=180 spread=73.74"},
        {tmx(objectLayer("things",
                         R"(<object type="Point_Light" name="a" x="1"/><object class="spot light" name="b" x="2"/>
            <object type="PointLight" name="B" x="3"/><object type="lighthouse" x="4"/>)")),
         "", "x=1 y=0 id=a | x=2 y=0 | x=3 y=0"},
        {tmx(R"(<group name="Lights" offsetx="100">)" +
             objectLayer("hall", R"(<object x="1" y="2"/>)", R"(offsety="10")") + "</group>"),
         "", "x=101 y=12"},
        // Tile art and labels in a layer of lights are no lights, but a tile with a light's key is.
        {tmx(objectLayer("lights", R"(<object gid="1" y="16"/><object width="9" height="9"><text>Hi</text></object>
            <object gid="1" x="16" y="16"><properties><property name="intensity" value="2"/></properties></object>)")),
         "", "x=24 y=8 intensity=2"},
        {tmx(csvLayer("props", "0,0,0,0, 0,0,2,0, 1,1,1,1"), torch), "", "x=40 y=24 radius=50 data={fuel:3}"},
        {tmx(objectLayer("props", R"(<object gid="2" x="0" y="32" width="32" height="32"><properties>
            <property name="radius" value="60"/></properties></object>)"),
             torch),
         "", "x=16 y=16 radius=60 data={fuel:3}"},
        {tmx(lightWith(
             R"(<property name="Colour" type="color" value="#80ff0000"/><property name="shadows" type="bool" value="false"/>
            <property name="flicker" type="float" value="0.5"/><property name="softness" value=""/>)")),
         "", "x=1 y=2 color=#ff000080 shadows=false flicker.amount=0.5"},
        {tmx(lightWith(R"(<property name="color" value="#80ff0000"/>)")), "", "x=1 y=2 color=#ff000080"},
        {tmx(lightWith(R"(<property name="color" value="102030"/>)")), "", "x=1 y=2 color=#102030"},
        {tmx(lightWith(
             R"(<property name="r" value="255"/><property name="g" value="128"/><property name="b" value="0"/>)")),
         "", "x=1 y=2 color=#ff8000"},
        {tmx(lightWith(
             R"(<property name="pulse" type="class"><properties><property name="amount" type="float" value="0.5"/>
            <property name="period" type="int" value="9"/></properties></property>
            <property name="tags" type="list"><item type="int" value="1"/><item value="a &amp; b"/></property>)")),
         "", "x=1 y=2 pulse.amount=0.5 pulse.period=9 data={tags:[1,a & b]}"},
        {tmx(lightWith(R"(<property name="light" type="class"><properties><property name="group" type="int" value="3"/>
            </properties></property>)")),
         "", "x=1 y=2 group=3 data={light:{group:3}}"},
        // A circle on an isometric floor is twice as wide as it is tall.
        {R"(<map orientation="isometric" width="4" height="4" tilewidth="64" tileheight="32">)" +
             objectLayer("lights", R"(<object width="64" height="64"><ellipse/></object>)") + "</map>",
         "", "x=128 y=32 radius=45.255 stretch=0.5"},

        {tmx(lightWith(R"(<property name="color" value="11223344"/>)")), R"("fields": {"color": {"format": "rgba"}})",
         "x=1 y=2 color=#11223344"},
        {tmx(lightWith(R"(<property name="tint" value="11223344"/>)")),
         R"("fields": {"color": {"from": "tint", "format": "argb"}})", "x=1 y=2 color=#22334411"},
        {tmx(lightWith(R"(<property name="distance" value="3"/><property name="shape" value="cone"/>)")),
         R"("fields": {"radius": {"from": "distance", "scale": 16, "offset": 2}, "shape": "-", "y": {"offset": -8}})",
         "x=1 y=-6 radius=50 data={shape:cone}"},
        {tmx(objectLayer("lights", R"(<object width="10" height="10"/>)")),
         R"("fields": {"radius": {"from": "@height", "scale": 4}})", "x=5 y=5 radius=40"},
        {tmx(objectLayer("a", R"(<object type="Lamp" x="1"/><object x="2"/>)") +
             objectLayer("b", R"(<object x="3"/>)") +
             objectLayer(
                 "lights",
                 R"(<object x="4"/><object x="5"><properties><property name="lit" value="true"/></properties></object>)")),
         R"("lights": [{"layer": "a", "class": "lamp"}, "B", {"has": "lit"}])",
         "x=1 y=0 | x=3 y=0 | x=5 y=0 data={lit:true}"},
        {tmx(lightWith("")), R"("lights": [])", ""},
    };
    for (const TiledCase& one : cases) {
        const LoadedLevel loaded = loadMap({{"map.tmx", one.map}}, one.settings);
        EXPECT_EQ(spellFaults(loaded) + spellLights(loaded.level), one.expected) << one.map;
    }
}

TEST(Tiled, FindsWallsAndMergesCells) {
    const std::string shapes = R"(<tile id="1"><objectgroup><object width="16" height="4"/></objectgroup></tile>
        <tile id="2"><objectgroup><object width="16" height="16"/><object x="3" y="3"><point/></object></objectgroup></tile>)";
    const std::vector<TiledCase> cases = {
        {tmx(csvLayer("Walls", "1,1,0,1, 1,1,0,1, 0,0,0,1") + csvLayer("floor", "1,1,1,1,1,1,1,1,1,1,1,1")), "",
         "rect 0 0 32 32 | rect 48 0 16 48"},
        // Flipped upside down, then on the diagonal. A shape that fills its cell merges like a plain tile.
        {tmx(csvLayer("collision", "2,1073741826,536870914,0, 0,0,0,0, 3,1,0,0"), shapes), "",
         "rect 0 0 16 4 | rect 16 12 16 4 | rect 32 0 4 16 | rect 0 32 32 16"},
        {tmx(csvLayer("ground", "1,2,1,1, 1,1,1,1, 1,1,1,1"), shapes), R"("walls": {"has": "@collision"})",
         "rect 16 0 16 4"},
        {tmx(csvLayer("ground", "1,2,3,4, 1,1,1,1, 1,1,1,1")), R"("walls": [{"values": [2, 3]}])", "rect 32 0 32 16"},
        {tmx(csvLayer("walls", "1,1,1,1, 1,1,1,1, 1,1,1,1")), R"("walls": [])", ""},
        {tmx(objectLayer("walls", R"(<object width="1" height="1"><properties><property name="color" value="ff0000ff"/>
            <property name="enabled" value="at night"/></properties></object>)")),
         R"("fields": {"color": {"format": "argb"}, "enabled": "-"})",
         R"(rect 0 0 1 1 #0000ff {"enabled":"at night"})"},
        {tmx(objectLayer("shadows", R"(<object x="1" y="2" width="3" height="4" name="door"><properties>
            <property name="enabled" type="bool" value="false"/><property name="color" type="color" value="#ffff0000"/>
            <property name="key" value="gold"/></properties></object><object width="10" height="10"><ellipse/></object>
            <object x="5"><polyline points="0,0 5,5"/></object><object><polygon points="0,0 5,0 0,5"/></object>
            <object width="4" height="2" rotation="90"/><object width="7"/><object><point/></object>
            <object gid="2" y="32" width="32" height="32"/>)",
                         R"(visible="0")"),
             shapes),
         "",
         R"(rect 1 2 3 4 id=door off #ff0000 {"key":"gold"} | circle 5 5 5 | line 5 0 10 5 | polygon 0 0 5 0 0 5 | )"
         "rect -2 0 2 4 | line 0 0 7 0 | rect 0 0 32 8"},
        {tmx(csvLayer("walls", "1,1,0,0, 0,0,0,0, 0,0,0,0"), "", R"(orientation="isometric")"), "",
         "polygon 24 0 40 16 32 24 16 8"},
        {tmx(csvLayer("walls", "0,0,0,0, 1,0,0,0, 0,0,0,0"), "", R"(orientation="staggered")"), "",
         "polygon 8 16 16 8 24 16 16 24"},
        {tmx(csvLayer("walls", "1,0,0,0, 0,0,0,0, 0,0,0,0"), "",
             R"(orientation="hexagonal" hexsidelength="8" staggeraxis="x")"),
         "", "polygon 0 8 4 0 12 0 16 8 12 16 4 16"},
        {tmx(R"(<layer name="walls" width="4" height="3"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,1</chunk>
            <chunk x="0" y="-1" width="2" height="1">1,0</chunk><chunk x="-2" y="0" width="3" height="1">1,1,1</chunk></data></layer>)",
             "", R"(infinite="1")"),
         "", "rect -32 -16 48 32"},
    };
    for (const TiledCase& one : cases) {
        const LoadedLevel loaded = loadMap({{"map.tmx", one.map}}, one.settings);
        EXPECT_EQ((loaded ? "" : spellFaults(loaded)) + spellWalls(loaded.level), one.expected) << one.map;
    }
}

TEST(Tiled, EveryEncodingGivesWallsOnExactlyTheCellsThatAreSet) {
    constexpr int side = 300;  // More cells than the first room that unpacking takes.
    std::mt19937 random(5);
    std::vector<std::uint32_t> cells(side * side);
    std::string csv;
    std::string elements;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = random() % 200 == 0 || (i >= side && cells[i - side] != 0 && random() % 4 != 0) ? 1 : 0;
        csv += std::to_string(cells[i]) + (i + 1 == cells.size() ? "\r\n" : i % side == side - 1 ? ",\r\n" : ",");
        elements += cells[i] != 0 ? R"(<tile gid="1"/>)" : "<tile/>";
    }
    std::vector<std::string> encodings = {R"(<data encoding="csv">)" + csv, "<data>" + elements};
    for (const std::string method : {"", "zlib", "gzip", "zstd"}) {
        encodings.push_back(R"(<data encoding="base64" compression=")" + method + "\">\n  " + packCells(cells, method) +
                            "\n ");
    }
    std::vector<Wall> first;
    for (const std::string& data : encodings) {
        const LoadedLevel loaded = loadFiles(
            {{"map.tmx", tmx(R"(<layer name="walls" width="300" height="300">)" + data + "</data></layer>")}});
        ASSERT_TRUE(loaded) << spellFaults(loaded);
        if (first.empty()) first = loaded.level.walls;
        EXPECT_TRUE(loaded.level.walls == first) << data.substr(0, 50);
    }
    std::vector<std::uint32_t> covered(cells.size());
    for (const Wall& wall : first) {
        const Rect rect = std::get<Rect>(wall.outline);
        for (int y = static_cast<int>(rect.y); y < rect.y + rect.height; y += 16) {
            for (int x = static_cast<int>(rect.x); x < rect.x + rect.width; x += 16) ++covered[y / 16 * side + x / 16];
        }
    }
    EXPECT_TRUE(covered == cells);
}

TEST(Tiled, AListOfColoursHasAlphaFirstWhereverItIs) {
    const std::string items = R"(<item type="color" value="#ff102030"/><item type="color" value="#80ff0000"/>)";
    const auto json = [](const std::string& property) {
        return R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
            {"type": "objectgroup", "name": "lights", "objects": [{"properties": [)" +
               property + "]}]}]}";
    };
    const std::string list = R"([{"type": "color", "value": "#ff102030"}, {"type": "color", "value": "#80ff0000"}])";
    const NamedFiles maps = {
        {"a.tmx", tmx(lightWith(R"(<property name="cycle_colors" type="list">)" + items + "</property>"))},
        {"b.tmx", tmx(lightWith(R"(<property name="cycle" value="#102030 #80FF0000"/>)"))},
        {"c.tmx",
         tmx(lightWith(R"(<property name="cycle" type="class"><properties><property name="colors" type="list">)" +
                       items + "</property></properties></property>"))},
        {"d.tmj", json(R"({"name": "cycle.colors", "type": "list", "value": )" + list + '}')},
        {"e.tmj", json(R"({"name": "cycle", "type": "class", "value": {"colors": )" + list + "}}")}};
    const auto colorsOf = [](const LoadedLevel& loaded) {
        std::string text = spellFaults(loaded);
        for (const Color color : loaded.level.lights.at(0).cycle.colors) text += toHex(color);
        return text;
    };
    for (const auto& map : maps) EXPECT_EQ(colorsOf(loadFiles({map})), "#102030#ff000080") << map.first;
    EXPECT_EQ(colorsOf(loadMap({maps[1]}, R"("fields": {"cycle": {"format": "rgba"}})")), "#102030#80ff0000");

    const std::string loot = R"({"name": "loot", "type": "class", "value": {"odds": [{"type": "int", "value": 1},
        {"type": "list", "value": [{"type": "bool", "value": true}]}]}})";
    EXPECT_EQ(loadFiles({{"f.tmj", json(loot)}}).level.lights.at(0).data, R"({"loot":{"odds":[1,[true]]}})");
}

TEST(Tiled, FollowsTheEditorWhereTheFormatSaysLittle) {
    const auto load = [](const std::string& map) {
        return loadFiles({{map.starts_with('<') ? "map.tmx" : "map.tmj", map},
                          {"a.tx", R"(<template><object width="8" height="8"/></template>)"}})
            .level;
    };
    EXPECT_EQ(spellWalls(load(tmx(objectLayer(
                  "walls", R"(<object template="a.tx" width="20"/><object template="a.tx" width="2" height="3"/>)")))),
              "rect 0 0 8 8 | rect 0 0 2 3");
    EXPECT_EQ(
        spellWalls(load(
            R"({"infinite": true, "tilewidth": 8, "tileheight": 8, "tilesets": [{"tiles": [{"id": 0}]}], "layers": [
        {"type": "tilelayer", "name": "walls", "startx": -16, "starty": 16, "width": 2, "height": 1, "data": [0, 1]}]})")),
        "rect -120 128 8 8");
    EXPECT_EQ(spellWalls(load(tmx(csvLayer("walls", "1,0,0,0, 0,0,0,0, 0,0,0,0"), R"(<grid orientation="isometric"/>
        <tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>)"))),
              "polygon 8 0 16 8 8 16 0 8");

    std::string aligned = tmx(objectLayer("a", R"(<object gid="1" y="16"/>)"), R"(<tile id="0" type="light">
        <properties><property name="radius" value="5"/></properties>
        <objectgroup><properties><property name="radius" value="6"/><property name="intensity" value="2"/></properties></objectgroup></tile>)");
    aligned.insert(aligned.find("firstgid"), R"(objectalignment="middle" )");
    EXPECT_EQ(spellLights(load(aligned)), "x=8 y=8 intensity=2 radius=5");
}

TEST(Tiled, AnAmbientMayBeTypedAsText) {
    const auto withAmbient = [](const std::string& text) {
        return loadFiles({{"map.tmx", tmx(R"(<properties><property name="ambient" value=")" + text +
                                          "\"/></properties>" + lightWith(""))}});
    };
    for (const char* red : {"#ff0000", "#ffff0000", "#f00"})
        EXPECT_EQ(withAmbient(red).level.settings.ambient, (Color{1, 0, 0, 1})) << red;
    EXPECT_NE(spellFaults(withAmbient("#ff000")).find("not a colour"), std::string::npos);
    EXPECT_EQ(spellFaults(withAmbient("wind.ogg")), "");
}

TEST(Tiled, TheLevelsOwnKeysWinOverTheMaps) {
    const std::string map =
        tmx(R"(<properties><property name="ambient" type="color" value="#ff000000"/></properties>)" +
            objectLayer("lights", R"(<object name="hall"/>)", R"(offsetx="-5")"));
    const Level plain = loadFiles({{"map.tmx", map}}).level;
    EXPECT_EQ(plain.size, (Size{69, 48}));
    EXPECT_EQ(plain.origin, (Point{-5, 0}));
    EXPECT_EQ(plain.settings.wallLightDepth, 8);
    EXPECT_EQ(plain.settings.ambient.r, 0);

    const LoadedLevel typed =
        loadFiles({{"level.json", R"({"map": "map.tmx", "size": [9, 9], "wall_light_depth": 0, "ambient": "red",
        "defaults": {"radius": 7}, "lights": [{"id": "Hall", "x": 1, "y": 1}]})"},
                   {"map.tmx", map}});
    EXPECT_EQ(spellFaults(typed) + spellLights(typed.level), "x=1 y=1 radius=7 id=Hall | x=-5 y=0 radius=7");
    EXPECT_EQ(typed.level.size, (Size{9, 9}));
    EXPECT_EQ(typed.level.origin, Point{});
    EXPECT_EQ(typed.level.settings.wallLightDepth, 0);
    EXPECT_EQ(typed.level.settings.ambient.r, 1);
}

std::string packedLayer(std::size_t cells, const std::string& method, std::size_t keep = SIZE_MAX) {
    return R"(<layer name="a" width="4" height="3"><data encoding="base64" compression=")" + method + "\">" +
           packCells(std::vector<std::uint32_t>(cells, 1), method).substr(0, keep) + "</data></layer>";
}

std::string nestedGroups(int depth) {
    std::string text;
    for (int i = 0; i < depth; ++i) text.insert(0, "<group>").append("</group>");
    return text;
}

TEST(Tiled, NamesWhatIsWrongAndWhere) {
    const auto sized = [](int width) {
        return R"(<map tilewidth="1" tileheight="1" height="1" width=")" + std::to_string(width) + "\">" +
               lightWith("") + "</map>";
    };
    const auto declaring = [](int height) {
        return tmx(R"(<layer name="a" width="16384" height=")" + std::to_string(height) +
                   R"("><data encoding="csv">0</data></layer>)");
    };
    std::vector<TiledCase> cases = {
        {tmx(lightWith("")).substr(0, 260), "", "map.tmx:3 syntax: the file ends in the middle of its XML"},
        {tmx("<layer></group>"), "", "map.tmx:3 syntax: this is not valid XML"},
        {"<tileset/>", "", "bad-map: this is not a Tiled map"},
        {tmx(csvLayer("a", "0,0,0,0, 0,9,0,0, 0,0,0,0")), "",
         R"(map.tmx:3 bad-map: cell 1,1 of "a" has the tile id 9, but the tileset "set" ends at 8)"},
        {tmx(objectLayer("a", R"(<object gid="99"/>)")), "", "this object has the tile id 99"},
        {tmx(csvLayer("a", "0,0,x,0")), "", R"(cell 3 of the layer is "x")"},
        {tmx(csvLayer("a", "0,0,0")), "", "holds only 3 of the 12 cells"},
        {tmx(packedLayer(12, "zlib", 12)), "", "damaged or cut off"},
        {tmx(packedLayer(12, "zstd", 16)), "", "damaged or cut off"},
        {tmx(packedLayer(12, "lzma")), "", "expected zlib, gzip or zstd"},
        {tmx(objectLayer("a", R"(<object template="self.tx"/>)")), "",
         R"(self.tx:1 include-cycle: the template "self.tx" includes itself)"},
        {tmx(objectLayer("a", R"(<object template="none.tx"/>)")), "", "map.tmx:3 missing-file"},
        {tmx(objectLayer("a", R"(<object template="/none.tx"/>)")), "", "map.tmx:3 unsafe-path"},
        {tmx(objectLayer("a", R"(<object x="1,5"/>)")), "", "map.tmx:3 bad-map: expected a number"},
        {tmx(lightWith(R"(<property name="intensity" value="9"/>)")), "", "map.tmx:3 bad-value"},
        {tmx(lightWith(R"(<property name="shadows" value="soft"/>)")), "", R"("fields": {"shadows": "-"})"},
        {tmx(lightWith(R"(<property name="raduis" value="9"/>)")), "", R"("fields": {"radius": {"from": "raduis"}})"},
        {tmx(lightWith(R"(<property name="range" value="5"/>)")), "",
         R"("fields": {"radius": {"from": "range", "scale": 16}})"},
        {tmx(lightWith(
             R"(<property name="color" type="class"><properties><property name="hue" value="9"/></properties></property>)")),
         "", R"(no-effect: the property "color" holds an object, so it does not set "color")"},
        {tmx(lightWith(R"(<property name="r" value="200"/>)")), "", "map.tmx:3 ambiguous-value"},
        {tmx(objectLayer(
             "props", R"(<object type="Torch"><properties><property name="glow" value="1"/></properties></object>)")),
         "",
         R"(likely layers: "props"; likely properties: "glow"; to take the likely ones, save {"map": {"file": "map.tmx", "lights": [{"class": "Torch"}]}})"},
        {tmx(lightWith("")), R"("walls": ["wals"])",
         R"(level.json:1 bad-value: the map has no layer "wals"; its layers are "lights")"},
        {tmx(lightWith("")), R"("walls": {"has": "solid"})", "no-effect: nothing in the map matches"},
        {tmx(lightWith("")), R"("fields": {"radius": "size"})", R"(no light of the map has a property "size")"},
        {tmx(lightWith("")), R"("fields": {"raduis": "size"})", R"(did you mean "radius"?)"},

        {tmx(lightWith("")), R"("fields": {"data": "note"})", "level.json:1 bad-value"},

        // Each limit, just past it and just within it.
        {sized(131'073), "", "limit-exceeded"},
        {sized(131'072), "", ""},
        {declaring(16'385), "", "limit-exceeded"},
        {declaring(16'384), "", "holds only 1 of the 268435456 cells"},
        {tmx(lightWith("") + nestedGroups(64)), "", "limit-exceeded"},
        {tmx(lightWith("") + nestedGroups(63)), "", ""},
        {tmx(objectLayer("lights", R"(<object x="1000001"/>)")), "", "limit-exceeded"},
        {tmx(objectLayer("lights", R"(<object x="1000000"/>)")), "", ""},
        {tmx(objectLayer("lights", R"(<object template="17.tx"/>)")), "", "limit-exceeded"},
        {tmx(objectLayer("lights", R"(<object template="16.tx"/>)")), "", ""},
    };
    for (const std::string method : {"", "zlib", "gzip", "zstd"}) {
        for (const std::size_t cells : {13, 1'000'000}) {
            cases.push_back({tmx(packedLayer(cells, method)), "",
                             "map.tmx:3 bad-map: the layer's data holds more than the 12 cells"});
        }
    }
    NamedFiles files = {{"map.tmx", ""},
                        {"set.png", noisePng(64, 32, 1)},
                        {"self.tx", R"(<template><object template="self.tx"/></template>)"},
                        {"1.tx", "<template><object/></template>"}};
    for (int i = 2; i <= 17; ++i) {
        files.emplace_back(std::to_string(i) + ".tx",
                           "<template><object template=\"" + std::to_string(i - 1) + ".tx\"/></template>");
    }
    for (const TiledCase& one : cases) {
        files.front().second = one.map;
        const std::string faults = spellFaults(loadMap(files, one.settings));
        EXPECT_TRUE(one.expected.empty() ? faults.empty() : faults.find(one.expected) != std::string::npos)
            << one.map.substr(0, 500) << "\ngave: " << faults << "\nnot: " << one.expected;
    }
}

TEST(Tiled, PointsAtThePropertyAndOffersNoFix) {
    const std::string map =
        tmx(lightWith("<property name=\"note\" value=\"a &amp; b\"/>\n  <property name='radius' value='-5'/>"));
    const LoadedLevel loaded = loadFiles({{"map.tmx", map}});
    const auto found = std::ranges::find(loaded.diagnostics, Severity::Error, &Diagnostic::severity);
    ASSERT_NE(found, loaded.diagnostics.end());
    const Location& place = found->location;
    EXPECT_EQ(place.line, 4);
    EXPECT_EQ(place.lineText.substr(place.column - 1, place.endColumn - place.column), "'-5'");
    EXPECT_TRUE(loaded.fixes.empty());
}

}  // namespace
}  // namespace lightbake::test
