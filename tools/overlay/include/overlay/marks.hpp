#pragma once

#include <lightbake/level.hpp>
#include <optional>
#include <span>
#include <vector>

#include "check/check.hpp"
#include "overlay/drawing.hpp"

namespace lightbake::overlay {

struct Viewport {
    Point corner;     ///< The world position of the picture's top left.
    double zoom = 1;  ///< Picture pixels per world pixel.

    bool operator==(const Viewport&) const = default;
    [[nodiscard]] Point toPicture(Point world) const { return (world - corner) * zoom; }
    [[nodiscard]] Point toWorld(Point pixel) const { return corner + pixel * (1 / zoom); }
};

struct Layers {
    bool lights = true;
    bool radii = true;
    bool walls = true;
    bool areas = true;
    bool zones = true;
    bool findings = true;
    bool grid = true;

    bool operator==(const Layers&) const = default;
};

/// What to mark on a level, for a preview and for the viewer.
struct Marks {
    Viewport viewport;
    double unit = 1;  ///< UI scale: 1 on an ordinary screen, whatever the zoom.
    Layers layers;
    std::span<const check::Finding> findings;
    std::optional<double> time;            ///< When to pose moving lights. Nullopt means at rest.
    std::vector<std::size_t> highlighted;  ///< Lights marked in full, whatever the layers and the density.
    std::vector<Box> reserved;             ///< Parts of the picture that get no labels.
};

/// Where marks would crowd each other, fewer are drawn.
void drawMarks(const Level& level, const Marks& marks, Drawing& drawing);

[[nodiscard]] Color colorOf(Severity severity);

}  // namespace lightbake::overlay
