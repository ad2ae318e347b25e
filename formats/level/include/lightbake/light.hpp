#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/color.hpp>
#include <lightbake/point.hpp>
#include <lightbake/shared_outline.hpp>
#include <optional>
#include <string>
#include <vector>

namespace lightbake {

enum class Shape { Soft, Hard, Linear, Beam, Laser, Star, Image };
enum class Blend {
    Add,
    Subtract,
    Max,  ///< Of all such lights, only the greatest in each channel is added.
};

struct Flicker {
    float amount = 0;        ///< The maximum dimming by the noise, 0 to 1.
    float speed = 6;         ///< New values of the noise a second.
    std::uint32_t seed = 0;  ///< Chooses the noise. With 0, the light's id or else its position does.

    bool operator==(const Flicker&) const;
};

struct Pulse {
    float amount = 0;  ///< How far the light dims halfway through a period, 0 to 1.
    float period = 2;  ///< Seconds.

    bool operator==(const Pulse&) const;
};

struct Cycle {
    std::vector<Color> colors;  ///< Blended through in turn, in place of the light's colour.
    float period = 4;           ///< Seconds for all of them.

    bool operator==(const Cycle&) const;
};

struct Orbit {
    float radius = 0;  ///< Pixels from the light's position. The orbit starts to its right.
    float period = 4;  ///< Seconds a turn, clockwise. A negative period turns the other way.

    bool operator==(const Orbit&) const;
};

struct Route {
    std::vector<Point> points;  ///< A closed loop of offsets from the light's position, walked at one speed.
    float period = 8;           ///< Seconds a lap.

    bool operator==(const Route&) const;
};

/// Marks a light whose preset and defaults are already applied. Without it, a member at its default counts as unset.
struct Resolved {
    bool value = false;
    /// The light's own `enabled`, where that of this copy tells what the day or a state has made of it.
    std::optional<bool> ownEnabled = std::nullopt;

    /// Always true, so that the mark plays no part in comparing lights.
    bool operator==(const Resolved& /*other*/) const { return true; }
};

/// One light. Lengths are pixels in a `Level`, and the game's units in the calls of a `LightManager`.
struct Light {
    Point position;
    Color color;                  ///< Its alpha scales the light.
    float intensity = 1;          ///< Scales the light, 0 to 8.
    float radius = 128;           ///< Pixels to where the light ends.
    Shape shape = Shape::Soft;    ///< How the light fades.
    std::filesystem::path image;  ///< The picture of `Shape::Image`, as the program would open it.
    float angle = 0;              ///< Degrees clockwise from +x.
    float spread = 360;           ///< The full width of the cone, in degrees.
    float stretch = 1;            ///< Width across `angle`, as a share of the length along it.
    Blend blend = Blend::Add;
    bool shadows = true;  ///< Whether walls stop it.
    float softness = 0;   ///< The radius of its source in pixels, for soft shadows.
    Flicker flicker;
    Pulse pulse;
    Cycle cycle;
    Orbit orbit;
    Route route;
    float spin = 0;  ///< Degrees a second.
    std::string id;
    std::string group;
    std::string preset;  ///< The preset that it was made from, or is to be made from.
    bool enabled = true;
    std::string data;      ///< The game's own JSON, or empty.
    float height = 0;      ///< Above the floor. It changes shadows, and not the falloff.
    SharedOutline source;  ///< What gives the light, as offsets from `position` that `angle` turns. None is a point.
    float core = 0;        ///< The distance out to which it is at full strength.
    float falloff = 1;     ///< An exponent on its shape.
    float shadowStrength = 1;     ///< How much of it a wall stops, 0 to 1.
    float glow = 0;               ///< The share of it that is also added over the art, as haze.
    std::optional<bool> bounces;  ///< If unset it does, unless the game has made it, moved it or turned it.
    Resolved resolved;  ///< Set in every light that lightbake returns, so that no preset is applied to it again.

    bool operator==(const Light&) const;
};

}  // namespace lightbake
