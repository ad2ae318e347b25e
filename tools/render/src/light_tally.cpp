#include "render/light_tally.hpp"

#include <algorithm>

namespace lightbake::render {

void LightTally::add(const engine::Scene& scene, const Region& area, const lighting::LightRows& light,
                     const image::Rows& pixels) {
    // An odd step does not alias with tiles.
    constexpr int step = 7;
    const auto firstSample = [](int start) { return (step - start % step) % step; };
    const Settings& settings = scene.settings();
    const float uncovered = 1 - settings.darkness.a;
    const Color even = settings.mode == Mode::Reveal ? Color{uncovered, uncovered, uncovered} : scene.sky().ambient();
    const bool isUneven = settings.mode == Mode::Multiply && scene.sky().hasAreas();
    const Region blocks = area.coarsened(settings.pixelSize);
    thread_local lighting::LightRows sky;
    if (isUneven) {
        sky.resize(blocks.width, blocks.height);
        scene.sky().fillAmbient(blocks, sky);
    }
    const auto skyAt = [&](int x, int y) {
        const Region block = Region{area.x + x, area.y + y, 1, 1}.coarsened(settings.pixelSize);
        return sky.at(block.x - blocks.x, block.y - blocks.y);
    };
    std::uint64_t all = 0;
    std::uint64_t unseen = 0;
    for (int y = firstSample(area.y); y < area.height; y += step) {
        for (int x = firstSample(area.x); x < area.width; x += step) {
            const Color unlit = isUneven ? skyAt(x, y) : even;
            const Color lit = light.at(x, y);
            const auto added =
                static_cast<std::uint64_t>(255 * std::max({0.0F, lit.r - unlit.r, lit.g - unlit.g, lit.b - unlit.b}));
            all += added * 255;
            unseen += added * (255U - pixels.row(y)[4 * x + 3]);
        }
    }
    m_all += all;
    m_unseen += unseen;
}

double LightTally::unseenShare() const {
    return m_all == 0 ? 0 : static_cast<double>(m_unseen) / static_cast<double>(m_all);
}

}  // namespace lightbake::render
