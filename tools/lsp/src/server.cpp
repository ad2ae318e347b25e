#include "lsp/server.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/source_io.hpp>
#include <nlohmann/json.hpp>

#include "authoring/source_edits.hpp"
#include "check/report.hpp"
#include "identify.hpp"
#include "new_level.hpp"
#include "previewer.hpp"
#include "replies.hpp"
#include "worker.hpp"

namespace lightbake::lsp {
namespace {

enum class ErrorCode {
    Parse = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParams = -32602,
    Internal = -32603,
    NotInitialized = -32002,
    RequestCancelled = -32800,
    RequestFailed = -32803
};

std::string messageText(Json message) {
    message["jsonrpc"] = "2.0";
    return message.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string resultText(const Json& id, const Json& result) {
    return messageText({{"id", id}, {"result", result}});
}

std::string errorText(const Json& id, ErrorCode code, const std::string& message) {
    return messageText({{"id", id}, {"error", {{"code", code}, {"message", message}}}});
}

/// Call it while handling the exception.
std::string errorTextOfException(const Json& id) {
    try {
        throw;
    } catch (const BadParams& error) {
        return errorText(id, ErrorCode::InvalidParams, error.what());
    } catch (const check::Cancelled&) {
        return errorText(id, ErrorCode::RequestCancelled, "this preview is no longer wanted");
    } catch (const Failure& failure) {
        return errorText(id, ErrorCode::RequestFailed, check::messageAndHelp(failure.diagnostic()));
    } catch (const std::exception& error) {
        return errorText(id, ErrorCode::Internal, error.what());
    }
}

std::string logText(const std::string& message) {
    return messageText({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", message}}}});
}

std::optional<std::int64_t> versionOf(JsonValue document) {
    const double version = document["version"].number(HUGE_VAL);
    return std::abs(version) <= INT32_MAX ? std::optional(static_cast<std::int64_t>(version)) : std::nullopt;
}

Json capabilitiesFor(const Client& client) {
    Json capabilities = Json::parse(R"({
        "textDocumentSync": {"openClose": true, "change": 1, "save": {"includeText": false}},
        "completionProvider": {"triggerCharacters": ["\"", "=", "/"]},
        "codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll"]},
        "hoverProvider": true, "definitionProvider": true, "documentSymbolProvider": true, "colorProvider": true,
        "experimental": {"lightbakePreview": 1}})");
    capabilities["positionEncoding"] = nameOf(client.units);
    if (!client.takesActions) {
        capabilities["codeActionProvider"] = true;
        capabilities["executeCommandProvider"]["commands"] = Json::array({editCommand});
    }
    return capabilities;
}

}  // namespace

class Server::Protocol {
public:
    enum class State { New, Running, ShutDown };

    explicit Protocol(LateReply lateReply) : m_lateReply(std::move(lateReply)) {}

    std::vector<std::string> handle(std::string_view text) {
        const JsonDocument document(text);
        if (!document.problems().empty()) return {errorText({}, ErrorCode::Parse, document.problems().front().message)};
        const JsonValue message = document.root();
        const JsonValue rawId = message["id"];
        const bool hasId = rawId.is(JsonKind::Number) || rawId.is(JsonKind::String);
        const Json id = hasId ? Json::parse(rawId.rawText(), nullptr, false) : Json();
        if (id.is_discarded()) return {errorText({}, ErrorCode::InvalidRequest, "the id cannot be read")};
        if (!message["method"] && (message["result"] || message["error"])) return {};
        if (!message["method"].is(JsonKind::String) || (rawId && !hasId)) {
            return {errorText(id, ErrorCode::InvalidRequest, "this is neither a request nor a notification")};
        }
        const std::string_view method = message["method"].string();
        try {
            return hasId ? handleRequest(id, method, message["params"]) : handleNotification(method, message["params"]);
        } catch (const std::exception& error) {
            return {hasId ? errorTextOfException(id) : logText(std::string(method) + ": " + error.what())};
        }
    }

    std::vector<std::string> publish(Deadline deadline) {
        const bool hasNews = isChecking && (!deadline || !m_project.anyChecker(&Checker::isRunning) ||
                                            m_project.anyChecker(&Checker::hasNews));
        if (state != State::Running || !(std::exchange(m_hasChanged, false) || hasNews)) return {};
        isChecking = false;
        std::map<std::string, Json> found;
        try {
            found = diagnosticsByUri(m_project, m_client.units, deadline);
            isChecking = std::ranges::any_of(m_project.levels(), [](Analysis* at) { return at->checker.isRunning(); });
        } catch (const std::exception& error) {
            return {logText(std::string("cannot check the level: ") + error.what())};
        }
        for (const auto& [uri, sent] : m_published) found.try_emplace(uri, Json::array());
        for (const auto& [path, document] : m_project.documents()) found.try_emplace(document.uri, Json::array());
        // We and the client may encode one file's URI differently, so send the empty lists before the others.
        std::vector<std::string> messages;
        std::vector<std::string> afterClearing;
        for (const auto& [uri, diagnostics] : found) {
            Json params{{"uri", uri}, {"diagnostics", diagnostics}};
            const Document* document = m_project.find(pathOfUri(uri));
            if (document && document->version) params["version"] = *document->version;
            std::string message = messageText({{"method", "textDocument/publishDiagnostics"}, {"params", params}});
            if (m_published[uri] != message) (diagnostics.empty() ? messages : afterClearing).push_back(message);
            m_published[uri] = std::move(message);
            if (!document && diagnostics.empty()) m_published.erase(uri);
        }
        std::ranges::move(afterClearing, std::back_inserter(messages));
        return messages;
    }

    std::vector<std::string> finish() {
        m_hasChanged = true;  // So that `publish` waits for checks that are running.
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
        std::vector<std::string> messages = publish(deadline);
        m_project.cancelChecks();
        m_worker.finish(deadline);
        isChecking = false;
        return messages;
    }

    [[nodiscard]] bool hasPreview() const { return m_previewer.isOpen(); }

    State state = State::New;
    bool hasExited = false;
    bool isChecking = false;

private:
    std::vector<std::string> handleRequest(const Json& id, std::string_view method, JsonValue params) {
        if (state == State::New && method != "initialize")
            return {errorText(id, ErrorCode::NotInitialized, "send initialize first")};
        if (state == State::ShutDown || (state == State::Running && method == "initialize")) {
            return {errorText(id, ErrorCode::InvalidRequest, "it is too late for " + std::string(method))};
        }
        if (method == "initialize") return {resultText(id, initialize(params))};
        if (method == "shutdown") return shutDown(id);
        if (method == "workspace/executeCommand") return execute(id, params);
        if (method == "lightbake/preview") return preview(id, params);
        if (method == "lightbake/identify") return {resultText(id, identify(m_project, m_client, params))};
        if (method == "lightbake/newLevel") return {resultText(id, newLevel(params))};
        if (const Reply reply = replyFor(method)) return {resultText(id, aboutDocument(reply, params))};
        return {errorText(id, ErrorCode::MethodNotFound, "there is no method " + std::string(method))};
    }

    Json initialize(JsonValue params) {
        m_client = clientOf(params);
        m_project.setWorkspace(m_client.folders);
        state = State::Running;
        return {{"capabilities", capabilitiesFor(m_client)},
                {"serverInfo", {{"name", "lightbake"}, {"version", LIGHTBAKE_VERSION}}}};
    }

    std::vector<std::string> shutDown(const Json& id) {
        std::vector<std::string> messages = finish();
        state = State::ShutDown;
        messages.push_back(resultText(id, nullptr));
        return messages;
    }

    std::vector<std::string> execute(const Json& id, JsonValue params) {
        const JsonValue edit = params["arguments"].is(JsonKind::Array) && params["arguments"].size() > 0
                                   ? *params["arguments"].items()
                                   : JsonValue();
        if (neededString(params, "command") != editCommand || !edit.is(JsonKind::Object))
            throw BadParams("there is no such command");
        if (!m_client.appliesEdits) return {errorText(id, ErrorCode::RequestFailed, "this editor takes no edits")};
        const Json request{{"id", ++m_editsAskedFor},
                           {"method", "workspace/applyEdit"},
                           {"params", {{"edit", Json::parse(edit.compact())}}}};
        return {messageText(request), resultText(id, nullptr)};
    }

    std::vector<std::string> preview(const Json& id, JsonValue params) {
        Previewer::Job job;
        const auto prepare = [&](const Request& request) {
            job = m_previewer.prepare(request);
            return Json();
        };
        aboutDocument(prepare, params);
        if (!job) return {resultText(id, nullptr)};
        if (!m_lateReply) return {resultText(id, job({}))};
        m_worker.submit([this, id, job = std::move(job)](const check::Cancellation& cancellation) {
            try {
                m_lateReply(resultText(id, job(cancellation)));
            } catch (const std::exception&) {
                m_lateReply(errorTextOfException(id));
            }
        });
        return {};
    }

    /// A request may also be about a file that is not open. It is then judged as it is on disk.
    Json aboutDocument(const std::function<Json(Request)>& reply, JsonValue params) {
        const std::string_view uri = neededString(params["textDocument"], "uri");
        const std::filesystem::path path = pathOfUri(uri);
        if (const Document* document = m_project.find(path)) return reply({m_project, m_client, *document, params});
        Project visit;
        visit.setWorkspace(m_client.folders);
        try {
            visit.open(uri, readSource(path).text, {});
        } catch (const Failure&) {
            return nullptr;
        }
        return reply({visit, m_client, visit.documents().begin()->second, params});
    }

    std::vector<std::string> handleNotification(std::string_view method, JsonValue params) {
        if (method == "exit") hasExited = true;
        if (state != State::Running) return {};
        const JsonValue document = params["textDocument"];
        if (method == "initialized" && std::exchange(m_client.watchesFiles, false)) {
            return {messageText(Json::parse(R"({"id": "watch", "method": "client/registerCapability", "params": {
                "registrations": [{"id": "watch", "method": "workspace/didChangeWatchedFiles", "registerOptions": {"watchers": [
                {"globPattern": "**/*.{json,jsonc,txt,csv,tsv,lights,png,jpg,jpeg,bmp,webp,ase,aseprite}"},
                {"globPattern": "**/*.{tmx,tmj,tsx,tsj,tx,tj,tiled-project,xml,ldtk,ldtkl,*vtt}"}]}}]}})"))};
        }
        if (method == "lightbake/closePreview") {
            m_worker.cancel();
            m_previewer = {};
            return {};
        }
        if (method == "textDocument/didOpen") {
            const std::string uri(neededString(document, "uri"));
            m_project.open(uri, withStandIns(std::string(neededString(document, "text")), m_client.units),
                           versionOf(document));
            m_published[uri].clear();
        } else if (method == "textDocument/didChange") {
            change(document, params["contentChanges"]);
        } else if (method == "textDocument/didClose") {
            m_project.close(neededString(document, "uri"));
        } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
            m_project.noteDiskChange();
        } else {
            return {};
        }
        m_hasChanged = true;
        // A client knows when it types, but not which files on disk a level reads.
        if (!hasPreview() || method == "textDocument/didChange") return {};
        return {messageText({{"method", "lightbake/previewOutdated"}})};
    }

    /// We ask for the whole text, which cannot drift out of step, but take ranges too.
    void change(JsonValue identifier, JsonValue changes) {
        Document* document = m_project.find(pathOfUri(neededString(identifier, "uri")));
        if (!document) throw BadParams("this document is not open");
        document->version = versionOf(identifier);
        m_published[document->uri].clear();
        for (const JsonValue item : changes.items()) {
            std::string text(neededString(item, "text"));
            if (item["range"].is(JsonKind::Object)) {
                const Span span = spanOfRange(document->source, m_client.units, item["range"]);
                text = applyEdits(document->source.text, {{span, text}});
            }
            m_project.change(*document, withStandIns(std::move(text), m_client.units));
        }
    }

    Project m_project;
    Client m_client;
    int m_editsAskedFor = 0;
    bool m_hasChanged = false;
    std::map<std::string, std::string> m_published;  ///< The last message about each URI.
    LateReply m_lateReply;
    Previewer m_previewer;
    Worker m_worker;  ///< Last, so that it stops before what its jobs use is destroyed.
};

Server::Server(LateReply lateReply) : m_protocol(std::make_unique<Protocol>(std::move(lateReply))) {}

Server::~Server() = default;

std::vector<std::string> Server::handle(std::string_view message) {
    return m_protocol->handle(message);
}

std::vector<std::string> Server::publish(std::optional<std::chrono::milliseconds> timeout) {
    return m_protocol->publish(timeout ? Deadline(std::chrono::steady_clock::now() + *timeout) : Deadline());
}

std::vector<std::string> Server::finish() {
    return m_protocol->finish();
}

bool Server::isChecking() const {
    return m_protocol->isChecking;
}

bool Server::hasPreview() const {
    return m_protocol->hasPreview();
}

bool Server::wasShutDown() const {
    return m_protocol->state == Protocol::State::ShutDown;
}

bool Server::hasExited() const {
    return m_protocol->hasExited;
}

}  // namespace lightbake::lsp
