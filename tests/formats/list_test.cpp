#include <gtest/gtest.h>

#include <lightbake/source_io.hpp>

#include "authoring/source_edits.hpp"
#include "formats/loading.hpp"

namespace lightbake::test {
namespace {

const std::vector<Light>& twoLights() {
    static const std::vector<Light> lights =
        loadJson(R"([{"x": 120, "y": 340.5, "color": "#ffa040", "radius": 1200}, {"x": -8, "y": 16}])").level.lights;
    return lights;
}

TEST(List, AsPeopleSaveItEqualsACleanOne) {
    for (const char* text : {
             "120 340.5 255 160 64 radius=1200\n-8 16",
             "#cellar\r\n\r\n  120   340.5  #FFA040  Radius = 1200px # warm\r\n// next\r\n-8 +16 // last\r\n\x1a",
             "2\r120 340.5 255,160,64 radius=1200\r-8 16\r",
             "120 340.5 255, 160, 64 radius=1200\n\u22128\u00a016\n",
             "120, 340.5, rgb(255, 160, 64) radius=1200\n-8,16,,,\n,,,\n",
             "sep=;\n120;340,5;255;160;64;radius=1200\n-8;16;;;;\n",
             "120\t\t340,5\t255 160 64\tradius=1200\n-8\t16\n",
             "x=120 y=340.5 colour=[255,160,64] radius=1200\ny=16 x=-8\n",
             "x=120, y=340.5, color=#ffa040, radius=1200\nx=-8, y=16\n",
             "# x y r g b\n120 340.5 255 160 64 radius=1200\n-8 16\n",
             "x y r g b radius\n120 340.5 255 160 64 1200\n-8 16\n",
             "x y\n120 340.5 color=#ffa040 radius=1200\nX Y\n-8 16\n",
             ("\xef\xbb\xbfLights by x and y\n2024-05-01,,\n\nRadius (px),-,Y,X,Colour\n1200,\"a, "
              "\"\"b\"\"\nc\",340.5,120,\"255,160,64\"\n,:(,16,-8,\n"),
             ("\"x\";\"y\";\"red\";\"green\";\"blue\";\"radius\";\n\"120\";\"340,5\";255;160;64;1.200,0;\n\"# a; "
              "b\";;\n-8;16;;;;;\n"),
             ",x,y,color,radius\n0,120,\"340,5\",#ffa040,1200\n1,-8,16,,\n",
             "x\ty\tcolor\tradius\n120\t340,5\t#ffa040\t1200\n-8\t16\t\t\n",
             "x\ty\t\tcolor\tradius\n120\t340.5\t\t#ffa040\t1200\n-8\t16\n",
             "x\t\ty\t\tcolor\tradius\n120\t\t340.5\t#ffa040\t1200\n-8\t\t16\t\twhite\t128\n",
             "x\ty\tr g b\tradius\n120\t340.5\t255 160 64\t1200\n-8\t16\n",
             "color x y radius\n#ffa040 120 340.5 1200\n# a comment\nwhite -8 16\n",
         }) {
        const LoadedLevel loaded = loadList(text);
        EXPECT_EQ(faultsOf(loaded), "") << text;
        EXPECT_TRUE(loaded.level.lights == twoLights()) << text;
    }
}

TEST(List, TakesEveryKindOfKey) {
    const LoadedLevel list =
        loadList(R"(1 2 id="front door" shadows=no flicker=0.2 cycle.colors=[red,#00f] data={"a":[1,2]})"
                 " route.points=[[0,0],[3,4]] shape=Laser\n");
    const LoadedLevel json =
        loadJson(R"([{"x": 1, "y": 2, "id": "front door", "shadows": false, "flicker": {"amount": 0.2},
        "cycle": {"colors": ["red", "blue"]}, "data": {"a": [1, 2]}, "route": {"points": [[0, 0], [3, 4]]}, "shape": "laser"}])");
    EXPECT_EQ(faultsOf(list), "");
    EXPECT_TRUE(list.level.lights == json.level.lights);
    EXPECT_EQ(loadList("x,y,color,a\n1,2,red,0.5").level.lights.at(0).color, (Color{1, 0, 0, 0.5F}));
}

TEST(List, ASpreadsheetsRowOfTotalsIsNoLight) {
    const std::string rows = "id,x,y\na,10.5,1\nb,20,2\n";
    EXPECT_EQ(faultsOf(loadList(rows + "Total,30.5,3\n")), "ambiguous-value<Total,30.5,3>");
    for (const char* light : {"c,30.5,3", "total,40,3"}) EXPECT_EQ(loadList(rows + light).level.lights.size(), 3U);
}

TEST(List, RefusesWhatIsAmbiguousWithItsCause) {
    const std::vector<std::array<const char*, 3>> cases{
        {"1 2 300", "ambiguous-value<300>", "x y radius"},
        {"1,2,255,160,64,200", "ambiguous-value<255,160,64,200>", "x,y,r,g,b,radius"},
        {"1 2 300 1 45", "ambiguous-value<300 1 45>", "header"},
        {"1 2 200 0.5 45", "ambiguous-value<200 0.5 45>", "header"},
        {"1 2 red 200", "ambiguous-value<red 200>", "x y color radius"},
        {"1 2 1.2 0.8 0.5", "ambiguous-value<1.2 0.8 0.5>", "intensity"},
        {"# y x\n1 2", "ambiguous-value<# y x>", "header"},
        {"# x y radius power turn\n1 2 100 1 90", "ambiguous-value<# x y radius power turn>", "header"},
        {"1 2 group=hall, radius=20", "ambiguous-value<hall, radius=20>", "only a space"},
        {"1 2 id=a;radius=20", "ambiguous-value<a;radius=20>", "only a space"},
        {"1 2 id= radius=20", "ambiguous-value<radius=20>", "each key a value"},
        {"1 2 flicker=true", "bad-value<true>", "a number in place of true"},
        {"x y r\n1 2 3", "ambiguous-value<r>", "radius"},
        {"x;y\n1,200;3", "ambiguous-value<1,200>", "1200"},
        {"x;y\n1.200;3,5", "ambiguous-value<1.200>", "1200"},
        {"x;y\n1 200;3", "bad-value<1 200>", "thousands"},
        {"x,id,y\n1,room # 2,3", "ambiguous-value<# 2,3>", "quotes"},
        {"x  y  radius  angle\n1  2          45", "ambiguous-value<45>", "empty cell"},
        {"x,y\n1,2,3", "syntax<3>", "- to skip"},
        {"x,y,X\n1,2,3", "duplicate-key<X>", "- to skip"},
        {"x,y,raduis\n1,2,big", "unknown-key<raduis> bad-value<big>", "radius"},
        {"x,y,notes\n1,2,a", "unknown-key?<notes>", "data"},
        {"x,y,r,g,b\n1,2,3,,5\n,2", "bad-value<3,,5> missing-key<,2>", "all three"},
        {"3\n1 2\n3 4", "bad-value<3>", "type 2"},
        {"1 2 #warm", "bad-value<#warm>", "hex digits"},
        {"1 2 radius=3 radius=4", "duplicate-key<radius>", "keep one"},
        {"1 2 id=front door", "syntax<door>", "quotes"},
        {"1 2\n3,4\ntotal", "syntax<3,4> syntax<total>", "one separator"},
        {"px,py\n1,2", "syntax<px,py>", "x and y"},
        {"#REF!,2\n3,4", "bad-value<#REF!>", "number"},
        {"1 2\ny x\n3 4", "syntax<y x>", "top"},
        {"\n", "no-effect?<>", "a light a line"},
    };
    for (const auto& [text, faults, help] : cases) {
        const LoadedLevel loaded = loadList(text);
        EXPECT_EQ(faultsOf(loaded), faults) << text;
        EXPECT_TRUE(!loaded.diagnostics.empty() && loaded.diagnostics[0].help.find(help) != std::string::npos) << text;
    }
    const std::string typo = "1 2 raduis=3 # kept\n";
    EXPECT_EQ(applyEdits(typo, loadList(typo).fixes), "1 2 radius=3 # kept\n");
}

TEST(List, ColumnsReadAGamesFileAsAStream) {
    const auto load = [](const std::string& text) {
        return loadTexts("level.json", {{"level.json", R"({"include": [{"file": "lights.dat", "scale": 2,
            "columns": "- y x r g b radius"}]})"},
                                        {"lights.dat", text}});
    };
    for (const char* text :
         {"9 170.25 60 255 160 64 600 9 8 -4 1 1 1 64", "2\n9\n170.25, 60\n255;160\t64 600\n\n9 8 -4\n1 1 1\n64\n",
          "9\n170.25\n60\n255\n160\n64\n600\n9\n8\n-4\n1\n1\n1\n64\n",
          "kind;y;x;r;g;b;size\nlamp;170,25;60;255;160;64;600\nlamp;8;-4;;;;64\n"}) {
        const LoadedLevel loaded = load(text);
        EXPECT_EQ(faultsOf(loaded), "") << text;
        EXPECT_TRUE(loaded.level.lights == twoLights()) << text;
    }
    EXPECT_EQ(faultsOf(load("9 1 2 1 1 1 5\n9 8 -4")), "syntax<9 8 -4>");
    EXPECT_EQ(faultsOf(load("3\n9 1 2 1 1 1 5\n")), "bad-value<3>");
}

}  // namespace
}  // namespace lightbake::test
