#pragma once

#include <filesystem>
#include <lightbake/json.hpp>
#include <string_view>

/// Small readings of text and names that have not been through the loader.
namespace lightbake::lsp {

/// The value of a key in any letter case, as the loader takes it.
[[nodiscard]] JsonValue memberFor(JsonValue object, std::string_view name);

/// The path that an item of `include` names, in its short or its long form.
[[nodiscard]] std::string_view includedPath(JsonValue item);

[[nodiscard]] std::string_view withoutQuotes(std::string_view typed);

/// Whether the extension alone says what kind of file it is.
[[nodiscard]] bool hasKnownExtension(const std::filesystem::path& path);

}  // namespace lightbake::lsp
