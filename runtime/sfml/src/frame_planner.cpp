#include "frame_planner.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <lightbake/sfml_conversions.hpp>
#include <limits>
#include <utility>

#include "stamps.hpp"

namespace lightbake::runtime {
namespace {

using geometry::Region;

sf::Color untinted() {
    return {255, 255, 255};
}

/// A vertex colour stops at 1, so a brighter light is drawn more than once.
template <typename Draw>
void forEachTint(const lighting::Pose& pose, const lighting::Surround& surround, Draw draw) {
    if (surround.mode == Mode::Reveal) {
        draw(toSfml(Color{1, 1, 1, pose.strength}));
        return;
    }
    const float scale = pose.strength / surround.top;
    Color left{pose.red * scale, pose.green * scale, pose.blue * scale, 1};
    for (; std::max({left.r, left.g, left.b}) > 0.5F / 255; left = {left.r - 1, left.g - 1, left.b - 1, 1}) {
        draw(toSfml(left));
    }
}

std::uint64_t signatureOf(const lighting::Surround& surround, std::uint64_t bounceRevision) {
    std::uint64_t signature =
        mixed(static_cast<std::uint64_t>(surround.mode) + 1, surround.bounce ? bounceRevision : 0);
    signature = mixed(signature, static_cast<std::uint64_t>(surround.clip));
    const Color& ambient = surround.ambient;
    for (const float value : {ambient.r, ambient.g, ambient.b, ambient.a, surround.top, surround.darkness}) {
        signature = mixed(signature, std::bit_cast<std::uint32_t>(value));
    }
    return signature;
}

/// How far the view has moved, unless it has jumped.
sf::Vector2i panBetween(const Region& from, const Region& to) {
    const sf::Vector2i pan(to.x - from.x, to.y - from.y);
    const bool isPan = !from.empty() && from.step == to.step && std::max(std::abs(pan.x), std::abs(pan.y)) <= tileSide;
    return isPan ? pan : sf::Vector2i();
}

}  // namespace

FramePlanner::FramePlanner(World& world, unsigned pageSide, std::size_t budgetBytes, Upload upload)
    : m_world(world),
      m_atlas(pageSide, budgetBytes - budgetBytes / 6),
      m_stillSums(budgetBytes / 6),
      m_painter(std::move(upload)) {
    m_lamps.reserve(256);
}

const Frame& FramePlanner::plan(const Region& view, DrawStatistics& statistics) {
    LightStore& lights = m_world.lights();
    const std::uint64_t castBefore = lights.castCount();
    const sf::Vector2i pan = panBetween(m_view, view);
    start(view);

    const Region inView = tilesOver(view);
    const Region withAhead{inView.x - (pan.x < 0), inView.y - (pan.y < 0), inView.width + (pan.x != 0),
                           inView.height + (pan.y != 0), view.step};
    m_sorter.sort(m_world, withAhead, inView);
    // Room to pan in, since making a page takes long enough to drop a frame.
    m_atlas.reserve(std::size_t{2} * inView.width * inView.height);
    m_sparePatches = static_cast<std::ptrdiff_t>(m_atlas.capacity()) - std::ptrdiff_t{inView.width} * inView.height;
    for (int y = inView.y; y < inView.bottom(); ++y) {
        for (int x = inView.x; x < inView.right(); ++x) planTile(x, y);
    }
    planStamps();

    // As many tiles each frame as the pan uncovers on average, in place of a whole row now and then.
    const int uncovered = (std::abs(pan.x) * withAhead.height + std::abs(pan.y) * withAhead.width) / tileSide + 1;
    if (m_sparePatches >= withAhead.width + withAhead.height) paintAhead(withAhead, inView, uncovered);

    m_frame.reservePages(m_atlas.pages());
    m_world.castAhead();
    m_world.trimShadows();
    m_statistics.shadowsCast = static_cast<int>(lights.castCount() - castBefore);
    m_statistics.cacheBytes = m_atlas.bytes() + m_stillSums.bytes() + lights.shadowBytes();
    statistics = m_statistics;
    return m_frame;
}

void FramePlanner::start(const Region& view) {
    m_world.lights().countDraw();
    m_view = view;
    m_statistics = {};
    m_surround = m_world.surround();
    m_isAmbientApart = m_surround.mode == Mode::Multiply && m_world.isAmbientChanging();
    m_frame.clear();
    m_frame.settings = m_world.settings();
    m_frame.hasSprites = m_isAmbientApart;

    lighting::Surround bare = m_surround;
    bare.bounce = nullptr;
    lighting::shade(bare, {}, {0, 0, 1, 1}, m_bareLight);
    std::array<std::uint8_t, 4> pixel{};
    lighting::packRgba(m_bareLight, scaleOf(bare), pixel.data(), pixel.size());
    m_frame.background = {pixel[0], pixel[1], pixel[2]};
    if (bare.mode == Mode::Reveal) m_frame.background = {255, 255, 255, pixel[0]};
}

/// Light is cut off at its top before any is taken away, so nothing may be added to a tile that has lost some.
bool FramePlanner::needsOwnSubtraction(const SortedTile& tile) const {
    return tile.stillSubtracted != 0 && (tile.hasChangingAdded || m_isAmbientApart);
}

bool FramePlanner::spritesMayShiftHue(int x, int y) {
    const SortedTile& tile = m_sorter.tile(x, y);
    if (!keepsHue(m_surround) || !(tile.hasChangingAdded || m_isAmbientApart)) return false;
    const auto mayShiftOver = [&](const LightBounds& still) {
        return tile.changingBounds.mayShiftHue(still, m_surround.ambient, m_surround.top);
    };
    if (mayShiftOver({})) return true;
    const std::uint64_t signature = signatureFor(x, y, Part::StillAdded, stillSumSurround());
    if (signature == 0) return false;
    Patch& patch = m_atlas.use({PatchKey::tile, x, y, m_view.step}, m_world.lights().draw());
    if (std::exchange(patch.stillBoundsSignature, signature) != signature) {
        patch.stillBounds = LightBounds::of(stillSum(x, y)->light);
    }
    return mayShiftOver(patch.stillBounds);
}

void FramePlanner::planTile(int x, int y) {
    const SortedTile& tile = m_sorter.tile(x, y);
    const bool subtractsApart = needsOwnSubtraction(tile);
    const std::ptrdiff_t patches = tile.pieces + (subtractsApart ? 1 : 0);
    if (tile.isTooBusy() || tile.isTooNoisy(1 / scaleOf(m_surround)) ||
        patches > std::max<std::ptrdiff_t>(m_sparePatches, 0) || spritesMayShiftHue(x, y)) {
        show(m_frame.liveTiles, *tilePatch(x, y, Part::All), untinted());
        ++m_statistics.liveTiles;
        return;
    }
    m_sparePatches -= patches;

    if (const Patch* patch = tilePatch(x, y, subtractsApart ? Part::StillAdded : Part::Still)) {
        show(m_isAmbientApart ? m_frame.added : m_frame.tiles, *patch, untinted());
    } else {
        m_frame.bare.add(inFrame(cellsOfTile(x, y, m_view.step).clipped(m_view)), {}, m_frame.background);
    }
    if (subtractsApart) show(m_frame.subtracted, *tilePatch(x, y, Part::StillSubtracted), untinted());
    if (tile.changing != 0) planSprites(x, y);
}

void FramePlanner::planSprites(int x, int y) {
    m_frame.hasSprites = true;
    LightStore& lights = m_world.lights();
    const Region cells = cellsOfTile(x, y, m_view.step);
    m_sorter.forEachLight(m_sorter.tile(x, y), [&](SortedLight& light) {
        if (!light.changing) return;
        light.shown = true;
        const Region piece = cells.clipped(light.cells);
        if (light.stamped || piece.clipped(m_view).empty()) return;

        const LightState& state = lights.stateOf(light.index);
        Patch& patch = m_atlas.use({light.index, x, y, m_view.step}, lights.draw());
        const std::uint64_t signature = mixed(static_cast<std::uint64_t>(m_surround.mode), state.shapeRevision) | 1;
        if (std::exchange(patch.signature, signature) != signature) {
            m_painter.paintPiece(patch, m_surround.mode, lights.lampOf(light.index), piece);
            ++m_statistics.spritePiecesPainted;
        }
        Layer& layer = light.subtracts ? m_frame.subtracted : m_frame.added;
        forEachTint(state.pose, m_surround, [&](sf::Color tint) { show(layer, patch, tint); });
    });
}

void FramePlanner::planStamps() {
    for (const SortedLight& light : m_sorter.lights()) {
        if (!light.shown) continue;
        ++m_statistics.sprites;
        if (!light.stamped) continue;
        const lighting::Pose& pose = m_world.lights().stateOf(light.index).pose;
        Batch& batch = (light.subtracts ? m_frame.subtracted : m_frame.added).stamps;
        forEachTint(pose, m_surround, [&](sf::Color tint) { addStamp(batch, pose, m_view, tint); });
    }
}

void FramePlanner::paintAhead(const Region& tiles, const Region& inView, int most) {
    const int enough = m_statistics.tilesPainted + most;
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        for (int x = tiles.x; x < tiles.right() && m_statistics.tilesPainted < enough; ++x) {
            if (inView.clipped({x, y, 1, 1}).empty()) tilePatch(x, y, Part::Still);
        }
    }
}

lighting::Surround FramePlanner::surroundFor(Part part) const {
    if (part == Part::StillSubtracted) return {.top = m_surround.top};
    lighting::Surround surround = m_surround;
    if (part != Part::All && m_isAmbientApart) surround.ambient = {0, 0, 0, 1};
    return surround;
}

bool FramePlanner::belongs(const SortedLight& light, Part part) {
    if (part == Part::All) return true;
    if (part == Part::AllButStillAdded) return light.changing || light.subtracts;
    return !light.changing && (part == Part::Still || light.subtracts == (part == Part::StillSubtracted));
}

std::uint64_t FramePlanner::signatureFor(int x, int y, Part part, const lighting::Surround& surround) {
    const SortedTile& tile = m_sorter.tile(x, y);
    std::uint64_t signature = signatureOf(surround, m_world.bounceRevision());
    bool isBare = !surround.bounce || !surround.bounce->reaches(cellsOfTile(x, y, m_view.step));
    const auto add = [&](const SortedLight& kind, std::uint64_t lights) {
        if (lights == 0 || !belongs(kind, part)) return;
        signature = mixed(signature, lights);
        isBare = false;
    };
    add({}, tile.stillAdded);
    add({.subtracts = true}, tile.stillSubtracted);
    add({.changing = true}, tile.changing);
    return isBare ? 0 : signature | 1;
}

std::span<const lighting::Lamp> FramePlanner::lampsFor(const SortedTile& tile, Part part) {
    m_lamps.clear();
    m_sorter.forEachLight(tile, [&](const SortedLight& light) {
        if (!belongs(light, part)) return;
        m_lamps.push_back(m_world.lights().lampOf(light.index));
        if (part == Part::StillSubtracted) m_lamps.back().pose.blend = Blend::Add;
    });
    return m_lamps;
}

/// No ambient, and no top: the hue is that of the whole sum.
lighting::Surround FramePlanner::stillSumSurround() const {
    return {.mode = m_surround.mode, .top = std::numeric_limits<float>::max(), .bounce = m_surround.bounce};
}

const StillSum* FramePlanner::stillSum(int x, int y) {
    const SortedTile& tile = m_sorter.tile(x, y);
    const lighting::Surround surround = stillSumSurround();
    const std::uint64_t signature = signatureFor(x, y, Part::StillAdded, surround);
    if (signature == 0 || surround.mode == Mode::Reveal) return nullptr;
    StillSum& sum = m_stillSums.use({PatchKey::tile, x, y, m_view.step}, m_world.lights().draw());
    if (std::exchange(sum.signature, signature) != signature) {
        lighting::shade(surround, lampsFor(tile, Part::StillAdded), cellsOfTile(x, y, m_view.step), sum.light);
    }
    return &sum;
}

const Patch* FramePlanner::tilePatch(int x, int y, Part part) {
    const SortedTile& tile = m_sorter.tile(x, y);
    lighting::Surround surround = surroundFor(part);
    const std::uint64_t signature = signatureFor(x, y, part, surround);
    if (signature == 0) return nullptr;

    const std::uint32_t content = part == Part::StillSubtracted ? PatchKey::subtracted : PatchKey::tile;
    Patch& patch = m_atlas.use({content, x, y, m_view.step}, m_world.lights().draw());
    if (std::exchange(patch.signature, signature) == signature) return &patch;

    if (const StillSum* sum = part == Part::All ? stillSum(x, y) : nullptr) {
        surround.bounce = sum;
        part = Part::AllButStillAdded;
    }
    m_painter.paintTile(patch, surround, lampsFor(tile, part), cellsOfTile(x, y, m_view.step));
    ++m_statistics.tilesPainted;
    return &patch;
}

void FramePlanner::show(Layer& layer, const Patch& patch, sf::Color color) {
    const Region cells = patch.lit.clipped(m_view);
    if (cells.empty()) return;
    const geometry::Vec texel{static_cast<double>(patch.corner.x) + (cells.x - patch.painted.x),
                              static_cast<double>(patch.corner.y) + (cells.y - patch.painted.y)};
    layer.page(patch.page).add(inFrame(cells), texel, color);
}

geometry::Box FramePlanner::inFrame(const Region& cells) const {
    return Region{cells.x - m_view.x, cells.y - m_view.y, cells.width, cells.height, 1}.box();
}

}  // namespace lightbake::runtime
