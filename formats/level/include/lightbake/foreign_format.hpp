#pragma once

#include <filesystem>
#include <lightbake/json.hpp>
#include <string_view>

/// Recognises other programs' files that get mistaken for levels, so that one error can say what they are. Text files
/// are recognised by content alone, since a game's light list may have any extension.
namespace lightbake {

struct ForeignFormat {
    std::string_view name;  ///< Like "a Godot scene".
    std::string_view help;
    bool isMapPart = false;  ///< A map may refer to such a file.
};

// Each returns null for an unknown format.

/// By how the text starts.
[[nodiscard]] const ForeignFormat* foreignFormatOfText(std::string_view text);

/// By keys that the other program always writes.
[[nodiscard]] const ForeignFormat* foreignFormatOfJson(JsonValue root);

/// By its extension, for a file that has proved not to be text.
[[nodiscard]] const ForeignFormat* foreignFormatOfBinary(const std::filesystem::path& path);

}  // namespace lightbake
