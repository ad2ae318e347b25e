#pragma once

#include <cstdint>
#include <lightbake/box.hpp>
#include <lightbake/color.hpp>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "image/pixels.hpp"
#include "overlay/figures.hpp"
#include "overlay/font.hpp"

namespace lightbake::overlay {

[[nodiscard]] constexpr Color rgb(std::uint32_t hex, double alpha = 1) {
    const auto channel = [hex](int shift) { return static_cast<float>(hex >> shift & 255) / 255; };
    return {channel(16), channel(8), channel(0), static_cast<float>(alpha)};
}

[[nodiscard]] constexpr Color faded(Color color, double share) {
    return {color.r, color.g, color.b, static_cast<float>(color.a * share)};
}

namespace palette {
inline constexpr Color ground = rgb(0x101218);
inline constexpr Color text = rgb(0xf2f4f8);
inline constexpr Color dim = rgb(0xa4acbc);
inline constexpr Color accent = rgb(0xffd866);
inline constexpr Color wall = rgb(0x58d0ff);
inline constexpr Color passableWall = rgb(0xff9ad0);  ///< Some light may get over, under or through it.
inline constexpr Color area = rgb(0xd09cff);
inline constexpr Color zone = rgb(0x70f098);
inline constexpr Color warning = rgb(0xffa53d);
inline constexpr Color error = rgb(0xff6470);
}  // namespace palette

struct Pen {
    Color color;
    double width = 1;
    double dash = 0;    ///< The length of a dash and of a gap. 0 is unbroken.
    bool halo = false;  ///< A dark edge, so that the line shows on pale art too.
};

/// Anti-aliased shapes and text, in the pixels of a picture. They are kept in order, and painted on any of its rows.
class Drawing {
public:
    Drawing(int width, int height);

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int height() const { return m_height; }
    [[nodiscard]] Box bounds() const { return {0, 0, 1.0 * m_width, 1.0 * m_height}; }

    void stroke(std::vector<Point> points, const Pen& pen);
    void dot(Point center, double radius, Color color);

    /// Not anti-aliased, so stroke it too.
    void fill(std::vector<Point> ring, Color color);

    /// No darker where the rings overlap.
    void fillUnion(std::vector<std::vector<Point>> rings, Color color);
    void panel(const Box& box, double cornerRadius, Color color);
    void text(Point topLeft, std::string_view text, int size, Color color);

    /// `rows` have the picture's width, and start at its row `top`. Thread-safe.
    void paint(int top, const image::Rows& rows) const;

private:
    struct Figure {
        std::variant<figure::Stroke, figure::Fill, figure::Panel, figure::Text> shape;
        Color color;
        std::optional<std::size_t> group;  ///< Figures of one group are blended as one.
    };

    void add(const Box& extent, Figure figure);

    int m_width;
    int m_height;
    std::vector<Figure> m_figures;
    std::vector<std::vector<std::uint32_t>> m_strips;  ///< The figures that touch each strip of rows.
};

}  // namespace lightbake::overlay
