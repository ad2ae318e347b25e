#include "render/probe.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <utility>

#include "render/preview.hpp"
#include "render/scene.hpp"

namespace lightbake::render {
namespace {

using Contribution = lighting::Scene::Contribution;

struct Reading {
    Color light;
    float brightness = 0;
    Color ambient;
    bool insideWall = false;
    std::vector<Contribution> contributions;
    std::optional<Color> bounce;  ///< In a level that has it.
};

std::optional<Color> bounceAt(const lighting::Scene& scene, Point point) {
    if (!scene.bounce()) return std::nullopt;
    lighting::LightRows rows;
    lighting::shade({.bounce = scene.bounce()}, {},
                    lighting::Region::at({point.x, point.y}, scene.level().settings.pixelSize), rows);
    return rows.at(0, 0);
}

std::string threeDecimals(double value) {
    return withDecimals(value, 3);
}

std::string channelsText(const Color& color, const std::string& between) {
    return threeDecimals(color.r) + between + threeDecimals(color.g) + between + threeDecimals(color.b);
}

std::string shownColor(const Color& light) {
    return toHex({std::min(light.r, 1.0F), std::min(light.g, 1.0F), std::min(light.b, 1.0F), 1});
}

std::string readingAsText(const LoadedLevel& loaded, Point point, const Reading& reading) {
    const bool reveal = loaded.level.settings.mode == Mode::Reveal;
    const auto amount = [reveal](const Color& color) {
        return reveal ? threeDecimals(color.r) : channelsText(color, " ");
    };
    std::string text =
        jsonNumber(point.x) + "," + jsonNumber(point.y) + ": brightness " + threeDecimals(reading.brightness);
    text += reveal ? ", cover " + threeDecimals(1 - reading.light.r)
                   : ", light " + shownColor(reading.light) + " (" + amount(reading.light) + ")";
    text += reading.insideWall ? ", inside a wall\n" : "\n";
    if (!reveal) text += "  + " + amount(reading.ambient) + "  ambient\n";
    if (reading.bounce) text += "  + " + amount(*reading.bounce) + "  bounce\n";
    for (const Contribution& contribution : reading.contributions) {
        const Light& light = loaded.level.lights[contribution.light];
        const Location where = locate(loaded.sources, loaded.origins.lights[contribution.light].span);
        text += (lighting::takesAway(light.blend, loaded.level.settings.mode) ? "  - " : "  + ") +
                amount(contribution.color) + "  ";
        const std::string& name = light.id.empty() ? light.preset : light.id;
        text +=
            printable((name.empty() ? "light" : name) + " at " + jsonNumber(light.position.x) + "," +
                      jsonNumber(light.position.y) + "  " + pathToText(where.file) + ":" + std::to_string(where.line));
        text += "\n";
    }
    if (reading.contributions.empty())
        text += reading.bounce ? "  no direct light reaches this point\n" : "  no light reaches this point\n";
    return text;
}

std::string readingAsJson(const LoadedLevel& loaded, Point point, const Reading& reading) {
    const auto channels = [](const Color& color) { return "[" + channelsText(color, ", ") + "]"; };
    const auto position = [](Point at) { return "\"x\": " + jsonNumber(at.x) + ", \"y\": " + jsonNumber(at.y); };
    std::string text = "{" + position(point) + ", \"brightness\": " + threeDecimals(reading.brightness) +
                       ", \"light\": " + channels(reading.light) +
                       ", \"color\": " + jsonString(shownColor(reading.light)) +
                       ", \"inside_wall\": " + (reading.insideWall ? "true" : "false") +
                       (reading.bounce ? ", \"bounce\": " + channels(*reading.bounce) : "") + ", \"lights\": [";
    const char* between = "\n  ";
    for (const Contribution& contribution : reading.contributions) {
        const Light& light = loaded.level.lights[contribution.light];
        const Location where = locate(loaded.sources, loaded.origins.lights[contribution.light].span);
        text += std::exchange(between, ",\n  ");
        text += "{\"id\": " + (light.id.empty() ? "null" : jsonString(light.id)) + ", " + position(light.position) +
                ", \"blend\": " +
                (lighting::takesAway(light.blend, loaded.level.settings.mode) ? "\"subtract\"" : "\"add\"") +
                ", \"light\": " + channels(contribution.color) + ", \"file\": " + jsonString(pathToText(where.file)) +
                ", \"line\": " + std::to_string(where.line) + "}";
    }
    return text + "]}\n";
}

}  // namespace

std::string probe(const LoadedLevel& loaded, const ProbeRequest& request) {
    const Point point = request.point;
    if (!isWithinLimits(point)) {
        throw Failure(codes::usage, {}, "X and Y must be within " + jsonNumber(limits::coordinate) + " of 0");
    }
    checkTime(request.time);
    image::Budget budget;
    lighting::Scene scene = makeScene(loaded.level, budget);
    if (request.time != 0) scene.setTime(request.time);
    scene.checkLimits(lighting::Region::at({point.x, point.y}, loaded.level.settings.pixelSize));
    Reading reading{scene.lightAt(point),
                    scene.brightnessAt(point),
                    lighting::surroundOf(loaded.level.settings).ambient,
                    scene.walls().isSolid({point.x, point.y}),
                    scene.contributionsAt(point),
                    bounceAt(scene, point)};
    std::ranges::stable_sort(reading.contributions, std::greater(),
                             [](const Contribution& given) { return given.color.r + given.color.g + given.color.b; });
    return request.json ? readingAsJson(loaded, point, reading) : readingAsText(loaded, point, reading);
}

}  // namespace lightbake::render
