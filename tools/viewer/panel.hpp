#pragma once

#include <string>
#include <vector>

#include "sheet.hpp"

namespace lightbake::viewer {

/// A heading in a column of its own, and text that wraps.
struct Row {
    std::string heading;
    std::string text;
    Color headingColor = overlay::palette::accent;
    Color textColor = overlay::palette::text;

    bool operator==(const Row&) const = default;
};

using Rows = std::vector<Row>;

/// Rows on a dark ground. They are drawn again only when they change.
class Panel {
public:
    enum class Flow { Down, Across };

    /// The height of a `Flow::Across` panel, before UI scaling.
    static constexpr double barHeight = 28;

    Panel(Flow flow, double unit) : m_flow(flow), m_unit(unit) {}

    /// Rows that flow across take the whole width. With none it is hidden.
    void set(Rows rows, double maxWidth);

    /// Puts the point `anchor` of the panel, from 0,0 for its top left to 1,1, at `point`.
    void moveTo(Point point, Point anchor);

    [[nodiscard]] Box box() const;
    void draw(sf::RenderTarget& target) const;

private:
    [[nodiscard]] overlay::Drawing drawDown(int size) const;
    [[nodiscard]] overlay::Drawing drawAcross(int size) const;

    Flow m_flow;
    double m_unit;
    Rows m_rows;
    double m_maxWidth = 0;
    Point m_corner;
    Point m_size;
    Sheet m_sheet;
};

}  // namespace lightbake::viewer
