#include "panel.hpp"

#include <cmath>
#include <lightbake/diagnostic.hpp>
#include <utility>

namespace lightbake::viewer {

void Panel::set(Rows rows, double maxWidth) {
    for (Row& row : rows) row = {printable(row.heading), printable(row.text), row.headingColor, row.textColor};
    if (rows == m_rows && maxWidth == m_maxWidth) return;
    m_rows = std::move(rows);
    m_maxWidth = maxWidth;
    if (m_rows.empty()) return;
    const auto size = static_cast<int>(std::lround(15 * m_unit));
    const overlay::Drawing drawing = m_flow == Flow::Down ? drawDown(size) : drawAcross(size);
    m_size = {1.0 * drawing.width(), 1.0 * drawing.height()};
    m_sheet.set(drawing);
}

overlay::Drawing Panel::drawDown(int size) const {
    const double padding = 10 * m_unit;
    const double lineHeight = std::round(size * 1.3);
    double headings = 0;
    for (const Row& row : m_rows) headings = std::max(headings, overlay::widthOf(row.heading, size));
    headings = std::min(headings, m_maxWidth / 3);
    const double textLeft = headings > 0 ? headings + 2 * padding : padding;
    Rows lines;
    double width = 0;
    for (const Row& row : m_rows) {
        std::string heading = overlay::shortened(row.heading, size, headings);
        for (std::string& line : overlay::wrapped(row.text, size, m_maxWidth - textLeft - padding, 3)) {
            width = std::max(width, overlay::widthOf(line, size));
            lines.push_back({std::exchange(heading, {}), std::move(line), row.headingColor, row.textColor});
        }
    }
    overlay::Drawing drawing(static_cast<int>(textLeft + width + padding + 1),
                             static_cast<int>(static_cast<double>(lines.size() - 1) * lineHeight + size + 2 * padding));
    drawing.panel(drawing.bounds(), 6 * m_unit, overlay::rgb(0x3c4250, 0.6));
    drawing.panel(drawing.bounds().grown(-1), 5 * m_unit, overlay::faded(overlay::palette::ground, 0.9));
    double y = padding;
    for (const Row& line : lines) {
        drawing.text({padding, y}, line.heading, size, line.headingColor);
        drawing.text({textLeft, y}, line.text, size, line.textColor);
        y += lineHeight;
    }
    return drawing;
}

overlay::Drawing Panel::drawAcross(int size) const {
    overlay::Drawing drawing(std::max(static_cast<int>(m_maxWidth), 1), static_cast<int>(barHeight * m_unit));
    drawing.panel(drawing.bounds(), 0, overlay::palette::ground);
    drawing.panel({0, 0, m_maxWidth, 1}, 0, overlay::rgb(0x3c4250));
    Point pen{10 * m_unit, 7 * m_unit};
    for (const Row& row : m_rows) {
        drawing.text(pen, row.heading, size, row.headingColor);
        if (!row.heading.empty()) pen.x += overlay::widthOf(row.heading + " ", size);
        drawing.text(pen, row.text, size, row.textColor);
        // Room for a few digits, so that the rest stands still as a number changes.
        pen.x += std::max(overlay::widthOf(row.text, size), 36 * m_unit) + 14 * m_unit;
    }
    return drawing;
}

void Panel::moveTo(Point point, Point anchor) {
    m_corner = {std::round(point.x - m_size.x * anchor.x), std::round(point.y - m_size.y * anchor.y)};
}

Box Panel::box() const {
    return m_rows.empty() ? Box{} : Box::between(m_corner, m_corner + m_size);
}

void Panel::draw(sf::RenderTarget& target) const {
    if (!m_rows.empty()) m_sheet.draw(target, m_corner);
}

}  // namespace lightbake::viewer
