#pragma once

#include <gtest/gtest.h>

#include <lightbake/text.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "lsp/positions.hpp"
#include "lsp/server.hpp"
#include "support/workspace.hpp"

namespace lightbake::lsp {

using Json = nlohmann::json;

/// A client, with a server and a folder of its own.
class Editor {
public:
    explicit Editor(const char* capabilities = "{}", Server::LateReply lateReply = {}) : server(std::move(lateReply)) {
        const Json folders{{{"uri", "file:///elsewhere"}}, {{"uri", uriOfPath(folder.path())}}};
        offered = ask("initialize", {{"rootUri", nullptr},
                                     {"workspaceFolders", folders},
                                     {"capabilities", Json::parse(capabilities)}})["result"]["capabilities"];
    }

    Json ask(const std::string& method, const Json& params) {
        return Json::parse(server.handle(Json{{"id", 1}, {"method", method}, {"params", params}}.dump()).back());
    }

    /// With a cursor and a range on the first line.
    Json askAbout(const std::string& method, const std::string& name, int column, Json params = {}) {
        params["textDocument"]["uri"] = uriOfPath(folder / name);
        params["position"] = {{"line", 0}, {"character", column}};
        params["range"] = {{"start", params["position"]}, {"end", params["position"]}};
        return ask("textDocument/" + method, params).at("result");
    }

    /// One of our own requests. Gives the whole response.
    Json askOurs(const std::string& method, const std::string& name, Json params = {}) {
        params["textDocument"]["uri"] = uriOfPath(folder / name);
        return ask("lightbake/" + method, params);
    }

    void tell(const std::string& method, const std::string& name, Json params = {}) {
        // Editors leave more characters unescaped than the server does.
        const bool isUri = name.find(':') != std::string::npos;
        params["textDocument"]["uri"] = isUri ? name : uriOfPath(folder.path()) + "/" + name;
        const auto sent = server.handle(Json{{"method", "textDocument/" + method}, {"params", params}}.dump());
        for (const std::string& message : sent) EXPECT_EQ(Json::parse(message)["method"], "lightbake/previewOutdated");
        listen();
    }

    void listen() {
        for (const std::string& message : server.publish(patience)) {
            const Json sent = Json::parse(message)["params"];
            shown[pathToText(pathOfUri(sent["uri"].get<std::string>()).filename())] = sent["diagnostics"];
        }
    }

    void open(const std::string& name, const std::string& text) {
        tell("didOpen", name, {{"textDocument", {{"text", text}}}});
    }
    void type(const std::string& name, const std::string& text) {
        tell("didChange", name, {{"contentChanges", {{{"text", text}}}}});
    }

    /// Like "a.txt:syntax ".
    std::string problems() {
        std::string text;
        for (const auto& [name, diagnostics] : shown) {
            for (const Json& diagnostic : diagnostics) text += name + ":" + diagnostic["code"].get<std::string>() + " ";
        }
        return text;
    }

    test::Workspace folder;
    Server server;
    Json offered;
    std::optional<std::chrono::milliseconds> patience;
    std::map<std::string, Json> shown;
};

/// Its check would take minutes: a thousand lights fall on each of a billion pixels.
inline std::string slowLevel() {
    Json level = Json::parse(R"({"zones": [{"rect": [0, 0, 32000, 32000], "min": 0.1}]})");
    for (int at = 0; at < 1000; ++at) level["lights"].push_back({{"x", 16000 + at}, {"y", 16000}, {"radius", 16000}});
    return level.dump();
}

}  // namespace lightbake::lsp
