#include "flashing/meter.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "check/cells.hpp"

namespace lightbake::check::flashing {
namespace {

/// Points flash "concurrently" if one second holds the turns of them all. Close to three flashes a second it never does
/// for points that are out of step, as under a beacon, so a point also counts for the length of one flash.
constexpr float concurrentSeconds = 1.0F / 3;

constexpr int linearSteps = 4095;

const std::array<float, linearSteps + 1> linearTable = [] {
    std::array<float, linearSteps + 1> values{};
    for (std::size_t at = 0; at < values.size(); ++at) {
        const float stored = static_cast<float>(at) / linearSteps;
        values[at] = stored <= 0.04045F ? stored / 12.92F : std::pow((stored + 0.055F) / 1.055F, 2.4F);
    }
    return values;
}();

float weightedLuma(float red, float green, float blue) {
    return lighting::lumaWeights[0] * red + lighting::lumaWeights[1] * green + lighting::lumaWeights[2] * blue;
}

/// The greys of art on which light changes most: white, plus a darker grey for light above 1, or black under a pale
/// `darkness`.
std::vector<float> worstArt(const Settings& settings) {
    if (settings.mode == Mode::Multiply) return settings.overbright ? std::vector{1.0F, 0.5F} : std::vector{1.0F};
    const Color& darkness = settings.darkness;
    return std::max({darkness.r, darkness.g, darkness.b}) > 0.25F ? std::vector{1.0F, 0.0F} : std::vector{1.0F};
}

double shareOfCells(double count, double step) {
    return count * step * step / (fieldWidth * fieldHeight);
}

}  // namespace

float linearOf(float stored) {
    return linearTable[static_cast<int>(std::clamp(stored, 0.0F, 1.0F) * linearSteps)];
}

float luminanceOf(const Color& color) {
    return weightedLuma(linearOf(color.r), linearOf(color.g), linearOf(color.b));
}

Region fieldAt(const Region& grid, std::size_t corner) {
    Region field = cellOf(grid, corner);
    field.width = fieldOn(grid.step).width;
    field.height = fieldOn(grid.step).height;
    return field;
}

Region fieldOn(double step) {
    const auto cells = [&](double side) { return std::max(1, static_cast<int>(std::lround(side / step))); };
    return {0, 0, cells(fieldWidth), cells(fieldHeight), step};
}

std::vector<float> fieldShares(const Region& grid, const std::vector<bool>& marked) {
    const Region field = fieldOn(grid.step);
    const int stride = grid.width + 1;
    std::vector<int> sums(static_cast<std::size_t>(stride) * (grid.height + 1));  // A summed-area table.
    const auto sum = [&](int x, int y) -> int& {
        return sums[std::min(y, grid.height) * stride + std::min(x, grid.width)];
    };
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x)
            sum(x + 1, y + 1) = sum(x, y + 1) + sum(x + 1, y) - sum(x, y) + (marked[y * grid.width + x] ? 1 : 0);
    }
    std::vector<float> shares(marked.size());
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            const int right = x + field.width;
            const int bottom = y + field.height;
            const int count = sum(right, bottom) - sum(x, bottom) - sum(right, y) + sum(x, y);
            shares[y * grid.width + x] = static_cast<float>(std::min(shareOfCells(count, grid.step), 1.0));
        }
    }
    return shares;
}

std::vector<Probe> probesAt(std::span<const std::size_t> cells, const Region& grid) {
    std::vector<Probe> probes;
    probes.reserve(cells.size());
    for (const std::size_t cell : cells)
        probes.push_back({cell, static_cast<int>(cell % grid.width), static_cast<int>(cell / grid.width)});
    return probes;
}

FlashMeter::FlashMeter(const Settings& settings, const Region& grid, std::span<const Probe> probes,
                       const Criterion& criterion)
    : m_grid(grid), m_criterion(criterion) {
    assert(criterion.turns >= 1 && criterion.turns <= 7);
    if (settings.mode == Mode::Reveal) m_darkness = settings.darkness;
    const std::vector<float> arts = worstArt(settings);
    m_points.reserve(probes.size() * arts.size());
    for (const Probe& probe : probes) {
        for (const float art : arts) m_points.push_back({probe, art});
    }
}

/// True if the point has just turned often enough to flash.
bool FlashMeter::follow(WatchedPoint& point, float time) const {
    const auto shown = [&](float light, float darkness) {
        return linearOf(point.art * light + darkness * (1 - light));
    };
    const float red = shown(point.light.r, m_darkness.r);
    const float green = shown(point.light.g, m_darkness.g);
    const float blue = shown(point.light.b, m_darkness.b);
    const auto flashes = [&](TurnCounter& counter, float value, bool qualifies, float minChange) {
        if (!counter.add(time, value, qualifies, minChange * m_criterion.change)) return false;
        if (counter.spanOf(m_criterion.turns) >= m_criterion.seconds) return false;
        point.span = counter.spanOf(m_criterion.turns);
        point.flashesUntil = time + std::max(1 - point.span, concurrentSeconds);
        return true;
    };
    const float luminance = weightedLuma(red, green, blue);
    const bool general = flashes(point.general, luminance, luminance < darkerLuminance, luminanceChange);
    const bool isSaturated = red > 0 && red >= 0.8F * (red + green + blue);
    return flashes(point.red, std::max(red - green - blue, 0.0F), isSaturated, redChange) || general;
}

bool FlashMeter::add(float time, const lighting::LightRows& light) {
    bool anyNew = false;
    int flashing = 0;
    for (WatchedPoint& point : m_points) {
        const Color now = light.at(point.probe.x, point.probe.y);
        if (now != point.light) {
            point.light = now;
            anyNew = follow(point, time) || anyNew;
        }
        flashing += point.flashesUntil >= time ? 1 : 0;
    }
    return anyNew && shareOfCells(flashing, m_grid.step) > m_criterion.share;
}

Flash FlashMeter::flash(float time) const {
    std::vector<bool> marked(static_cast<std::size_t>(m_grid.width) * m_grid.height);
    for (const WatchedPoint& point : m_points) {
        if (point.flashesUntil >= time) marked[point.probe.cell] = true;
    }
    const std::vector<float> shares = fieldShares(m_grid, marked);
    const std::size_t worst = std::ranges::max_element(shares) - shares.begin();
    if (shares[worst] <= m_criterion.share) return {};

    Flash flash{.time = time, .share = shares[worst]};
    for (std::size_t cell = 0; cell < shares.size(); ++cell) {
        if (shares[cell] > m_criterion.share) flash.bounds = flash.bounds.joined(fieldAt(m_grid, cell).box());
    }
    const Region field = fieldAt(m_grid, worst);
    std::vector<float> spans;
    for (const WatchedPoint& point : m_points) {
        const Region cell = cellOf(m_grid, point.probe.cell);
        if (point.flashesUntil < time || cell.clipped(field).empty()) continue;
        flash.cells.push_back(cell);
        spans.push_back(point.span);
    }
    const auto middle = spans.begin() + static_cast<std::ptrdiff_t>(spans.size() / 2);
    std::ranges::nth_element(spans, middle);
    flash.rate = (m_criterion.turns - 1) / 2.0 / *middle;
    return flash;
}

}  // namespace lightbake::check::flashing
