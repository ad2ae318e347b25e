#include "camera.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/limits.hpp>

namespace lightbake::viewer {
namespace {

constexpr double minZoom = 1.0 / 512;
constexpr double maxZoom = 32;
constexpr double notchesToDouble = 3;

}  // namespace

overlay::Viewport Camera::viewport() const {
    const Point corner = m_center * m_zoom - m_size * 0.5;
    return {{std::round(corner.x) / m_zoom, std::round(corner.y) / m_zoom}, m_zoom};
}

Box Camera::sight() const {
    return Box::between(viewport().corner, viewport().toWorld(m_size));
}

void Camera::fit(const Region& area, const Box& free) {
    if (area.empty()) return;
    const double share = std::min(free.width() / area.width, free.height() / area.height);
    m_zoom = std::clamp(share >= 1 ? std::floor(share) : share, minZoom, maxZoom);
    const Point middle{area.x + area.width / 2.0, area.y + area.height / 2.0};
    centerOn(middle + (m_size * 0.5 - free.middle()) * (1 / m_zoom));
}

void Camera::centerOn(Point world) {
    m_center = {std::clamp(world.x, -limits::coordinate, limits::coordinate),
                std::clamp(world.y, -limits::coordinate, limits::coordinate)};
}

void Camera::pan(Point pixels) {
    centerOn(m_center - pixels * (1 / m_zoom));
}

void Camera::setZoom(double zoom, Point pixel) {
    const Point held = viewport().toWorld(pixel);
    m_zoom = std::clamp(zoom, minZoom, maxZoom);
    centerOn(held + (m_size * 0.5 - pixel) * (1 / m_zoom));
}

void Camera::zoomBy(double notches, Point pixel) {
    const double level = std::log2(m_zoom) * notchesToDouble + notches;
    // Whole wheel notches snap to 50%, 100% and 200%. A touchpad zooms smoothly.
    setZoom(std::exp2((std::abs(notches) >= 1 ? std::round(level) : level) / notchesToDouble), pixel);
}

}  // namespace lightbake::viewer
