#pragma once

#include <lightbake/level.hpp>
#include <optional>
#include <span>
#include <vector>

#include "check/check.hpp"
#include "overlay/drawing.hpp"

namespace lightbake::overlay {

/// Which part of the world a picture shows.
struct Viewport {
    Point corner;     ///< The world at the picture's top left.
    double zoom = 1;  ///< The picture's pixels to one of the world's.

    bool operator==(const Viewport&) const = default;
    [[nodiscard]] Point toPicture(Point world) const { return (world - corner) * zoom; }
    [[nodiscard]] Point toWorld(Point pixel) const { return corner + pixel * (1 / zoom); }
};

struct Layers {
    bool lights = true;
    bool radii = true;
    bool walls = true;
    bool zones = true;
    bool findings = true;
    bool grid = true;

    bool operator==(const Layers&) const = default;
};

/// What to mark on a level, for a preview and for the viewer.
struct Marks {
    Viewport viewport;
    double unit = 1;  ///< The size of lines and letters: 1 on an ordinary screen, whatever the zoom.
    Layers layers;
    std::span<const check::Finding> findings;
    std::optional<double> time;           ///< When to take a moving light's outline. Without it, as typed.
    std::vector<std::size_t> singledOut;  ///< Lights that are marked in full, whatever the layers and the crowd.
    std::vector<Box> keptClear;           ///< Parts of the picture that get no labels.
};

/// Where marks would crowd each other, fewer are drawn.
void drawMarks(const Level& level, const Marks& marks, Drawing& drawing);

[[nodiscard]] Color colorOf(Severity severity);

}  // namespace lightbake::overlay
