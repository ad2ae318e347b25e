// The part of `LevelAssembly` that checks the finished level: shared ids, unknown names and unused keys.

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/text.hpp>
#include <set>
#include <unordered_map>

#include "checksum.hpp"

namespace lightbake {
namespace {

template <typename Thing>
void reportSharedIds(Loader& loader, const std::vector<Thing>& things, const std::vector<Origin>& origins,
                     std::string_view kind) {
    std::unordered_map<std::string, std::size_t> firstWith;
    // An export writes an include's copies out, with the ids that they share.
    std::unordered_map<std::uint32_t, bool> exports;
    const auto isExport = [&](std::uint32_t file) {
        const auto [entry, isNew] = exports.try_emplace(file);
        if (isNew) entry->second = matchesItsChecksum(loader.source(file).text);
        return entry->second;
    };
    for (std::size_t i = 0; i < things.size(); ++i) {
        if (things[i].id.empty()) continue;
        const auto [first, isNew] = firstWith.try_emplace(lowerCase(things[i].id), i);
        if (isNew) continue;
        const Span other = origins[first->second].span;
        if (other == origins[i].span && origins[first->second].offset != origins[i].offset) continue;  // A copy.
        if (other && other.file == origins[i].span.file && isExport(other.file)) continue;
        std::string message = fmt::format("another {} has the id {}", kind, inQuotes(things[i].id));
        if (other) {
            const SourceFile& file = loader.source(other.file);
            const auto line = std::ranges::upper_bound(file.lineStarts, other.begin) - file.lineStarts.begin();
            message += fmt::format(", on line {} of {}", line, pathToText(file.path.filename()));
        }
        loader.error(codes::duplicateId, origins[i].spanOf("id"), std::move(message),
                     kind == "light" ? R"(rename one; lights that switch together share a "group")" : "rename one");
    }
}

bool isTinted(Color color) {
    return color.r < 1 || color.g < 1 || color.b < 1;
}

}  // namespace

void LevelAssembly::warnOfNoEffect() {
    const LoadedLevel& loaded = m_loader.result();
    const auto warn = [this](const Origin& origin, std::string_view key, bool isSet, const char* help) {
        const KeyOrigin* written = isSet ? origin.find(key) : nullptr;
        if (!written || std::ranges::count(origin.ignoredRules, codes::noEffect) > 0) return;
        m_loader.warning(codes::noEffect, written->value, inQuotes(key) + " has no effect when \"mode\" is \"reveal\"",
                         help);
    };
    const auto warnOfLight = [&warn](const Light& light, const Origin& origin) {
        constexpr const char* onlyAlpha = "remove it, or use white: only its alpha counts";
        warn(origin, "color", isTinted(light.color), onlyAlpha);
        warn(origin, "cycle.colors", std::ranges::any_of(light.cycle.colors, isTinted), onlyAlpha);
        constexpr const char* onlyHoles = "remove it: lights can only cut holes in the darkness";
        warn(origin, "blend", light.blend != Blend::Add, onlyHoles);
        warn(origin, "glow", light.glow > 0, onlyHoles);
    };
    warn(loaded.origins.level, "ambient", true, R"(remove it, and let light through with the alpha of "darkness")");
    warn(loaded.origins.level, "overbright", loaded.level.settings.overbright, "remove it");
    warn(loaded.origins.level, "bands", loaded.level.settings.bands > 0, "remove it");
    warn(loaded.origins.level, "dither", loaded.level.settings.dither, "remove it");
    warn(loaded.origins.level, "normals", loaded.level.settings.normals, "remove it");
    warn(loaded.origins.level, "bounce", loaded.level.settings.bounce > 0, "remove it");
    for (const std::vector<Origin>* list : {&loaded.origins.day, &loaded.origins.states}) {
        for (const Origin& origin : *list) {
            for (const char* key : {"ambient", "sun", "areas"}) warn(origin, key, true, "remove it");
        }
    }
    for (const LightDraft& defaults : m_defaults) warnOfLight(defaults.light, defaults.origin);
    for (const auto& [name, preset] : m_presets) warnOfLight(preset.draft.light, preset.draft.origin);
    for (std::size_t i = 0; i < m_pending.size(); ++i) warnOfLight(loaded.level.lights[i], loaded.origins.lights[i]);
}

void LevelAssembly::reportUnknownNames() {
    if (m_expectedNames.empty()) return;
    const Level& level = m_loader.result().level;
    std::map<Scope, std::set<std::string_view, NameOrder>> known{{Scope::State, {noState}}};
    for (const State& state : level.states) known[Scope::State].insert(state.name);
    for (const Light& light : level.lights) known[Scope::Light].insert(light.group);
    for (const auto& [name, preset] : level.presets) known[Scope::Light].insert(preset.group);
    for (const Wall& wall : level.walls) known[Scope::Wall].insert(wall.id);
    for (const Area& area : level.areas) known[Scope::Area].insert(area.id);
    for (auto& [scope, names] : known) names.erase("");
    for (const auto& [scope, name, where] : m_expectedNames) {
        const auto& names = known[scope];
        if (names.contains(name)) continue;
        const auto [kind, plural] = scope == Scope::State   ? std::pair("state", "states")
                                    : scope == Scope::Light ? std::pair("light in the group", "groups")
                                    : scope == Scope::Wall  ? std::pair("wall with the id", "ids")
                                                            : std::pair("area with the id", "ids");
        const std::string help =
            m_searchesLeft-- > 0 ? helpWithName(name, std::vector(names.begin(), names.end()), plural) : "";
        // The game may add lights, walls and areas, but no state.
        m_loader.report(scope == Scope::State ? Severity::Error : Severity::Warning, codes::unknownName, where,
                        fmt::format("there is no {} {}", kind, inQuotes(name)), help.empty() ? "remove it" : help);
    }
}

void LevelAssembly::checkWholeLevel() {
    const Level& level = m_loader.result().level;
    const Origins& origins = m_loader.result().origins;
    reportSharedIds(m_loader, level.lights, origins.lights, "light");
    reportSharedIds(m_loader, level.zones, origins.zones, "zone");
    reportSharedIds(m_loader, level.areas, origins.areas, "area");
    reportUnknownNames();
    if (level.settings.mode == Mode::Reveal) warnOfNoEffect();
}

}  // namespace lightbake
