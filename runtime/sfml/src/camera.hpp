#pragma once

#include <SFML/Graphics/Transform.hpp>
#include <SFML/Graphics/View.hpp>
#include <lightbake/region.hpp>
#include <optional>

namespace lightbake::runtime {

/// How a view sees the grid that light is painted on.
struct Camera {
    Region cells;            ///< All that the view shows.
    sf::Transform toScreen;  ///< From cells, counted from the corner of `cells`, to the viewport's pixels.
    bool aligned = false;    ///< Every cell covers whole pixels.
    bool smooth = false;     ///< Cells are blended into each other on screen.
};

/// The size of the cells that light is painted in, when a pixel of the screen shows this many of the world.
[[nodiscard]] double stepFor(double worldPerPixel, int pixelSize);

/// Works in doubles, since floats lose pixel precision far from the origin. Returns nullopt for an empty view.
[[nodiscard]] std::optional<Camera> cameraOf(const sf::View& view, sf::Vector2i viewport,
                                             const sf::Transform& transform, int pixelSize);

}  // namespace lightbake::runtime
