#include "stencil.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace lightbake::overlay {

void Stencil::cover(int width, int top, int bottom) {
    assert(m_runs.empty());
    m_memory.resize(std::max(m_memory.size(), static_cast<std::size_t>(width + Mask::padding) * (bottom - top)));
    m_mask = {m_memory.data(), width, top};
    m_bottom = bottom;
}

template <typename Share>
void Stencil::mark(const PixelRun run, const Share shareAt) {
    if (run.begin >= run.end) return;
    m_runs.push_back(run);
    std::uint8_t* covered = m_mask.row(run.y);
    for (int x = run.begin; x < run.end; ++x) {
        covered[x] =
            std::max(covered[x], static_cast<std::uint8_t>(std::clamp(static_cast<int>(shareAt(x) * 255.5F), 0, 255)));
    }
}

void Stencil::operator()(const figure::Stroke& stroke) {
    const double reach = stroke.width / 2 + 1;
    double walked = 0;
    for (std::size_t i = 1; i < stroke.points.size(); ++i) {
        const Point from = stroke.points[i - 1];
        const Point to = stroke.points[i];
        if (std::max(from.y, to.y) + reach > m_mask.top && std::min(from.y, to.y) - reach < m_bottom) {
            addSegment(stroke, from, to, walked);
        }
        if (stroke.dash > 0) walked += length(to - from);
    }
}

void Stencil::addSegment(const figure::Stroke& stroke, Point from, Point to, double walked) {
    const double reach = stroke.width / 2 + 0.5;
    const Box box = Box::between(from, to).grown(reach);
    const double size = length(to - from);
    const Point along = size > 0 ? (to - from) * (1 / size) : Point{1, 0};
    // Only a band on either side of the line can be within reach.
    const bool level = std::abs(along.y) < 1e-9;
    const double slope = level ? 0 : along.x / along.y;
    const double band = level ? box.width() : reach / std::abs(along.y);
    const std::size_t first = m_runs.size();
    const int endRow = rowAt(box.bottom + 0.5);
    for (int y = rowAt(box.top + 0.5); y < endRow; ++y) {
        const double middle = from.x + (y + 0.5 - from.y) * slope;
        m_runs.push_back(
            {y, columnAt(std::max(box.left, middle - band) + 0.5), columnAt(std::min(box.right, middle + band) + 0.5)});
    }
    coverSegment({from, along, size, reach, stroke.dash, walked}, std::span(m_runs).subspan(first), m_mask);
}

void Stencil::operator()(const figure::Fill& fill) {
    m_crossings.clear();
    Point from = fill.ring.back();
    for (const Point to : fill.ring) {
        const int end = rowAt(std::max(from.y, to.y) + 0.5);
        for (int y = rowAt(std::min(from.y, to.y) + 0.5); y < end; ++y) {
            const double x = from.x + (to.x - from.x) * (y + 0.5 - from.y) / (to.y - from.y);
            m_crossings.push_back({y, columnAt(x + 0.5), to.y > from.y ? 1 : -1});
        }
        from = to;
    }
    std::ranges::sort(m_crossings, {}, [](const Crossing& at) { return std::pair(at.y, at.x); });
    int winding = 0;
    for (std::size_t i = 0; i + 1 < m_crossings.size(); ++i) {
        const Crossing& at = m_crossings[i];
        winding += at.turn;
        if (winding != 0) mark({at.y, at.x, m_crossings[i + 1].x}, [](int) { return 1.0; });
    }
}

void Stencil::operator()(const figure::Panel& panel) {
    const double radius = std::max(panel.cornerRadius, 0.5);
    const Box core = panel.box.grown(-radius);
    for (int y = rowAt(panel.box.top); y < rowAt(panel.box.bottom + 1); ++y) {
        const double down = std::max({core.top - y - 0.5, y + 0.5 - core.bottom, 0.0});
        mark({y, columnAt(panel.box.left), columnAt(panel.box.right + 1)}, [&](int x) {
            return radius + 0.5 - length(Point{std::max({core.left - x - 0.5, x + 0.5 - core.right, 0.0}), down});
        });
    }
}

void Stencil::operator()(const figure::Text& text) {
    for (const PlacedGlyph& placed : text.glyphs) {
        const Glyph& glyph = *placed.glyph;
        const int left = text.x + placed.pen + glyph.left;
        const int top = text.y + glyph.top;
        for (int y = rowAt(top); y < rowAt(top + glyph.height); ++y) {
            mark({y, columnAt(left), columnAt(left + glyph.width)},
                 [&](int x) { return glyph.coverage[(y - top) * glyph.width + x - left] / 255.0; });
        }
    }
}

void Stencil::blend(const Color& color, const image::Rows& rows) {
    layOver(color, m_runs, m_mask, rows);
    m_runs.clear();
}

}  // namespace lightbake::overlay
