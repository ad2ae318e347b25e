#include "viewer/camera.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/limits.hpp>

namespace lightbake::viewer {
namespace {

constexpr double leastZoom = 1.0 / 512;
constexpr double mostZoom = 32;
constexpr double notchesToDouble = 3;

}  // namespace

overlay::Viewport Camera::viewport() const {
    const geometry::Vec corner = m_center * m_zoom - m_size * 0.5;
    return {{std::round(corner.x) / m_zoom, std::round(corner.y) / m_zoom}, m_zoom};
}

geometry::Box Camera::sight() const {
    return geometry::Box::between(viewport().corner, viewport().toWorld(m_size));
}

void Camera::fit(const image::Area& area, double covered) {
    if (area.empty()) return;
    const double times = std::floor(std::min(m_size.x / area.width, m_size.y / area.height));
    const double share = std::min(m_size.x / area.width, (m_size.y - covered) / area.height);
    m_zoom = std::clamp(times >= 1 ? times : share, leastZoom, mostZoom);
    centerOn({area.x + area.width / 2.0, area.y + area.height / 2.0 + (times >= 1 ? 0 : covered / 2 / m_zoom)});
}

void Camera::centerOn(geometry::Vec world) {
    m_center = {std::clamp(world.x, -limits::coordinate, limits::coordinate),
                std::clamp(world.y, -limits::coordinate, limits::coordinate)};
}

void Camera::pan(geometry::Vec pixels) {
    centerOn(m_center - pixels * (1 / m_zoom));
}

void Camera::setZoom(double zoom, geometry::Vec pixel) {
    const geometry::Vec held = viewport().toWorld(pixel);
    m_zoom = std::clamp(zoom, leastZoom, mostZoom);
    centerOn(held + (m_size * 0.5 - pixel) * (1 / m_zoom));
}

void Camera::zoomBy(double notches, geometry::Vec pixel) {
    const double level = std::log2(m_zoom) * notchesToDouble + notches;
    // A wheel's whole notches land on 50%, 100% and 200%. A touchpad glides.
    setZoom(std::exp2((std::abs(notches) >= 1 ? std::round(level) : level) / notchesToDouble), pixel);
}

}  // namespace lightbake::viewer
