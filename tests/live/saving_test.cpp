#include "drafts.hpp"

namespace lightbake::live {
namespace {

struct Rewrite {
    const char* file;
    const char* before;
    const char* after;
    const char* level = nullptr;  ///< If it includes `file`.
};

void expectRewrites(std::initializer_list<Rewrite> rewrites, const std::function<void(Draft&)>& edit) {
    for (const Rewrite& rewrite : rewrites) {
        SCOPED_TRACE(rewrite.before);
        const test::Workspace workspace;
        const auto file = workspace.write(rewrite.file, rewrite.before);
        Session session(rewrite.level ? workspace.write("level.json", rewrite.level) : file, {});
        ASSERT_TRUE(session.faults().empty()) << session.faults().front();
        EXPECT_NO_THROW(edit(session.draft()));
        EXPECT_NO_THROW(session.save());
        EXPECT_EQ(workspace.read(rewrite.file), rewrite.after);
        EXPECT_TRUE(session.draft().unsaved().empty());
    }
}

TEST(Saving, AMoveChangesOnlyItsNumbers) {
    expectRewrites(
        {{"a.json", "// é\n{\"lights\": [{\"Y\":\"2e1\", /*x*/ \"x\" : 1.50,},]}",
          "// é\n{\"lights\": [{\"Y\":\"2e1\", /*x*/ \"x\" : 19.5,},]}"},
         {"a.json", R"([{"x": "7", "y": 2}])", R"([{"x": "25", "y": 2}])"},
         {"a.json", R"({"defaults": {"x": 2}, "lights": [{"y": 2}]})",
          R"({"defaults": {"x": 2}, "lights": [{"y": 2, "x": 20}]})"},
         {"a.txt", "\xef\xbb\xbf# é\r\n 1   2 red # one\r\n", "\xef\xbb\xbf# é\r\n 19   2 red # one\r\n"},
         {"a.csv", "y;x\n2;1,5\n", "y;x\n2;19,5\n"},
         {"a.csv", "x,y\n\"1,5\",\"2\"\n", "x,y\n\"19,5\",\"2\"\n"},
         {"a.txt", "1 2\n", "2.125 2\n", R"({"include": [{"file": "a.txt", "scale": 16}]})"},
         {"a.txt", "1 2\n", "10 2\n", R"({"include": [{"file": "a.txt", "scale": 2, "offset": [500, 7]}]})"},
         {"a.csv", "1;2,5\n", "2,1250;2,5\n", R"({"include": [{"file": "a.csv", "scale": 16}]})"},
         {"a.txt", "9\n1\n2\n", "9\n19\n2\n", R"({"include": [{"file": "a.txt", "columns": "radius x y"}]})"}},
        [](Draft& draft) {
            moveBy(draft, 0, {18, 0});
        });
}

TEST(Saving, TheCopiesOfALightMoveTogether) {
    expectRewrites({{"a.txt", "1 2\n", "6 12 radius=25\n",
                     R"({"include": ["a.txt", {"file": "a.txt", "scale": 2, "offset": [500, 0]}]})"}},
                   [](Draft& draft) {
                       moveBy(draft, 0, {5, 0});
                       EXPECT_EQ(draft.level().lights[1].position, (Point{512, 4}));
                       moveBy(draft, 1, {0, 20});
                       resize(draft, 1, 50);
                       moveBy(draft, 1, {8, 8});
                       draft.undo();
                       EXPECT_EQ(geometryOf(draft.level(), lightAt(0)), Geometry(LightGeometry{{6, 12}, 25}));
                   });
}

TEST(Saving, ARadiusThatWasNotTypedIsAddedToTheLight) {
    expectRewrites(
        {{"a.json", R"({"presets": {"t": {"radius": 9}}, "lights": [{ "x": 1, "y": 2, "preset": "t" }]})",
          R"({"presets": {"t": {"radius": 9}}, "lights": [{ "x": 1, "y": 2, "preset": "t", "radius": 50 }]})"},
         {"a.json", "[{\n\t\"x\":1,\n\t\"y\":2 // a, b\n}]", "[{\n\t\"x\":1,\n\t\"y\":2, // a, b\n\t\"radius\":50\n}]"},
         {"a.json", R"([{"x": 1, "Radius": null, "y": 2}])", R"([{"x": 1, "Radius": 50, "y": 2}])"},
         {"a.txt", "1 2 red  # one\n", "1 2 red radius=50  # one\n"},
         {"a.txt", "1 2 radius=7 id=a\n", "1 2 radius=50 id=a\n"},
         {"a.txt", "x y radius\n1 2\n", "x y radius\n1 2 50\n"},
         {"a.txt", "x y radius\n1 2 \"\"\n", "x y radius\n1 2 50\n"},
         {"a.txt", "x y angle radius\n1 2\n", "x y angle radius\n1 2 radius=50\n"},
         {"a.csv", "1,2\n", "1,2,radius=50\n"},
         {"a.csv", "x,radius,y\n1,,2\n", "x,radius,y\n1,50,2\n"},
         {"a.csv", "x,y,id,radius,angle\n1,2,,,\n", "x,y,id,radius,angle\n1,2,,50,\n"},
         {"a.csv", "x,y,id,radius\n1,2\n", "x,y,id,radius\n1,2,,50\n"},
         {"a.csv", "x;y;id\n1;2;\n", "x;y;id\n1;2;;radius=50\n"},
         {"a.tsv", "x\ty\tid\tradius\n1\t2\t\t\n", "x\ty\tid\tradius\n1\t2\t\t50\n"},
         {"a.txt", "2 1\n4 3\n", "2 1 radius=12.5\n4 3\n",
          R"({"include": [{"file": "a.txt", "columns": "y x", "scale": 4}]})"}},
        [](Draft& draft) { resize(draft, 0, 50); });
}

TEST(Saving, ANewLightFollowsTheLayout) {
    expectRewrites({{"a.json", "{\"lights\": [\n    { \"x\": 1, \"y\": 2 }, // one\n  ]}",
                     "{\"lights\": [\n    { \"x\": 1, \"y\": 2 }, // one\n    { \"x\": 30, \"y\": 40 },\n  ]}"},
                    {"a.json", "[\r\n {\r\n  \"x\": 1,\r\n  \"y\": 2\r\n }\r\n]",
                     "[\r\n {\r\n  \"x\": 1,\r\n  \"y\": 2\r\n },\r\n {\r\n  \"x\": 30,\r\n  \"y\": 40\r\n }\r\n]"},
                    {"a.json", R"([{"x":1,"y":2}])", R"([{"x":1,"y":2},{"x":30,"y":40}])"},
                    {"a.json", R"({"lights": []})", R"({"lights": [{ "x": 30, "y": 40 }]})"},
                    {"a.json", "{\n  \"size\": [9, 9] // small\n}",
                     "{\n  \"size\": [9, 9], // small\n  \"lights\": [\n    { \"x\": 30, \"y\": 40 }\n  ]\n}"},
                    {"a.txt", "1\r\n1 2 255 160 64", "2\r\n1 2 255 160 64\r\n30 40 255 255 255"},
                    {"a.csv", "id;y;x;radius\na;2;1;9\n# end\n", "id;y;x;radius\na;2;1;9\n;40;30;128\n# end\n"},
                    {"a.txt", "# none yet\n", "# none yet\n30 40\n"}},
                   [](Draft& draft) {
                       addLight(draft, {30, 40});
                   });
}

TEST(Saving, AMapsLightsAreRefusedButTheLevelTakesNewOnes) {
    const test::Workspace workspace;
    const auto map = workspace.write("a.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8"
        tileheight="8"><objectgroup name="lights"><object id="1" x="5" y="6"><point/></object></objectgroup></map>)");
    EXPECT_THROW(addLight(Session(map, {}).draft(), {1, 1}), Failure);
    Session session(workspace.write("level.json", R"({"map": "a.tmx", "presets": {"t": {}}})"), {});
    EXPECT_THROW(moveBy(session.draft(), 0, {1, 1}), Failure);
    setKey(session.draft(), lightAt(addLight(session.draft(), {1, 2})), "preset", R"("t")");
    session.save();
    EXPECT_EQ(workspace.read("level.json"),
              R"({"map": "a.tmx", "presets": {"t": {}}, "lights": [{ "x": 1, "y": 2, "preset": "t" }]})");
}

TEST(Saving, DeletingALightTakesItsLineAndNoOther) {
    expectRewrites(
        {{"a.json",
          "[\n  // hall\n  {\"x\": 1, \"y\": 1}, // a\n  {\"x\": 2, \"y\": 2}, // b\n  {\"x\": 3, \"y\": 3}\n]",
          "[\n  // hall\n  {\"x\": 1, \"y\": 1}, // a\n  {\"x\": 3, \"y\": 3}\n]"},
         {"a.json", "[\r\n {\"x\": 1, \"y\": 1}, // a\r\n {\r\n  \"x\": 2,\r\n  \"y\": 2\r\n }\r\n]",
          "[\r\n {\"x\": 1, \"y\": 1} // a\r\n]"},
         {"a.json", R"([{"x":1,"y":1}, {"x":2,"y":2}, {"x":3,"y":3}])", R"([{"x":1,"y":1}, {"x":3,"y":3}])"},
         {"a.json", R"([{"x":1,"y":1}, {"x":2,"y":2}])", R"([{"x":1,"y":1}])"},
         {"a.json", R"([{"x":1,"y":1}, {"x":2,"y":2},])", R"([{"x":1,"y":1},])"},
         {"a.txt", "3\n1 1\n2 2 red # b\n3 3", "2\n1 1\n3 3"},
         {"a.csv", "id,x,y,note\na,1,1,\n,2,2,\n", "id,x,y,note\na,1,1,\n"},
         {"a.txt", "1 1 2 2 3 3\n", "1 1 3 3\n", R"({"include": [{"file": "a.txt", "columns": "x y"}]})"}},
        [](Draft& draft) { changeOne(draft, lightAt(1), std::nullopt); });
}

TEST(Saving, ACopyGoesLastInTheFileOfItsOriginal) {
    expectRewrites(
        {{"a.json", R"({"lights": [{"id": "a", "x": 1, "y": 2, "pulse": {"amount": 1, "period": 3}, "data": [1e40]}]})",
          R"({"lights": [{"id": "a", "x": 1, "y": 2, "pulse": {"amount": 1, "period": 3}, "data": [1e40]}, )"
          R"({"x": 9, "y": 2, "pulse": {"amount": 1, "period": 3}, "data": [1e40]}]})"},
         {"a.csv", "x,y,radius,color\n1,2,,red\n", "x,y,radius,color\n1,2,,red\n3,2,,red\n",
          R"({"include": [{"file": "a.csv", "scale": 4}]})"},
         {"a.json", R"([{"x": 1, "y": 2, "Colour": "red", "sound": 1}])",
          R"([{"x": 1, "y": 2, "Colour": "red", "sound": 1}, {"x": 9, "y": 2, "Colour": "red", "sound": 1}])"},
         {"a.csv", "x;owner;y\n1;a;2;sound=b\n", "x;owner;y\n1;a;2;sound=b\n9;a;2;sound=b\n"},
         {"a.txt", "7 1 2\n", "7 1 2\n7 9 2\n", R"({"include": [{"file": "a.txt", "columns": "radius x y"}]})"},
         {"a.txt", "1 2 1 0.6 0 group=\"a b\"\n", "1 2 1 0.6 0 group=\"a b\"\n9 2 1 0.6 0 group=\"a b\"\n"}},
        [](Draft& draft) {
            const Geometry moved = movedBy(*geometryOf(draft.level(), lightAt(0)), {8, 0});
            draft.duplicate(std::array{ItemChange{lightAt(0), valuesWith(draft.loaded(), lightAt(0), moved)}});
        });
}

TEST(Saving, ACopyIsSelectedInTheSameIncludeAsItsOriginal) {
    const test::Workspace workspace;
    workspace.write("a.txt", "1 1\n2 2\n");
    Session session(workspace.write("level.json", R"({"include": ["a.txt", {"file": "a.txt", "offset": [50, 0]}]})"),
                    {});
    Draft& draft = session.draft();
    const auto copyOf = [&draft](Item item) { return ItemChange{item, valuesOf(draft.loaded(), item)}; };
    EXPECT_EQ(draft.duplicate(std::array{copyOf(lightAt(0)), copyOf(lightAt(3))}),
              (std::vector{lightAt(2), lightAt(7)}));
}

TEST(Saving, AColourIsWrittenWhereTheFileKeepsColours) {
    expectRewrites(
        {{"a.json", R"([{"x": 1, "y": 2, "Colour": [9, 9, 9]}])", R"([{"x": 1, "y": 2, "Colour": "#ff9900"}])"},
         {"a.txt", "1 2\n", "1 2 #ff9900\n"},
         {"a.txt", "1 2 red id=a\n", "1 2 #ff9900 id=a\n"},
         {"a.txt", "1 2 id=a\n", "1 2 id=a color=#ff9900\n"},
         {"a.txt", "1 2 9  9  9\n", "1 2 255  153  0\n"},
         {"a.csv", "b;x;g;y;r\n0,5;1;1;2;1\n", "b;x;g;y;r\n0;1;0,6;2;1\n"},
         {"a.csv", "x,y,r,g,b\n1,2,,,\n", "x,y,r,g,b\n1,2,255,153,0\n"}},
        [](Draft& draft) { setKey(draft, lightAt(0), "color", R"("#ff9900")"); });
}

TEST(Saving, AGroupGrowsFromAPlainValue) {
    expectRewrites(
        {{"a.json", R"([{ "x": 1, "y": 2, "flicker": 0.2 }])",
          R"([{ "x": 1, "y": 2, "flicker": { "amount": 0.2, "speed": 3 } }])"},
         {"a.json", R"([{"x":1,"y":2,"flicker":false}])", R"([{"x":1,"y":2,"flicker":{"amount":0,"speed":3}}])"},
         {"a.json", R"([{"x": 1, "y": 2}])", R"([{"x": 1, "y": 2, "flicker": {"speed": 3}}])"},
         {"a.json", R"([{"x": 1, "y": 2, "flicker.speed": 9}])", R"([{"x": 1, "y": 2, "flicker.speed": 3}])"},
         {"a.txt", "1 2 flicker=0.2\n", "1 2 flicker=0.2 flicker.speed=3\n"}},
        [](Draft& draft) { setKey(draft, lightAt(0), "flicker.speed", "3"); });
}

TEST(Saving, AKeyThatIsUnsetLeavesNothingBehind) {
    expectRewrites({{"a.json", R"([{ "x": 1, "pulse": { "amount": 1 }, "y": 2 }])", R"([{ "x": 1, "y": 2 }])"},
                    {"a.json", R"([{ "x": 1, "y": 2, "pulse": 1 }])", R"([{ "x": 1, "y": 2 }])"},
                    {"a.json", R"([{"x": 1, "y": 2, "pulse": {"amount": 1, "period": 3}}])",
                     R"([{"x": 1, "y": 2, "pulse": {"period": 3}}])"},
                    {"a.txt", "1 2 pulse = 1 id=a\n", "1 2 id=a\n"},
                    {"a.txt", "x pulse y\n1 1 2\n", "x pulse y\n1 \"\" 2\n"},
                    {"a.csv", "x,pulse,y\n1,1,2\n", "x,pulse,y\n1,,2\n"}},
                   [](Draft& draft) { setKey(draft, lightAt(0), "pulse.amount", ""); });
}

TEST(Saving, ACornerChangesOnlyItsOwnNumbers) {
    const char* const before = R"({"walls": [{"polygon": [[0.123456, 0],  [1e1, 0], /* c */ [10, 10], [0, 10]]}]})";
    const auto drag = [](Handle::Role role) {
        return [role](Draft& draft) {
            const Item wall{ItemKind::Wall, 0};
            reshape(draft, wall, withHandleAt(*geometryOf(draft.level(), wall), {role, 2}, {10, 20}, 1));
        };
    };
    expectRewrites(
        {{"a.json", before, R"({"walls": [{"polygon": [[0.123456, 0],  [1e1, 0], /* c */ [10, 20], [0, 10]]}]})"},
         {"a.json", R"({"zones": [], "walls": [{"line": [[0,0],[1,1],[2,2]]}]})",
          R"({"zones": [], "walls": [{"line": [[0,0],[1,1],[2,5]]}]})",
          R"({"include": [{"file": "a.json", "scale": 4, "offset": [2, 0]}]})"}},
        drag(Handle::Role::Corner));
    expectRewrites({{"a.json", before,
                     R"({"walls": [{"polygon": [[0.123456, 0],  [1e1, 0], /* c */ [10, 10], [10, 20], [0, 10]]}]})"}},
                   drag(Handle::Role::Side));
}

TEST(Saving, ALevelGainsTheListsAndSettingsThatItLacks) {
    expectRewrites({{"a.json", "{\n\t\"size\": [9, 9],\n\n\t// Mine.\n\t\"lights\": []\n}\n",
                     "{\n\t\"size\": [9, 9],\n\t\"sun\": { \"angle\": 30 },\n\n\t// Mine.\n\t\"lights\": [],\n"
                     "\t\"walls\": [\n\t\t{ \"rect\": [1, 2, 3, 4] }\n\t],\n"
                     "\t\"presets\": {\n\t\t\"a \\\"b\": { \"radius\": 5 }\n\t}\n}\n"},
                    {"a.json", "[]",
                     R"({ "sun": { "angle": 30 }, "lights": [], "walls": [{ "rect": [1, 2, 3, 4] }], )"
                     R"("presets": {"a \"b": { "radius": 5 }} })"}},
                   [](Draft& draft) {
                       draft.add(std::array{NewItem{ItemKind::Wall, "", valuesAt(Rect{1, 2, 3, 4})},
                                            NewItem{ItemKind::Preset, "a \"b", {{"radius", "5"}}}});
                       setKey(draft, {ItemKind::Level}, "sun.angle", "30");
                   });
}

TEST(Saving, AnEditThatTheLevelCannotTakeIsRefusedAndChangesNothing) {
    const test::Workspace workspace;
    Session session(workspace.write("a.json", R"({"presets": {"t": {}},
        "lights": [{"x": 1, "y": 2, "id": "a"}, {"x": 3, "y": 4, "preset": "t"}]})"),
                    {});
    Draft& draft = session.draft();
    EXPECT_THROW(setKey(draft, lightAt(1), "id", R"("A")"), Failure);
    EXPECT_THROW(setKey(draft, lightAt(1), "radius", "1e9"), Failure);
    EXPECT_THROW(setKey(draft, lightAt(1), "color", R"("reddish")"), Failure);
    EXPECT_THROW(changeOne(draft, {ItemKind::Preset, 0}, std::nullopt), Failure);
    EXPECT_FALSE(draft.canUndo());
    EXPECT_EQ(draft.unsavedCount(), 0U);

    Session list(workspace.write("a.txt", "1 2 9 9 9\n"), {});
    EXPECT_THROW(list.draft().add(std::array{NewItem{ItemKind::Wall, "", valuesAt(Rect{1, 2, 3, 4})}}), Failure);
    EXPECT_THROW(setKey(list.draft(), lightAt(0), "color", R"("#ff000080")"), Failure);
}

}  // namespace
}  // namespace lightbake::live
