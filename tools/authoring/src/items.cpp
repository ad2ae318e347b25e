#include "authoring/items.hpp"

#include <fmt/core.h>

#include <lightbake/codes.hpp>

namespace lightbake {
namespace {

struct KindRow {
    std::string_view noun;
    std::string_view container;
};

const KindRow& rowOf(ItemKind kind) {
    static constexpr std::array<KindRow, itemKinds.size()> rows{{{"light", "lights"},
                                                                 {"wall", "walls"},
                                                                 {"area", "areas"},
                                                                 {"zone", "zones"},
                                                                 {"preset", "presets"},
                                                                 {"defaults", "defaults"},
                                                                 {"keyframe", "day"},
                                                                 {"state", "states"},
                                                                 {"level", ""}}};
    return rows[static_cast<std::size_t>(kind)];
}

/// Null for the kinds that are not kept in a list.
const std::vector<Origin>* originsOf(const Origins& origins, ItemKind kind) {
    switch (kind) {
        case ItemKind::Light:
            return &origins.lights;
        case ItemKind::Wall:
            return &origins.walls;
        case ItemKind::Area:
            return &origins.areas;
        case ItemKind::Zone:
            return &origins.zones;
        case ItemKind::Keyframe:
            return &origins.day;
        case ItemKind::State:
            return &origins.states;
        default:
            return nullptr;
    }
}

template <typename Table>
const auto& entryAt(const Table& table, std::size_t index) {
    return *std::next(table.begin(), static_cast<std::ptrdiff_t>(index));
}

}  // namespace

std::string_view nounOf(ItemKind kind) {
    return rowOf(kind).noun;
}

Scope scopeOf(ItemKind kind) {
    return kind == ItemKind::Level ? Scope::Level : containerOf(kind)->inner;
}

const Key* containerOf(ItemKind kind) {
    return findKey(Scope::Level, rowOf(kind).container);
}

std::optional<ItemKind> kindHeldBy(const Key& key) {
    for (const ItemKind kind : itemKinds) {
        if (key.scope == Scope::Level && key.name == rowOf(kind).container) return kind;
    }
    return std::nullopt;
}

std::size_t countOf(const LoadedLevel& loaded, ItemKind kind) {
    if (const auto* origins = originsOf(loaded.origins, kind)) return origins->size();
    if (kind == ItemKind::Preset) return loaded.origins.presets.size();
    if (kind == ItemKind::Defaults) return loaded.origins.defaults.span ? 1 : 0;
    return loaded.sources.empty() ? 0 : 1;
}

const Origin& originOf(const LoadedLevel& loaded, Item item) {
    if (const auto* origins = originsOf(loaded.origins, item.kind)) return (*origins)[item.index];
    if (item.kind == ItemKind::Preset) return entryAt(loaded.origins.presets, item.index).second;
    return item.kind == ItemKind::Defaults ? loaded.origins.defaults : loaded.origins.level;
}

const void* ownerOf(const Level& level, Item item) {
    switch (item.kind) {
        case ItemKind::Light:
            return &level.lights[item.index];
        case ItemKind::Wall:
            return &level.walls[item.index];
        case ItemKind::Area:
            return &level.areas[item.index];
        case ItemKind::Zone:
            return &level.zones[item.index];
        case ItemKind::Preset:
            return &entryAt(level.presets, item.index).second;
        case ItemKind::Defaults:
            return &level.defaults;
        case ItemKind::Keyframe:
            return &level.day[item.index];
        case ItemKind::State:
            return &level.states[item.index];
        case ItemKind::Level:
            break;
    }
    return &level;
}

std::string nameOf(const Level& level, Item item) {
    if (item.kind == ItemKind::Preset) return entryAt(level.presets, item.index).first;
    return item.kind == ItemKind::State ? level.states[item.index].name : "";
}

const Key* namingKeyOf(ItemKind kind) {
    return findKey(scopeOf(kind), kind == ItemKind::Keyframe ? "hour" : "id");
}

std::uint32_t fileOf(const LoadedLevel& loaded, Item item) {
    // A light list has no object for the level.
    return item.kind == ItemKind::Level ? 0 : originOf(loaded, item).span.file;
}

bool isEditable(const LoadedLevel& loaded, Item item) {
    const std::uint32_t file = fileOf(loaded, item);
    return file != Span::nowhere && !loaded.sources[file]->isMap;
}

const SourceFile& editableSourceOf(const LoadedLevel& loaded, Item item) {
    const std::uint32_t file = fileOf(loaded, item);
    if (isEditable(loaded, item)) return *loaded.sources[file];
    throw Failure(codes::cannotWrite, file != Span::nowhere ? loaded.sources[file]->path : loaded.level.map.file,
                  "a map is never changed",
                  item.kind == ItemKind::Level ? "use its editor, or a level made by lightbake init"
                                               : fmt::format("change this {} in the map's editor", nounOf(item.kind)));
}

}  // namespace lightbake
