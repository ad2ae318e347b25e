#include "preview/probe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>

#include "render/scene.hpp"

namespace lightbake::preview {
namespace {

using Contribution = engine::Scene::Contribution;

struct Reading {
    Color light;
    float brightness = 0;
    Color ambient;
    std::vector<lighting::Sky::AreaId> areas;  ///< Those that give the ambient, from the top down.
    bool insideWall = false;
    std::vector<Contribution> contributions;
    std::optional<Color> bounce;  ///< In a level that has it, as is `sun`.
    std::optional<Color> sun;
};

Color ambientAt(const engine::Scene& scene, Point point) {
    lighting::LightRows rows;
    scene.sky().fillAmbient(Region::at(point, scene.settings().pixelSize), rows);
    return rows.at(0, 0);
}

std::vector<lighting::Sky::AreaId> areasAt(const engine::Scene& scene, Point point) {
    if (scene.settings().mode == Mode::Reveal) return {};
    std::vector<lighting::Sky::AreaId> areas;
    scene.sky().findAreas(Box::around(Region::at(point, scene.settings().pixelSize).box().middle(), 0), areas);
    std::ranges::reverse(areas);
    return areas;
}

std::optional<Color> bounceAt(const engine::Scene& scene, Point point) {
    if (!scene.bounce()) return std::nullopt;
    lighting::LightRows rows;
    lighting::shade({.bounce = scene.bounce()}, {}, Region::at(point, scene.level().settings.pixelSize), rows);
    return rows.at(0, 0);
}

std::string shownColor(const Color& light) {
    return toHex({std::min(light.r, 1.0F), std::min(light.g, 1.0F), std::min(light.b, 1.0F), 1});
}

std::string readingAsText(const LoadedLevel& loaded, Point point, const Reading& reading) {
    const bool reveal = loaded.level.settings.mode == Mode::Reveal;
    const auto amount = [reveal](const Color& color) {
        return reveal ? withDecimals(color.r, 3) : fmt::format("{:.3f} {:.3f} {:.3f}", color.r, color.g, color.b);
    };
    std::string text = fmt::format("{},{}: brightness {}", jsonNumber(point.x), jsonNumber(point.y),
                                   withDecimals(reading.brightness, 3));
    text += reveal ? ", cover " + withDecimals(1 - reading.light.r, 3)
                   : fmt::format(", light {} ({})", shownColor(reading.light), amount(reading.light));
    text += reading.insideWall ? ", inside a wall\n" : "\n";
    if (!reveal) text += fmt::format("  + {}  ambient\n", amount(reading.ambient));
    for (const std::size_t index : reading.areas) {
        const std::string& id = loaded.level.areas[index].id;
        const Location where = locate(loaded.sources, loaded.origins.areas[index].span);
        text += printable(fmt::format("    in {}  {}:{}", id.empty() ? "an area" : "area " + inQuotes(id),
                                      pathToText(where.file), where.line));
        text += "\n";
    }
    const bool isSunlit = reading.sun && lighting::lumaOf(*reading.sun) > 0;
    if (reading.sun) text += fmt::format("  + {}  sun{}\n", amount(*reading.sun), isSunlit ? "" : ", in shadow");
    if (reading.bounce) text += fmt::format("  + {}  bounce\n", amount(*reading.bounce));
    for (const Contribution& contribution : reading.contributions) {
        const Light& light = loaded.level.lights[contribution.light];
        const Location where = locate(loaded.sources, loaded.origins.lights[contribution.light].span);
        text += (lighting::takesAway(light.blend, loaded.level.settings.mode) ? "  - " : "  + ") +
                amount(contribution.color) + "  ";
        const std::string& name = light.id.empty() ? light.preset : light.id;
        text += printable(fmt::format("{} at {},{}  {}:{}", name.empty() ? "light" : name, jsonNumber(light.position.x),
                                      jsonNumber(light.position.y), pathToText(where.file), where.line));
        text += "\n";
    }
    if (reading.contributions.empty() && !isSunlit)
        text += reading.bounce ? "  no direct light reaches this point\n" : "  no light reaches this point\n";
    return text;
}

std::string readingAsJson(const LoadedLevel& loaded, Point point, const Reading& reading) {
    using Json = nlohmann::ordered_json;
    const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
    const auto channels = [&](const Color& color) {
        return Json{rounded(color.r), rounded(color.g), rounded(color.b)};
    };
    const auto shortest = [](double value) { return Json::parse(jsonNumber(value)); };
    Json json{{"x", shortest(point.x)},
              {"y", shortest(point.y)},
              {"brightness", rounded(reading.brightness)},
              {"light", channels(reading.light)},
              {"color", shownColor(reading.light)},
              {"inside_wall", reading.insideWall}};
    if (!reading.areas.empty()) json["ambient"] = channels(reading.ambient);
    for (const std::size_t index : reading.areas) {
        const std::string& id = loaded.level.areas[index].id;
        const Location where = locate(loaded.sources, loaded.origins.areas[index].span);
        json["areas"].push_back(
            {{"id", id.empty() ? Json() : Json(id)}, {"file", pathToText(where.file)}, {"line", where.line}});
    }
    if (reading.sun) json["sun"] = channels(*reading.sun);
    if (reading.bounce) json["bounce"] = channels(*reading.bounce);
    json["lights"] = Json::array();
    for (const Contribution& contribution : reading.contributions) {
        const Light& light = loaded.level.lights[contribution.light];
        const Location where = locate(loaded.sources, loaded.origins.lights[contribution.light].span);
        json["lights"].push_back(
            {{"id", light.id.empty() ? Json() : Json(light.id)},
             {"x", shortest(light.position.x)},
             {"y", shortest(light.position.y)},
             {"blend", lighting::takesAway(light.blend, loaded.level.settings.mode) ? "subtract" : "add"},
             {"light", channels(contribution.color)},
             {"file", pathToText(where.file)},
             {"line", where.line}});
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string probe(const LoadedLevel& loaded, const ProbeRequest& request) {
    const Point point = request.point;
    if (!isWithinLimits(point)) {
        throw Failure(codes::usage, {}, fmt::format("X and Y must be within {} of 0", jsonNumber(limits::coordinate)));
    }
    image::Budget budget;
    engine::Scene scene = render::makeScene(loaded.level, budget, request.time);
    scene.checkLimits(Region::at(point, loaded.level.settings.pixelSize));
    Reading reading{
        scene.lightAt(point),         scene.brightnessAt(point),
        ambientAt(scene, point),      areasAt(scene, point),
        scene.walls().isSolid(point), scene.contributionsAt(point),
        bounceAt(scene, point),       hasSun(scene.settings()) ? std::optional(scene.sunlightAt(point)) : std::nullopt};
    std::ranges::stable_sort(reading.contributions, std::greater(),
                             [](const Contribution& given) { return given.color.r + given.color.g + given.color.b; });
    return request.json ? readingAsJson(loaded, point, reading) : readingAsText(loaded, point, reading);
}

}  // namespace lightbake::preview
