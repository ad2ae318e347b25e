#pragma once

#include <filesystem>
#include <lightbake/json.hpp>
#include <string_view>

namespace lightbake {

enum class FileKind { Json, List, Map, Image };

/// By its extension. With one that says nothing, JSON if `text` opens with a bracket, else a list.
[[nodiscard]] FileKind kindOfFile(const std::filesystem::path& path, std::string_view text = {});

/// Whether a .json file is a map editor's, and so no level.
[[nodiscard]] bool isMapJson(JsonValue root);

}  // namespace lightbake
