#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "tiled_classes.hpp"

namespace lightbake::maps {

/// Reads custom properties, and the defaults that a class gives.
class TiledProperties {
public:
    TiledProperties(MapImport& import, TiledClasses& classes) : m_import(import), m_classes(classes) {}

    /// `properties` is an element's or an object's member of that name. Null if there are none.
    [[nodiscard]] std::shared_ptr<const PropertyList> read(const Node& properties);

    /// Null for a class with no defaults.
    [[nodiscard]] std::shared_ptr<const PropertyList> ofClass(std::string_view name, ClassUse use);

    /// Adds the defaults of the object's class, at the lowest priority.
    void inheritFromClass(MapObject& object, ClassUse use);

private:
    void append(PropertyList& list, const std::vector<Node>& properties, const std::string& outer);
    void appendUntyped(PropertyList& list, JsonValue members, const std::string& outer);
    void appendUnsavedMembers(PropertyList& list, std::size_t owner, const Node& property);

    MapImport& m_import;
    TiledClasses& m_classes;
    std::map<const std::vector<Node>*, std::shared_ptr<const PropertyList>> m_defaults;  ///< Null while it is read.
    int m_classDepth = 0;
};

}  // namespace lightbake::maps
