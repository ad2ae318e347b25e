#include "rules/masking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <lightbake/lighting/shadows.hpp>
#include <limits>

namespace lightbake::check {
namespace {

constexpr float halfALevel = 0.5F / 255;

/// At least as bright as the light ever is, wherever it goes.
lighting::Pose brightestPose(const Light& light, const lighting::LightImage* image) {
    lighting::Pose pose = lighting::poseAtRest(light, image);
    if (!light.cycle.colors.empty()) {
        pose.red = pose.green = pose.blue = 1;
        pose.strength = light.intensity;
    }
    if (!lighting::moves(light) && !lighting::turns(light)) return pose;
    const Box bounds = lighting::boundsOverTime(light);
    const double reach =
        lighting::moves(light) ? std::hypot(bounds.width(), bounds.height()) / 2 : lighting::reachOf(pose);
    constexpr double flatShare = 0.8;  // Of a hard light's radius.
    pose.center = bounds.middle();
    pose.radius = static_cast<float>(reach / flatShare);
    pose.shape = Shape::Hard;
    pose.spread = 360;
    pose.stretch = 1;
    pose.source = {};
    pose.shadows = false;
    return pose;
}

/// Lamps overlap in most levels, so this skips what is probably intended: a core inside its own halo, and lights with
/// an `id`, which the game may move or dim.
bool mayHide(const Light& large, const Light& small) {
    return small.blend != Blend::Subtract && large.position != small.position && large.id.empty() && small.id.empty();
}

float largestDifference(const lighting::LightRows& one, const lighting::LightRows& other) {
    float largest = 0;
    for (int y = 0; y < one.height(); ++y) {
        for (int channel = 0; channel < 3; ++channel) {
            for (int x = 0; x < one.width(); ++x)
                largest = std::max(largest, std::abs(one.row(channel, y)[x] - other.row(channel, y)[x]));
        }
    }
    return largest;
}

}  // namespace

lighting::Sky::Summary skyUnder(const Light& light, const lighting::Sky& sky) {
    return sky.summaryOf(sky.hasAreas() ? lighting::boundsOverTime(light) : Box{});
}

Masking::Masking(Inspection& inspection)
    : m_inspection(inspection),
      m_level(inspection.level()),
      m_params(lighting::shadeParamsOf(m_level.settings, &inspection.sky())) {
    for (std::uint32_t index = 0; index < m_level.lights.size(); ++index) {
        const Light& light = m_level.lights[index];
        const float strength = light.intensity * light.color.a;
        const Color ambient = skyUnder(light, *m_params.sky).high;
        const bool reachesTop =
            m_params.mode == Mode::Reveal
                ? strength >= 1
                : std::max({ambient.r + strength * light.color.r, ambient.g + strength * light.color.g,
                            ambient.b + strength * light.color.b}) >= m_params.top;
        const bool masks = light.blend != Blend::Subtract ? reachesTop : m_params.mode == Mode::Multiply;
        if (!masks || lighting::isAnimated(light) || inspection.skips(inspection.origins().lights[index])) continue;
        const lighting::Pose pose = lighting::poseAtRest(light);
        m_masks.set(index, lighting::boundsOf(pose));
        m_largestMask = std::max(m_largestMask, lighting::reachOf(pose));
    }
}

/// Missing a hidden light is harmless, so the search just stops when its budget runs out.
bool Masking::spend(std::size_t steps) {
    m_stepsLeft -= static_cast<double>(steps);
    return m_stepsLeft > 0;
}

bool Masking::isAlwaysThere(const Light& other, const Light& light) {
    const bool isOnWithIt = other.enabled && (other.group.empty() || other.group == light.group);
    if (!isOnWithIt || lighting::isAnimated(other)) return false;
    if (!other.shadows || m_level.walls.empty()) return true;
    if (!m_doors) m_doors.emplace(m_level, m_inspection.walls());
    const Box rays = lighting::boundsOverTime(light).joined(
        Box::around(other.position, lighting::viewpointOf(lighting::poseAtRest(other), 0).softness));
    return m_doors->touching(rays).empty();
}

/// Prefers a subtractive light to any additive one.
const Light* Masking::largestMaskOver(const Light& light, const Box& bounds) {
    if (lighting::reachOf(lighting::poseAtRest(light)) > m_largestMask || m_stepsLeft <= 0) return nullptr;
    m_masks.find(Box::around(bounds.middle(), 0), m_near);
    if (!spend(m_near.size())) return nullptr;
    const Light* largest = nullptr;
    const auto rank = [](const Light* mask) { return std::pair(mask->blend == Blend::Subtract, mask->radius); };
    for (const std::uint32_t index : m_near) {
        const Light& mask = m_level.lights[index];
        if (&mask == &light || lighting::boundsOverTime(mask).clipped(bounds) != bounds) continue;
        if (mask.blend != Blend::Subtract && !mayHide(mask, light)) continue;
        if ((!largest || rank(&mask) > rank(largest)) && isAlwaysThere(mask, light)) largest = &mask;
    }
    return largest;
}

std::optional<Masking::Effect> Masking::effectOf(const Light& light, const Box& bounds, const Light& mask) {
    constexpr double cellsASide = 48;
    const double block = m_level.settings.pixelSize;
    const double blocks = std::max(bounds.width(), bounds.height()) / block / cellsASide;
    const auto grid = Region::within(bounds, block * (2 * std::floor(blocks / 2) + 1));
    // Other lights cannot undo saturation, but they can fill in a subtractive light.
    m_near = {static_cast<std::uint32_t>(&mask - m_level.lights.data())};
    if (mask.blend == Blend::Subtract) m_inspection.lightIndex().find(bounds, m_near);
    if (grid.empty() || !spend((200 + grid.width * grid.height / 4) * (2 + m_near.size()))) return std::nullopt;

    const auto lampOf = [&](const Light& each, bool castsShadows) {
        const lighting::Pose pose = brightestPose(each, m_inspection.imageOf(each));
        if (castsShadows && pose.shadows && !m_level.walls.empty() && spend(pose.softness > 0 ? 50'000 : 1000)) {
            return lighting::Shadows().lampOf(pose, m_inspection.walls(), m_level.settings.wallLightDepth);
        }
        return lighting::Lamp{pose};
    };
    std::vector<lighting::Lamp> fixed;
    std::vector<lighting::Lamp> adding;
    std::vector<lighting::Lamp> subtracting;
    for (const std::uint32_t index : m_near) {
        const Light& other = m_level.lights[index];
        if (&other == &light) continue;
        const bool isFixed = isAlwaysThere(other, light);
        (isFixed ? fixed : other.blend != Blend::Subtract ? adding : subtracting).push_back(lampOf(other, isFixed));
    }
    if (m_stepsLeft <= 0) return std::nullopt;

    const lighting::Lamp own = lampOf(light, false);
    lighting::LightRows without;
    lighting::LightRows with;
    Effect effect;
    // Lights that are not always present are tried all off, at their brightest, and at their darkest.
    for (std::vector<lighting::Lamp> lamps : {std::vector<lighting::Lamp>{}, adding, subtracting}) {
        lamps.insert(lamps.end(), fixed.begin(), fixed.end());
        lighting::shade(m_params, lamps, grid, without);
        lamps.push_back(own);
        lighting::shade(m_params, lamps, grid, with);
        effect.shown = std::max(effect.shown, largestDifference(with, without));
        if (adding.empty() && subtracting.empty()) break;
    }
    const lighting::ShadeParams dark{.mode = m_params.mode, .top = std::numeric_limits<float>::max()};
    lighting::Lamp added = own;
    added.pose.blend = Blend::Add;
    lighting::shade(dark, {}, grid, without);
    lighting::shade(dark, {&added, 1}, grid, with);
    effect.alone = largestDifference(with, without);
    return effect;
}

std::optional<FindingText> Masking::whySubtractingFails(const Light& light, const Box& bounds) {
    const Color ambient = m_params.sky->summaryOf(bounds).high;
    if (std::max({ambient.r, ambient.g, ambient.b}) >= halfALevel || m_level.settings.bounce > 0 || m_stepsLeft <= 0)
        return std::nullopt;
    m_inspection.lightIndex().find(bounds, m_near);
    const auto adds = [&](std::uint32_t index) { return m_level.lights[index].blend != Blend::Subtract; };
    if (!spend(m_near.size()) || std::ranges::any_of(m_near, adds)) return std::nullopt;
    return FindingText{nameOf(light) + " subtracts where there is no light to take away",
                       "if it is there for a light that the game makes, give it \"ignore\": \"invisible-light\""};
}

std::optional<FindingText> Masking::whatHides(const Light& light) {
    assert(&light >= m_level.lights.data() && &light < m_level.lights.data() + m_level.lights.size());
    const bool subtracts = light.blend == Blend::Subtract;
    if (subtracts && m_params.mode == Mode::Reveal) return std::nullopt;  // `no-effect` reports it.
    const Box bounds = lighting::boundsOverTime(light);
    if (bounds.empty()) return std::nullopt;
    if (std::optional<FindingText> words = subtracts ? whySubtractingFails(light, bounds) : std::nullopt) return words;
    const Light* mask = largestMaskOver(light, bounds);
    const std::optional<Effect> effect = mask ? effectOf(light, bounds, *mask) : std::nullopt;
    // A light that the grid nearly misses is too thin to judge.
    if (!effect || effect->alone < 4 * halfALevel) return std::nullopt;
    if (mask->blend != Blend::Subtract) {
        if (effect->shown >= halfALevel) return std::nullopt;
        return FindingText{
            fmt::format("{} adds nothing where {} already gives full brightness", nameOf(light), nameOf(*mask)),
            "make that light fainter, or remove this one"};
    }
    if (effect->shown < halfALevel) {
        return FindingText{fmt::format("{} is lost in the darkness of {}", nameOf(light), nameOf(*mask)),
                           "lights subtract last, after the rest is cut off at full brightness: make that one fainter"};
    }
    const Color ambient = m_params.sky->summaryOf(bounds).low;
    const float headroom = m_params.top - std::min({ambient.r, ambient.g, ambient.b});
    if (subtracts || headroom >= 0.1F || effect->shown >= effect->alone / 4) return std::nullopt;
    return FindingText{fmt::format("{} can hardly be seen in the darkness of {}: it adds {} at most", nameOf(light),
                                   nameOf(*mask), formatShort(effect->shown)),
                       "light is cut off at full brightness before any is subtracted: darken \"ambient\", or set "
                       "\"overbright\": true"};
}

}  // namespace lightbake::check
