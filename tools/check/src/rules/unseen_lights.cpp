// Lights that change nothing.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "check/inspection.hpp"
#include "rules/families.hpp"
#include "rules/masking.hpp"

namespace lightbake::check {
namespace {

bool reachesMap(const Light& light, const Box& map) {
    const Box lit = lighting::boundsOverTime(light).clipped(map);
    if (lit.empty() || lit.width() <= 0 || lit.height() <= 0) return false;
    if (lighting::moves(light)) return true;
    return length(map.offsetFrom(light.position)) < lighting::reachOf(lighting::poseAtRest(light));
}

void findLightsOutsideMap(Inspection& inspection) {
    const std::optional<Box> map = inspection.mapBox();
    if (!map) return;
    inspection.forEachLight([&](const Light& light, const Origin& origin) {
        if (map->touches(Box::around(light.position, 0)) || reachesMap(light, *map)) return;
        inspection.report(origin.span, light.position, [&] {
            return FindingText{nameOf(light) + " never reaches the map",
                               fmt::format("the map runs from {} to {}", formatShort({map->left, map->top}),
                                           formatShort({map->right, map->bottom}))};
        });
    });
}

struct Invisibility {
    std::string_view key;
    std::string_view cause;
    std::string_view help;
};

std::optional<Invisibility> invisibilityOf(const Light& light, const lighting::ShadeParams& params) {
    constexpr float minVisible = 0.5F / 255;
    constexpr std::string_view switchOff = "for a light that starts off, use \"enabled\": false";
    if (light.intensity < minVisible) return {{"intensity", "has no intensity", switchOff}};
    if (light.spread == 0)
        return {{"spread", "has a cone of no width", "for a thin line of light, use \"shape\": \"laser\""}};

    const bool cycles = !light.cycle.colors.empty();
    const std::string_view colorKey = cycles ? "cycle.colors" : "color";
    Color brightest{0, 0, 0, 0};
    for (const Color& color : cycles ? std::span(light.cycle.colors) : std::span(&light.color, 1)) {
        brightest = {std::max(brightest.r, color.r), std::max(brightest.g, color.g), std::max(brightest.b, color.b),
                     std::max(brightest.a, color.a)};
    }
    const float strength = light.intensity * brightest.a;
    if (strength < minVisible)
        return {{colorKey, "is fully transparent", "alpha comes last, as in #rrggbbaa, and scales the light"}};
    if (params.mode == Mode::Reveal) {
        if (params.darkness >= minVisible) return std::nullopt;
        return {{"", "has no darkness to cut a hole in", "give \"darkness\" an alpha above 0"}};
    }
    if (strength * std::max({brightest.r, brightest.g, brightest.b}) < minVisible) {
        return {{colorKey, "is black", "to take light away, give it a colour and \"blend\": \"subtract\""}};
    }
    const Color darkest = skyUnder(light, *params.sky).low;
    const auto shows = [&](float channel, float ambient) {
        return std::min(channel * strength, params.top - ambient) >= minVisible;
    };
    if (light.blend == Blend::Subtract || light.glow > 0 || shows(brightest.r, darkest.r) ||
        shows(brightest.g, darkest.g) || shows(brightest.b, darkest.b)) {
        return std::nullopt;
    }
    return {{"", "adds nothing to an ambient that is already at full brightness",
             "darken \"ambient\", or set \"overbright\": true"}};
}

struct Unseen {
    Span span;
    FindingText text;
};

/// By the lights' indices.
std::map<std::size_t, Unseen> invisibleLightsOf(Inspection& inspection) {
    const lighting::ShadeParams params = lighting::shadeParamsOf(inspection.level().settings, &inspection.sky());
    Masking masking(inspection);
    std::map<std::size_t, Unseen> found;
    inspection.forEachLight([&](const Light& light, const Origin& origin) {
        const std::size_t index = &light - inspection.level().lights.data();
        if (const std::optional<Invisibility> why = invisibilityOf(light, params)) {
            found[index] = {origin.spanOf(why->key),
                            {nameOf(light) + " " + std::string(why->cause), std::string(why->help)}};
        } else if (std::optional<FindingText> words = light.glow > 0 ? std::nullopt : masking.whatHides(light)) {
            found[index] = {origin.span, std::move(*words)};
        }
    });
    return found;
}

void findInvisibleLights(Inspection& inspection) {
    const auto underSky = [&](Extreme extreme) {
        std::map<std::size_t, Unseen> found;
        inspection.lookAt(withExtremeSky(inspection.loaded().level, extreme),
                          [&] { found = invisibleLightsOf(inspection); });
        return found;
    };
    // A lamp shows best at night, and a light that subtracts by day.
    const bool skyChanges = hasMoments(inspection.level());
    std::map<std::size_t, Unseen> unseen = skyChanges ? underSky(Extreme::Darkest) : invisibleLightsOf(inspection);
    if (skyChanges && !unseen.empty()) {
        const std::map<std::size_t, Unseen> byDay = underSky(Extreme::Brightest);
        std::erase_if(unseen, [&](const auto& light) { return !byDay.contains(light.first); });
    }
    for (const auto& light : unseen)
        inspection.report(light.second.span, inspection.level().lights[light.first].position,
                          [&] { return light.second.text; });
}

void findTinyLights(Inspection& inspection) {
    const double minRadius = inspection.setting("radius");
    const double block = inspection.level().settings.pixelSize;
    inspection.forEachLight([&](const Light& light, const Origin& origin) {
        const double reach = light.radius * std::max(light.stretch, 1.0F);
        if (light.source && reach > 0) return;
        if (reach >= minRadius && (block == 1 || reach >= block / 2)) return;
        inspection.report(origin.spanOf("radius"), light.position, [&] {
            return FindingText{
                fmt::format("{} has a radius of only {} px", nameOf(light), formatShort(light.radius, 4)),
                reach < minRadius ? "lengths are in pixels; an include's \"scale\" converts from tiles or metres"
                                  : "that is less than half of \"pixel_size\", so it can fall between the blocks"};
        });
    });
}

}  // namespace

void addUnseenLightRules(Rules& table) {
    table.push_back({
        .name = "light-outside-map",
        .summary = "None of a light ever falls on the map.",
        .reason = "Usually a digit too many, x and y swapped, or a map that has shrunk. A light that shines in from "
                  "outside is fine. A level with no `size`, map or background has no outside.",
        .bad = {R"({
  "size": [800, 600],
  "lights": [{ "x": 1000, "y": 300, "radius": 200 }]
})"},
        .good = {R"({
  "size": [800, 600],
  "lights": [{ "x": 1000, "y": 300, "radius": 220 }]
})"},
        .run = findLightsOutsideMap,
    });
    table.push_back({
        .name = "invisible-light",
        .summary = "A light is black, has no strength, or is lost in the ambient or in other lights.",
        .reason =
            "It costs time and shows nothing. Light is cut off at white unless the level is `overbright`, so "
            "under a white ambient no lamp can be seen. That happens before any light subtracts, so a room that a "
            "subtracting light darkens by day cannot be lit again either. A light that is hidden only by lights "
            "that are animated, in a group or behind a door is fine, and so is one that shows only at some hours or in "
            "some states.",
        .bad = {R"({
  "ambient": "white",
  "lights": [{ "x": 100, "y": 80, "color": "orange" }]
})"},
        .good = {R"({
  "ambient": "white",
  "overbright": true,
  "lights": [{ "x": 100, "y": 80, "color": "orange" }]
})"},
        .run = findInvisibleLights,
    });
    table.push_back({
        .name = "tiny-light",
        .summary = "A light is too small to see.",
        .reason = "Its radius was probably given in tiles, in metres or as a share of the screen. With a "
                  "`pixel_size`, a radius under half a block is too small as well.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 1.5 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 2 }] })"},
        .settings = {{"radius", 2, 0, 16384, "The least radius that passes, in pixels."}},
        .run = findTinyLights,
    });
}

}  // namespace lightbake::check
