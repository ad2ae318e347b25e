#include "check/light_sum.hpp"

#include <algorithm>
#include <limits>

namespace lightbake::check {

LightSum::LightSum(const Settings& settings, const geometry::Walls* walls, const Region& region, ShadowCache* cache)
    : m_surround(lighting::surroundOf(settings)),
      m_wallLightDepth(settings.wallLightDepth),
      m_walls(walls && !walls->empty() ? walls : nullptr),
      m_cache(cache),
      m_region(region),
      m_cells(static_cast<std::size_t>(region.width) * region.height) {}

void LightSum::clear() {
    m_added.clear();
    m_taken.clear();
}

void LightSum::add(std::span<const Pose> poses, const Cancellation* cancellation) {
    constexpr std::size_t batch = 4096;  // Bounds the memory that shadows take.
    std::vector<std::shared_ptr<const geometry::Coverage>> shadows;
    std::vector<lighting::Lamp> adding;
    std::vector<lighting::Lamp> taking;
    const auto flush = [&] {
        if (!adding.empty()) shadeInto(m_added, adding, nullptr);
        if (!taking.empty()) shadeInto(m_taken, taking, nullptr);
        adding.clear();
        taking.clear();
        shadows.clear();
    };
    for (const Pose& pose : poses) {
        if (cancellation) cancellation->throwIfRequested();
        if (Region::within(lighting::boundsOf(pose), m_region.step).clipped(m_region).empty()) continue;
        lighting::Lamp lamp{pose};
        if (m_walls && pose.shadows) {
            const geometry::Viewpoint viewpoint = lighting::viewpointOf(pose, m_wallLightDepth);
            shadows.push_back(m_cache ? m_cache->get(viewpoint)
                                      : std::make_shared<geometry::Coverage>(*m_walls, viewpoint));
            lamp.coverage = shadows.back().get();
            if (lamp.coverage->unobstructed()) lamp.coverage = nullptr;
        }
        const bool takes = lighting::takesAway(pose.blend, m_surround.mode);
        if (takes) lamp.pose.blend = Blend::Add;
        (takes ? taking : adding).push_back(lamp);
        if (adding.size() + taking.size() == batch) flush();
    }
    flush();
}

void LightSum::add(const lighting::Bounce& bounce) {
    if (m_surround.mode == Mode::Multiply) shadeInto(m_added, {}, &bounce);
}

void LightSum::shadeInto(Planes& planes, std::span<const lighting::Lamp> lamps, const lighting::Bounce* bounce) {
    thread_local lighting::LightRows rows;
    lighting::shade({.mode = m_surround.mode, .top = std::numeric_limits<float>::max(), .bounce = bounce}, lamps,
                    m_region, rows);
    planes.resize(3 * m_cells);
    float* sums = planes.data();
    for (int channel = 0; channel < 3; ++channel) {
        for (int y = 0; y < m_region.height; ++y, sums += m_region.width) {
            gather(sums, rows.row(channel, y), m_region.width);
        }
    }
}

void LightSum::gather(float* sums, const float* values, std::size_t count) const {
    const float overlap = m_surround.mode == Mode::Reveal ? 1 : 0;  // Darkness cannot be cut away twice.
    for (std::size_t at = 0; at < count; ++at) sums[at] += values[at] * (1 - overlap * sums[at]);
}

Color LightSum::lightAt(std::size_t cell, float headroom) const {
    const auto channel = [&](std::size_t plane, float ambient) {
        const float added = addedAt(cell, plane);
        if (m_surround.mode == Mode::Reveal) return 1 - m_surround.darkness * (1 - added);
        return std::max(0.0F, std::min(m_surround.top * headroom, ambient + added) - takenAt(cell, plane));
    };
    return {channel(0, m_surround.ambient.r), channel(1, m_surround.ambient.g), channel(2, m_surround.ambient.b), 1};
}

float LightSum::shareOf(const Pose& pose) {
    clear();
    if (!lighting::boundsOf(pose).touches(m_region.box())) return 0;
    add({&pose, 1});
    const auto brightness = [&](const Planes& planes) {
        constexpr float room = 16;  // Brightness stops at 1, and a light does not.
        if (planes.empty()) return 0.0F;
        return room * lighting::brightnessOf({planes[0] / room, planes[m_cells] / room, planes[2 * m_cells] / room, 1});
    };
    return brightness(m_added) - brightness(m_taken);
}

Region coarseGrid(const geometry::Box& box, std::span<const Pose> poses, double step) {
    constexpr double mostCells = 1 << 20;
    double lit = 0;
    for (const Pose& pose : poses) {
        const geometry::Box bounds = lighting::boundsOf(pose).clipped(box);
        if (!bounds.empty()) lit += bounds.width() * bounds.height();
    }
    const double mostLitCells = 8 * mostCells + 256.0 * static_cast<double>(poses.size());
    return Region::within(
        box, std::max({step, std::sqrt(lit / mostLitCells), std::sqrt(box.width() * box.height() / mostCells)}));
}

Region cellOf(const Region& region, std::size_t cell) {
    return {region.x + static_cast<int>(cell % region.width), region.y + static_cast<int>(cell / region.width), 1, 1,
            region.step};
}

Point middleOf(const Region& region) {
    return {std::floor((region.x + region.width / 2.0) * region.step),
            std::floor((region.y + region.height / 2.0) * region.step)};
}

std::vector<std::vector<std::size_t>> patchesOf(std::vector<bool> marked, int width) {
    const auto height = static_cast<int>(marked.size() / width);
    std::vector<std::vector<std::size_t>> patches;
    for (std::size_t seed = 0; seed < marked.size(); ++seed) {
        if (!marked[seed]) continue;
        marked[seed] = false;
        std::vector<std::size_t>& patch = patches.emplace_back(1, seed);
        for (std::size_t next = 0; next < patch.size(); ++next) {
            const auto x = static_cast<int>(patch[next] % width);
            const auto y = static_cast<int>(patch[next] / width);
            for (int row = std::max(y - 1, 0); row <= std::min(y + 1, height - 1); ++row) {
                for (int column = std::max(x - 1, 0); column <= std::min(x + 1, width - 1); ++column) {
                    const std::size_t cell = static_cast<std::size_t>(row) * width + column;
                    if (marked[cell]) patch.push_back(cell);
                    marked[cell] = false;
                }
            }
        }
    }
    return patches;
}

}  // namespace lightbake::check
