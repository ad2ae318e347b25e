#include <fmt/core.h>

#include <algorithm>
#include <lightbake/hash.hpp>
#include <map>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

struct ScreenLoad {
    std::uint64_t lights = 0;
    double layers = 0;
    double largest = 0;  ///< The layers of `light`.
    std::size_t light = 0;
};

/// The load on a screen at each position of a grid. The positions ("stops") are a fixed fraction of a screen apart.
class Screens {
public:
    using Stop = std::pair<int, int>;  ///< Row and column.

    Screens(double width, double height, int stops) : m_width(width), m_height(height), m_stops(stops) {}

    template <typename Visit>
    void forEachSeeing(const Box& lit, Visit visit) const {
        const auto stop = [&](double at, double side) { return static_cast<int>(std::floor(at / side * m_stops)); };
        for (int row = stop(lit.top, m_height) - m_stops + 1; row <= stop(lit.bottom, m_height); ++row) {
            for (int column = stop(lit.left, m_width) - m_stops + 1; column <= stop(lit.right, m_width); ++column) {
                visit(Stop{row, column});
            }
        }
    }

    [[nodiscard]] Box boxAt(Stop stop) const {
        const double left = stop.second * m_width / m_stops;
        const double top = stop.first * m_height / m_stops;
        return {left, top, left + m_width, top + m_height};
    }

    /// Stops early and returns false if the level is so far over the limit that an exact count is pointless.
    template <typename IsOver>
    bool add(const std::vector<std::pair<std::size_t, Box>>& lights, IsOver isOver) {
        constexpr std::size_t enoughWork = 1 << 22;
        bool found = false;
        std::size_t work = 0;
        for (const auto& light : lights) {
            if (found && work > enoughWork) return false;
            forEachSeeing(light.second, [&](Stop stop) {
                const Box seen = light.second.clipped(boxAt(stop));
                const double layers = seen.width() * seen.height() / (m_width * m_height);
                ScreenLoad& load = loads[stop];
                ++load.lights;
                load.layers += layers;
                if (layers >= load.largest) std::tie(load.largest, load.light) = std::pair(layers, light.first);
                found = found || isOver(load);
                ++work;
            });
        }
        return true;
    }

    std::map<Stop, ScreenLoad> loads;

private:
    double m_width;
    double m_height;
    int m_stops;
};

void findOverdraw(Inspection& inspection) {
    const double maxLights = inspection.setting("lights");
    const double maxLayers = inspection.setting("layers");
    const std::vector<Light>& lights = inspection.level().lights;
    std::vector<std::pair<std::size_t, Box>> changing;
    inspection.forEachLight([&](const Light& light, const Origin& /*origin*/) {
        if (!light.enabled || !lighting::isAnimated(light)) return;
        const Box lit = lighting::boundsOf(lighting::poseAt(light, 0, 0));
        if (!lit.empty()) changing.emplace_back(&light - lights.data(), lit);
    });
    const auto excess = [&](const ScreenLoad& load) {
        return std::max(static_cast<double>(load.lights) / maxLights, load.layers / maxLayers);
    };
    const auto isOver = [&](const ScreenLoad& load) { return excess(load) > 1 + 1e-9; };

    // Any screen overlaps at most four tiled screens, so one of those has at least a quarter of its load.
    Screens sideBySide(inspection.setting("width"), inspection.setting("height"), 1);
    sideBySide.add(changing, isOver);
    if (std::ranges::none_of(sideBySide.loads, [&](const auto& screen) { return excess(screen.second) > 0.25; }))
        return;

    Screens screens(inspection.setting("width"), inspection.setting("height"), 4);
    const bool complete = screens.add(changing, isOver);
    std::vector<std::pair<Screens::Stop, ScreenLoad>> over;
    std::ranges::copy_if(screens.loads, std::back_inserter(over),
                         [&](const auto& screen) { return isOver(screen.second); });
    std::ranges::stable_sort(over, std::greater{}, [&](const auto& screen) { return excess(screen.second); });
    for (const auto& screen : over) {
        if (!screens.loads.contains(screen.first)) continue;
        screens.forEachSeeing(screens.boxAt(screen.first), [&](Screens::Stop stop) { screens.loads.erase(stop); });
        const ScreenLoad& load = screen.second;
        const Light& light = lights[load.light];
        inspection.report(inspection.origins().lights[load.light].span, light.position, [&] {
            const bool many = static_cast<double>(load.lights) > maxLights;
            const std::string fault = many ? fmt::format(" are on one screen (at most {})", formatShort(maxLights))
                                           : fmt::format(" cover one screen {} times over (at most {})",
                                                         formatShort(load.layers, 1), formatShort(maxLayers));
            return FindingText{fmt::format("{}{}{}; the largest is {}", complete ? "" : "at least ",
                                           counted(load.lights, "changing light"), fault, nameOf(light)),
                               "make some of them still, so that the game draws them once and not on every frame"};
        });
    }
}

std::uint64_t hashOfChangingLights(const Level& plain) {
    Hash hash;
    for (const Light& light : plain.lights) hash.add(light.enabled && lighting::isAnimated(light));
    return hash.value();
}

}  // namespace

void addOverdrawRule(Rules& table) {
    table.push_back({
        .name = "overdraw",
        .summary = "Too many changing lights are on one screen.",
        .reason = "The game sums still lights once, but draws each light that flickers, pulses, cycles, moves or turns "
                  "on every frame. Many of them, or many large ones, cost frames on a slow GPU.",
        .bad = {R"({
  "rules": { "overdraw": { "lights": 2 } },
  "defaults": { "flicker": 0.2 },
  "lights": [{ "x": 100, "y": 80 }, { "x": 500, "y": 80 }, { "x": 900, "y": 80 }]
})"},
        .good = {R"({
  "rules": { "overdraw": { "lights": 2 } },
  "defaults": { "flicker": 0.2 },
  "lights": [{ "x": 100, "y": 80 }, { "x": 500, "y": 80 }, { "x": 2400, "y": 80 }]
})"},
        .settings = {{"lights", 200, 1, 1e6, "The most changing lights on one screen."},
                     {"layers", 16, 0.1, 1e6, "The most times over that they may cover it."},
                     {"width", 1920, 128, 131072, "The width of the screen, in world pixels."},
                     {"height", 1080, 128, 131072, "Its height."}},
        .run =
            [](Inspection& inspection) {
                inspection.lookAtMoments(Extreme::Darkest, hashOfChangingLights, [&] { findOverdraw(inspection); });
            },
    });
}

}  // namespace lightbake::check
