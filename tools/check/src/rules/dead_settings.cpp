// Settings that do nothing.

#include <fmt/core.h>

#include <array>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

void findUnusedPresets(Inspection& inspection) {
    const Origins& origins = inspection.origins();
    if (origins.presets.empty()) return;
    std::set<std::string_view> used;
    const auto use = [&](std::string_view name) {
        while (!name.empty() && used.insert(name).second) {
            const auto base = origins.presetBases.find(std::string(name));
            name = base == origins.presetBases.end() ? std::string_view() : base->second;
        }
    };
    use(inspection.level().defaults.preset);
    for (const Light& light : inspection.level().lights) use(light.preset);
    for (const auto& preset : origins.presets) {
        if (inspection.skips(preset.second)) use(preset.first);
    }
    for (const auto& preset : origins.presets) {
        if (used.contains(preset.first) || preset.second.span.file != 0) continue;
        inspection.report(preset.second.span, {}, [&] {
            return FindingText{"no light uses the preset " + inQuotes(preset.first),
                               "remove it, or if the game makes lights from it, add \"ignore\": \"unused-preset\""};
        });
    }
}

bool looksTheSameAllRound(const Light& light) {
    return !lighting::turns(
        {.shape = light.shape, .spread = light.spread, .stretch = light.stretch, .spin = 1, .source = light.source});
}

struct DeadKey {
    std::string_view key;
    bool (*isDead)(const Light&);
    std::string_view cause;
};

// A key at its default is never reported: every row of a light list has every column.
constexpr std::array deadLightKeys{
    DeadKey{"angle", [](const Light& light) { return light.angle != 0 && looksTheSameAllRound(light); },
            "a light that is the same all round; \"spread\" makes it a cone"},
    DeadKey{"spin", [](const Light& light) { return light.spin != 0 && looksTheSameAllRound(light); },
            "a light that is the same all round; \"spread\" makes it a cone"},
    DeadKey{"softness", [](const Light& light) { return light.softness > 0 && !light.shadows; },
            "a light without shadows"},
    DeadKey{"softness", [](const Light& light) { return light.softness > 0 && light.shadows && light.source; },
            "a light with a source, whose size softens its shadows"},
    DeadKey{"height", [](const Light& light) { return light.height > 0 && !light.shadows; }, "a light without shadows"},
    DeadKey{"shadow_strength", [](const Light& light) { return light.shadowStrength < 1 && !light.shadows; },
            "a light without shadows"},
    DeadKey{"core", [](const Light& light) { return light.core > 0 && light.shape == Shape::Image; },
            "an image, which has its own"},
    DeadKey{"glow", [](const Light& light) { return light.glow > 0 && light.blend != Blend::Add; },
            R"(a light whose "blend" is not "add")"},
    DeadKey{
        "bounces",
        [](const Light& light) { return light.bounces == true && (lighting::moves(light) || lighting::turns(light)); },
        "a light that moves or turns"},
    DeadKey{"color", [](const Light& light) { return !light.cycle.colors.empty() && light.color != Color{}; },
            "a light with a cycle, whose colours take its place"},
    DeadKey{"flicker.speed",
            [](const Light& light) { return light.flicker.amount == 0 && light.flicker.speed != Flicker{}.speed; },
            "a flicker without an amount"},
    DeadKey{"pulse.period", [](const Light& light) { return light.pulse.amount == 0 && light.pulse != Pulse{}; },
            "a pulse without an amount"},
    DeadKey{"cycle.period",
            [](const Light& light) { return light.cycle.colors.size() < 2 && light.cycle.period != Cycle{}.period; },
            "a cycle of fewer than two colours"},
    DeadKey{"orbit.period", [](const Light& light) { return light.orbit.radius == 0 && light.orbit != Orbit{}; },
            "an orbit without a radius"},
    DeadKey{"route.period",
            [](const Light& light) { return light.route.points.size() < 2 && light.route.period != Route{}.period; },
            "a route of fewer than two points"},
};

void reportDeadKey(Inspection& inspection, const Origin& origin, std::string_view key, std::string_view cause,
                   std::optional<Point> place) {
    const KeyOrigin* written = origin.find(key);
    // A map editor sets some keys by itself, such as an object's rotation.
    if (!written || !written->value || inspection.loaded().sources[written->value.file]->isMap) return;
    inspection.report(written->name ? written->name : written->value, place,
                      [&] { return FindingText{fmt::format("{} has no effect on {}", inQuotes(key), cause)}; });
}

void reportAlpha(Inspection& inspection, const Origin& origin, std::string_view key, Color color) {
    const KeyOrigin* written = origin.find(key);
    if (!written || color.a >= 1) return;
    inspection.report(written->value, {}, [key] {
        return FindingText{fmt::format("the alpha of {} has no effect", inQuotes(key)),
                           "leave it out, and type a darker colour for less light"};
    });
}

/// The light is in a wall, with more than one nearest way out.
bool choosesASide(Inspection& inspection, const Light& light) {
    std::vector<geometry::Exit> exits;
    if (light.shadows)
        inspection.walls()
            .seenFrom(light.height, geometry::Walls::Windows::Shut)
            .nearestExits(light.position, light.radius, exits);
    return exits.size() > 1;
}

void findDeadHeights(Inspection& inspection) {
    const Level& level = inspection.level();
    const bool isSideView = hasSun(level.settings) && level.settings.sun.elevation == 0;
    for (std::size_t index = 0; index < level.areas.size() && isSideView; ++index) {
        const Origin& origin = inspection.origins().areas[index];
        if (level.areas[index].roof && !inspection.skips(origin))
            reportDeadKey(inspection, origin, "roof", R"(a sun whose "elevation" is 0)",
                          startOf(level.areas[index].outline));
    }
    for (std::size_t index = 0; index < level.walls.size(); ++index) {
        const Wall& wall = level.walls[index];
        const Origin& origin = inspection.origins().walls[index];
        const auto report = [&](std::string_view key, std::string_view cause) {
            if (!inspection.skips(origin)) reportDeadKey(inspection, origin, key, cause, startOf(wall.outline));
        };
        if (wall.opening &&
            (wall.opening->sill >= wall.height.value_or(HUGE_VALF) || wall.opening->lintel <= wall.base))
            report("opening", "a wall that is wholly above or below it");
        if (wall.transmit && !inspection.skips(origin)) reportAlpha(inspection, origin, "transmit", *wall.transmit);
        if (wall.front > 0.F && std::holds_alternative<Line>(wall.outline))
            report("front", "a line, which has no pixels");
        if (wall.front > 0.F && wall.transmit && !wall.opening) report("front", "glass, which is no surface");
    }
}

void findDeadTimes(Inspection& inspection) {
    const Level& level = inspection.level();
    const Origins& origins = inspection.origins();
    if (level.day.empty() && !level.savedGame) {
        constexpr std::string_view cause = R"(a level without a "day")";
        reportDeadKey(inspection, origins.level, "hour", cause, {});
        for (const Origin& zone : origins.zones) {
            if (!inspection.skips(zone)) reportDeadKey(inspection, zone, "hours", cause, {});
        }
    }
    if (hasSun(level.settings) || level.settings.mode == Mode::Reveal) return;
    for (const std::vector<Origin>* list : {&origins.day, &origins.states}) {
        for (const Origin& origin : *list)
            reportDeadKey(inspection, origin, "sun", R"(a level whose sun never has an "intensity")", {});
    }
}

void findDeadLevelKeys(Inspection& inspection) {
    const Level& level = inspection.level();
    const Origins& origins = inspection.origins();
    if (level.settings.mode == Mode::Reveal) {
        if (level.settings.sun.intensity > 0)
            reportDeadKey(inspection, origins.level, "sun", R"(a level whose "mode" is "reveal")", {});
    } else {
        reportDeadKey(inspection, origins.level, "darkness", "a level whose \"mode\" is not \"reveal\"", {});
        if (level.settings.bounce > 0 && level.walls.empty())
            reportDeadKey(inspection, origins.level, "bounce", "a level without walls", {});
        for (const std::string_view key : {"normal_strength", "normal_green"}) {
            if (!level.settings.normals)
                reportDeadKey(inspection, origins.level, key, R"(a level without "normals")", {});
        }
        reportAlpha(inspection, origins.level, "ambient", level.settings.ambient);
        for (std::size_t index = 0; index < level.areas.size(); ++index) {
            if (!inspection.skips(origins.areas[index]))
                reportAlpha(inspection, origins.areas[index], "ambient", level.areas[index].ambient.value_or(Color()));
        }
    }
}

void findDeadLightKeys(Inspection& inspection) {
    const Level& level = inspection.level();
    inspection.forEachLight([&](const Light& light, const Origin& origin) {
        for (const DeadKey& dead : deadLightKeys) {
            if (!dead.isDead(light)) continue;
            if (dead.key == "height" && level.settings.normals) continue;
            if (dead.key == "angle" && origin.find("angle") && choosesASide(inspection, light)) continue;
            reportDeadKey(inspection, origin, dead.key, dead.cause, light.position);
        }
    });
}

void findDeadZones(Inspection& inspection) {
    const Level& level = inspection.level();
    const Origins& origins = inspection.origins();
    for (std::size_t index = 0; index < level.zones.size(); ++index) {
        const Zone& zone = level.zones[index];
        const bool empty = inspection.emptyZones.contains(index);
        if ((!empty && (zone.min > 0.0F || zone.max.value_or(1) < 1)) || inspection.skips(origins.zones[index]))
            continue;
        inspection.report(origins.zones[index].span, startOf(zone.outline), [&] {
            return empty ? FindingText{nameOf(zone) + " has no pixel outside solid walls, so it promises nothing"}
                         : FindingText{nameOf(zone) + " promises nothing",
                                       "brightness runs from 0 to 1: set a \"min\" or a \"max\" between them"};
        });
    }
}

void findDeadSettings(Inspection& inspection) {
    findDeadHeights(inspection);
    findDeadTimes(inspection);
    findDeadLevelKeys(inspection);
    findDeadLightKeys(inspection);
    findDeadZones(inspection);
}

}  // namespace

void addDeadSettingRules(Rules& table) {
    table.push_back({
        .name = "unused-preset",
        .summary = "No light uses a preset.",
        .reason = "Editing it changes nothing, and the lights that were meant to use it may be plain white. Presets in "
                  "an included file are left alone, since other levels may share them. One that only the game uses "
                  "can `ignore` this rule.",
        .bad = {R"({
  "presets": { "torch": { "color": "2200K" } },
  "lights": [{ "x": 100, "y": 80 }]
})"},
        .good = {R"({
  "presets": { "torch": { "color": "2200K" }, "dim": { "preset": "torch", "intensity": 0.5 } },
  "lights": [{ "x": 100, "y": 80, "preset": "dim" }]
})"},
        .run = findUnusedPresets,
        .needs = Needs::WholeLevel,
    });
    table.push_back({
        .name = codes::noEffect,
        .summary = "A key is set where it can change nothing.",
        .reason = "Such as `angle` on a round light, a period with nothing to repeat, a colour or a sun in `reveal` "
                  "mode, or a "
                  "zone that is all wall. Mostly the key that would make it work is missing.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "angle": 90 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "angle": 90, "spread": 60 }] })"},
        .run = findDeadSettings,
    });
}

}  // namespace lightbake::check
