#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/text.hpp>
#include <lightbake/transform.hpp>

namespace lightbake {

std::size_t bytesOfNames(std::span<const std::string> names) {
    constexpr std::size_t overhead = 32;
    std::size_t bytes = 0;
    for (const std::string& name : names) bytes += overhead + name.size();
    return bytes;
}

bool LevelAssembly::expectLights(std::size_t count, Span where) {
    const std::size_t total = m_pending.size() + count;
    if (total > limits::lights && !std::exchange(m_tooManyLights, true)) {
        m_loader.error(codes::limitExceeded, where, fmt::format("a level may have at most {} lights", limits::lights),
                       "split the level");
    }
    if (m_tooManyLights) return false;
    if (total > m_pending.capacity()) {
        const std::size_t room = std::max(total, 2 * m_pending.size());
        m_pending.reserve(room);
        m_loader.result().level.lights.reserve(room);
        m_loader.result().origins.lights.reserve(room);
    }
    return true;
}

bool LevelAssembly::expectMaskCopies(std::uint64_t bytes, Span where) {
    if (m_maskBytes > limits::textBytes) return false;
    m_maskBytes += bytes;
    if (m_maskBytes <= limits::textBytes) return true;
    m_loader.error(codes::limitExceeded, where,
                   fmt::format("the pieces of masks may hold at most {} MiB of data in all", limits::textBytes >> 20),
                   R"(shorten this wall's "data", "id" or "ignore", which each piece copies)");
    return false;
}

bool LevelAssembly::addLight(LightDraft draft) {
    if (!expectLights(1, draft.origin.span)) return false;
    if (!draft.light.data.empty()) draft.setKeys |= bitOf(lightKey("data"));
    draft.origin.scale = scale();
    draft.origin.offset = offset();
    m_pending.push_back({draft.setKeys, m_open.back().defaults});
    m_loader.result().level.lights.push_back(std::move(draft.light));
    m_loader.result().origins.lights.push_back(std::move(draft.origin));
    return true;
}

bool LevelAssembly::admitOutline(Outline& outline, Origin& origin, std::uint64_t& edges, std::string_view plural) {
    if (edges > limits::wallEdges) return false;
    origin.scale = scale();
    origin.offset = offset();
    translate(outline, offset());
    const Span where = origin.span;
    if (!isValid(outline)) {
        m_loader.error(codes::limitExceeded, where,
                       "this reaches past the limit on coordinates, \u00b1" + jsonNumber(limits::coordinate),
                       "make it smaller, or move it");
        return false;
    }
    edges += edgeCountOf(outline);
    if (edges <= limits::wallEdges) return true;
    m_loader.error(codes::limitExceeded, where,
                   fmt::format("{} may have at most {} edges in all", plural, limits::wallEdges),
                   "join or simplify them");
    return false;
}

bool LevelAssembly::addWall(Wall wall, Origin origin) {
    if (!admitOutline(wall.outline, origin, m_wallEdges, "walls")) return m_wallEdges <= limits::wallEdges;
    m_loader.result().level.walls.push_back(std::move(wall));
    m_loader.result().origins.walls.push_back(std::move(origin));
    return true;
}

bool LevelAssembly::addZone(Zone zone, Origin origin) {
    if (!admitOutline(zone.outline, origin, m_zoneEdges, "zones")) return m_zoneEdges <= limits::wallEdges;
    m_loader.result().level.zones.push_back(std::move(zone));
    m_loader.result().origins.zones.push_back(std::move(origin));
    return true;
}

bool LevelAssembly::addArea(Area area, Origin origin) {
    LoadedLevel& loaded = m_loader.result();
    if (loaded.level.areas.size() >= limits::areas && !std::exchange(m_tooManyAreas, true)) {
        m_loader.error(codes::limitExceeded, origin.span,
                       fmt::format("a level may have at most {} areas", limits::areas),
                       "join some, or split the level");
    }
    if (m_tooManyAreas) return false;
    if (std::holds_alternative<Line>(area.outline)) {
        m_loader.error(codes::badValue, origin.span, "a line has no inside, so it cannot be an area",
                       "make it a polygon");
        return true;
    }
    if (!admitOutline(area.outline, origin, m_areaEdges, "areas")) return m_areaEdges <= limits::wallEdges;
    loaded.level.areas.push_back(std::move(area));
    loaded.origins.areas.push_back(std::move(origin));
    return true;
}

void LevelAssembly::checkBounds(const Zone& zone, const Origin& origin) {
    if (!zone.min && !zone.max) {
        m_loader.error(codes::missingKey, origin.span, R"(this zone has neither "min" nor "max")",
                       m_loader.source(origin.span.file).isMap
                           ? R"(give it a property of that name, or give its filter "defaults": {"min": 0.4})"
                           : R"(promise a brightness from 0 to 1, like "min": 0.4)");
    } else if (zone.min && zone.max && *zone.min > *zone.max) {
        m_loader.error(codes::badValue, origin.spanOf("min"), R"(no light can meet a "min" above the "max")",
                       "swap them");
    }
}

void LevelAssembly::refuseIdOnShared(LightDraft& draft) {
    const Key& id = lightKey("id");
    if (!draft.has(id)) return;
    m_loader.error(codes::badValue, draft.origin.spanOf("id"), "an id names one light, so it cannot be handed on",
                   R"(set it on the light, or use "group")");
    draft.light.id.clear();
    draft.setKeys &= ~bitOf(id);
}

void LevelAssembly::addPreset(std::string_view name, Span where, LightDraft draft) {
    refuseIdOnShared(draft);
    draft.origin.scale = scale();
    const auto [known, isNew] = m_presets.try_emplace(lowerCase(trimmed(name)), Preset{std::move(draft), where});
    // A file that is included at two offsets is read twice.
    if (!isNew && known->second.name != where) {
        m_loader.error(codes::duplicateKey, where, fmt::format("the preset {} is defined twice", inQuotes(name)),
                       "rename one");
    }
}

void LevelAssembly::setDefaults(LightDraft draft) {
    refuseIdOnShared(draft);
    m_defaults.front() = std::move(draft);
}

void LevelAssembly::enterInclude(double scale, Point offset, std::optional<LightDraft> defaults) {
    OpenFile file{m_open.back().scale * scale, m_open.back().offset + offset, m_open.back().defaults};
    if (defaults) {
        refuseIdOnShared(*defaults);
        inherit(defaults->light, defaults->setKeys, m_defaults[file.defaults], defaults->origin.span);
        if (defaults->origin.ignoredRules.empty()) {
            defaults->origin.ignoredRules = m_defaults[file.defaults].origin.ignoredRules;
        }
        file.defaults = static_cast<std::uint32_t>(m_defaults.size());
        m_defaults.push_back(std::move(*defaults));
    }
    m_open.push_back(file);
}

bool LevelAssembly::admitInherited(std::size_t bytes, Span where) {
    if (m_inheritedBytes > limits::textBytes) return false;
    constexpr std::size_t uncountedBytes = 256;
    m_inheritedBytes += bytes > uncountedBytes ? bytes : 0;
    if (m_inheritedBytes <= limits::textBytes) return true;
    m_loader.error(codes::limitExceeded, where,
                   fmt::format("lights may inherit at most {} MiB in all", limits::textBytes >> 20),
                   "shorten the data, route, cycle or ignore of their preset or defaults");
    return false;
}

void LevelAssembly::inherit(Light& light, std::uint64_t& setKeys, const LightDraft& from, Span where) {
    std::uint64_t wanted = from.setKeys & ~setKeys;
    setKeys |= wanted;
    if (wanted == 0) return;
    // A long route or data in a preset is copied into every light that uses it.
    const Light& base = from.light;
    const std::size_t bytes = base.data.size() + base.group.size() + base.preset.size() + base.image.native().size() +
                              base.route.points.size() * sizeof(Point) + base.cycle.colors.size() * sizeof(Color);
    if (!admitInherited(bytes, where)) return;
    for (; wanted != 0; wanted &= wanted - 1) copyValue(keysOf(Scope::Light)[std::countr_zero(wanted)], &base, &light);
}

/// Lower-cases the name. An unknown name is reported and cleared.
LevelAssembly::Preset* LevelAssembly::findPreset(std::string& name, const Origin& namedBy) {
    if (name.empty()) return nullptr;
    const std::string written = std::exchange(name, lowerCase(trimmed(name)));
    if (const auto found = m_presets.find(name); found != m_presets.end()) return &found->second;
    name.clear();
    if (!namedBy.find("preset")) return nullptr;
    std::vector<std::string_view> names;
    if (m_searchesLeft-- > 0) {
        for (const auto& [known, preset] : m_presets) names.push_back(known);
    }
    std::string help = helpWithName(written, names, "presets");
    if (help.empty()) help = R"(define it under "presets")";
    m_loader.error(codes::unknownPreset, namedBy.spanOf("preset"), "there is no preset " + inQuotes(written), help);
    return nullptr;
}

/// Walks to the base of the chain, then inherits back along it. Iterative, since a chain may be any length.
void LevelAssembly::resolvePreset(Preset& preset) {
    std::vector<Preset*> chain;
    Preset* base = &preset;
    for (; base && base->state == Preset::State::Unresolved;
         base = findPreset(base->draft.light.preset, base->draft.origin)) {
        base->state = Preset::State::Resolving;
        chain.push_back(base);
    }
    if (base && base->state == Preset::State::Resolving) {
        m_loader.error(codes::badValue, chain.back()->draft.origin.spanOf("preset"),
                       "these presets build on each other in a loop", "remove this key");
        base = nullptr;
    }
    for (; !chain.empty(); chain.pop_back()) {
        Preset& next = *chain.back();
        if (base) inherit(next.draft.light, next.draft.setKeys, base->draft, next.name);
        next.state = Preset::State::Resolved;
        base = &next;
    }
}

const LightDraft* LevelAssembly::inheritedFrom(const LightDraft& draft, const Key& key) {
    const LightDraft& defaults = m_defaults[m_open.back().defaults];
    std::string name = (draft.has(lightKey("preset")) ? draft : defaults).light.preset;
    Preset* preset = findPreset(name, {});
    if (preset) resolvePreset(*preset);
    if (preset && preset->draft.has(key)) return &preset->draft;
    return defaults.has(key) ? &defaults : nullptr;
}

void LevelAssembly::resolveLight(Light& light, Origin& origin, Pending pending) {
    static const std::uint64_t presetBit = bitOf(lightKey("preset"));
    static const std::uint64_t xBit = bitOf(lightKey("x"));
    static const std::uint64_t yBit = bitOf(lightKey("y"));
    const LightDraft& defaults = m_defaults[pending.defaults];
    if ((pending.setKeys & presetBit) == 0 && light.preset.empty()) light.preset = defaults.light.preset;
    std::string savedName = light.preset;
    const bool isSaved = m_loader.result().level.savedGame.has_value();
    const Preset* preset = isSaved ? findPreset(savedName, {}) : findPreset(light.preset, origin);
    pending.setKeys |= presetBit;
    light.resolved = {true};
    for (const LightDraft* parent : {preset ? &preset->draft : nullptr, &defaults}) {
        if (!parent) continue;
        inherit(light, pending.setKeys, *parent, origin.span);
        const std::vector<std::string>& ignored = parent->origin.ignoredRules;
        if (!admitInherited(bytesOfNames(ignored), origin.span)) continue;
        origin.ignoredRules.insert(origin.ignoredRules.end(), ignored.begin(), ignored.end());
    }
    const bool hasX = (pending.setKeys & xBit) != 0;
    const bool hasY = (pending.setKeys & yBit) != 0;
    if (!hasX || !hasY) {
        m_loader.error(codes::missingKey, origin.span,
                       std::string("this light has no ") + (hasX   ? "\"y\""
                                                            : hasY ? "\"x\""
                                                                   : R"("x" and no "y")"),
                       "give its position in pixels as x and y");
    }
    if (origin.offset != Point{}) {
        light.position = light.position + origin.offset;
        if (!isWithinLimits(light.position)) {
            m_loader.error(codes::limitExceeded, origin.span,
                           "the include's offset moves this past the limit on coordinates, \u00b1" +
                               jsonNumber(limits::coordinate),
                           "use a smaller offset");
        }
    }
    if (const double reach = double{light.radius} * light.stretch; reach > limits::reach) {
        m_loader.error(codes::limitExceeded, origin.spanOf(origin.find("stretch") ? "stretch" : "radius"),
                       fmt::format("a light may reach at most {} pixels, and this one reaches {}",
                                   jsonNumber(limits::reach), jsonNumber(std::ceil(reach))),
                       "lower its radius or its stretch");
    }
}

void LevelAssembly::finish() {
    Level& level = m_loader.result().level;
    Origins& origins = m_loader.result().origins;
    for (auto& [name, preset] : m_presets) resolvePreset(preset);
    for (LightDraft& defaults : m_defaults) findPreset(defaults.light.preset, defaults.origin);
    for (std::size_t i = 0; i < m_pending.size(); ++i) resolveLight(level.lights[i], origins.lights[i], m_pending[i]);

    const auto overDefaults = [this](LightDraft draft) {
        inherit(draft.light, draft.setKeys, m_defaults.front(), draft.origin.span);
        draft.light.resolved = {true};
        return std::move(draft.light);
    };
    for (const auto& [name, preset] : m_presets) {
        if (!preset.draft.light.preset.empty()) origins.presetBases[name] = preset.draft.light.preset;
        (level.presets[name] = overDefaults(preset.draft)).preset = name;
        origins.presets[name] = preset.draft.origin;
    }
    const Light& defaults = m_defaults.front().light;
    level.defaults = defaults.preset.empty() ? defaults : level.presets[defaults.preset];
    level.defaults.resolved = {true};
    origins.defaults = m_defaults.front().origin;

    if (!level.savedGame) checkWholeLevel();
}

}  // namespace lightbake
