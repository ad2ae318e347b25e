#include <gtest/gtest.h>

#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>

#include "editor.hpp"
#include "lsp/positions.hpp"
#include "lsp/server.hpp"
#include "support/manual.hpp"

namespace lightbake::lsp {
namespace {

constexpr const char* takesActions = R"({"textDocument": {"codeAction": {"codeActionLiteralSupport": {}}}})";

TEST(Server, SlowRulesFollowFromAnotherThread) {
    const auto levelWith = [](const std::string& first, const char* least) {
        return "{" + first + R"("lights": [{"x": 0, "y": 0, "radius": 900}],
            "zones": [{"rect": [0, 0, 400, 400], "min": )" +
               least + "}]}";
    };
    Editor editor;
    editor.open("level.json", levelWith("", "0.9"));
    ASSERT_EQ(editor.problems(), "level.json:zone-too-dark ");
    const Json before = editor.shown["level.json"][0]["range"]["start"];

    // Whether or not the zone has been judged again yet, its finding stays, and moves with the text.
    editor.patience = std::chrono::milliseconds(0);
    editor.type("level.json", levelWith("\"author\": 1,\n", "0.9"));
    ASSERT_EQ(editor.problems(), "level.json:unknown-key level.json:zone-too-dark ");
    const Json after = editor.shown["level.json"][1]["range"]["start"];
    EXPECT_EQ(after["line"], before["line"].get<int>() + 1);
    EXPECT_EQ(after["character"], before["character"]);

    editor.type("level.json", levelWith("", "0.1"));
    while (editor.server.isChecking()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        editor.listen();
    }
    EXPECT_EQ(editor.problems(), "");
}

TEST(Server, CancelsTheCheckOfAnOlderTextOrOfAClosedLevel) {
    Editor editor;
    editor.patience = std::chrono::milliseconds(50);
    editor.open("level.json", slowLevel());
    editor.open("other.lights.json", slowLevel());
    ASSERT_TRUE(editor.server.isChecking());
    editor.tell("didClose", "other.lights.json");
    editor.patience.reset();
    editor.type("level.json", R"({"zones": [{"rect": [0, 0, 9, 9], "min": 0.9}]})");
    EXPECT_FALSE(editor.server.isChecking());
    EXPECT_EQ(editor.problems(), "level.json:zone-too-dark ");
}

TEST(Server, ReportsNoMissingFilesBesideADocumentThatIsNotOnDisk) {
    const std::string level =
        R"({"background": "art.png", "include": ["a.txt"], "map": "../m.tmx", "presets": {"lamp": {}},
        "lights": [{"x": 9, "y": 9, "preset": "torch", "shape": "cone.png"}, {"x": 5, "y": 5, "raduis": 50}]})";
    for (const auto& [uri, name] :
         {std::pair{"git:/game/level.json?%7B%22path%22%3A%22%2Fgame%2Fa%22%7D", "level.json"},
          {"untitled:1", "untitled:1"},
          {"fugitive:///game/.git//0/level.json", "level.json"}}) {
        Editor editor;
        editor.open(uri, level);
        EXPECT_EQ(editor.problems(), std::string(name) + ":unknown-key ");
        editor.type(uri, R"({"bounce": 0.5, "lights": [{"x": 9, "y": 9}], "walls": [{"rect": [40, 0, 9, 90]}]})");
        EXPECT_EQ(editor.problems(), "");
        editor.type(uri, R"({"presets": {"lamp": {}}, "lights": [{"x": 9, "y": 9, "preset": "lmap"}]})");
        EXPECT_EQ(editor.problems(), std::string(name) + ":unknown-preset ");
    }
    Editor editor;
    editor.open("git:/game/a.lights?ref=HEAD", "9 9 preset=torch\n5 5 raduis=50");
    EXPECT_EQ(editor.problems(), "a.lights:unknown-key ");
    EXPECT_NE(pathOfUri("git:/a.lights?ref=HEAD"), pathOfUri("git:/a.lights?ref=main"));
}

TEST(Server, JudgesAnIncludedFileThroughItsLevel) {
    Editor editor;
    const std::string level = R"({"presets": {"torch": {}}, "include": ["../lists/a.txt"]})";
    editor.folder.write("main/level.json", level);
    editor.folder.write("lists/a.txt", "9 9 preset=troch");
    editor.open("lists/a.txt", "9 9 preset=torch");
    EXPECT_EQ(editor.problems(), "");
    editor.open("main/level.json", R"({"include": ["../lists/a.txt"]})");
    EXPECT_EQ(editor.problems(), "a.txt:unknown-preset ");
    editor.type("main/level.json", level.substr(0, 13));
    EXPECT_EQ(editor.problems(), "level.json:syntax ");
    editor.type("main/level.json", level);
    EXPECT_EQ(editor.problems(), "");
    editor.tell("didClose", "lists/a.txt");
    EXPECT_NE(editor.problems().find("a.txt:unknown-preset"), std::string::npos);
    std::filesystem::remove(editor.folder / "lists/a.txt");
    editor.tell("didSave", "main/level.json");
    EXPECT_NE(editor.problems().find("level.json:missing-file"), std::string::npos);
    EXPECT_EQ(editor.problems().find("a.txt"), std::string::npos);
    editor.tell("didClose", "main/level.json");
    EXPECT_EQ(editor.problems(), "");
}

TEST(Server, FindsALevelAnywhereInAnyFolderOfTheWorkspace) {
    Editor editor;
    editor.folder.write("level.json", R"({"presets": {"torch": {}}, "Include": [{"File": "a/b/c/d.txt"}]})");
    editor.folder.write("a/b/c/d.txt", "");
    editor.open("a/b/c/d.txt", "9 9 preset=torch");
    EXPECT_EQ(editor.problems(), "");
}

TEST(Server, KeepsToALevelThatCameToIncludeAnOpenFile) {
    Editor editor;
    const std::string level = R"({"presets": {"torch": {}}, "include": ["a.txt"]})";
    editor.folder.write("a.txt", "");
    editor.open("a.txt", "9 9 preset=torch");
    editor.open("level.json", level);
    editor.folder.write("level.json", level);
    editor.tell("didClose", "level.json");
    EXPECT_EQ(editor.problems(), "");
}

TEST(Server, KeepsAFilesProblemsWhenItsUriIsSpelledAnotherWay) {
    Editor editor;
    editor.folder.write("a(1).txt", "9 9 raduis=50");
    editor.open("level.json", R"({"include": ["a(1).txt"]})");
    editor.open("a(1).txt", "9 9 raduis=50");
    EXPECT_EQ(editor.problems(), "a(1).txt:unknown-key ");
    editor.tell("didClose", "a(1).txt");
    EXPECT_EQ(editor.problems(), "a(1).txt:unknown-key ");
}

TEST(Server, AnswersAboutAFileThatIsNotOpen) {
    Editor editor;
    editor.folder.write("a.lights", "9 9 red");
    EXPECT_EQ(editor.askAbout("documentColor", "a.lights", 0).size(), 1);
    EXPECT_TRUE(editor.askAbout("hover", "absent.lights", 0).is_null());
}

TEST(Server, UsesLaterKindsOnlyIfTheClientTakesThem) {
    const char* anyKind = R"({"textDocument": {"documentSymbol": {"symbolKind": {"valueSet": [1]}},
                                               "completion": {"completionItemKind": {"valueSet": [1]}}}})";
    for (const auto& [capabilities, symbol, completion] : {std::tuple{"{}", 13, 12}, {anyKind, 19, 20}}) {
        Editor editor(capabilities);
        editor.open("a.lights", "9 9 shape=soft");
        EXPECT_EQ(editor.askAbout("documentSymbol", "a.lights", 0).at(0)["kind"], symbol);
        EXPECT_EQ(editor.askAbout("completion", "a.lights", 10)["items"].at(0)["kind"], completion);
    }
}

TEST(Server, MakesAFixACommandForAClientThatTakesNoActions) {
    Editor modern(takesActions);
    modern.open("a.lights", "9 9 raduis=50");
    EXPECT_FALSE(modern.askAbout("codeAction", "a.lights", 5).at(0).contains("command"));

    Editor old(R"({"workspace": {"applyEdit": true}})");
    EXPECT_EQ(old.offered["codeActionProvider"], true);
    old.open("a.lights", "9 9 raduis=50");
    const Json command = old.askAbout("codeAction", "a.lights", 5).at(0);
    EXPECT_EQ(command.size(), 3) << "a title, a command and its arguments";
    EXPECT_EQ(command["command"], old.offered["executeCommandProvider"]["commands"].at(0));
    const auto sent =
        old.server.handle(Json{{"id", 1}, {"method", "workspace/executeCommand"}, {"params", command}}.dump());
    ASSERT_EQ(sent.size(), 2);
    const Json request = Json::parse(sent[0]);
    EXPECT_EQ(request["method"], "workspace/applyEdit");
    EXPECT_EQ(request["params"]["edit"]["changes"].front().at(0)["newText"], "radius");
    EXPECT_EQ(modern.ask("workspace/executeCommand", command)["error"]["code"], -32803);
}

TEST(Server, WatchesTheFilesThatHoldTiledsTemplatesAndClasses) {
    Editor editor(R"({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}})");
    const std::string request = editor.server.handle(R"({"method": "initialized"})").at(0);
    for (const char* kind : {",tx,", ",tj,", ",tiled-project,", ",xml,"})
        EXPECT_NE(request.find(kind), std::string::npos) << kind;
}

TEST(Server, APlainHoverLosesItsMarkupAndNothingElse) {
    Editor editor;
    editor.open("a.lights", "9 9 id=a*b");
    const std::string text = editor.askAbout("hover", "a.lights", 8)["contents"]["value"];
    EXPECT_TRUE(text.starts_with("id: ") && text.ends_with(R"(id="a*b")")) << text;
}

TEST(Server, RunsTheRulesButLeavesOtherPeoplesFilesAlone) {
    Editor editor;
    editor.open("package.json", R"({"name": "game", "version": "3", "include": ["src"], "presets": ["env"]})");
    editor.folder.write("vite.config.ts", "export default {};\n");
    editor.open("tsconfig.json", R"({"include": ["vite.config.ts"]})");
    editor.open("theme.json", R"({"background": "#ffffff"})");
    editor.open("notes.txt", "Buy more torches.\n");
    editor.open("b.json", R"({"lights": [{"x": 5, "y": 5}, {"x": 5, "y": 5}]})");
    EXPECT_EQ(editor.problems(), "b.json:duplicate-light ");
    editor.type("b.json", "{");
    EXPECT_EQ(editor.problems(), "b.json:syntax ");
}

TEST(Server, OffersLikelySpellingsButFixesAllOnlyWhereSafe) {
    Editor editor(takesActions);
    editor.open(
        "a.json",
        R"({"presets": {"torch": {}}, "ambeint": "#222", "lights": [{"x": 5, "y": 5, "color": "ornage", "preset": "troch", "shpae": "laser"}]})");
    const auto editsFor = [&editor](const char* context) {
        Json params =
            Json::parse(R"({"range": {"start": {"line": 0, "character": 0}, "end": {"line": 1, "character": 0}}})");
        params["textDocument"]["uri"] = uriOfPath(editor.folder / "a.json");
        params["context"] = Json::parse(context);
        const Json reply = editor.ask("textDocument/codeAction", params);
        std::string text;
        for (const Json& action : reply.at("result")) {
            for (const Json& edit : action["edit"]["changes"].front()) text += edit["newText"].get<std::string>();
            text += " ";
        }
        return text;
    };
    EXPECT_EQ(editsFor("{}"), R"("ambient" "orange" "torch" "shape" "ambient""shape" )");
    EXPECT_EQ(editsFor(R"({"only": null})"), editsFor("{}"));
    EXPECT_EQ(editsFor(R"({"only": ["source"]})"), R"("ambient""shape" )");
}

TEST(Server, CountsInTheUnitsThatWereAgreed) {
    for (const auto& [capabilities, column] : {std::pair{"{}", 20},
                                               {R"({"general": {"positionEncodings": ["utf-8"]}})", 23},
                                               {R"({"general": {"positionEncodings": ["utf-32"]}})", 19}}) {
        Editor editor(capabilities);
        editor.open("a.json", "[\r\n{\"id\": \"é🔥\", \"x\":  [], \"y\": 9}]");
        const Json range = editor.shown["a.json"].at(0)["range"];
        EXPECT_EQ(range["start"], (Json{{"line", 1}, {"character", column}}));
        editor.tell("didChange", "a.json", {{"contentChanges", {{{"range", range}, {"text", "9"}}}}});
        EXPECT_EQ(editor.problems(), "");
    }
}

TEST(Server, AByteOrderMarkTakesTheUnitsThatTheClientCountsForIt) {
    for (const auto& [capabilities, column] :
         {std::pair{"{}", 5}, {R"({"general": {"positionEncodings": ["utf-8"]}})", 7}}) {
        Editor editor(capabilities);
        editor.open("a.lights", "\ufeff9 9 raduis=50");
        EXPECT_EQ(editor.shown["a.lights"].at(0)["range"]["start"]["character"], column);
    }
}

TEST(Server, AnswersBadMessagesWithTheProtocolsErrors) {
    Editor editor;
    editor.open("a.json", "[]");
    const std::string uri = uriOfPath(editor.folder / "a.json");
    const std::vector<std::pair<std::string, int>> cases{
        {"", -32700},
        {"{\"id\": 1, \"method\": \"\xff\"}", -32700},
        {std::string(100'000, '['), -32700},
        {"[]", -32600},
        {R"({"id": {}, "method": "shutdown"})", -32600},
        {R"({"id": 1, "method": 5})", -32600},
        {R"({"id": 1, "method": "initialize"})", -32600},
        {R"({"id": "a", "method": "textDocument/rename"})", -32601},
        {R"({"id": 1, "method": "$/unknown"})", -32601},
        {R"({"id": 1, "method": "workspace/executeCommand", "params": {"command": "lightbake.edit"}})", -32602},
        {R"({"id": 1, "method": "textDocument/hover", "params": 3})", -32602},
        {R"({"id": 1, "method": "textDocument/hover", "params": {"textDocument": {"uri": ")" + uri +
             R"("}, "position": {"line": -1}}})",
         -32602},
    };
    for (const auto& [message, code] : cases) {
        EXPECT_EQ(Json::parse(editor.server.handle(message).at(0))["error"]["code"], code) << message.substr(0, 80);
    }
    const Json far{{"textDocument", {{"uri", uri}}}, {"position", {{"line", 1e300}, {"character", 1e300}}}};
    EXPECT_TRUE(editor.ask("textDocument/hover", far).at("result").is_null());
    EXPECT_EQ(Json::parse(Server().handle(R"({"id": 1, "method": "shutdown"})").at(0))["error"]["code"], -32002);
}

std::string framed(const std::string& body) {
    return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

TEST(Server, AnswersShutdownAndExitsDuringALongCheck) {
    const test::Workspace folder;
    const Json document{{"uri", uriOfPath(folder / "level.json")}, {"text", slowLevel()}};
    const std::string start =
        framed(R"({"id": 1, "method": "initialize"})") +
        framed(Json{{"method", "textDocument/didOpen"}, {"params", {{"textDocument", document}}}}.dump());
    const std::string polite = start + framed(R"({"id": 2, "method": "shutdown"})") + framed(R"({"method": "exit"})");
    const test::Outcome outcome = folder.run("lightbake lsp", {.input = polite});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.out.ends_with(framed(R"({"id":2,"jsonrpc":"2.0","result":null})")));
    EXPECT_EQ(folder.run("lightbake lsp", {.input = start}).status, 1);
}

TEST(Server, FindsTheNextMessageAfterBadFraming) {
    for (const char* damage : {"hello\r\n\r\n", "Content-Length: many\r\n\r\n{}", "Content-Length: -1\r\n\r\n",
                               "Content-Length: 99999999999999\r\n\r\n{}", "Content-Length: 3\r\n\r\n{\"id\": 7}",
                               "content-length: 2\nContent-Type: x\n\n{}\r\n"}) {
        std::istringstream input(
            framed(R"({"id": 1, "method": "initialize"})") + damage +
            framed(R"({"method": "textDocument/didOpen", "params": {"textDocument": {"uri": 3}}})") +
            framed(R"({"id": 2, "method": "shutdown"})") + framed(R"({"method": "exit"})"));
        std::ostringstream output;
        EXPECT_TRUE(serve(input, output)) << damage;
        EXPECT_TRUE(output.str().ends_with(framed(R"({"id":2,"jsonrpc":"2.0","result":null})"))) << damage;
    }
    EXPECT_EQ(test::Workspace().run("lightbake lsp", {.input = "Content-Length: 50\r\n\r\n{"}).status, 1);
}

TEST(Server, WaitsForAMessageOfUpTo512MiBAndPassesOverALongerOne) {
    const auto answersWhatFollows = [](std::uint64_t length) {
        std::istringstream input("Content-Length: " + std::to_string(length) + "\r\n\r\n" +
                                 framed(R"({"id": 1, "method": "initialize"})"));
        std::ostringstream output;
        EXPECT_FALSE(serve(input, output));
        return !output.str().empty();
    };
    EXPECT_FALSE(answersWhatFollows(512 << 20));
    EXPECT_TRUE(answersWhatFollows((512 << 20) + 1));
}

TEST(Neovim, EditsALevelWithAccentsAndEmoji) {
    SKIP_WITHOUT_POSIX();
    const test::Workspace folder;
    folder.write("init.lua", test::blocksOf("docs/editors.md", "lua").at(0));
    folder.write("é 🔥/level.json", "{}");
    folder.write("é 🔥/cave é.txt", "# 🔥\n300 40 id=é🔥 preset=torche\n");
    const test::Outcome outcome =
        folder.runShell("XDG_CACHE_HOME=. XDG_STATE_HOME=. timeout 60 nvim --headless --clean -n -S " +
                        test::shellWord(test::sourceFolder() / "tests/lsp/neovim_client.lua"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.out, "passed");
}

}  // namespace
}  // namespace lightbake::lsp
