#include "replies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>

#include "check/report.hpp"
#include "light_handles.hpp"
#include "lsp/features.hpp"
#include "reading.hpp"

namespace lightbake::lsp {
namespace {

Span rangeOf(const Request& request) {
    return spanOfRange(request.document.source, request.client.units, request.params["range"]);
}

std::string_view textOf(const Request& request, Span span) {
    return std::string_view(request.document.source.text).substr(span.begin, span.end - span.begin);
}

Json diagnosticJson(const Diagnostic& diagnostic, Positions& positions) {
    const Location& where = diagnostic.location;
    Json range = rangeJson(positions, where.span ? where.span : Span{});
    if (!where.span && where.line > 0) range["start"]["line"] = range["end"]["line"] = where.line - 1;
    const int severity = diagnostic.severity == Severity::Error ? 1 : diagnostic.severity == Severity::Warning ? 2 : 3;
    return {{"range", range},
            {"severity", severity},
            {"code", diagnostic.code},
            {"source", "lightbake"},
            {"message", check::messageAndHelp(diagnostic)}};
}

Completion::Kind kindFor(const Client& client, Completion::Kind kind) {
    if (client.takesAnyCompletionKind || kind <= Completion::Kind::Reference) return kind;
    return kind == Completion::Kind::Folder ? Completion::Kind::File : Completion::Kind::Value;
}

Symbol::Kind kindFor(const Client& client, Symbol::Kind kind) {
    return client.takesAnySymbolKind || kind <= Symbol::Kind::Array ? kind : Symbol::Kind::Variable;
}

Json completionReply(Request request) {
    const Completions found = complete(request.document, request.level, cursorOf(request));
    const std::string quote = !found.items.empty() && textOf(request, found.span).starts_with('"') ? "\"" : "";
    Json items = Json::array();
    for (const Completion& item : found.items) {
        Json& added = items.emplace_back(Json{{"label", item.label},
                                              {"kind", kindFor(request.client, item.kind)},
                                              {"filterText", std::string(quote).append(item.label).append(quote)},
                                              {"sortText", std::to_string(100'000 + items.size())},
                                              {"textEdit", editJson(request.positions, {found.span, item.text})}});
        if (!item.detail.empty()) added["detail"] = item.detail;
        if (!item.documentation.empty()) added["documentation"] = item.documentation;
    }
    return {{"isIncomplete", false}, {"items", items}};
}

Json hoverReply(Request request) {
    const auto found = hover(request.document, request.level, cursorOf(request));
    if (!found) return {};
    const Json contents = request.client.readsMarkdown ? Json{{"kind", "markdown"}, {"value", found->markdown}}
                                                       : Json{{"kind", "plaintext"}, {"value", found->plainText()}};
    return {{"range", rangeJson(request.positions, found->span)}, {"contents", contents}};
}

Json definitionReply(Request request) {
    const auto found = definition(request.document, request.level, cursorOf(request));
    if (!found) return {};
    Positions positions(found->source ? *found->source : request.document.source, request.client.units);
    return {{"uri", uriOf(request.project, found->path)}, {"range", rangeJson(positions, found->span)}};
}

void addSymbols(Request& request, const std::vector<Symbol>& symbols, const std::string& container, Json& list) {
    for (const Symbol& symbol : symbols) {
        const Json range = rangeJson(request.positions, symbol.span);
        Json& added = list.emplace_back(Json{{"name", symbol.name}, {"kind", kindFor(request.client, symbol.kind)}});
        if (request.client.nestsSymbols) {
            added.update({{"detail", symbol.detail},
                          {"range", range},
                          {"selectionRange", rangeJson(request.positions, symbol.nameSpan)}});
            addSymbols(request, symbol.children, symbol.name, added["children"] = Json::array());
        } else {
            added.update(
                {{"containerName", container}, {"location", {{"uri", request.document.uri}, {"range", range}}}});
            addSymbols(request, symbol.children, symbol.name, list);
        }
    }
}

Json outlineReply(Request request) {
    Json list = Json::array();
    addSymbols(request, outline(request.document, request.level), "", list);
    return list;
}

Json swatchReply(Request request) {
    Json list = Json::array();
    for (const auto& [span, color] : swatches(request.document, request.level)) {
        list.push_back({{"range", rangeJson(request.positions, span)},
                        {"color", {{"red", color.r}, {"green", color.g}, {"blue", color.b}, {"alpha", color.a}}}});
    }
    return list;
}

Json spellingReply(Request request) {
    const auto channel = [&request](std::string_view name) {
        return static_cast<float>(std::clamp(request.params["color"][name].number(1), 0.0, 1.0));
    };
    const Span span = rangeOf(request);
    Json list = Json::array();
    for (const std::string& text :
         spellings({channel("red"), channel("green"), channel("blue"), channel("alpha")}, textOf(request, span))) {
        list.push_back({{"label", withoutQuotes(text)}, {"textEdit", editJson(request.positions, {span, text})}});
    }
    return list;
}

/// `traits` are the CodeAction fields that a plain Command lacks.
Json actionJson(Request& request, const std::string& title, const std::vector<Edit>& edits, Json traits) {
    Json changes = Json::array();
    for (const Edit& edit : edits) changes.push_back(editJson(request.positions, edit));
    const Json edit{{"changes", {{request.document.uri, changes}}}};
    if (!request.client.takesActions)
        return {{"title", title}, {"command", editCommand}, {"arguments", Json::array({edit})}};
    traits.update({{"title", title}, {"edit", edit}});
    return traits;
}

/// `only` may name the kind itself or a parent kind.
bool wantsKind(JsonValue only, std::string_view kind) {
    for (const JsonValue wanted : only.items()) {
        if ((std::string(kind) + ".").starts_with(std::string(wanted.string()) + ".")) return true;
    }
    return false;
}

Json actionReply(Request request) {
    Json actions = Json::array();
    const Span range = rangeOf(request);
    const auto file = indexIn(request.level, request.document);
    if (!file) return actions;
    const JsonValue only = request.params["context"]["only"];
    // Editors ask at every move of the cursor, and no slow rule has a fix.
    const Deadline now = std::chrono::steady_clock::now();
    for (const Diagnostic& diagnostic : request.level->checker.diagnostics(request.level->shared, now)) {
        const Span span = diagnostic.location.span;
        if (request.level->needsDiskToConfirm(diagnostic)) continue;
        if (span.file != *file || span.end < range.begin || span.begin > range.end) continue;
        if (only.is(JsonKind::Array) && !wantsKind(only, "quickfix")) break;
        const bool isSafe = diagnostic.fix && diagnostic.fix->span.file == *file;
        for (const Edit& edit :
             isSafe ? std::vector{*diagnostic.fix} : respellings(request.document, request.level, span.begin)) {
            const Json traits{{"kind", "quickfix"},
                              {"diagnostics", Json::array({diagnosticJson(diagnostic, request.positions)})},
                              {"isPreferred", isSafe}};
            actions.push_back(actionJson(request, "Change to " + printable(edit.text), {edit}, traits));
        }
    }
    std::vector<Edit> safe = request.level->loaded().fixes;
    std::erase_if(safe, [&file](const Edit& edit) { return edit.span.file != *file; });
    std::ranges::sort(safe, {}, [](const Edit& edit) { return edit.span.begin; });
    const auto isSamePlace = [](const Edit& left, const Edit& right) { return left.span == right.span; };
    safe.erase(std::unique(safe.begin(), safe.end(), isSamePlace), safe.end());
    if (!safe.empty() && wantsKind(only, "source.fixAll")) {
        actions.push_back(actionJson(request, "Make every safe fix", safe, {{"kind", "source.fixAll"}}));
    } else if (safe.size() > 1 && !actions.empty()) {
        actions.push_back(actionJson(request, fmt::format("Make all {} safe fixes in this file", safe.size()), safe,
                                     {{"kind", "quickfix"}}));
    }
    return actions;
}

}  // namespace

Reply replyFor(std::string_view method) {
    static const std::map<std::string_view, Reply> replies{
        {"textDocument/completion", completionReply}, {"textDocument/hover", hoverReply},
        {"textDocument/definition", definitionReply}, {"textDocument/documentSymbol", outlineReply},
        {"textDocument/documentColor", swatchReply},  {"textDocument/colorPresentation", spellingReply},
        {"textDocument/codeAction", actionReply},     {"lightbake/lightsAt", lightsAtReply},
        {"lightbake/locateLight", locateLightReply},  {"lightbake/moveLight", moveLightReply}};
    const auto found = replies.find(method);
    return found == replies.end() ? nullptr : found->second;
}

std::map<std::string, Json> diagnosticsByUri(Project& project, Units units, Deadline deadline) {
    std::map<std::string, Json> byUri;
    std::set<std::tuple<std::string, std::uint32_t, std::string>> seen;  // Two levels may share an include.
    for (Analysis* level : project.levels()) {
        const SourceFiles& sources = level->loaded().sources;
        std::vector<std::pair<std::string, Positions>> files;
        for (const auto& source : sources) files.emplace_back(uriOf(project, source->path), Positions(*source, units));
        for (const Diagnostic& diagnostic : level->checker.diagnostics(level->shared, deadline)) {
            if (level->needsDiskToConfirm(diagnostic)) continue;
            const Location& where = diagnostic.location;
            const std::uint32_t index = where.span ? where.span.file : level->indexOf(where.file).value_or(0);
            auto& [uri, positions] = files.at(index);
            if (seen.emplace(uri, where.span.begin, diagnostic.message).second) {
                byUri[uri].push_back(diagnosticJson(diagnostic, positions));
            }
        }
    }
    return byUri;
}

}  // namespace lightbake::lsp
