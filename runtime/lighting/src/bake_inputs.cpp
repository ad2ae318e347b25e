#include <lightbake/hash.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/pose.hpp>
#include <utility>

namespace lightbake::lighting {
namespace {

void hashNumbers(Hash& hash, std::initializer_list<double> numbers) {
    for (const double number : numbers) hash.addNumber(number);
}

void hashColor(Hash& hash, const Color& color) {
    hashNumbers(hash, {color.r, color.g, color.b, color.a});
}

Color meanColorOf(const Cycle& cycle) {
    Color mean{0, 0, 0, 1};
    for (const Color& color : cycle.colors) {
        const float share = color.a / static_cast<float>(cycle.colors.size());
        mean = {mean.r + color.r * share, mean.g + color.g * share, mean.b + color.b * share, 1};
    }
    return mean;
}

/// Where a light in a wall comes out, if its facing or the floor chose that over the first of the nearest exits.
std::optional<geometry::Vec> chosenSideOf(const Pose& pose, const geometry::Walls& walls) {
    if (!pose.shadows || (pose.facing == geometry::Vec{} && walls.floor().empty())) return std::nullopt;
    std::vector<geometry::Exit> exits;
    walls.nearestExits(pose.center, limits::reach, exits);
    if (exits.size() < 2) return std::nullopt;
    const geometry::Vec open = walls.nearestOpenPoint(pose.center, limits::reach, pose.facing);
    return open == exits.front().point ? std::nullopt : std::optional(open);
}

}  // namespace

bool hasBounce(const Settings& settings) {
    return settings.bounce > 0 && settings.mode == Mode::Multiply;
}

Level bouncingPartOf(const Level& level) {
    Level part{.path = level.path, .size = level.size, .origin = level.origin};
    part.settings.clip = Clip::Channels;
    if (!hasBounce(level.settings)) return part;
    part.settings = {.ambient = {0, 0, 0, 1},
                     .overbright = level.settings.overbright,
                     .pixelSize = level.settings.pixelSize,
                     .wallLightDepth = level.settings.wallLightDepth,
                     .bounce = level.settings.bounce,
                     .clip = Clip::Channels};
    for (const Light& light : level.lights) {
        if (!light.enabled || !light.group.empty() || moves(light) || turns(light)) continue;
        Light& steady = part.lights.emplace_back(light);
        if (!light.cycle.colors.empty()) steady.color = meanColorOf(light.cycle);
        steady.cycle = {};
        steady.flicker = {};
        steady.pulse = {};
    }
    for (const Wall& wall : level.walls) {
        if (wall.enabled || !wall.id.empty()) part.walls.push_back({.outline = wall.outline, .color = wall.color});
    }
    return part;
}

BakeInputs::BakeInputs(FileSource files) : m_files(std::move(files)) {}

std::uint64_t BakeInputs::hashOf(const Light& light, const geometry::Walls& walls) {
    const Pose pose = poseAt(light, 0, flickerSeed(light));
    Hash hash;
    hashNumbers(hash, {pose.center.x, pose.center.y, pose.radius, pose.angle, pose.spread, pose.stretch, pose.red,
                       pose.green, pose.blue, pose.strength, pose.softness});
    hash.add(static_cast<int>(pose.shape)).add(static_cast<int>(pose.blend)).add(pose.shadows);
    if (light.shape == Shape::Image) {
        const auto [image, isNew] = m_images.try_emplace(light.image);
        if (isNew) image->second = Hash().addBytes(m_files(light.image).value_or("")).value();
        hash.add(image->second);
    }
    constexpr float widestConeWithFullEdge = 300;
    if (pose.spread > widestConeWithFullEdge && pose.spread < 360) hash.addNumber(360 - pose.spread);
    if (const auto side = chosenSideOf(pose, walls)) hashNumbers(hash, {side->x, side->y});
    return hash.value();
}

std::uint64_t BakeInputs::hashOf(const Outline& outline) {
    Hash hash;
    hash.add(outline.index());
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        hashNumbers(hash, {rect->x, rect->y, rect->width, rect->height});
    } else if (const auto* circle = std::get_if<Circle>(&outline)) {
        hashNumbers(hash, {circle->center.x, circle->center.y, circle->radius});
    } else {
        for (const Point& point : pointsOf(outline)) hashNumbers(hash, {point.x, point.y});
    }
    return hash.value();
}

std::uint64_t BakeInputs::hashOf(const Settings& settings) {
    Hash hash;
    hashColor(hash, settings.ambient);
    hashColor(hash, settings.darkness);
    hashNumbers(hash, {settings.wallLightDepth, settings.bounce});
    if (settings.clip == Clip::Hue && settings.mode == Mode::Multiply) hash.add(true);
    return hash.add(settings.overbright).add(static_cast<int>(settings.mode)).add(settings.pixelSize).value();
}

std::uint64_t BakeInputs::wallsHashOf(const Level& level) {
    Hash hash;
    for (const Wall& wall : level.walls) {
        if (!wall.enabled) continue;
        hash.add(hashOf(wall.outline));
        if (hasBounce(level.settings)) hashColor(hash, wall.color);
    }
    return hash.value();
}

std::uint64_t BakeInputs::bounceHashOf(const Level& level) {
    return directHashOf(bouncingPartOf(level));
}

std::uint64_t BakeInputs::directHashOf(const Level& level) {
    Hash hash;
    hash.add(hashOf(level.settings)).add(wallsHashOf(level));
    const geometry::Walls walls = wallsOf(level);
    for (const Light& light : level.lights) {
        if (light.enabled) hash.add(hashOf(light, walls));
    }
    return hash.value();
}

}  // namespace lightbake::lighting
