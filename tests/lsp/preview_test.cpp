// The editor's pictures, against those that `lightbake preview` writes for the saved text.
#include <gmock/gmock.h>

#include <lightbake/reading/base64.hpp>
#include <mutex>
#include <thread>

#include "editor.hpp"
#include "image/png_writer.hpp"
#include "image/read.hpp"
#include "support/libpng.hpp"
#include "support/random_art.hpp"
#include "support/workspace_files.hpp"

namespace lightbake::lsp {
namespace {

using test::withReplaced;
using testing::HasSubstr;

const std::string room = R"({"background": "art.png", "ambient": "#303040", "include": ["more.txt"],
    "walls": [{"rect": [100, 40, 12, 90]}],
    "lights": [{"x": 60, "y": 80, "radius": 90, "color": "#ffc080"}]})";

/// Holds a picture, and patches it with each reply.
class PreviewClient : public Editor {
public:
    explicit PreviewClient(const std::string& level = room) {
        paintArt(1);
        folder.write("more.txt", "200 150 #80c0ff radius=30\n");
        folder.write("level.json", "{}");
        open("level.json", level);
    }

    /// Files of two seeds differ in size, so a change shows even if their times are equal.
    void paintArt(unsigned seed) const {
        test::Dice dice(seed);
        image::Image art = test::randomArt(dice, {256, 192});
        folder.write("art.png", image::encodePng(art.rows(), seed % 2 == 0));
    }

    Json draw(Json params = Json::object(), const std::string& name = "level.json") {
        params.emplace("size", Json{{"width", 800}, {"height", 600}});
        params.emplace("heldPicture", m_held);
        Json reply = askOurs("preview", name, params).at("result");
        if (!reply.contains("drawn")) return reply;
        const Json& sent = reply["drawn"]["picture"];
        m_held = sent["id"];
        picture.width = sent["width"];
        picture.height = sent["height"];
        picture.rgba.resize(std::size_t{4} * picture.width * picture.height);
        if (!sent.contains("patch")) return reply;
        const Json& patch = sent["patch"];
        const std::string file = fromBase64(patch["data"].get<std::string>()).value();
        image::Budget budget;
        image::Image part =
            patch["type"] == "image/png" ? test::decodeWithLibpng(file) : image::decode(file, "patch", budget);
        image::copyRows(part.rows(), picture.rows().part({patch["x"], patch["y"], patch["width"], patch["height"]}));
        return reply;
    }

    /// The mean difference of a channel from the command's picture of `text`.
    [[nodiscard]] double errorAgainst(const std::string& text, const std::string& options = "") const {
        folder.write("saved.json", text);
        const test::Outcome outcome = folder.run("lightbake preview saved.json -o saved.png " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        const image::Image saved = test::decodeWithLibpng(folder.read("saved.png"));
        if (saved.width != picture.width || saved.height != picture.height) return HUGE_VAL;
        double sum = 0;
        for (std::size_t at = 0; at < saved.rgba.size(); ++at) sum += std::abs(saved.rgba[at] - picture.rgba[at]);
        return sum / (3.0 * saved.width * saved.height);
    }

    image::Image picture;

private:
    std::string m_held;
};

Json areaOf(int x, int y, int width, int height) {
    return {{"x", x}, {"y", y}, {"width", width}, {"height", height}};
}

TEST(EditorPreview, FollowsUnsavedTextAndSendsOnlyWhatChanged) {
    PreviewClient editor;
    EXPECT_EQ(editor.draw()["drawn"]["bounds"], areaOf(0, 0, 256, 192));
    EXPECT_EQ(editor.errorAgainst(room), 0);
    EXPECT_FALSE(editor.draw()["drawn"]["picture"].contains("patch"));

    editor.open("more.txt", "200 150 red radius=30\n");
    const Json patch = editor.draw(Json::object(), "more.txt")["drawn"]["picture"]["patch"];
    EXPECT_LE(patch["width"], 60);
    EXPECT_LE(patch["height"], 60);
    editor.folder.write("more.txt", "200 150 red radius=30\n");
    EXPECT_EQ(editor.errorAgainst(room), 0);

    EXPECT_EQ(editor.draw({{"heldPicture", "another"}})["drawn"]["picture"]["patch"]["width"], 256);
}

TEST(EditorPreview, DrawsOnlyTheView) {
    PreviewClient editor;
    const Json drawn = editor.draw({{"area", areaOf(-20, 30, 150, 100)}})["drawn"];
    EXPECT_EQ(drawn["picture"]["area"], areaOf(0, 30, 130, 100));
    EXPECT_EQ(drawn["lights"].size(), 1);
    EXPECT_EQ(editor.errorAgainst(room, "--crop 0,30,130,100"), 0);

    editor.draw({{"size", {{"width", 192}, {"height", 600}}}});
    EXPECT_EQ(editor.errorAgainst(room, "--scale 0.75"), 0);
    EXPECT_EQ(editor.draw({{"area", areaOf(900, 0, 50, 50)}})["drawn"]["picture"]["width"], 0);
}

TEST(EditorPreview, ZoomedOutItIsCloseToTheShrunkPicture) {
    for (const char* keys : {"", R"("pixel_size": 3,)", R"("normals": true,)", R"("unlit": "art_n.png",)"}) {
        const std::string level = withReplaced(room, "{", std::string("{") + keys);
        PreviewClient editor;
        image::Image normals = test::bumpNormals({256, 192});
        editor.folder.write("art_n.png", image::encodePng(normals.rows(), false));
        editor.type("level.json", level);
        editor.draw({{"area", areaOf(32, 16, 192, 160)}, {"size", {{"width", 48}, {"height", 40}}}});
        EXPECT_LT(editor.errorAgainst(level, "--crop 32,16,192,160 --scale 0.25"), 1) << keys;
    }
}

TEST(EditorPreview, DrawsThePickedStateAndHour) {
    const std::string level = withReplaced(room, "{", R"({"states": {"alarm": {"ambient": "#802020"}}, "hour": 9,
        "day": [{"hour": 0, "sun": {"intensity": 0}}, {"hour": 12, "sun": {"intensity": 0.5}}], "sun": {},)");
    PreviewClient editor(level);
    EXPECT_EQ(editor.draw()["drawn"]["moments"], Json::parse(R"({"states": ["alarm"], "state": "", "hour": 9})"));
    editor.draw({{"state", "alarm"}, {"hour", 2.5}});
    EXPECT_EQ(editor.errorAgainst(level, "--state alarm --hour 2.5"), 0);
    EXPECT_GT(editor.errorAgainst(level, "--state alarm"), 1);
    EXPECT_EQ(editor.draw({{"state", "renamed"}})["drawn"]["moments"]["state"], "");
    EXPECT_EQ(editor.errorAgainst(level), 0);
}

TEST(EditorPreview, OutlinesMarkTheWalls) {
    PreviewClient editor;
    editor.draw();
    const Json patch = editor.draw({{"outlines", true}})["drawn"]["picture"]["patch"];
    for (const auto& [name, ofWall] : {std::pair{"x", 100}, {"y", 40}, {"width", 12}, {"height", 90}})
        EXPECT_NEAR(patch.at(name).get<int>(), ofWall, 8) << name;
}

TEST(EditorPreview, WithErrorsItDrawsTheLastGoodTextOfThatLevel) {
    PreviewClient editor;
    editor.draw();
    editor.type("level.json", withReplaced(room, R"("y": 80)", R"("y": )"));
    const Json reply = editor.draw({{"area", areaOf(10, 10, 99, 99)}});
    EXPECT_THAT(reply.at("problem").get<std::string>(), testing::StartsWith("level.json:3: "));
    EXPECT_EQ(editor.errorAgainst(room, "--crop 10,10,99,99"), 0);

    editor.open("other.lights.json", "{");
    EXPECT_FALSE(editor.draw(Json::object(), "other.lights.json").contains("drawn"));
    editor.type("level.json", room);
    EXPECT_FALSE(editor.draw().contains("problem"));
}

TEST(EditorPreview, ReadsArtAgainOnceItIsSaved) {
    PreviewClient editor;
    const std::string saved = R"({"method": "workspace/didChangeWatchedFiles"})";
    editor.draw();
    editor.paintArt(2);
    EXPECT_THAT(editor.server.handle(saved), testing::ElementsAre(HasSubstr("lightbake/previewOutdated")));
    editor.draw();
    EXPECT_EQ(editor.errorAgainst(room), 0);

    EXPECT_TRUE(editor.server.handle(R"({"method": "lightbake/closePreview"})").empty());
    EXPECT_TRUE(editor.server.handle(saved).empty());
}

TEST(EditorPreview, ADraftKeepsTheOldBounceAndSaysSo) {
    const std::string before = withReplaced(room, "{", R"({"bounce": 0.8,)");
    const std::string after = withReplaced(before, "#ffc080", "#00ff00");
    PreviewClient editor(before);
    EXPECT_EQ(editor.draw({{"allowDraft", true}})["drawn"]["picture"]["isDraft"], false);
    editor.type("level.json", after);
    EXPECT_EQ(editor.draw({{"allowDraft", true}})["drawn"]["picture"]["isDraft"], true);
    EXPECT_GT(editor.errorAgainst(after), 0);
    EXPECT_EQ(editor.draw()["drawn"]["picture"]["isDraft"], false);
    EXPECT_EQ(editor.errorAgainst(after), 0);
}

TEST(EditorPreview, ALargeDraftIsLossyUntilItIsAskedForInFull) {
    const std::string before = R"({"size": [400, 300], "ambient": "#304060", "lights": [{"x": 60, "y": 80}]})";
    const std::string after = withReplaced(before, "80", "90");
    PreviewClient editor(before);
    EXPECT_EQ(editor.draw({{"allowDraft", true}})["drawn"]["picture"]["patch"]["type"], "image/jpeg");
    EXPECT_THAT(editor.errorAgainst(before), testing::AllOf(testing::Gt(0), testing::Lt(1.5)));

    editor.type("level.json", after);
    const Json patched = editor.draw({{"allowDraft", true}})["drawn"]["picture"];
    EXPECT_EQ(patched["patch"]["type"], "image/png");
    EXPECT_EQ(patched["isDraft"], true);
    EXPECT_EQ(editor.draw()["drawn"]["picture"]["isDraft"], false);
    EXPECT_EQ(editor.errorAgainst(after), 0);
}

TEST(EditorPreview, ADragIsDrawnAsItsEditWouldBe) {
    PreviewClient editor;
    const Json drawn = editor.draw()["drawn"];
    const Json& lights = drawn["lights"];
    const Json& light = lights.at(lights.at(0)["x"] == 60 ? 0 : 1);
    editor.draw({{"drag", {{"revision", drawn["revision"]}, {"light", light["index"]}, {"dx", 70}, {"dy", -5}}}});
    EXPECT_EQ(editor.errorAgainst(withReplaced(room, R"("x": 60, "y": 80)", R"("x": 130, "y": 75)")), 0);
}

TEST(EditorPreview, ListsNoHandlesForOver2000Lights) {
    std::string rows;
    for (int at = 0; at < 2000; ++at) rows += std::to_string(at % 200) + " " + std::to_string(at / 200) + " radius=2\n";
    PreviewClient editor;
    editor.open("more.txt", rows);
    EXPECT_TRUE(editor.draw()["drawn"]["lights"].is_null());
    EXPECT_EQ(editor.draw({{"area", areaOf(0, 0, 256, 50)}})["drawn"]["lights"].size(), 2000);
}

TEST(EditorPreview, RefusesAViewThatMakesNoSense) {
    PreviewClient editor;
    for (const char* params :
         {R"({})", R"({"size": {"width": 0, "height": 9}})", R"({"size": {"width": 1e300, "height": 9}})",
          R"({"size": {"width": 9, "height": 9}, "hour": 25})", R"({"size": {"width": 9, "height": 9}, "area": {}})"}) {
        EXPECT_EQ(editor.askOurs("preview", "level.json", Json::parse(params))["error"]["code"], -32602) << params;
    }
}

TEST(EditorPreview, ANewerRequestCancelsAnOlder) {
    std::mutex gate;
    std::map<int, Json> replies;
    {
        Editor editor("{}", [&](const std::string& message) {
            const std::scoped_lock lock(gate);
            const Json reply = Json::parse(message);
            replies[reply["id"]] = reply;
        });
        editor.open("a.lights", "9 9 radius=9");
        {
            // The first reply waits here, so the second request is still queued when the third comes.
            const std::scoped_lock lock(gate);
            for (const int id : {1, 2, 3}) {
                const Json params{{"textDocument", {{"uri", uriOfPath(editor.folder / "a.lights")}}},
                                  {"size", {{"width", 9}, {"height", 9}}}};
                const Json request{{"id", id}, {"method", "lightbake/preview"}, {"params", params}};
                EXPECT_TRUE(editor.server.handle(request.dump()).empty());
            }
        }
        for (bool isDone = false; !isDone; std::this_thread::yield()) {
            const std::scoped_lock lock(gate);
            isDone = replies.size() == 3;
        }
    }
    EXPECT_EQ(replies[2]["error"]["code"], -32800);
    EXPECT_EQ(replies[3]["result"]["drawn"]["picture"]["width"], 9);
}

}  // namespace
}  // namespace lightbake::lsp
