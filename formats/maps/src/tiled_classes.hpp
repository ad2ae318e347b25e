#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "map_import.hpp"

namespace lightbake::maps {

/// A project may give one name to several classes, each for its own use.
enum class ClassUse { Property, Object, Tile, Map };

/// The classes that Tiled keeps outside the map: in a project, in exported types, or in a file of object types.
class TiledClasses {
public:
    TiledClasses(MapImport& import, std::uint32_t mapFile) : m_import(import), m_mapFile(mapFile) {}

    /// Reads, once, the file that the level names, or else the nearest one at or above the map's folder.
    void load();

    /// Each is a property with its default. Null if there is no such class.
    [[nodiscard]] const std::vector<Node>* membersOf(std::string_view name, ClassUse use);

private:
    void readFile(const Node& root);
    void addType(const Node& type);

    MapImport& m_import;
    std::uint32_t m_mapFile;
    bool m_loaded = false;
    std::map<std::pair<std::string_view, ClassUse>, std::vector<Node>> m_members;
};

}  // namespace lightbake::maps
