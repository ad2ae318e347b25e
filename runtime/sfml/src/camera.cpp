#include "camera.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/affine.hpp>
#include <lightbake/sfml_versions.hpp>

namespace lightbake::runtime {
namespace {

Affine worldToScreen(const sf::View& view, Point screen, const sf::Transform& transform) {
    const Point heading = headingOf(sfml::degreesOf(view));
    const Point zoom{screen.x / view.getSize().x, screen.y / view.getSize().y};
    Affine seen{{zoom.x * heading.x, -zoom.y * heading.y}, {zoom.x * heading.y, zoom.y * heading.x}, {}};
    seen.origin = screen * 0.5 - seen.linear()({view.getCenter().x, view.getCenter().y});
    const float* matrix = transform.getMatrix();
    return Affine{{matrix[0], matrix[1]}, {matrix[4], matrix[5]}, {matrix[12], matrix[13]}}.then(seen);
}

/// The nearest of 1, 1.5, 2, 3, 4, 6 ..., so a cell is about one screen pixel, yet a zoom seldom repaints everything.
double coarseningFor(double cellsPerPixel) {
    if (cellsPerPixel <= 1) return 1;
    const double octave = std::exp2(std::floor(std::log2(cellsPerPixel)));
    const double rest = cellsPerPixel / octave;
    return octave * (rest < 1.25 ? 1 : rest < 1.75 ? 1.5 : 2);
}

/// Snaps the grid to whole pixels if no cell would drift more than 0.05 px.
bool alignToPixels(Affine& cellToScreen, Point screen) {
    const Point right{std::round(cellToScreen.xAxis.x), 0};
    const Point down{0, std::round(cellToScreen.yAxis.y)};
    if (right.x == 0 || down.y == 0) return false;
    const double drift = length(cellToScreen.xAxis - right) * screen.x / std::abs(right.x) +
                         length(cellToScreen.yAxis - down) * screen.y / std::abs(down.y);
    if (drift > 0.05) return false;
    const Point middle = cellToScreen.inverse()(screen * 0.5);
    const Point cell{std::round(middle.x), std::round(middle.y)};
    const Point exact = cellToScreen(cell);
    // Round halves as OpenGL does for a sprite's pixels.
    const Point pixel{std::ceil(exact.x - 0.5), std::ceil(exact.y - 0.5)};
    cellToScreen = {right, down, pixel - right * cell.x - down * cell.y};
    return true;
}

}  // namespace

double stepFor(double worldPerPixel, int pixelSize) {
    return pixelSize * coarseningFor(worldPerPixel / pixelSize);
}

std::optional<Camera> cameraOf(const sf::View& view, sf::Vector2i viewport, const sf::Transform& transform,
                               int pixelSize) {
    if (viewport.x <= 0 || viewport.y <= 0) return std::nullopt;
    const Point screen{static_cast<double>(viewport.x), static_cast<double>(viewport.y)};
    const Affine toScreen = worldToScreen(view, screen, transform);
    const Affine toWorld = toScreen.inverse();
    const double worldPerPixel = std::max(length(toWorld.xAxis), length(toWorld.yAxis));
    if (!std::isfinite(worldPerPixel + length(toWorld.origin)) || worldPerPixel == 0) return std::nullopt;

    const double step = stepFor(worldPerPixel, pixelSize);
    Affine cellToScreen = Affine::scaled(step, step).then(toScreen);
    Camera camera;
    camera.aligned = alignToPixels(cellToScreen, screen);
    camera.smooth = !camera.aligned && !(pixelSize > 1 && step == pixelSize);

    const Affine toCells = cellToScreen.inverse();
    Box shown = Box::between(toCells({0, 0}), toCells(screen));
    shown = shown.joined(Box::between(toCells({screen.x, 0}), toCells({0, screen.y})));
    // A cell counts if it is partly in view, or is blended into one that is.
    camera.cells = Region::within(shown.grown(camera.aligned ? 0.499 : 1.5), 1);
    camera.cells.step = step;

    const Point corner = cellToScreen({static_cast<double>(camera.cells.x), static_cast<double>(camera.cells.y)});
    const auto narrow = [](double value) { return static_cast<float>(value); };
    camera.toScreen =
        sf::Transform(narrow(cellToScreen.xAxis.x), narrow(cellToScreen.yAxis.x), narrow(corner.x),
                      narrow(cellToScreen.xAxis.y), narrow(cellToScreen.yAxis.y), narrow(corner.y), 0, 0, 1);
    return camera;
}

}  // namespace lightbake::runtime
