#pragma once

#include <string_view>

/// The names of the files that are looked for at and above a Tiled map, if its level names no `project`.
namespace lightbake::maps {

[[nodiscard]] inline bool isTiledProject(std::string_view name) {
    return name.ends_with(".tiled-project");
}

[[nodiscard]] inline bool isTiledObjectTypes(std::string_view name) {
    return name == "objecttypes.xml";
}

}  // namespace lightbake::maps
