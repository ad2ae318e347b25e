#include <bit>
#include <lightbake/fields.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/lighting/pose.hpp>

#include "shapes.hpp"

namespace lightbake::lighting {
namespace {

/// From 0 up to 1.
double randomAt(std::uint32_t seed, double position) {
    const std::uint64_t bits = mixBits(mixBits(seed + 1ULL) + std::bit_cast<std::uint64_t>(position + 0.0));
    return static_cast<double>(bits >> 11) * 0x1p-53;
}

/// Value noise: smoothsteps between random values at whole numbers.
double smoothNoise(std::uint32_t seed, double position) {
    position += randomAt(seed, 0.5);
    const double whole = std::floor(position);
    const double part = position - whole;
    return std::lerp(randomAt(seed, whole), randomAt(seed, whole + 1), part * part * (3 - 2 * part));
}

/// How far through its period a repeating thing is, from 0 to 1.
double phaseOf(double seconds, double period) {
    const double laps = seconds / period;
    return std::isfinite(laps) ? laps - std::floor(laps) : 0;
}

Point offsetAlong(const Route& route, double seconds) {
    const auto pointAt = [&](std::size_t i) { return route.points[i % route.points.size()]; };
    double lap = 0;
    for (std::size_t i = 0; i < route.points.size(); ++i) lap += length(pointAt(i + 1) - pointAt(i));
    double left = lap * phaseOf(seconds, route.period);
    for (std::size_t i = 0; i < route.points.size(); ++i) {
        const Point leg = pointAt(i + 1) - pointAt(i);
        if (left < length(leg)) return pointAt(i) + leg * (left / length(leg));
        left -= length(leg);
    }
    return pointAt(0);
}

Color colorAlong(const Cycle& cycle, double seconds) {
    const double position = phaseOf(seconds, cycle.period) * static_cast<double>(cycle.colors.size());
    const auto index = static_cast<std::size_t>(position);
    const Color& from = cycle.colors[index % cycle.colors.size()];
    const Color& to = cycle.colors[(index + 1) % cycle.colors.size()];
    const auto part = static_cast<float>(position - std::floor(position));
    return {std::lerp(from.r, to.r, part), std::lerp(from.g, to.g, part), std::lerp(from.b, to.b, part),
            std::lerp(from.a, to.a, part)};
}

void setColor(Pose& pose, const Color& color, float intensity) {
    pose.red = color.r;
    pose.green = color.g;
    pose.blue = color.b;
    pose.strength = intensity * color.a;
}

}  // namespace

std::uint32_t flickerSeed(const Light& light) {
    if (light.flicker.seed != 0) return light.flicker.seed;
    std::uint64_t hash = 1;
    if (light.id.empty()) {
        // Through float, so that a game's sf::Vector2f and a file's text agree.
        for (const double at : {light.position.x, light.position.y}) {
            hash = mixBits(hash + std::bit_cast<std::uint32_t>(static_cast<float>(at) + 0.F));
        }
    }
    for (const char letter : light.id) hash = mixBits(hash + static_cast<unsigned char>(letter));
    return static_cast<std::uint32_t>(hash);
}

Pose poseAtRest(const Light& light, const LightImage* image) {
    Pose pose{.center = light.position,
              .radius = light.radius,
              .angle = light.angle,
              .spread = light.spread,
              .stretch = light.stretch,
              .shape = light.shape,
              .image = image,
              .blend = light.blend,
              .shadows = light.shadows,
              .softness = light.softness,
              .height = light.height,
              .source = light.source,
              .core = light.core,
              .falloff = light.falloff,
              .shadowStrength = light.shadowStrength,
              .glow = light.glow};
    const bool isAimed = light.spread < 360 || light.shape == Shape::Beam || light.shape == Shape::Laser;
    if (isAimed || light.angle != 0) pose.facing = headingOf(light.angle);
    setColor(pose, light.color, light.intensity);
    return pose;
}

Pose poseAt(const Light& light, double seconds, std::uint32_t seed, const LightImage* image) {
    Pose pose = poseAtRest(light, image);
    if (!light.cycle.colors.empty()) setColor(pose, colorAlong(light.cycle, seconds), light.intensity);
    if (light.flicker.amount != 0) {
        pose.strength *=
            static_cast<float>(1 - light.flicker.amount * smoothNoise(seed, seconds * light.flicker.speed));
    }
    if (light.pulse.amount != 0) {
        const double dip = (1 - headingOf(360 * phaseOf(seconds, light.pulse.period)).x) / 2;
        pose.strength *= static_cast<float>(1 - light.pulse.amount * dip);
    }
    if (light.orbit.radius != 0) {
        pose.center = pose.center + headingOf(360 * phaseOf(seconds, light.orbit.period)) * light.orbit.radius;
    }
    if (!light.route.points.empty()) pose.center = pose.center + offsetAlong(light.route, seconds);
    if (turns(light)) pose.angle = static_cast<float>(std::fmod(light.angle + light.spin * seconds, 360));
    return pose;
}

Light withoutAnimation(Light light) {
    static const Light still;
    for (const Key& key : keysOf(Scope::Light)) {
        if (key.effect == KeyEffect::Animation) copyValue(key, &still, &light);
    }
    return light;
}

Light withPose(const Light& light, const Pose& pose) {
    Light posed = withoutAnimation(light);
    posed.position = pose.center;
    posed.angle = pose.angle;
    posed.color = {pose.red, pose.green, pose.blue, 1};
    posed.intensity = pose.strength;
    return posed;
}

bool moves(const Light& light) {
    return light.orbit.radius != 0 || !light.route.points.empty();
}

bool turns(const Light& light) {
    return light.spin != 0 && !isRound(light);
}

bool isAnimated(const Light& light) {
    return moves(light) || turns(light) || variesInColorOrStrength(light);
}

bool variesInColorOrStrength(const Light& light) {
    return light.flicker.amount != 0 || light.pulse.amount != 0 || !light.cycle.colors.empty();
}

}  // namespace lightbake::lighting
