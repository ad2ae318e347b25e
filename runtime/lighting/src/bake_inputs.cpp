#include <lightbake/fields.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/pose.hpp>
#include <utility>

namespace lightbake::lighting {
namespace {

/// Hashes the keys of version 1 in their stored order, and then any other key that differs from `neutral`.
void hashKeys(Hash& hash, Scope scope, const void* owner, const void* neutral, bool withRanked = true) {
    thread_local std::vector<const Key*> keys;
    keys.clear();
    for (const Key& key : keysOf(scope)) {
        if (key.effect == KeyEffect::Light && (key.hashRank > 0 ? withRanked : !haveSameValue(key, owner, neutral)))
            keys.push_back(&key);
    }
    std::ranges::sort(keys, {},
                      [](const Key* key) { return std::tuple(key->hashRank == 0, key->hashRank, key->name); });
    for (const Key* key : keys) {
        if (key->hashRank == 0) hash.addBytes(key->name);
        if (scope == Scope::Light && key->name == "color") {
            const Color& color = static_cast<const Light*>(owner)->color;  // A pose has its alpha in its strength.
            hash.addNumber(color.r).addNumber(color.g).addNumber(color.b);
        } else {
            addValue(hash, *key, owner);
        }
    }
}

Color meanColorOf(const Cycle& cycle) {
    Color mean{0, 0, 0, 1};
    for (const Color& color : cycle.colors) {
        const float share = color.a / static_cast<float>(cycle.colors.size());
        mean = {mean.r + color.r * share, mean.g + color.g * share, mean.b + color.b * share, 1};
    }
    return mean;
}

/// For each channel, the least that the cycle gives, or with `isTaken` the most.
Color dimmestColorOf(const Cycle& cycle, bool isTaken) {
    const auto dimmest = [&](float Color::*channel) {
        const auto given = [channel](const Color& color) { return color.*channel * color.a; };
        const auto [least, most] = std::ranges::minmax(cycle.colors, {}, given);
        return given(isTaken ? most : least);
    };
    return {dimmest(&Color::r), dimmest(&Color::g), dimmest(&Color::b), 1};
}

/// What the bakes of 0.1.0 hashed. No group bounced, other lights did at their mean colour, and doors were shut.
Level asInBounceModel1(Level level) {
    std::erase_if(level.lights,
                  [](const Light& light) { return !light.group.empty() || moves(light) || turns(light); });
    for (Light& light : level.lights) {
        if (!light.cycle.colors.empty()) light.color = meanColorOf(light.cycle);
        light = withoutAnimation(std::move(light));
    }
    for (Wall& wall : level.walls) wall.enabled = wall.enabled || !wall.id.empty();
    return level;
}

/// Where a light inside a wall exits, if its facing or the floor overrode the default exit.
std::optional<Point> chosenSideOf(const Pose& pose, const geometry::Walls& walls) {
    if (!pose.shadows || (pose.facing == Point{} && walls.floor().empty())) return std::nullopt;
    std::vector<geometry::Exit> exits;
    const geometry::Walls seen = walls.seenFrom(pose.height, geometry::Walls::Windows::Shut);
    seen.nearestExits(pose.center, limits::reach, exits);
    if (exits.size() < 2) return std::nullopt;
    const Point open = seen.nearestOpenPoint(pose.center, limits::reach, pose.facing);
    return open == exits.front().point ? std::nullopt : std::optional(open);
}

}  // namespace

bool hasBounce(const Settings& settings) {
    return settings.bounce > 0 && settings.mode == Mode::Multiply;
}

std::optional<Light> bouncingLightOf(const Light& light) {
    if (!light.enabled || light.bounces == false || moves(light) || turns(light)) return std::nullopt;
    Light steady = withoutAnimation(light);
    steady.glow = 0;
    steady.bounces.reset();
    const bool subtracts = light.blend == Blend::Subtract;
    if (!subtracts) steady.intensity *= (1 - light.flicker.amount) * (1 - light.pulse.amount);
    if (!light.cycle.colors.empty()) steady.color = dimmestColorOf(light.cycle, subtracts);
    return steady;
}

Settings bouncingSettingsOf(const Settings& settings) {
    Settings kept;
    if (hasBounce(settings)) {
        kept = withoutLooks(settings);
        kept.ambient = {0, 0, 0, 1};
        kept.sun = Settings().sun;
        kept.darkness = Settings().darkness;
    }
    kept.clip = Clip::Channels;
    return kept;
}

Level bouncingPartOf(const Level& level) {
    Level part{
        .path = level.path, .size = level.size, .origin = level.origin, .settings = bouncingSettingsOf(level.settings)};
    if (!hasBounce(level.settings)) return part;
    for (const Light& light : level.lights) {
        if (std::optional<Light> steady = bouncingLightOf(light)) part.lights.push_back(std::move(*steady));
    }
    std::ranges::copy_if(level.walls, std::back_inserter(part.walls), &Wall::enabled);
    return part;
}

BakeInputs::BakeInputs(FileSource files) : m_files(std::move(files)) {}

std::uint64_t BakeInputs::hashOf(const Light& light, const geometry::Walls& walls) {
    const Pose pose = poseAt(light, 0, flickerSeed(light));
    static const Light plain;
    const Light posed = withPose(light, pose);
    Hash hash;
    hashKeys(hash, Scope::Light, &posed, &plain);
    if (light.shape == Shape::Image) {
        const auto [image, isNew] = m_images.try_emplace(light.image);
        if (isNew) image->second = Hash().addBytes(m_files(light.image).value_or("")).value();
        hash.add(image->second);
    }
    constexpr float widestConeWithFullEdge = 300;
    if (pose.spread > widestConeWithFullEdge && pose.spread < 360) hash.addNumber(360 - pose.spread);
    if (const auto side = chosenSideOf(pose, walls)) hash.addNumber(side->x).addNumber(side->y);
    return hash.value();
}

std::uint64_t BakeInputs::hashOf(const Settings& settings) {
    static const Level asInVersion1{.settings = {.clip = Clip::Channels}};
    Level level{.settings = settings};
    if (settings.mode == Mode::Reveal) level.settings.clip = Clip::Channels;
    // A shader applies these to the direction layers.
    level.settings.normalStrength = Settings().normalStrength;
    level.settings.normalGreen = Settings().normalGreen;
    if (!hasSun(settings)) {
        level.settings.sun = Settings().sun;
        level.settings.wallHeight = Settings().wallHeight;
    }
    Hash hash;
    hashKeys(hash, Scope::Level, &level, &asInVersion1);
    return hash.value();
}

std::uint64_t BakeInputs::hashOf(const Wall& wall) {
    static const Wall plain;
    Hash keys;
    hashKeys(keys, Scope::Wall, &wall, &plain, false);
    return hashOfOutline(wall.outline) ^ keys.value();
}

std::uint64_t BakeInputs::hashOf(const Area& area) {
    static const Area plain;
    Hash hash;
    hashKeys(hash.add(hashOfOutline(area.outline)), Scope::Area, &area, &plain);
    return hash.value();
}

std::uint64_t BakeInputs::wallsHashOf(const Level& level) {
    static const Wall plain;
    Hash hash;
    for (const Wall& wall : level.walls) {
        // The one ranked key is the colour, which only bounce shows.
        if (wall.enabled)
            hashKeys(hash.add(hashOfOutline(wall.outline)), Scope::Wall, &wall, &plain, hasBounce(level.settings));
    }
    return hash.value();
}

std::uint64_t BakeInputs::bounceHashOf(const Level& level, int model) {
    return directHashOf(model == 1 ? bouncingPartOf(asInBounceModel1(level)) : bouncingPartOf(level));
}

std::uint64_t BakeInputs::directHashOf(const Level& level) {
    Hash hash;
    hash.add(hashOf(level.settings)).add(wallsHashOf(level));
    const geometry::Walls walls = wallsOf(level);
    for (const Light& light : level.lights) {
        if (light.enabled) hash.add(hashOf(light, walls));
    }
    if (const Box& floor = walls.floor(); hasSun(level.settings) && level.settings.sun.elevation == 0)
        hash.addNumber(floor.left).addNumber(floor.top).addNumber(floor.right).addNumber(floor.bottom);
    for (const Area& area : level.areas) {
        if ((area.ambient && level.settings.mode == Mode::Multiply) || (area.roof && hasSun(level.settings)))
            hash.add(hashOf(area));
    }
    return hash.value();
}

}  // namespace lightbake::lighting
