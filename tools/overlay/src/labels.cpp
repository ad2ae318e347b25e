#include "overlay/labels.hpp"

#include <cmath>
#include <lightbake/diagnostic.hpp>

namespace lightbake::overlay {
namespace {

constexpr double labelPadding = 4;

}  // namespace

void Labels::reserve(const Box& box) {
    m_taken.set(m_takenCount++, box);
}

int Labels::textSize() const {
    return static_cast<int>(std::lround(13 * m_unit));
}

Label Labels::fitted(const Label& label) const {
    const std::string name = shortened(printable(label.name), textSize(), 260 * m_unit);
    return {name.empty() || label.detail.empty() ? name : name + " ", label.detail, label.color};
}

Point Labels::sizeOf(const Label& label) const {
    return {std::ceil(widthOf(label.name + label.detail, textSize()) + 2 * labelPadding * m_unit),
            textSize() + 2 * std::round(2 * m_unit)};
}

bool Labels::take(Point topLeft, Point size, const Label& label) {
    const Point corner{std::round(topLeft.x), std::round(topLeft.y)};
    const Box box = Box::between(corner, corner + size);
    if (box.clipped(m_bounds) != box) return false;
    m_taken.find(box, m_found);
    if (!m_found.empty()) return false;
    reserve(box.grown(2 * m_unit));
    m_placed.push_back({box, label});
    return true;
}

bool Labels::placeBeside(Point mark, double radius, const Label& label) {
    if (!Box::around(mark, 0).touches(m_bounds)) return false;
    const Label shown = fitted(label);
    const Point size = sizeOf(shown);
    const double gap = radius + 3 * m_unit;
    return take(mark + Point{gap, -size.y / 2}, size, shown) ||
           take(mark + Point{-gap - size.x, -size.y / 2}, size, shown) ||
           take(mark + Point{-size.x / 2, gap}, size, shown) ||
           take(mark + Point{-size.x / 2, -gap - size.y}, size, shown);
}

bool Labels::placeAt(Point point, Point anchor, const Label& label) {
    const Label shown = fitted(label);
    const Point size = sizeOf(shown);
    return take(point - Point{size.x * anchor.x, size.y * anchor.y}, size, shown);
}

void Labels::drawOn(Drawing& drawing) const {
    for (const auto& [box, label] : m_placed) {
        drawing.panel(box, 3 * m_unit, faded(palette::ground, label.name.empty() ? 0.6 : 0.8));
        const Point pen{box.left + labelPadding * m_unit, box.top + (box.height() - textSize()) / 2};
        drawing.text(pen, label.name, textSize(), label.color);
        drawing.text(pen + Point{widthOf(label.name, textSize()), 0}, label.detail, textSize(), rgb(0xc4cad6));
    }
}

}  // namespace lightbake::overlay
