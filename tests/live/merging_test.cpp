#include "drafts.hpp"
#include "live/identity.hpp"

namespace lightbake::live {
namespace {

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
    EXPECT_EQ(workspace.read("a.txt"), "7 7 id=b\n0 0\n1 1 red radius=9\n");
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
    addLight(first.draft(), {5, 5});
    addLight(second.draft(), {6, 6});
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
    addLight(first.draft(), {5, 5});
    first.keepEdits();
    Session second(path, {});
    first.save();
    second.save();
    EXPECT_EQ(workspace.read("a.txt"), "1 1\n5 5\n");
}

TEST(Merging, ANewEditOfAnItemWinsOverOneThatIsSetAside) {
    const test::Workspace workspace;
    Session session(workspace.write("a.txt", "1 1 id=a\n"), {});
    moveBy(session.draft(), 0, {10, 0});
    workspace.write("a.txt", "5 1 id=a\n");
    session.save();
    moveBy(session.draft(), 0, {2, 0});
    session.save();
    EXPECT_EQ(workspace.read("a.txt"), "7 1 id=a\n");
    EXPECT_EQ(session.draft().setAside().size(), 1U);
}

TEST(Merging, OnlyTheEditsThatNoLongerFitAreSetAside) {
    const test::Workspace workspace;
    const auto path =
        workspace.write("a.json", R"({"presets": {"t": {}}, "lights": [{"x": 1, "y": 1}, {"x": 2, "y": 2}],
        "walls": [{"rect": [0, 0, 1, 1]}, {"rect": [5, 5, 1, 1]}]})");
    {
        Session session(path, {});
        setKey(session.draft(), lightAt(0), "preset", R"("t")");
        setKey(session.draft(), lightAt(1), "glow", "0.5");
        for (int wall = 0; wall < 2; ++wall) changeOne(session.draft(), {ItemKind::Wall, 0}, std::nullopt);
        EXPECT_TRUE(session.keepEdits());
    }
    workspace.write("a.json", R"({"lights": [{"x": 1, "y": 1}, {"x": 2, "y": 2}],
        "walls": [{"rect": [5, 5, 1, 1]}, {"rect": [0, 0, 1, 1], "id": "door"}]})");
    Session session(path, {});
    session.save();
    EXPECT_EQ(workspace.read("a.json"), R"({"lights": [{"x": 1, "y": 1}, {"x": 2, "y": 2, "glow": 0.5}],
        "walls": [{"rect": [0, 0, 1, 1], "id": "door"}]})");
    const std::vector<ItemEdit> aside = session.draft().setAside();
    ASSERT_EQ(aside.size(), 2U);
    EXPECT_EQ(describe(aside[0]), "the light at 1,1 given preset t");
    EXPECT_EQ(describe(aside[1]), "the wall deleted");
}

TEST(Merging, AnEditNeverGoesToANeighbourThatTookItsPosition) {
    for (const auto& [before, after] : {std::pair("1 2 radius=300\n1 2 glow=0.5\n", "1 2 radius=300\n5 2 glow=0.5\n"),
                                        std::pair("1 2 red\n2 2 blue\n", "2 2 red\n3 2 blue\n")}) {
        const test::Workspace workspace;
        Session session(workspace.write("a.txt", before), {});
        setKey(session.draft(), lightAt(1), "core", "4");
        workspace.write("a.txt", after);
        for (int save = 0; save < 2; ++save) session.save();
        EXPECT_EQ(workspace.read("a.txt"), after);
        EXPECT_EQ(session.draft().setAside().size(), 1U);
    }
}

TEST(Merging, ANewLightMayEqualAnOldOne) {
    const test::Workspace workspace;
    Session session(workspace.write("a.txt", "1 1\n"), {});
    addLight(session.draft(), {1, 1});
    session.save();
    EXPECT_EQ(workspace.read("a.txt"), "1 1\n1 1\n");
}

TEST(Merging, AFileWhoseEditsAreSavedCanBeLeftOut) {
    const test::Workspace workspace;
    workspace.write("a.txt", "1 1\n");
    Session session(workspace.write("level.json", R"({"include": ["a.txt"]})"), {});
    moveBy(session.draft(), 0, {1, 1});
    EXPECT_THROW(setKey(session.draft(), {ItemKind::Level}, "include", "[]"), Failure);
    session.save();
    setKey(session.draft(), {ItemKind::Level}, "include", "[]");
    EXPECT_TRUE(session.draft().level().lights.empty());
}

TEST(Undoing, AValueThatTheFileChangedSinceStays) {
    const test::Workspace workspace;
    Session session(workspace.write("a.txt", "1 1 radius=60\n"), {});
    resize(session.draft(), 0, 70);
    session.save();
    workspace.write("a.txt", "1 1 radius=333\n");
    session.save();
    EXPECT_TRUE(session.draft().undo() && session.draft().redo());
    EXPECT_EQ(session.draft().level().lights[0].radius, 333);
}

TEST(Merging, AJournalOfTheFirstReleaseIsTakenUp) {
    const test::Workspace workspace;
    workspace.write("a.json.unsaved", R"([
      {"file": "a.json", "id": "", "preset": "", "index": 0,
       "was": {"x": 1, "y": 2, "radius": 128}, "now": {"x": 7, "y": 2, "radius": 128}},
      {"file": "a.json", "id": "", "preset": "t", "index": 1, "was": null, "now": {"x": 3, "y": 4, "radius": 9}}])");
    Session session(workspace.write("a.json", R"({"presets": {"t": {}}, "lights": [{"x": 1, "y": 2}]})"), {});
    session.save();
    EXPECT_EQ(workspace.read("a.json"),
              R"({"presets": {"t": {}}, "lights": [{"x": 7, "y": 2}, {"x": 3, "y": 4, "preset": "t", "radius": 9}]})");
}

TEST(Undoing, ASavedDeletionComesBackInItsPlaceAsItWasWritten) {
    for (const auto& [name, text] : {std::pair("a.json",
                                               "[\n  { \"x\": 1, \"y\": 1 },\n  {\"Y\": 2, /* c */ \"x\": 2, "
                                               "\"sound\": 1},  // b\n  { \"x\": 3, \"y\": 3 }\n]"),
                                     std::pair("a.txt", "1 1\n2 2 sound=1  # b\n3 3\n"),
                                     std::pair("a.csv", "x;y;owner;glow\n1;1\n2;2;a;0,5\n3;3\n")}) {
        const test::Workspace workspace;
        Session session(workspace.write(name, text), {});
        changeOne(session.draft(), lightAt(1), std::nullopt);
        session.save();
        EXPECT_EQ(session.draft().level().lights.size(), 2U);
        EXPECT_EQ(session.draft().undo(), std::vector{lightAt(1)});
        session.save();
        EXPECT_EQ(workspace.read(name), text);
    }
}

TEST(Undoing, WhatWasSavedGoesBackToTheBytesThatItHad) {
    for (const auto& [name, text] :
         {std::pair("a.json", R"([{"Radius": "9.0", "x": 1.50, "y": 2e0, "Colour": [9,9,9], "flicker": 0.2}])"),
          std::pair("a.json", "{\n  \"lights\": [{ \"x\": 1, \"y\": 2 }]\n}"),
          std::pair("a.txt", "1.50 2.0 0.5 0.25 1 radius = 9\n")}) {
        const test::Workspace workspace;
        Session session(workspace.write(name, text), {});
        Draft& draft = session.draft();
        std::vector<std::string> saves{text};
        const auto save = [&, name = name] {
            session.save();
            saves.push_back(workspace.read(name));
        };
        moveBy(draft, 0, {5, 5});
        save();
        for (const auto& [key, value] : {std::pair("color", R"("#ff9900")"), {"flicker.speed", "3"}, {"radius", "7"}}) {
            setKey(draft, lightAt(0), key, value);
            save();
        }
        if (std::string_view(name).ends_with("json")) {
            draft.add(std::array{NewItem{ItemKind::Wall, "", valuesAt(Rect{1, 2, 3, 4})}});
            save();
        }
        for (saves.pop_back(); draft.undo(); saves.pop_back()) {
            session.save();
            EXPECT_EQ(workspace.read(name), saves.back());
        }
        EXPECT_TRUE(saves.empty());
    }
}

TEST(Undoing, WhatWasSavedLeavesNoTraceBesideLaterEdits) {
    const test::Workspace workspace;
    Session session(workspace.write("a.json", R"({"lights": [{"x": 1, "y": 1}, {"x": 2, "y": 2}]})"), {});
    Draft& draft = session.draft();
    moveBy(draft, 1, {1, 0});
    session.save();
    workspace.write("a.json", R"({"lights": [{"x": 1, "y": 1}, {"x": 3, "y": 2}, {"x": 4, "y": 4}]} // theirs)");
    session.save();
    changeOne(draft, lightAt(0), std::nullopt);
    draft.add(std::array{NewItem{ItemKind::Preset, "t"}});
    session.save();
    draft.undo();
    moveBy(draft, 1, {1, 0});
    session.save();
    EXPECT_EQ(workspace.read("a.json"), R"({"lights": [{"x": 3, "y": 2}, {"x": 5, "y": 4}]} // theirs)");
}

TEST(Undoing, ADragIsOneStep) {
    const test::Workspace workspace;
    Session session(workspace.write("a.txt", "1 1\n"), {});
    Draft& draft = session.draft();
    const std::vector<Light> original = draft.level().lights;
    for (const double x : {2, 3, 4}) draft.change(std::array{ItemChange{lightAt(0), valuesAt(Point{x, 1})}});
    draft.endStep();
    moveBy(draft, addLight(draft, {5, 5}), {1, 1});
    const std::vector<Light> edited = draft.level().lights;
    EXPECT_TRUE(draft.undo() && draft.undo() && draft.undo() && !draft.undo());
    EXPECT_EQ(draft.level().lights, original);
    EXPECT_TRUE(draft.unsaved().empty());
    EXPECT_TRUE(draft.redo() && draft.redo() && draft.redo() && !draft.redo());
    EXPECT_EQ(draft.level().lights, edited);
}

TEST(Watching, ASelectionFollowsItsItems) {
    const test::Workspace workspace;
    const LoadedLevel before = loadLevel(workspace.write("a.txt", "1 1 id=a\n2 2\n2 2\n3 3\n"));
    const LoadedLevel now = loadLevel(workspace.write("a.txt", "0 0\n4 4\n2 2\n2 2\n9 9 id=A\n"));
    EXPECT_EQ(findAgain(std::array{lightAt(0), lightAt(1), lightAt(2), lightAt(3)}, before, now),
              (std::vector{lightAt(2), lightAt(3), lightAt(4)}));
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
