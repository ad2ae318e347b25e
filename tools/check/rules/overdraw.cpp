#include <algorithm>
#include <map>

#include "check/inspection.hpp"
#include "check/rules/families.hpp"

namespace lightbake::check {
namespace {

constexpr int screenStops = 4;  ///< Places that the screen is tried at, along its own width or height.

struct ScreenLoad {
    std::uint64_t lights = 0;
    double layers = 0;
    double largest = 0;  ///< The layers of `light`.
    std::size_t light = 0;
};

void findOverdraw(Inspection& inspection) {
    const double mostLights = inspection.setting("lights");
    const double mostLayers = inspection.setting("layers");
    const double width = inspection.setting("width");
    const double height = inspection.setting("height");
    const std::vector<Light>& lights = inspection.level().lights;
    std::vector<std::size_t> changing;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Light& light = lights[index];
        const bool changes = lighting::shimmers(light) || lighting::moves(light) || lighting::turns(light);
        if (changes && light.enabled && !inspection.skips(inspection.origins().lights[index]))
            changing.push_back(index);
    }
    if (static_cast<double>(changing.size()) <= std::min(mostLights, mostLayers)) return;

    const auto excess = [&](const ScreenLoad& load) {
        return std::max(static_cast<double>(load.lights) / mostLights, load.layers / mostLayers);
    };
    const auto screenAt = [&](std::pair<int, int> stop) {
        const double left = stop.second * width / screenStops;
        const double top = stop.first * height / screenStops;
        return geometry::Box{left, top, left + width, top + height};
    };
    std::map<std::pair<int, int>, ScreenLoad> screens;  // By row and column.
    bool found = false;
    bool complete = true;
    std::size_t work = 0;
    for (const std::size_t index : changing) {
        const geometry::Box lit = lighting::boundsOf(lighting::poseAt(lights[index], 0, 0));
        if (lit.empty()) continue;
        const auto stop = [](double at, double side) { return static_cast<int>(std::floor(at / side * screenStops)); };
        for (int row = stop(lit.top, height) - screenStops + 1; row <= stop(lit.bottom, height); ++row) {
            for (int column = stop(lit.left, width) - screenStops + 1; column <= stop(lit.right, width);
                 ++column, ++work) {
                const geometry::Box seen = lit.clipped(screenAt({row, column}));
                const double layers = seen.width() * seen.height() / (width * height);
                ScreenLoad& load = screens[{row, column}];
                ++load.lights;
                load.layers += layers;
                if (layers >= load.largest) std::tie(load.largest, load.light) = std::pair(layers, index);
                found = found || excess(load) > 1 + 1e-9;
            }
        }
        // A level that is this far over needs no exact count.
        if (found && work > 1 << 22) {
            complete = false;
            break;
        }
    }

    std::vector<std::pair<std::pair<int, int>, ScreenLoad>> over;
    std::ranges::copy_if(screens, std::back_inserter(over),
                         [&](const auto& screen) { return excess(screen.second) > 1 + 1e-9; });
    std::ranges::stable_sort(over, std::greater{}, [&](const auto& screen) { return excess(screen.second); });
    for (const auto& screen : over) {
        if (!screens.contains(screen.first)) continue;
        for (int row = -screenStops; row <= screenStops; ++row) {
            for (int column = -screenStops; column <= screenStops; ++column) {
                screens.erase({screen.first.first + row, screen.first.second + column});
            }
        }
        const ScreenLoad& load = screen.second;
        const Light& light = lights[load.light];
        inspection.report(inspection.origins().lights[load.light].span, light.position, [&] {
            return Words{(complete ? "" : "at least ") + counted(load.lights, "changing light") +
                             " share a screen with " + nameOf(light) + " as the largest, and cover it " +
                             spelled(load.layers, 1) + " times over",
                         "the most that pass are " + spelled(mostLights) + " lights and " + spelled(mostLayers) +
                             " times over: make some smaller or still, since still lights cost nothing a frame"};
        });
    }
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
        .run = findOverdraw,
    });
}

}  // namespace lightbake::check
