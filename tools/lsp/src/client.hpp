#pragma once

#include <filesystem>
#include <lightbake/json.hpp>
#include <vector>

#include "lsp/positions.hpp"

namespace lightbake::lsp {

/// The client's capabilities. Each default is what the protocol lets a server assume.
struct Client {
    Units units = Units::Utf16;
    bool nestsSymbols = false;
    bool readsMarkdown = false;
    bool takesAnySymbolKind = false;      ///< Else none past Array.
    bool takesAnyCompletionKind = false;  ///< Else none past Reference.
    bool takesActions = false;            ///< Else a fix must be a command.
    bool appliesEdits = false;
    bool watchesFiles = false;
    std::vector<std::filesystem::path> folders;  ///< Workspace folders.
};

/// From the parameters of `initialize`.
[[nodiscard]] Client clientOf(JsonValue params);

}  // namespace lightbake::lsp
