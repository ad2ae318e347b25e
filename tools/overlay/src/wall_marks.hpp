#pragma once

#include <lightbake/geometry/edge.hpp>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "overlay/marks.hpp"

namespace lightbake::overlay {

/// Gathers walls, and draws each as a pale line in a dark casing, so that one of the two shows on any art.
class WallMarks {
public:
    /// Walls of one kind are outlined as one shape.
    struct Kind {
        std::string id;
        std::string heights;
        bool enabled = true;

        bool operator<(const Kind& other) const {
            return std::tie(id, heights, enabled) < std::tie(other.id, other.heights, other.enabled);
        }
    };

    /// `unit` is that of `Marks`.
    explicit WallMarks(double unit) : m_unit(unit) {}

    /// `shape` is in the world.
    void add(geometry::Obstacle shape, Kind kind, Color color);

    /// For a wall too small to outline. `center` is in the picture.
    void addSpeck(Point center, Color color) { m_specks.emplace_back(center, color); }

    void drawOn(Drawing& drawing, const Viewport& viewport) const;

private:
    struct Shapes {
        Color color;
        std::vector<geometry::Obstacle> solids;
        std::vector<std::vector<Point>> lines;
    };

    double m_unit;
    std::map<Kind, Shapes> m_kinds;
    std::vector<std::pair<Point, Color>> m_specks;
};

}  // namespace lightbake::overlay
