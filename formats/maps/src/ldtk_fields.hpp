#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "map_import.hpp"

namespace lightbake::maps {

/// Reads the fields of LDtk's levels and entities as properties, in the units that the editor shows.
class LdtkFields {
public:
    /// `levels` are all the project's, as its own file has them.
    LdtkFields(MapImport& import, const Node& definitions, std::vector<Node> levels);

    /// `level` is the one whose entities follow.
    [[nodiscard]] PropertyList readLevel(const Node& level);
    [[nodiscard]] PropertyList readEntity(const Node& entity, double gridSize);

    /// Turns the points among an entity's properties into routes. `start` is in cells, from the centre of the first.
    void setRoutes(PropertyList& properties, const Node& entity, Point start, double gridSize);

private:
    /// The uid of the owning entity (nullopt for a level's field), and the field's uid.
    using FieldId = std::pair<std::optional<std::uint32_t>, std::uint32_t>;

    /// Statistics of a field's positive values.
    struct ValueRange {
        std::optional<double> min;
        double max = 0;
        bool hasFraction = false;

        void add(double value);
        void addLevel(JsonValue level, FieldId id);
    };

    [[nodiscard]] PropertyList read(const Node& owner, std::optional<std::uint32_t> entity, double gridSize);
    [[nodiscard]] Node definitionOf(std::optional<std::uint32_t> entity, const Node& field) const;
    [[nodiscard]] bool isPercentByItsValues(FieldId id, const Node& definition);
    void addSeparateLevels(ValueRange& range, FieldId id);

    MapImport& m_import;
    std::vector<Node> m_levels;
    Node m_level;
    std::map<FieldId, Node> m_definitions;
    std::map<FieldId, bool> m_isPercent;
};

}  // namespace lightbake::maps
