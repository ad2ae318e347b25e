#include "client.hpp"

namespace lightbake::lsp {
namespace {

bool listHolds(JsonValue list, std::string_view wanted) {
    for (const JsonValue item : list.items()) {
        if (item.string() == wanted) return true;
    }
    return false;
}

/// Prefers UTF-8, which needs no conversion.
Units unitsAmong(JsonValue encodings) {
    for (const Units units : {Units::Utf8, Units::Utf16, Units::Utf32}) {
        if (listHolds(encodings, nameOf(units))) return units;
    }
    return Units::Utf16;
}

std::vector<std::filesystem::path> foldersOf(JsonValue params) {
    std::vector<std::filesystem::path> folders;
    const auto add = [&folders](JsonValue uri) {
        if (uri.is(JsonKind::String)) folders.push_back(pathOfUri(uri.string()));
    };
    for (const JsonValue folder : params["workspaceFolders"].items()) add(folder["uri"]);
    if (folders.empty()) add(params["rootUri"]);
    return folders;
}

}  // namespace

Client clientOf(JsonValue params) {
    const JsonValue able = params["capabilities"];
    const JsonValue document = able["textDocument"];
    return {.units = unitsAmong(able["general"]["positionEncodings"]),
            .nestsSymbols = document["documentSymbol"]["hierarchicalDocumentSymbolSupport"].boolean(),
            .readsMarkdown = listHolds(document["hover"]["contentFormat"], "markdown"),
            .takesAnySymbolKind = document["documentSymbol"]["symbolKind"]["valueSet"].is(JsonKind::Array),
            .takesAnyCompletionKind = document["completion"]["completionItemKind"]["valueSet"].is(JsonKind::Array),
            .takesActions = document["codeAction"]["codeActionLiteralSupport"].is(JsonKind::Object),
            .appliesEdits = able["workspace"]["applyEdit"].boolean(),
            .watchesFiles = able["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"].boolean(),
            .folders = foldersOf(params)};
}

}  // namespace lightbake::lsp
