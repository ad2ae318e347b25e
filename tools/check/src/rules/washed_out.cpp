#include <fmt/core.h>

#include <algorithm>
#include <lightbake/hash.hpp>

#include "check/inspection.hpp"
#include "check/light_sum.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

constexpr float overexposure = 1.5F;  ///< One plain white lamp over the ambient stays below this.

struct Glare {
    std::vector<std::vector<std::size_t>> patches;
    std::size_t poses = 0;  ///< How many poses were summed.
};

float smallestChannelOf(Color color) {
    return std::min({color.r, color.g, color.b});
}

/// Lights that subtract must come first. More light then only widens a patch, so the search can stop early.
Glare glareOf(Inspection& inspection, ShadowCache& shadows, const Region& grid, std::span<const Pose> poses,
              double minArea) {
    const Settings& settings = inspection.level().settings;
    const float top = lighting::topOf(settings);
    const float white = top * overexposure - 1e-3F;
    const double minCells = std::max(minArea / (grid.step * grid.step), 4.0);
    lighting::LightRows sky;
    inspection.sky().fill(grid, sky);
    LightSum sum(settings, inspection.sky(), shadows, grid, nullptr);
    Glare glare;
    while (glare.patches.empty() && glare.poses < poses.size()) {
        const std::size_t more = std::min(std::max<std::size_t>(glare.poses, 4096), poses.size() - glare.poses);
        sum.add(poses.subspan(glare.poses, more), inspection.cancellation());
        const lighting::LightRows rows = sum.light(overexposure);
        glare.poses += more;
        std::vector<bool> clipped(static_cast<std::size_t>(grid.width) * grid.height);
        for (std::size_t cell = 0; cell < clipped.size(); ++cell) {
            const auto x = static_cast<int>(cell % grid.width);
            const auto y = static_cast<int>(cell / grid.width);
            // Under a white ambient the level is meant to look unlit, and `invisible-light` reports its lights.
            clipped[cell] = smallestChannelOf(rows.at(x, y)) >= white && smallestChannelOf(sky.at(x, y)) < top;
        }
        glare.patches = connectedComponents(std::move(clipped), grid.width);
        std::erase_if(glare.patches, [&](const auto& patch) { return static_cast<double>(patch.size()) < minCells; });
    }
    return glare;
}

/// The patch's cell that is nearest to its centre of mass.
Region centralCellOf(const Region& grid, const std::vector<std::size_t>& patch) {
    const auto placeOf = [&](std::size_t cell) { return middleOf(cellOf(grid, cell)); };
    Point center;
    for (const std::size_t cell : patch) center = center + placeOf(cell) * (1 / static_cast<double>(patch.size()));
    return cellOf(grid, std::ranges::min(patch, {}, [&](std::size_t cell) { return length(placeOf(cell) - center); }));
}

void findWashedOutAreas(Inspection& inspection) {
    const Level& level = inspection.level();
    if (level.settings.mode == Mode::Reveal) return;
    std::vector<std::uint32_t> lights;
    std::vector<Pose> poses;
    Box box;
    poses.reserve(level.lights.size());
    for (const Blend blend : {Blend::Subtract, Blend::Add, Blend::Max}) {
        for (std::uint32_t index = 0; index < level.lights.size(); ++index) {
            const Light& light = level.lights[index];
            if (light.blend != blend || !light.enabled || inspection.skips(inspection.origins().lights[index]))
                continue;
            lights.push_back(index);
            poses.push_back(lighting::poseAt(light, 0, lighting::flickerSeed(light), inspection.imageOf(light)));
            box = box.joined(lighting::boundsOf(poses.back()));
        }
    }
    double minArea = inspection.setting("area");
    if (const std::optional<Box> map = inspection.mapBox()) {
        box = box.clipped(*map);
        minArea = std::min(minArea, map->width() * map->height() * inspection.setting("share"));
    }
    if (box.empty() || box.width() * box.height() < minArea) return;
    if (smallestChannelOf(inspection.sky().summaryOf(box).low) >= lighting::topOf(level.settings)) return;
    const Region grid = coarseGrid(box, poses, std::max(std::sqrt(minArea) / 10, 1.0));
    if (grid.empty()) return;

    // Shadows are the slow part, and a level that passes without them passes with them.
    const geometry::Walls noWalls;
    std::optional<ShadowCache> shadows(std::in_place, noWalls, 0.F);
    Glare glare = glareOf(inspection, *shadows, grid, poses, minArea);
    if (!glare.patches.empty() && !level.walls.empty()) {
        shadows.emplace(inspection.walls(), level.settings.wallLightDepth);
        glare = glareOf(inspection, *shadows, grid, poses, minArea);
    }
    for (std::size_t at = 0; at < glare.patches.size(); ++at) {
        inspection.throwIfCancelled();
        const std::vector<std::size_t>& patch = glare.patches[at];
        const Region centralCell = centralCellOf(grid, patch);
        std::vector<float> shares(at <= maxListed ? glare.poses : 1);
        for (std::size_t pose = 0; pose < shares.size(); ++pose)
            shares[pose] = shareOf(poses[pose], *shadows, level.settings.mode, centralCell);
        const std::uint32_t strongest = lights[std::ranges::max_element(shares) - shares.begin()];
        inspection.report(inspection.origins().lights[strongest].span, middleOf(centralCell), [&] {
            const double side = std::sqrt(static_cast<double>(patch.size())) * grid.step;
            return FindingText{
                fmt::format("{}{} by {} px around {} is clipped to white, most of all by {}",
                            glare.poses < poses.size() ? "at least " : "about ", formatShort(side, 0),
                            formatShort(side, 0), formatShort(middleOf(centralCell)), nameOf(level.lights[strongest])),
                "lower \"intensity\", or use fewer lights there"};
        });
    }
}

std::uint64_t hashOfAllLight(const Level& plain) {
    Hash hash;
    return hash.add(hashOfSky(plain)).add(hashOfLightsAndWalls(plain)).value();
}

}  // namespace

void addWashedOutRule(Rules& table) {
    table.push_back({
        .name = "washed-out",
        .summary = "A large area gets so much light that it is clipped to white.",
        .reason = "Colour, falloff and flicker are all lost there, and the art looks unlit. An area counts when each "
                  "channel gets one and a half times what can be shown, at time 0, on a coarse grid.",
        .bad = {R"({ "lights": [{ "x": 400, "y": 400, "radius": 400, "intensity": 4 }] })"},
        .good = {R"({ "lights": [{ "x": 400, "y": 400, "radius": 400, "intensity": 1.8 }] })"},
        .settings = {{"area", 100000, 100, 1e12, "The largest patch that passes, in square pixels."},
                     {"share", 0.25, 0.001, 1, "The same as a share of the map, if that is less."}},
        .run =
            [](Inspection& inspection) {
                inspection.lookAtMoments(Extreme::Brightest, hashOfAllLight, [&] { findWashedOutAreas(inspection); });
            },
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
