#pragma once

#include <filesystem>
#include <lightbake/json.hpp>
#include <string_view>

/// Helpers for text and names that have not been through the loader.
namespace lightbake::lsp {

/// Looks up a key ignoring case, as the loader does.
[[nodiscard]] JsonValue memberFor(JsonValue object, std::string_view name);

/// The path that an item of `include` names, in its short or its long form.
[[nodiscard]] std::string_view includedPath(JsonValue item);

[[nodiscard]] std::string_view withoutQuotes(std::string_view written);

/// Whether the extension alone says what kind of file it is.
[[nodiscard]] bool hasKnownExtension(const std::filesystem::path& path);

}  // namespace lightbake::lsp
