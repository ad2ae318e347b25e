#include "render/illuminate.hpp"

#include <algorithm>
#include <cassert>

#include "pixel_kernels.hpp"

namespace lightbake::render {

static_assert(lighting::LightRows::padding >= floatPadding);

void shadePixels(const engine::Scene& scene, const Region& area, lighting::LightRows& light) {
    const int size = scene.level().settings.pixelSize;
    const Region region = area.coarsened(size);
    if (size == 1) {
        scene.shade(region, light);
        return;
    }
    thread_local lighting::LightRows blocks;
    scene.shade(region, blocks);
    light.resize(area.width, area.height);
    for (int y = 0; y < area.height; ++y) {
        const int intoBlocks = area.y + y - region.y * size;
        for (int channel = 0; channel < 3; ++channel) {
            float* row = light.row(channel, y);
            if (y > 0 && intoBlocks % size != 0) {
                std::copy_n(light.row(channel, y - 1), area.width, row);
            } else {
                expandBlocks(blocks.row(channel, intoBlocks / size), size, area.x - region.x * size, area.width, row);
            }
        }
    }
}

void illuminate(const engine::Scene& scene, const Options& options, const Region& area, const image::Rows& pixels,
                LightTally* tally) {
    assert(pixels.width == area.width && pixels.height == area.height);
    constexpr int tilePixels = 16'384;
    const int tileWidth = std::max(tilePixels / area.height / 64, 1) * 64;
    thread_local lighting::LightRows light;
    for (int x = 0; x < area.width; x += tileWidth) {
        const image::Rows tile = pixels.part({x, 0, std::min(tileWidth, area.width - x), area.height});
        const Region inWorld{area.x + x, area.y, tile.width, tile.height};
        shadePixels(scene, inWorld, light);
        if (tally) tally->add(scene, inWorld, light, tile);
        if (options.paint) {
            options.paint(light, tile);
            continue;
        }
        for (int y = 0; y < tile.height; ++y) {
            applyLight(scene.level().settings, {light.row(0, y), light.row(1, y), light.row(2, y)}, tile.width,
                       tile.row(y));
        }
    }
}

}  // namespace lightbake::render
