#include "preview/view.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/lighting/bake_inputs.hpp>

#include "art_cache.hpp"
#include "overlay/marks.hpp"
#include "preview/preview.hpp"
#include "render/scene.hpp"

namespace lightbake::preview {
namespace {

/// More than a 5K screen has.
constexpr double maxViewPixels = 16 << 20;

/// Keeps a level's bounce, which is solved lazily, until one of its inputs changes.
class BounceCache {
public:
    /// True if the bounce that it gave the scene is out of date.
    bool lightUp(engine::Scene& scene, bool allowsDraft) {
        const Level& level = scene.level();
        if (!lighting::hasBounce(level.settings)) {
            m_solved.reset();
            return false;
        }
        const std::uint64_t hash = lighting::BakeInputs(filesOf()).bounceHashOf(level);
        const bool fits = m_solved && m_solved->path == level.path && m_solved->size == level.size &&
                          m_solved->origin == level.origin;
        if (!fits || (m_solved->hash != hash && !allowsDraft)) {
            m_next = std::make_shared<Solved>(level, hash);
        } else {
            m_next = m_solved;
        }
        scene.setBounce(m_next->solver);
        return m_next->hash != hash;
    }

    /// Call it once the picture is drawn. A bounce that was cancelled half solved would make the next draft slow.
    void keep() { m_solved = std::move(m_next); }

private:
    struct Solved {
        Solved(const Level& level, std::uint64_t inputs)
            : path(level.path), size(level.size), origin(level.origin), hash(inputs) {
            solver = engine::solveBounce(level, render::imageLoader(budget));
        }

        std::filesystem::path path;
        std::optional<Size> size;
        Point origin;
        std::uint64_t hash = 0;
        image::Budget budget;
        std::shared_ptr<const lighting::Bounce> solver;
    };

    std::shared_ptr<Solved> m_solved;
    std::shared_ptr<Solved> m_next;
};

/// Screen pixels to a world pixel, up to 1.
double scaleToFit(const Region& area, Size size) {
    return std::min({1.0, 1.0 * size.width / area.width, 1.0 * size.height / area.height,
                     std::sqrt(maxViewPixels / area.width / area.height)});
}

/// The cells of `pixels` on the coarsest mipmap that is no coarser than the screen.
Region cellsToSample(const Region& pixels, const Region& whole, double scale) {
    Region cells = pixels;
    while (2 * cells.step * scale <= 1) {
        const Region coarser = cells.coarsened(2).clipped(cellsInside(whole, 2 * cells.step));
        if (coarser.empty()) break;
        cells = coarser;
    }
    return cells;
}

overlay::Drawing drawOutlines(const Level& level, const render::Frame& frame) {
    const Box box = frame.area.box();
    overlay::Drawing drawing(frame.width, frame.height);
    overlay::drawMarks(level,
                       {.viewport = {{box.left, box.top}, frame.width / box.width()},
                        .layers = {.lights = false, .radii = false, .findings = false, .grid = false}},
                       drawing);
    return drawing;
}

}  // namespace

struct ViewRenderer::Caches {
    ArtCache art;
    BounceCache bounce;
};

ViewRenderer::ViewRenderer() : m_caches(std::make_unique<Caches>()) {}

ViewRenderer::~ViewRenderer() = default;

ViewPicture ViewRenderer::draw(LoadedLevel loaded, const View& view, const std::function<void(double)>& progress) {
    const Region whole = render::areaOf(loaded.level);
    const Level& level = loaded.level = levelAt(std::move(loaded.level), view.moment);
    const Region asked = view.area.value_or(whole);
    const Region pixels = asked.clipped(whole);
    if (pixels.empty()) return {};
    const double scale = scaleToFit(asked, view.size);
    // Images that are not held are read at their full size.
    const bool readsImages = !canHoldArt(level) && (render::hasUnlitArt(level) || render::hasRelief(level));
    const Region cells = readsImages ? pixels : cellsToSample(pixels, whole, scale);

    render::Options options{.crop = pixelsOf(cells),
                            .scale = scale * cells.step,
                            .art = m_caches->art.artUnder(cells, loaded, progress),
                            .step = static_cast<int>(cells.step),
                            .progress = progress};
    const render::Frame frame = render::frameOf(level, options);
    std::optional<overlay::Drawing> outlines;
    if (view.outlines) {
        outlines = drawOutlines(level, frame);
        options.overlay = [&outlines](int top, const image::Rows& rows) { outlines->paint(top, rows); };
    }

    image::Budget budget;
    engine::Scene scene = render::makeScene(level, budget);
    const bool isDraft = m_caches->bounce.lightUp(scene, view.allowsDraft);
    ViewPicture picture{pixelsOf(frame.area), render::renderToImage(scene, options, budget), isDraft};
    m_caches->bounce.keep();
    return picture;
}

}  // namespace lightbake::preview
