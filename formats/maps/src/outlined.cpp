#include "outlined.hpp"

#include <lightbake/fields.hpp>
#include <lightbake/reading/values.hpp>
#include <tuple>

namespace lightbake::maps {
namespace {

template <std::size_t index = 0>
Outlined blankOf(Scope scope) {
    if constexpr (index + 1 < outlinedKinds.size()) {
        if (outlinedKinds[index].scope != scope) return blankOf<index + 1>(scope);
    }
    return Outlined(std::in_place_index<index>);
}

struct OutlinedAdder {
    LevelAssembly& assembly;
    Origin& origin;

    bool operator()(Wall& wall) const { return assembly.addWall(std::move(wall), std::move(origin)); }
    bool operator()(Area& area) const { return assembly.addArea(std::move(area), std::move(origin)); }
    bool operator()(Zone& zone) const {
        assembly.checkBounds(zone, origin);
        return assembly.addZone(std::move(zone), std::move(origin));
    }
};

}  // namespace

OutlinedDraft::OutlinedDraft(Scope scope) : thing(blankOf(scope)) {}

void* OutlinedDraft::owner() {
    return std::visit([](auto& held) -> void* { return &held; }, thing);
}

const void* OutlinedDraft::owner() const {
    return std::visit([](const auto& held) -> const void* { return &held; }, thing);
}

Outline& OutlinedDraft::outline() {
    return std::visit([](auto& held) -> Outline& { return held.outline; }, thing);
}

std::string& OutlinedDraft::id() {
    return std::visit([](auto& held) -> std::string& { return held.id; }, thing);
}

std::string& OutlinedDraft::data() {
    return std::visit([](auto& held) -> std::string& { return held.data; }, thing);
}

void OutlinedDraft::take(const OutlinedDraft& other) {
    for (const KeyOrigin& written : other.origin.keys) {
        const Key& key = *findKey(scope(), written.key);
        copyValue(key, other.owner(), owner());
        noteOrigin(origin, key, {{}, written.value, written.name});
    }
    const std::vector<std::string>& ignored = other.origin.ignoredRules;
    origin.ignoredRules.insert(origin.ignoredRules.end(), ignored.begin(), ignored.end());
}

std::vector<std::string_view> OutlinedDraft::idsOfItsKind(const Level& level) const {
    const auto lists = std::tie(level.walls, level.zones, level.areas);
    std::vector<std::string_view> ids;
    const auto collect = [&]<typename Thing>(const Thing& /*held*/) {
        for (const Thing& other : std::get<const std::vector<Thing>&>(lists)) ids.push_back(other.id);
    };
    std::visit(collect, thing);
    return ids;
}

bool OutlinedDraft::moveTo(LevelAssembly& assembly) {
    return std::visit(OutlinedAdder{assembly, origin}, thing);
}

}  // namespace lightbake::maps
