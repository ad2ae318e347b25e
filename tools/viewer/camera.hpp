#pragma once

#include "image/pixels.hpp"
#include "overlay/marks.hpp"

namespace lightbake::viewer {

/// Which part of the world the window shows.
class Camera {
public:
    explicit Camera(geometry::Vec size) : m_size(size) {}

    /// The world's origin lies on a whole pixel, which keeps art sharp.
    [[nodiscard]] overlay::Viewport viewport() const;
    [[nodiscard]] geometry::Box sight() const;
    [[nodiscard]] geometry::Vec size() const { return m_size; }
    [[nodiscard]] double zoom() const { return m_zoom; }

    void resize(geometry::Vec size) { m_size = size; }

    /// Small art is enlarged by a whole number. Large art is shrunk to clear the `covered` rows at the bottom.
    void fit(const image::Area& area, double covered);
    void centerOn(geometry::Vec world);
    void pan(geometry::Vec pixels);

    /// These two keep what is at `pixel` there.
    void setZoom(double zoom, geometry::Vec pixel);
    void zoomBy(double notches, geometry::Vec pixel);

private:
    geometry::Vec m_size;
    geometry::Vec m_center;
    double m_zoom = 1;
};

}  // namespace lightbake::viewer
