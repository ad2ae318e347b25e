#include "level_edits.hpp"

#include <algorithm>

namespace lightbake::engine {
namespace {

std::uint64_t hashOfAll(const Light& light) {
    return hashOfValues(keysOf(Scope::Light), &light);
}

std::uint64_t hashOfPosition(const Light& light) {
    return hashOfOutline(Circle{light.position});
}

std::uint64_t hashOfPosition(const auto& outlined) {
    return hashOfOutline(outlined.outline);
}

std::uint64_t hashOfAllButPosition(Light light) {
    light.position = {};
    return hashOfAll(light);
}

std::uint64_t hashOfAllButPosition(const Wall& wall) {
    return hashOfValues(keysOf(Scope::Wall), &wall);
}

std::uint64_t hashOfAllButPosition(const Area& area) {
    return hashOfValues(keysOf(Scope::Area), &area);
}

std::uint64_t hashOfAll(const auto& outlined) {
    return hashOfAllButPosition(outlined) ^ hashOfPosition(outlined);
}

}  // namespace

template <typename Thing>
Matches matchVersions(const std::vector<Thing>& old, const std::vector<Thing>& now, bool byPosition) {
    Pairing pairing(old.size(), now.size());
    const auto pairBy = [&](auto hashOf) {
        pairing.pairBy([&](std::size_t at) { return hashOf(old[at]); },
                       [&](std::size_t at) { return hashOf(now[at]); });
    };
    pairBy([](const Thing& thing) { return hashOfAll(thing); });
    pairBy([](const Thing& thing) { return Pairing::hashOfId(thing.id); });
    if (!byPosition) return pairing.oldOf;
    pairBy([](const Thing& thing) { return thing.id.empty() ? hashOfPosition(thing) : 0; });
    // With more than one left over, which of them moved would be a guess.
    const std::optional<std::size_t> none;
    if (std::ranges::count(pairing.newOf, none) == 1 && std::ranges::count(pairing.oldOf, none) == 1) {
        pairBy([](const Thing& thing) { return hashOfAllButPosition(thing); });
    }
    return pairing.oldOf;
}

template Matches matchVersions(const std::vector<Light>&, const std::vector<Light>&, bool);
template Matches matchVersions(const std::vector<Wall>&, const std::vector<Wall>&, bool);
template Matches matchVersions(const std::vector<Area>&, const std::vector<Area>&, bool);

void applyChanges(Scope scope, const void* old, const void* now, void* played) {
    for (const Key& key : keysOf(scope)) {
        if (!haveSameValue(key, old, now)) copyValue(key, now, played);
    }
}

Light followingPreset(Light light, const Light& old, const Light& now) {
    const Point position = light.position;
    for (const Key& key : keysOf(Scope::Light)) {
        if (haveSameValue(key, &light, &old)) copyValue(key, &now, &light);
    }
    light.position = position;
    return light;
}

}  // namespace lightbake::engine
