#pragma once

#include <lightbake/json.hpp>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>

#include "client.hpp"
#include "lsp/positions.hpp"
#include "lsp/project.hpp"

/// The protocol's basic types, to and from JSON. What reads parameters throws `BadParams`.
namespace lightbake::lsp {

using Json = nlohmann::json;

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

[[nodiscard]] std::string_view neededString(JsonValue object, const char* name);
[[nodiscard]] double neededNumber(JsonValue object, const char* name, double min, double max);

/// The offset of the request's `position`.
[[nodiscard]] std::uint32_t cursorOf(const Request& request);

/// The bytes of a Range.
[[nodiscard]] Span spanOfRange(const SourceFile& source, Units units, JsonValue range);

[[nodiscard]] Json rangeJson(Positions& positions, Span span);
[[nodiscard]] Json editJson(Positions& positions, const Edit& edit);

/// As the client spells it, if the file is open.
[[nodiscard]] std::string uriOf(Project& project, const std::filesystem::path& path);

}  // namespace lightbake::lsp
