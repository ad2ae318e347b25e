#pragma once

#include <map>

#include "request.hpp"

/// The features in the protocol's JSON.
namespace lightbake::lsp {

/// Applies the edit in its argument, for a client that does not support edits in code actions.
inline constexpr std::string_view editCommand = "lightbake.edit";

using Reply = Json (*)(Request);

/// Null for a method that is not about a document, or not ours.
[[nodiscard]] Reply replyFor(std::string_view method);

/// The `diagnostics` of every file that has any, by URI.
[[nodiscard]] std::map<std::string, Json> diagnosticsByUri(Project& project, Units units, Deadline deadline);

}  // namespace lightbake::lsp
