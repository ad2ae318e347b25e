// Heights that do not fit each other: of windows, walls, lamps and roofs.

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/lighting/area_shape.hpp>
#include <lightbake/lighting/obstacles.hpp>

#include "check/inspection.hpp"
#include "rules/doors.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

bool hasSunFromAbove(const Settings& settings) {
    return hasSun(settings) && settings.sun.elevation > 0;
}

/// Missing a finding is harmless, so a search just stops after this many pairs.
constexpr std::size_t maxHeightPairs = 1 << 22;

/// Calls `visit(wall, origin, lights)` for each wall that `isWanted`, with the shadowed lights that may reach it.
void forEachLitWall(Inspection& inspection, const auto& isWanted, const auto& visit) {
    const Level& level = inspection.level();
    std::vector<std::uint32_t> found;
    for (std::size_t index = 0, pairs = 0; index < level.walls.size() && pairs < maxHeightPairs; ++index) {
        const Origin& origin = inspection.origins().walls[index];
        if (!isWanted(level.walls[index]) || inspection.skips(origin)) continue;
        inspection.lightIndex().find(boundsOf(level.walls[index]), found);
        pairs += found.size();
        std::erase_if(found, [&](std::uint32_t light) { return !level.lights[light].shadows; });
        visit(level.walls[index], origin, found);
    }
}

/// Whether a ray from the lamp can pass the opening, and come down within its reach.
bool mayShineThrough(const Light& light, const Wall& wall) {
    const auto [sill, lintel] = *wall.opening;
    if (light.height <= sill) return false;
    const Box bounds = boundsOf(wall);
    const double distance = length(bounds.offsetFrom(light.position));
    if (lighting::moves(light) || light.source || distance <= light.softness) return true;
    const double depth = std::holds_alternative<Rect>(wall.outline) ? std::min(bounds.width(), bounds.height()) : 0;
    const double steepest = (light.height - sill) / (distance - light.softness + depth);
    const double flattest =
        lintel < wall.height.value_or(HUGE_VALF) ? (light.height - lintel) / (distance + light.softness) : 0;
    return steepest > flattest &&
           light.height / steepest < lighting::reachOf(lighting::poseAtRest(light)) + light.softness;
}

void findBlindWindows(Inspection& inspection) {
    const Level& level = inspection.level();
    const auto isWindow = [](const Wall& wall) {
        return wall.opening && wall.opening->sill > wall.base && wall.opening->sill < wall.height.value_or(HUGE_VALF);
    };
    forEachLitWall(
        inspection, isWindow, [&](const Wall& wall, const Origin& origin, const std::vector<std::uint32_t>& lights) {
            const float sill = wall.opening->sill;
            const auto anyLight = [&](const auto& test) {
                return std::ranges::any_of(lights, [&](std::uint32_t light) { return test(level.lights[light]); });
            };
            const bool isSunny = hasSunFromAbove(level.settings);
            if (anyLight([&](const Light& light) { return mayShineThrough(light, wall); }) ||
                (isSunny && sill < wall.height.value_or(level.settings.wallHeight)) || (!isSunny && lights.empty()))
                return;
            inspection.report(origin.spanOf("opening"), startOf(wall.outline), [&] {
                if (isSunny) {
                    return FindingText{
                        fmt::format("the sun finds {} {} px tall, and its window starts at {}", nameOf(wall),
                                    formatShort(level.settings.wallHeight), formatShort(sill)),
                        R"(give the wall a "height", or raise "wall_height")"};
                }
                if (anyLight([sill](const Light& light) { return light.height > sill; })) {
                    return FindingText{fmt::format("no light gets through the window of {} to the floor", nameOf(wall)),
                                       "its rays are too steep for the wall's depth, or come down out of reach: change "
                                       "a light's \"height\", or widen the \"opening\""};
                }
                return FindingText{
                    fmt::format("no light is high enough to shine through the window of {}", nameOf(wall)),
                    fmt::format(R"(give a light near it a "height" above the sill's {})", formatShort(sill))};
            });
        });
}

void findLightsInRaisedWalls(Inspection& inspection) {
    const auto isRaised = [](const Wall& wall) {
        return wall.enabled && lighting::extrusionOf(wall).solidHeight() == 0 &&
               lighting::extrusionOf(wall).surface() > 0;
    };
    forEachLitWall(inspection, isRaised,
                   [&](const Wall& wall, const Origin& /*origin*/, const std::vector<std::uint32_t>& lights) {
                       std::optional<lighting::AreaShape> shape;
                       for (const std::uint32_t index : lights) {
                           const Light& light = inspection.level().lights[index];
                           const Origin& origin = inspection.origins().lights[index];
                           const Box center = Box::around(light.position, 0);
                           std::optional<float> underside;
                           lighting::extrusionOf(wall).forEachSlab([&](float bottom, float top, bool isGlass) {
                               if (!isGlass && bottom < light.height && light.height <= top) underside = bottom;
                           });
                           if (!underside || lighting::moves(light) || inspection.skips(origin)) continue;
                           if (!shape) shape.emplace(wall.outline, 0);
                           if (shape->coverOf(center) != geometry::Cover::Whole) continue;
                           inspection.report(origin.spanOf("height"), light.position, [&] {
                               return FindingText{
                                   fmt::format("{} is inside {}, and lights nothing", nameOf(light), nameOf(wall)),
                                   fmt::format(R"(give it a "height" of {} or less, to hang it underneath)",
                                               formatShort(*underside))};
                           });
                       }
                   });
}

void findHeightMismatches(Inspection& inspection) {
    const Level& level = inspection.level();
    const bool hasHighLight = std::ranges::any_of(level.lights, [](const Light& light) { return light.height > 0; });
    bool mayReportLowWall = !hasHighLight && !level.lights.empty() && !hasSunFromAbove(level.settings);
    for (std::size_t index = 0; index < level.walls.size(); ++index) {
        const Wall& wall = level.walls[index];
        const Origin& origin = inspection.origins().walls[index];
        if ((wall.base == 0 && !wall.height) || inspection.skips(origin)) continue;
        const auto report = [&](std::string_view key, const std::string& cause, const char* help) {
            inspection.report(origin.spanOf(key), startOf(wall.outline), [&] {
                return FindingText{fmt::format("{} {}", nameOf(wall), cause), help};
            });
        };
        if (wall.height && wall.base >= *wall.height) {
            report("base", R"(has no "height" above its "base", and stops nothing)",
                   R"("height" is measured from the floor: raise it)");
        } else if (!wall.height && hasSunFromAbove(level.settings) && wall.base >= level.settings.wallHeight) {
            report("base", R"(starts above "wall_height", and so casts no shadow in the sun)", R"(give it a "height")");
        } else if (mayReportLowWall && wall.height && !wall.opening &&
                   !inspection.loaded().sources[origin.spanOf("height").file]->isMap) {
            // A map's "height" may be its game's own. One finding covers all the walls.
            mayReportLowWall = false;
            report("height", R"(has a "height", but every light is on the floor, and none shines over it)",
                   R"(give the lights a "height", in "defaults" for all of them)");
        }
    }
    findLightsInRaisedWalls(inspection);
}

/// The height of the wall under each of some points round an outline, or 0 where there is none.
std::vector<float> heightsRound(const Outline& outline, const Level& level, const geometry::BoxIndex& walls,
                                std::size_t& pairs) {
    constexpr int samples = 64;
    std::vector<geometry::Edge> edges;
    double perimeter = 0;
    lighting::obstacleOf(outline).forEachEdge([&](const geometry::Edge& edge) {
        edges.push_back(edge);
        perimeter += length(edge.to - edge.from);
    });
    std::vector<float> heights;
    std::vector<std::uint32_t> found;
    double walked = 0;
    for (const geometry::Edge& edge : edges) {
        const double start = std::exchange(walked, walked + length(edge.to - edge.from));
        for (double at = 0; (at = (static_cast<double>(heights.size()) + 0.5) * perimeter / samples) < walked;) {
            walls.find(Box::around(edge.from + (edge.to - edge.from) * ((at - start) / (walked - start)), 1), found);
            pairs += found.size();
            float& tallest = heights.emplace_back(0);
            for (const std::uint32_t wall : found)
                tallest = std::max(tallest, level.walls[wall].height.value_or(level.settings.wallHeight));
        }
    }
    return heights;
}

void findSunLeaks(Inspection& inspection) {
    const Level& level = inspection.level();
    if (!hasSun(level.settings) || level.walls.empty()) return;
    if (level.settings.sun.elevation == 0) {
        if (level.size || level.background.empty()) return;
        return inspection.report(inspection.origins().level.spanOf("sun"), {}, [] {
            return FindingText{"the sun shines in from the sides of a level that has no \"size\"",
                               "give it one: the game does not know the background's"};
        });
    }
    geometry::BoxIndex walls;
    for (std::uint32_t index = 0; index < level.walls.size() && !level.areas.empty(); ++index)
        walls.set(index, boundsOf(level.walls[index]));
    for (std::size_t index = 0, pairs = 0; index < level.areas.size() && pairs < maxHeightPairs; ++index) {
        const Area& area = level.areas[index];
        const Origin& origin = inspection.origins().areas[index];
        if (!area.roof || inspection.skips(origin)) continue;
        std::vector<float> heights = heightsRound(area.outline, level, walls, pairs);
        std::ranges::sort(heights);
        const float roof = *area.roof == Area::atWallHeight ? level.settings.wallHeight : *area.roof;
        // A canopy is mostly open on purpose.
        if (heights.empty() || heights[heights.size() / 4] == 0) continue;
        const float usual = heights[heights.size() / 2];
        if (roof <= usual) continue;
        inspection.report(origin.spanOf("roof"), startOf(area.outline), [&] {
            return FindingText{fmt::format("the roof of {} is {} px above its walls, and the sun shines in between",
                                           nameOf(area), formatShort(roof - usual)),
                               fmt::format(R"(type "roof": {}, or raise the walls)", formatShort(usual))};
        });
    }
}

}  // namespace

void addHeightRules(Rules& table) {
    table.push_back({
        .name = "blind-window",
        .summary = "No light is at a height to shine through a window.",
        .reason = "A light is on the floor unless it has a `height`, and only what is above the sill gets through. A "
                  "window that the sun can shine through passes, and so does one that no light reaches.",
        .bad = {R"({
  "walls": [{ "rect": [0, 100, 200, 8], "opening": [16, 48] }],
  "lights": [{ "x": 100, "y": 60 }]
})"},
        .good = {R"({
  "walls": [{ "rect": [0, 100, 200, 8], "opening": [16, 48] }],
  "lights": [{ "x": 100, "y": 60, "height": 40 }]
})"},
        .run = findBlindWindows,
        .needs = Needs::WholeLevel,
    });
    table.push_back({
        .name = "height-mismatch",
        .summary = "A wall's heights cancel out, or do not fit those of the lights.",
        .reason = "Its `base` is not below its top, a light is inside its raised part, or it is low where there is no "
                  "sun and every light is on the floor. All heights are measured from the floor.",
        .bad = {R"({
  "walls": [{ "rect": [0, 100, 200, 4], "height": 12 }],
  "lights": [{ "x": 100, "y": 60 }]
})"},
        .good = {R"({
  "walls": [{ "rect": [0, 100, 200, 4], "height": 12 }],
  "lights": [{ "x": 100, "y": 60, "height": 40 }]
})"},
        .run = findHeightMismatches,
        .needs = Needs::WholeLevel,
    });
    table.push_back({
        .name = "sun-leak",
        .summary = "The sun gets in under a roof, or round the ground in side view.",
        .reason = "A roof that is higher than most of the walls round it leaves a gap. In side view the ground goes "
                  "on past the level's edges only if a `size` or a map says where those are.",
        .bad = {R"({
  "sun": { "elevation": 30 },
  "walls": [{ "line": [[0, 0], [200, 0], [200, 120], [0, 120], [0, 0]], "height": 48 }],
  "areas": [{ "rect": [0, 0, 200, 120], "roof": true }]
})"},
        .good = {R"({
  "sun": { "elevation": 30 },
  "walls": [{ "line": [[0, 0], [200, 0], [200, 120], [0, 120], [0, 0]], "height": 48 }],
  "areas": [{ "rect": [0, 0, 200, 120], "roof": 48 }]
})"},
        .run = findSunLeaks,
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
