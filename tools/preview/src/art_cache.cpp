#include "art_cache.hpp"

#include "preview/animation.hpp"
#include "preview/preview.hpp"
#include "render/scene.hpp"

namespace lightbake::preview {

const render::DecodedArt* ArtCache::artUnder(const Region& cells, const LoadedLevel& loaded,
                                             const std::function<void(double)>& progress) {
    const Level& level = loaded.level;
    if (m_watch.hasChanged(loaded)) m_mipmaps.clear();
    if (!canHoldArt(level)) return nullptr;

    render::DecodedArt& held = m_mipmaps[cells.step];
    const auto read = [&](const Region& area, render::Look look) {
        return render::readArt(level, pixelsOf(area), {.scale = 1 / area.step, .look = look, .progress = progress})
            .image;
    };
    if (cells.clipped(held.area) != cells) {
        Region area = cellsInside(render::areaOf(level), cells.step);
        constexpr int panMargin = 1024;
        if (1.0 * area.width * area.height > maxPixelsHeld)
            area = area.clipped(Region::within(cells.box().grown(panMargin * cells.step), cells.step));
        held = {area, read(area, render::Look::Unlit)};
    }
    if (!held.normals && render::hasRelief(level)) held.normals = read(held.area, render::Look::Normals);
    return &held;
}

Region cellsInside(const Region& pixels, double step) {
    return Region::within(pixels.box().grown(-step / 2), step);
}

Region pixelsOf(const Region& cells) {
    return Region::within(cells.box(), 1);
}

}  // namespace lightbake::preview
