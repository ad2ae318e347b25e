#include "overlay/drawing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "stencil.hpp"

namespace lightbake::overlay {
namespace {

constexpr int stripHeight = 32;

}  // namespace

Drawing::Drawing(int width, int height) : m_width(width), m_height(height), m_strips(height / stripHeight + 1) {}

void Drawing::add(const Box& extent, Figure figure) {
    if (!extent.touches(bounds())) return;
    const int last = pixelAt(extent.bottom, 0, m_height) / stripHeight;
    for (int strip = pixelAt(extent.top, 0, m_height) / stripHeight; strip <= last; ++strip) {
        m_strips[strip].push_back(static_cast<std::uint32_t>(m_figures.size()));
    }
    m_figures.push_back(std::move(figure));
}

void Drawing::stroke(std::vector<Point> points, const Pen& pen) {
    const Box extent = Box::holding(points).grown(pen.width / 2 + 2);
    if (pen.halo)
        add(extent, {figure::Stroke{points, pen.width + 2, pen.dash}, faded(palette::ground, 0.4 * pen.color.a)});
    add(extent, {figure::Stroke{std::move(points), pen.width, pen.dash}, pen.color});
}

void Drawing::dot(Point center, double radius, Color color) {
    panel(Box::around(center, radius), radius, color);
}

void Drawing::fill(std::vector<Point> ring, Color color) {
    const Box extent = Box::holding(ring);
    add(extent, {figure::Fill{std::move(ring)}, color});
}

void Drawing::fillUnion(std::vector<std::vector<Point>> rings, Color color) {
    const std::size_t group = m_figures.size();
    for (std::vector<Point>& ring : rings) {
        const Box extent = Box::holding(ring);
        add(extent, {figure::Fill{std::move(ring)}, color, group});
    }
}

void Drawing::panel(const Box& box, double cornerRadius, Color color) {
    add(box.grown(1), {figure::Panel{box, cornerRadius}, color});
}

void Drawing::text(Point topLeft, std::string_view text, int size, Color color) {
    const Box extent = Box::between(topLeft, topLeft + Point{widthOf(text, size), 1.0 * size}).grown(size / 2.0);
    if (!extent.touches(bounds())) return;
    const auto whole = [](double coordinate) { return static_cast<int>(std::lround(coordinate)); };
    add(extent, {figure::Text{whole(topLeft.x), whole(topLeft.y), layOut(text, size)}, color});
}

void Drawing::paint(int top, const image::Rows& rows) const {
    thread_local Stencil stencil;
    const int bottom = std::min(top + rows.height, m_height);
    for (int strip = top / stripHeight; strip * stripHeight < bottom; ++strip) {
        const int first = std::max(top, strip * stripHeight);
        const int end = std::min(bottom, (strip + 1) * stripHeight);
        const image::Rows part = rows.part({0, first - top, std::min(rows.width, m_width), end - first});
        stencil.cover(part.width, first, end);
        const std::vector<std::uint32_t>& indices = m_strips[strip];
        for (std::size_t at = 0; at < indices.size(); ++at) {
            const Figure& shown = m_figures[indices[at]];
            std::visit(stencil, shown.shape);
            const bool goesOn =
                shown.group && at + 1 < indices.size() && m_figures[indices[at + 1]].group == shown.group;
            if (!goesOn) stencil.blend(shown.color, part);
        }
    }
}

}  // namespace lightbake::overlay
