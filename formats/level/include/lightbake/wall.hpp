#pragma once

#include <array>
#include <lightbake/color.hpp>
#include <lightbake/point.hpp>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace lightbake {

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    bool operator==(const Rect&) const;
};

struct Circle {
    Point center;
    double radius = 0;

    bool operator==(const Circle&) const;
};

/// Solid, in either winding. It may be concave, and may cross itself.
struct Polygon {
    std::vector<Point> points;

    bool operator==(const Polygon&) const;
};

/// An open chain of two or more points, with no thickness.
struct Line {
    std::vector<Point> points;

    bool operator==(const Line&) const;
};

using Outline = std::variant<Rect, Circle, Polygon, Line>;

/// Clockwise on screen, from the top left.
[[nodiscard]] inline std::array<Point, 4> cornersOf(const Rect& rect) {
    const double right = rect.x + rect.width;
    const double bottom = rect.y + rect.height;
    return {{{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}}};
}

/// A window or a doorway: the heights between which a wall lets light pass.
struct Opening {
    float sill = 0;
    float lintel = 0;

    bool operator==(const Opening&) const;
};

struct Wall {
    Outline outline;
    std::string id;  ///< A name for the game to switch it by.
    bool enabled = true;
    Color color;       ///< Tints the light that bounces off it.
    std::string data;  ///< The game's own JSON, or empty.
    /// Its top. Without one it stops every lamp, and the sun finds it `Settings::wallHeight` tall.
    std::optional<float> height;
    float base = 0;  ///< Its bottom.
    std::optional<Opening> opening;
    std::optional<Color> transmit;  ///< The colour that passes through its opening, or else through all of it.
    std::optional<float> front;     ///< How many of its lowest pixels on screen are an upright face.

    bool operator==(const Wall&) const;
};

/// A body that moves and casts shadows. Its outline is turned about 0,0, and then moved to `position`.
struct Caster {
    Wall wall;
    Point position;
    float angle = 0;  ///< Degrees, clockwise.

    bool operator==(const Caster&) const;
};

/// A part of the level with an ambient or a roof of its own. Later areas lie over earlier ones.
struct Area {
    /// A `roof` at `Settings::wallHeight`.
    static constexpr float atWallHeight = std::numeric_limits<float>::infinity();

    Outline outline;               ///< Any but a `Line`.
    std::optional<Color> ambient;  ///< Without one, that of what lies under it.
    float feather = 0;             ///< How far inside the outline its ambient is reached.
    std::string id;
    std::string data;           ///< The game's own JSON, or empty.
    std::optional<float> roof;  ///< The height of a sheet over it, which only the sun meets.

    bool operator==(const Area&) const;
};

/// A part of the day, with both ends. It runs over midnight if `to` is less than `from`.
struct Hours {
    float from = 0;
    float to = 24;

    bool operator==(const Hours&) const;
};

/// Required bounds on the brightness, 0 to 1, of every open pixel inside an outline.
struct Zone {
    Outline outline;
    std::string id;
    std::optional<float> min;
    std::optional<float> max;
    std::string data;                 ///< The game's own JSON, or empty.
    std::vector<std::string> states;  ///< Those in which it holds, with "default" for no state. Empty for all.
    std::optional<Hours> hours;

    bool operator==(const Zone&) const;
};

}  // namespace lightbake
