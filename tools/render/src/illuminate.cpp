#include "render/illuminate.hpp"

#include <algorithm>
#include <utility>

#include "pixel_kernels.hpp"

namespace lightbake::render {

static_assert(lighting::LightRows::padding >= floatPadding);

namespace {

using lighting::LightRows;
using lighting::LookRows;

/// Turns rows of blocks into rows of the pixels of `area`.
void expandToPixels(const Region& area, int size, LightRows& rows) {
    if (size == 1) return;
    thread_local LightRows blocks;
    std::swap(rows, blocks);
    const Region region = area.coarsened(size);
    rows.resize(area.width, area.height);
    for (int y = 0; y < area.height; ++y) {
        const int intoBlocks = area.y + y - region.y * size;
        for (int channel = 0; channel < 3; ++channel) {
            float* row = rows.row(channel, y);
            if (y > 0 && intoBlocks % size != 0) {
                std::copy_n(rows.row(channel, y - 1), area.width, row);
            } else {
                expandBlocks(blocks.row(channel, intoBlocks / size), size, area.x - region.x * size, area.width, row);
            }
        }
    }
}

void expandToPixels(const Region& area, int size, LightRows& light, LookRows* looks) {
    expandToPixels(area, size, light);
    if (looks && looks->hasGlow) expandToPixels(area, size, looks->glow);
    if (!looks || !looks->hasDirection) return;
    for (LightRows& axis : looks->direction) expandToPixels(area, size, axis);
}

/// As `shadePixels`. The glow is added to the picture just before it is rounded, so the dither goes there too.
void shadeForRounding(const engine::Scene& scene, const Region& area, LightRows& light, LookRows& looks) {
    const Settings& settings = scene.settings();
    const int blockSize = blockSizeIn(area, settings);
    const Region blocks = area.coarsened(blockSize);
    scene.shade(blocks, light, &looks);
    if (scene.shadeParams().dither && settings.bands == 0) {
        if (!std::exchange(looks.hasGlow, true)) looks.glow.reset(blocks.width, blocks.height);
        lighting::addDither(1.F / 255, blocks, looks.glow);
    }
    expandToPixels(area, blockSize, light, &looks);
}

template <typename Rows>
auto planesOf(Rows& rows, int y) {
    return std::array{rows.row(0, y), rows.row(1, y), rows.row(2, y)};
}

}  // namespace

int blockSizeIn(const Region& area, const Settings& settings) {
    return std::max(static_cast<int>(settings.pixelSize / area.step), 1);
}

void shadePixels(const engine::Scene& scene, const Region& area, LightRows& light, LookRows* looks) {
    scene.shade(area.coarsened(scene.settings().pixelSize), light, looks);
    expandToPixels(area, scene.settings().pixelSize, light, looks);
}

void illuminate(const engine::Scene& scene, const Options& options, const Region& area, const LitArt& art,
                LightTally* tally) {
    if (art.sheets.empty()) return;
    constexpr int tilePixels = 16'384;
    const int tileWidth = std::max(tilePixels / area.height / 64, 1) * 64;
    thread_local LightRows scratch;
    thread_local LookRows scratchLooks;
    LightRows& light = scratch;
    LookRows& looks = scratchLooks;
    looks.wantsGlow = options.look == Look::Lit && !options.paint;
    looks.wantsDirection = art.normals.has_value();
    for (int x = 0; x < area.width; x += tileWidth) {
        const Region tile{x, 0, std::min(tileWidth, area.width - x), area.height};
        const Region inWorld{area.x + x, area.y, tile.width, tile.height, area.step};
        shadeForRounding(scene, inWorld, light, looks);
        if (tally) tally->add(scene, inWorld, light, art.sheets.front().part(tile));
        if (options.paint) {
            options.paint(light, art.sheets.front().part(tile));
            continue;
        }
        for (int y = 0; y < tile.height; ++y) {
            if (art.normals && looks.hasDirection) {
                applyRelief(
                    scene.settings(),
                    {planesOf(std::as_const(looks.direction[0]), y), planesOf(std::as_const(looks.direction[1]), y)},
                    art.normals->at(x, y), tile.width, planesOf(light, y));
            }
            const RowPlanes glow = looks.hasGlow ? planesOf(std::as_const(looks.glow), y) : RowPlanes();
            for (const image::Rows& sheet : art.sheets)
                applyLight(scene.settings(), planesOf(std::as_const(light), y), glow, tile.width, sheet.at(x, y));
        }
    }
}

void blacken(const LitArt& art) {
    for (const image::Rows& sheet : art.sheets) {
        for (int y = 0; y < sheet.height; ++y) {
            for (int x = 0; x < sheet.width; ++x) std::fill_n(sheet.at(x, y), 3, 0);
        }
    }
}

}  // namespace lightbake::render
