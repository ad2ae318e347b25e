#pragma once

#include <lightbake/json.hpp>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>

#include "client.hpp"
#include "lsp/positions.hpp"
#include "lsp/project.hpp"

/// The features in the protocol's JSON.
namespace lightbake::lsp {

using Json = nlohmann::json;

/// Applies the edit in its argument, for a client that does not support edits in code actions.
inline constexpr std::string_view editCommand = "lightbake.edit";

/// A request about one document.
struct Request {
    Project& project;
    const Client& client;
    const Document& document;
    JsonValue params;
    Analysis* level = project.levelOf(document);
    Positions positions{document.source, client.units};
};

/// Becomes the protocol's InvalidParams error.
struct BadParams : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using Reply = Json (*)(Request);

/// Null for a method that is not about a document, or not ours.
[[nodiscard]] Reply replyFor(std::string_view method);

/// The bytes of a Range. Throws `BadParams`.
[[nodiscard]] Span spanOfRange(const SourceFile& source, Units units, JsonValue range);

/// The `diagnostics` of every file that has any, by URI.
[[nodiscard]] std::map<std::string, Json> diagnosticsByUri(Project& project, Units units, Deadline deadline);

}  // namespace lightbake::lsp
