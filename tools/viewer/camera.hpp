#pragma once

#include "image/pixels.hpp"
#include "overlay/marks.hpp"

namespace lightbake::viewer {

class Camera {
public:
    explicit Camera(Point size) : m_size(size) {}

    /// The world's origin lies on a whole pixel, which keeps art sharp.
    [[nodiscard]] overlay::Viewport viewport() const;
    [[nodiscard]] Box sight() const;
    [[nodiscard]] Point size() const { return m_size; }
    [[nodiscard]] double zoom() const { return m_zoom; }

    void resize(Point size) { m_size = size; }

    /// Small art is enlarged by a whole number. Large art is shrunk to fit the `free` part of the window.
    void fit(const Region& area, const Box& free);
    void centerOn(Point world);
    void pan(Point pixels);

    /// These two keep the world point under `pixel` fixed.
    void setZoom(double zoom, Point pixel);
    void zoomBy(double notches, Point pixel);

private:
    Point m_size;
    Point m_center;
    double m_zoom = 1;
};

}  // namespace lightbake::viewer
