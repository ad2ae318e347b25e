#include "flashing/envelope.hpp"

#include <algorithm>
#include <lightbake/lighting/bake_inputs.hpp>

#include "check/cells.hpp"
#include "flashing/meter.hpp"

namespace lightbake::check::flashing {
namespace {

/// In a saturated red, stored green is under this share of stored red.
constexpr float greenInRed = 0.55F;

struct ColorRange {
    std::array<float, 4> high{};
    std::array<float, 4> swing{};
    float redness = 0;
};

ColorRange rangeOf(const TimedLight& timed, Mode mode) {
    const Light& light = *timed.light;
    const lighting::Pose start = timed.poseAt(0);
    Color high{start.red, start.green, start.blue, start.strength};
    Color low = high;
    if (!timed.animations.empty()) {
        high = {0, 0, 0, 0};
        low = {1, 1, 1, 1};
        for (const Color& each : light.cycle.colors.empty() ? std::span(&light.color, 1) : light.cycle.colors) {
            high = {std::max(high.r, each.r), std::max(high.g, each.g), std::max(high.b, each.b),
                    std::max(high.a, each.a)};
            low = {std::min(low.r, each.r), std::min(low.g, each.g), std::min(low.b, each.b), std::min(low.a, each.a)};
        }
        high.a *= light.intensity;
        low.a *= light.intensity * (1 - light.flicker.amount) * (1 - light.pulse.amount);
    }
    if (mode == Mode::Reveal) high.r = high.g = high.b = low.r = low.g = low.b = 1;
    ColorRange range{.high = {high.r * high.a, high.g * high.a, high.b * high.a}};
    range.swing = {range.high[0] - low.r * low.a, range.high[1] - low.g * low.a, range.high[2] - low.b * low.a};
    range.high[3] = std::ranges::max(range.high);
    // Channels that move in opposite directions both shift the middle one under `Clip::Hue`.
    range.swing[3] = std::ranges::max(range.swing) * (light.cycle.colors.empty() ? 1.F : 2.F);
    range.redness = high.a * std::max(greenInRed * high.r - (light.shape == Shape::Image ? 0 : low.g), 0.0F);
    return range;
}

void addScaled(std::array<float, 4>& sum, const std::array<float, 4>& values, float scale) {
    for (std::size_t channel = 0; channel < sum.size(); ++channel) sum[channel] += values[channel] * scale;
}

}  // namespace

float strokesBySpeed(const TimedLight& timed) {
    const double turns = shimmerTurnsOf(timed.animations);
    // One second may contain the steepest parts of two partial strokes.
    return static_cast<float>(std::min({1.6 * turns, turns + 1, 6.0}));
}

float measuredStrokes(const TimedLight& timed, FlashBudget& work) {
    const std::vector<AnimationTiming>& animations = timed.animations;
    const Light& light = *timed.light;
    if (animations.size() != 1 || animations[0].kind != AnimationTiming::Kind::Flicker || light.flicker.speed < 1 ||
        light.flicker.speed > safeTurnsPerSecond || light.intensity * light.color.a <= 0) {
        return strokesBySpeed(timed);
    }
    constexpr int rate = 18;
    const auto frames = static_cast<int>((animations[0].period + rangeSeconds) * rate);
    work.spend(10.0 * frames);
    std::vector<float> variation{0};  // From the start to each frame.
    float last = timed.poseAt(0).strength;
    float largest = 0;
    for (int frame = 1; frame <= frames; ++frame) {
        const float strength = timed.poseAt(static_cast<double>(frame) / rate).strength;
        variation.push_back(variation.back() + std::abs(strength - last));
        largest = std::max(largest, variation.back() - variation[std::max(frame - rate - 1, 0)]);
        last = strength;
    }
    constexpr float missedPeaks = 1.1F;
    return std::min(missedPeaks * largest / (light.intensity * light.color.a * light.flicker.amount),
                    strokesBySpeed(timed));
}

Envelope::Envelope(const Settings& settings, const lighting::Sky& sky, const Region& grid)
    : m_settings(settings), m_sky(sky), m_grid(grid), m_cells(static_cast<std::size_t>(grid.width) * grid.height) {}

void Envelope::add(const TimedLight& timed, const Footprint& footprint, float strokes) {
    const ColorRange range = rangeOf(timed, m_settings.mode);
    const bool subtracts = timed.light->blend == Blend::Subtract;
    const bool isFixed = timed.animations.empty() && !timed.isSwitched() && timed.light->shape != Shape::Image &&
                         timed.light->blend != Blend::Max;
    const bool moves = timed.movesOrTurns();
    const double turns = shimmerTurnsOf(timed.animations);

    footprint.forEachLit(m_grid, [&](int x, int y, const Footprint::Cell& cell) {
        Bounds& bounds = m_cells[cellIndexIn(m_grid, x, y)];
        const auto addChange = [&](const Channels& swing, float strokesASecond, double turnsASecond) {
            addScaled(bounds.swing, swing, cell.peak);
            addScaled(bounds.stroke, swing, cell.peak * strokesASecond / 6);
            for (const auto& [slow, maxTurns] : {std::pair{&bounds.slowSwing, safeTurnsPerSecond},
                                                 {&bounds.slowSwingWhenClipped, safeTurnsWhenClipped}}) {
                if (turnsASecond > maxTurns || swing[3] * cell.peak <= (*slow)[3]) continue;
                *slow = {};
                addScaled(*slow, swing, cell.peak);
            }
        };
        if (turns > 0) addChange(range.swing, strokes, moves ? HUGE_VAL : turns);
        if (moves)
            addChange(range.high, std::min(cell.travel / cell.peak, 6.0F),
                      cell.nearlyFlashes ? HUGE_VAL : safeTurnsWhenClipped);
        bounds.darkened = bounds.darkened || subtracts;
        if (subtracts) return;
        addScaled(bounds.high, range.high, cell.peak);
        bounds.redness += range.redness * cell.peak;
        if (!isFixed || cell.behindDoor) return;
        addScaled(bounds.low, range.high, cell.peak);
        bounds.cover *= std::max(1 - range.high[3] * cell.peak, 0.0F);
    });
}

bool Envelope::mayClip(const Bounds& bounds, const SkyBounds& sky, bool hasAllLights) const {
    if (m_settings.mode == Mode::Reveal) return false;
    // The screen clips at 1 even with `overbright`.
    return !hasAllLights || lighting::hasBounce(m_settings) ||
           std::max({sky.high.r + bounds.high[0], sky.high.g + bounds.high[1], sky.high.b + bounds.high[2]}) > 1;
}

bool Envelope::allowsTransition(const Bounds& bounds, const SkyBounds& sky, Channels swing, bool hasAllLights) const {
    const float top = lighting::topOf(m_settings);
    Color high{1, 1, 1, 1};
    bool mayBeRed = true;
    if (m_settings.mode == Mode::Reveal) {
        swing.fill(std::min(swing[3], 1.0F) * bounds.cover * m_settings.darkness.a);
        mayBeRed = greenInRed * m_settings.darkness.r > m_settings.darkness.g;
    } else {
        const bool isKnown = hasAllLights && !lighting::hasBounce(m_settings);
        if (isKnown) high = {sky.high.r + bounds.high[0], sky.high.g + bounds.high[1], sky.high.b + bounds.high[2], 1};
        if (mayClip(bounds, sky, hasAllLights)) swing.fill(swing[3]);
        const float low = std::min({sky.low.r + bounds.low[0], sky.low.g + bounds.low[1], sky.low.b + bounds.low[2]});
        if (hasAllLights && !bounds.darkened && linearOf(low / top) >= darkerLuminance) return false;
        mayBeRed = !hasAllLights || bounds.darkened || bounds.redness + greenInRed * sky.high.r > sky.low.g;
    }
    // The sRGB curve is steepest at the top of the range.
    const auto linearSwing = [](float highest, float change) {
        highest = std::min(highest, 1.0F);
        return linearOf(highest) - linearOf(highest - change);
    };
    const Color change{linearSwing(high.r, swing[0]), linearSwing(high.g, swing[1]), linearSwing(high.b, swing[2]), 1};
    constexpr float rounding = 0.001F;
    return lighting::brightnessOf(change) + rounding >= luminanceChange ||
           (mayBeRed && change.r + change.g + change.b + rounding >= redChange);
}

std::vector<bool> Envelope::mayFlash(bool hasAllLights) const {
    std::vector<bool> marked(m_cells.size());
    const SkyBounds overall = m_sky.summaryOf(m_grid.box());
    for (std::size_t cell = 0; cell < marked.size(); ++cell) {
        const Bounds& bounds = m_cells[cell];
        if (bounds.swing[3] == 0) continue;
        const SkyBounds sky = overall.isUniform() ? overall : m_sky.summaryOf(cellOf(m_grid, cell).box());
        const Channels& slow = mayClip(bounds, sky, hasAllLights) ? bounds.slowSwingWhenClipped : bounds.slowSwing;
        if (bounds.swing[3] == slow[3]) continue;
        Channels others = bounds.swing;
        addScaled(others, slow, -1);
        marked[cell] = allowsTransition(bounds, sky, others, hasAllLights) &&
                       allowsTransition(bounds, sky, bounds.stroke, hasAllLights);
    }
    return marked;
}

}  // namespace lightbake::check::flashing
