#pragma once

#include <filesystem>
#include <lightbake/json.hpp>
#include <string_view>

namespace lightbake {

enum class FileKind { Json, List, Map, Image };

/// Goes by the extension. If that is unknown: JSON if `text` starts with a bracket, else a list.
[[nodiscard]] FileKind kindOfFile(const std::filesystem::path& path, std::string_view text = {});

/// Whether a .json file is a map editor's file rather than a level.
[[nodiscard]] bool isMapJson(JsonValue root);

}  // namespace lightbake
