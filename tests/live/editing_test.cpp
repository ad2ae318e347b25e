#include <gtest/gtest.h>

#include "live/session.hpp"
#include "support/workspace.hpp"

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
        edit(session.draft());
        EXPECT_NO_THROW(session.save());
        EXPECT_EQ(workspace.read(rewrite.file), rewrite.after);
        EXPECT_TRUE(session.draft().unsaved().empty());
    }
}

void moveBy(Draft& draft, std::size_t light, Point by) {
    const Placement old = draft.placementOf(light);
    draft.place(light, {{old.position.x + by.x, old.position.y + by.y}, old.radius});
    draft.endStep();
}

void resize(Draft& draft, std::size_t light, float radius) {
    draft.place(light, {draft.placementOf(light).position, radius});
    draft.endStep();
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
                       EXPECT_EQ(draft.placementOf(1).position, (Point{512, 4}));
                       moveBy(draft, 1, {0, 20});
                       resize(draft, 1, 50);
                       moveBy(draft, 1, {8, 8});
                       draft.undo();
                       EXPECT_EQ(draft.placementOf(0), (Placement{{6, 12}, 25}));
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
                       draft.add({30, 40}, "");
                   });
}

TEST(Saving, AMapsLightsAreRefusedButTheLevelTakesNewOnes) {
    const test::Workspace workspace;
    const auto map = workspace.write("a.tmx", R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8"
        tileheight="8"><objectgroup name="lights"><object id="1" x="5" y="6"><point/></object></objectgroup></map>)");
    EXPECT_THROW(Session(map, {}).draft().add({1, 1}, ""), Failure);
    Session session(workspace.write("level.json", R"({"map": "a.tmx", "presets": {"t": {}}})"), {});
    EXPECT_THROW(moveBy(session.draft(), 0, {1, 1}), Failure);
    session.draft().add({1, 2}, "t");
    session.save();
    EXPECT_EQ(workspace.read("level.json"),
              R"({"map": "a.tmx", "presets": {"t": {}}, "lights": [{ "x": 1, "y": 2, "preset": "t" }]})");
}

TEST(Merging, EditsFindTheirLightsInAChangedFile) {
    const test::Workspace workspace;
    Session session(workspace.write("a.txt", "1 1\n2 2 id=b\n"), {});
    moveBy(session.draft(), 0, {10, 0});
    resize(session.draft(), 1, 50);
    workspace.write("a.txt", "7 7 id=b\n0 0\n1 1 red radius=9\n");
    session.save();
    EXPECT_EQ(workspace.read("a.txt"), "7 7 id=b radius=50\n0 0\n11 1 red radius=9\n");

    // Undoing a step leaves what the other side changed.
    EXPECT_TRUE(session.draft().undo() && session.draft().undo());
    session.save();
    EXPECT_EQ(workspace.read("a.txt"), "7 7 id=b radius=128\n0 0\n1 1 red radius=9\n");
}

TEST(Merging, AClashLosesNeitherSide) {
    const test::Workspace workspace;
    const auto path = workspace.write("a.txt", "1 1 id=a\n2 2\n3 3\n");
    {
        Session session(path, {});
        for (const std::size_t light : {0, 1, 2}) moveBy(session.draft(), light, {10, 0});
        workspace.write("a.txt", "5 5 id=a\n3 3\n");
        session.save();
        EXPECT_EQ(workspace.read("a.txt"), "5 5 id=a\n13 3\n");
        EXPECT_EQ(session.draft().setAside().size(), 2U);
        EXPECT_TRUE(session.keepEdits());
    }
    workspace.write("a.txt", "1 1 id=a\n2 2\n");
    Session next(path, {});
    next.save();
    EXPECT_EQ(workspace.read("a.txt"), "11 1 id=a\n12 2\n");
    EXPECT_TRUE(next.keepEdits());
    EXPECT_FALSE(exists(next.journalPath()));
}

TEST(Merging, NothingIsSavedOverErrorsOrInPlaceOfADeletedFile) {
    const test::Workspace workspace;
    const auto path = workspace.write("a.json", R"([{"x": 1, "y": 2}])");
    Session session(path, {});
    moveBy(session.draft(), 0, {10, 0});
    workspace.write("a.json", R"([{"x": 1, "y)");
    EXPECT_THROW(session.save(), Failure);
    EXPECT_EQ(workspace.read("a.json"), R"([{"x": 1, "y)");
    remove(path);
    EXPECT_THROW(session.save(), Failure);
    EXPECT_FALSE(exists(path));
    EXPECT_EQ(session.draft().level().lights.at(0).position.x, 11);
    EXPECT_EQ(session.draft().unsaved().size(), 1U);
}

TEST(Merging, AnotherSessionsJournalIsNeverReplaced) {
    const test::Workspace workspace;
    const auto path = workspace.write("a.txt", "1 1\n");
    Session first(path, {});
    Session second(path, {});
    first.draft().add({5, 5}, "");
    second.draft().add({6, 6}, "");
    EXPECT_TRUE(first.keepEdits());
    EXPECT_FALSE(second.keepEdits());
    second.save();
    EXPECT_TRUE(second.keepEdits());
    EXPECT_EQ(Session(path, {}).draft().unsaved(), first.draft().unsaved());
}

TEST(Merging, ALightThatTwoSessionsTookUpIsAddedOnce) {
    const test::Workspace workspace;
    const auto path = workspace.write("a.txt", "1 1\n");
    Session first(path, {});
    first.draft().add({5, 5}, "");
    first.keepEdits();
    Session second(path, {});
    first.save();
    second.save();
    EXPECT_EQ(workspace.read("a.txt"), "1 1\n5 5\n");
}

TEST(Undoing, ADragIsOneStep) {
    const test::Workspace workspace;
    Session session(workspace.write("a.txt", "1 1\n"), {});
    Draft& draft = session.draft();
    for (const double x : {2, 3, 4}) draft.place(0, {{x, 1}, 128});
    draft.endStep();
    moveBy(draft, draft.add({5, 5}, ""), {1, 1});
    const std::vector<Light> edited = draft.level().lights;
    EXPECT_TRUE(draft.undo() && draft.undo() && draft.undo() && !draft.undo());
    EXPECT_EQ(draft.level().lights, draft.base().level.lights);
    EXPECT_TRUE(draft.unsaved().empty());
    EXPECT_TRUE(draft.redo() && draft.redo() && draft.redo() && !draft.redo());
    EXPECT_EQ(draft.level().lights, edited);
}

TEST(Watching, ArtIsReadAgainOnlyWhenItChanges) {
    const test::Workspace workspace;
    workspace.write("art.png", "one");
    ArtWatch art;
    const auto save = [&](const char* text) { return art.hasChanged(loadLevel(workspace.write("a.json", text))); };
    EXPECT_TRUE(save(R"({"background": "art.png"})"));
    EXPECT_FALSE(save(R"({"background": "art.png", "lights": [{"x": 1, "y": 2}]})"));
    workspace.write("art.png", "another");
    EXPECT_TRUE(save(R"({"background": "art.png"})"));
    EXPECT_TRUE(save(R"({"background": "art.png", "size": [5, 5]})"));
}

}  // namespace
}  // namespace lightbake::live
