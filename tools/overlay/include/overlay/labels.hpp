#pragma once

#include <lightbake/geometry/box_index.hpp>
#include <string>
#include <vector>

#include "overlay/drawing.hpp"

namespace lightbake::overlay {

struct Label {
    std::string name;
    std::string detail;  ///< Follows the name, and is dimmer.
    Color color = palette::text;
};

/// Places labels so that none covers another. One that finds no room is left out, so offer the important ones first.
class Labels {
public:
    /// `unit` is the UI scale, 1 on an ordinary screen.
    Labels(const Box& bounds, double unit) : m_bounds(bounds), m_unit(unit) {}

    void reserve(const Box& box);

    /// Beside a mark of this radius, on whichever side has room.
    bool placeBeside(Point mark, double radius, const Label& label);

    /// `anchor` says which point of the label lies at `point`, from 0,0 for its top left to 1,1.
    bool placeAt(Point point, Point anchor, const Label& label);

    void drawOn(Drawing& drawing) const;

private:
    struct Placed {
        Box box;
        Label label;
    };

    [[nodiscard]] int textSize() const;
    [[nodiscard]] Label fitted(const Label& label) const;
    [[nodiscard]] Point sizeOf(const Label& label) const;
    bool take(Point topLeft, Point size, const Label& label);

    Box m_bounds;
    double m_unit;
    geometry::BoxIndex m_taken;
    std::uint32_t m_takenCount = 0;
    std::vector<std::uint32_t> m_found;
    std::vector<Placed> m_placed;
};

}  // namespace lightbake::overlay
