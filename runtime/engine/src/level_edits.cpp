#include "level_edits.hpp"

#include <algorithm>
#include <lightbake/text.hpp>
#include <map>

namespace lightbake::engine {
namespace {

std::uint64_t hashOfAll(const Light& light) {
    return hashOfValues(keysOf(Scope::Light), &light);
}

std::uint64_t hashOfAll(const Wall& wall) {
    return hashOfValues(keysOf(Scope::Wall), &wall) ^ hashOfOutline(wall.outline);
}

std::uint64_t hashOfPosition(const Light& light) {
    return hashOfOutline(Circle{light.position});
}

std::uint64_t hashOfPosition(const Wall& wall) {
    return hashOfOutline(wall.outline);
}

std::uint64_t hashOfAllButPosition(Light light) {
    light.position = {};
    return hashOfAll(light);
}

std::uint64_t hashOfAllButPosition(const Wall& wall) {
    return hashOfValues(keysOf(Scope::Wall), &wall);
}

template <typename Thing>
Matches matchItems(const std::vector<Thing>& old, const std::vector<Thing>& now, bool byPosition) {
    Matches matches(now.size());
    if (old.empty()) return matches;
    std::vector<bool> isTaken(old.size());
    // Items with equal keys are matched in order. `keyOf` returns an optional.
    const auto matchBy = [&](auto keyOf) {
        std::multimap<decltype(keyOf(old.front())), std::size_t> free;
        for (std::size_t index = 0; index < old.size(); ++index) {
            if (!isTaken[index]) free.emplace(keyOf(old[index]), index);
        }
        for (std::size_t index = 0; index < now.size(); ++index) {
            if (matches[index]) continue;
            const auto key = keyOf(now[index]);
            const auto first = free.lower_bound(key);
            if (!key || first == free.end() || first->first != key) continue;
            matches[index] = first->second;
            isTaken[first->second] = true;
            free.erase(first);
        }
    };
    matchBy([](const Thing& thing) { return std::optional(hashOfAll(thing)); });
    matchBy([](const Thing& thing) { return thing.id.empty() ? std::nullopt : std::optional(lowerCase(thing.id)); });
    if (byPosition) {
        matchBy(
            [](const Thing& thing) { return thing.id.empty() ? std::optional(hashOfPosition(thing)) : std::nullopt; });
        // With more than one left over, which of them moved would be a guess.
        if (std::ranges::count(isTaken, false) == 1 && std::ranges::count(matches, std::optional<std::size_t>()) == 1) {
            matchBy([](const Thing& thing) { return std::optional(hashOfAllButPosition(thing)); });
        }
    }
    return matches;
}

}  // namespace

Matches matchVersions(const std::vector<Light>& old, const std::vector<Light>& now, bool byPosition) {
    return matchItems(old, now, byPosition);
}

Matches matchVersions(const std::vector<Wall>& old, const std::vector<Wall>& now, bool byPosition) {
    return matchItems(old, now, byPosition);
}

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
