#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <lightbake/engine/frame_planner.hpp>
#include <lightbake/engine/stamps.hpp>
#include <utility>

namespace lightbake::engine {
namespace {

constexpr Rgba8 untinted{255, 255, 255, 255};

/// In cells.
struct Pan {
    int x = 0;
    int y = 0;
};

/// A vertex colour stops at 1, so a brighter light is drawn more than once.
template <typename Draw>
void forEachTint(const lighting::Pose& pose, const lighting::ShadeParams& params, Draw draw) {
    if (params.mode == Mode::Reveal) {
        draw(toRgba8(Color{1, 1, 1, pose.strength}));
        return;
    }
    const float scale = pose.strength / params.top;
    Color left{pose.red * scale, pose.green * scale, pose.blue * scale, 1};
    for (; std::max({left.r, left.g, left.b}) > 0.5F / 255; left = {left.r - 1, left.g - 1, left.b - 1, 1}) {
        draw(toRgba8(left));
    }
}

std::uint64_t signatureOf(const lighting::ShadeParams& params, std::uint64_t bounceRevision,
                          std::uint64_t skyRevision) {
    std::uint64_t signature = mixed(static_cast<std::uint64_t>(params.mode) + 1, params.bounce ? bounceRevision : 0);
    signature = mixed(signature, static_cast<std::uint64_t>(params.clip) + (params.dither ? 2 : 0) +
                                     4 * static_cast<std::uint64_t>(params.bands));
    signature = mixed(signature, params.sky ? skyRevision : 0);
    for (const float value : {params.top, params.darkness}) {
        signature = mixed(signature, std::bit_cast<std::uint32_t>(value));
    }
    return signature;
}

/// How far the view has moved, unless it has jumped.
Pan panBetween(const Region& from, const Region& to) {
    const Pan pan{to.x - from.x, to.y - from.y};
    const bool isPan = !from.empty() && from.step == to.step && std::max(std::abs(pan.x), std::abs(pan.y)) <= tileSide;
    return isPan ? pan : Pan();
}

}  // namespace

FramePlanner::FramePlanner(World& world, Size pageSize, Planes planes, std::size_t budgetBytes, Upload upload)
    : m_world(world),
      m_scene(world.scene()),
      m_planes(planes),
      // A still sum holds no direction, so then there are none.
      m_atlas(pageSize, budgetBytes / 24 * (planes.direction ? 22 : 13) / planes.count()),
      m_stillSums(budgetBytes / 8 * 3),  // By default, enough for a 1080p view under a sun that turns.
      m_runCache(budgetBytes / 12),
      m_painter(pageSize.height, std::move(upload)) {
    m_lamps.reserve(256);
}

const Frame& FramePlanner::plan(const Region& view, DrawStatistics& statistics) {
    const std::uint64_t castBefore = m_scene.castCount();
    const Pan pan = panBetween(m_view, view);
    start(view);

    const Region inView = tilesOver(view);
    const Region withAhead{inView.x - (pan.x < 0), inView.y - (pan.y < 0), inView.width + (pan.x != 0),
                           inView.height + (pan.y != 0), view.step};
    m_sorter.sort(m_world, withAhead, inView);
    // Reserve room for panning, since allocating a page can drop a frame.
    m_atlas.reserve(Lifetime::Long, std::min(std::size_t{2} * inView.width * inView.height, m_atlas.capacity() / 2));
    m_spareSlots = static_cast<std::ptrdiff_t>(m_atlas.capacity()) - std::ptrdiff_t{inView.width} * inView.height;
    for (int y = inView.y; y < inView.bottom(); ++y) {
        for (int x = inView.x; x < inView.right(); ++x) planTile(x, y);
    }
    planStamps();

    // Prefetch as many tiles per frame as the pan uncovers on average, rather than a whole row at once.
    const int uncovered = (std::abs(pan.x) * withAhead.height + std::abs(pan.y) * withAhead.width) / tileSide + 1;
    if (m_spareSlots >= withAhead.width + withAhead.height) prefetchTiles(withAhead, inView, uncovered);

    finish();
    m_statistics.shadowsCast = static_cast<int>(m_scene.castCount() - castBefore);
    m_statistics.cacheBytes = m_atlas.bytes() * m_planes.count() + m_stillSums.bytes() + m_runCache.bytes() +
                              m_scene.shadowBytes() + m_world.shownBounce().bytes();
    statistics = m_statistics;
    return m_frame;
}

void FramePlanner::prepare(const Region& area) {
    Region tiles = tilesOver(area);
    const double share = std::sqrt(0.5 * static_cast<double>(m_atlas.capacity()) / tiles.width / tiles.height);
    if (share < 1) {
        const int width = std::max(1, static_cast<int>(tiles.width * share));
        const int height = std::clamp(static_cast<int>(m_atlas.capacity() / 2 / width), 1, tiles.height);
        const int fitting = std::min(width, static_cast<int>(m_atlas.capacity() / 2));
        tiles = {tiles.x + (tiles.width - fitting) / 2, tiles.y + (tiles.height - height) / 2, fitting, height};
    }
    const Region cells{tiles.x * tileSide, tiles.y * tileSide, tiles.width * tileSide, tiles.height * tileSide,
                       area.step};
    if (m_scene.bounce()) m_world.shownBounce().finish(cells);
    DrawStatistics unused;
    plan(cells, unused);
    m_view = {};  // The next frame is no pan from here.
}

void FramePlanner::finish() {
    m_statistics.uploads = m_painter.finish();
    // Twice what this frame used, so that the next frame's slots are consecutive.
    m_atlas.reserve(Lifetime::OneFrame, std::min(2 * std::exchange(m_shortLivedSlots, 0), m_atlas.capacity() / 2));
    m_lamps.clear();  // Releases their shadows, so that those can be recast in place.
    m_frame.reservePages(m_atlas.pages());
    m_world.castAhead();
    m_world.trimShadows();
}

void FramePlanner::start(const Region& view) {
    m_scene.countDraw();
    m_view = view;
    m_statistics = {};
    m_params = m_scene.shadeParams();
    if (m_params.bounce) {
        m_params.bounce = &m_world.shownBounce();
        m_statistics.bounceSquaresLeft = m_world.shownBounce().update(view);
    }
    m_isSkyUneven = m_params.mode == Mode::Multiply && (m_scene.sky().hasAreas() || m_scene.sky().sunShadows());
    findSkyIn({});
    m_frame.clear();
    m_frame.settings = m_scene.settings();
    m_frame.background = bareColorOf(m_scene.sky().ambient());
}

void FramePlanner::findSkyOf(int x, int y) {
    if (m_isSkyUneven) findSkyIn(cellsOfTile(x, y, m_view.step));
}

void FramePlanner::findSkyIn(const Region& cells) {
    m_tileSky = {m_scene.sky().summaryOf(cells, &m_tileAreas)};
    const auto isBusy = [this](lighting::Sky::AreaId area) { return m_world.areas().isBusy(area); };
    m_tileSky.isChanging =
        m_params.mode == Mode::Multiply &&
        ((m_tileSky.showsAmbient && m_world.isAmbientChanging()) || std::ranges::any_of(m_tileAreas, isBusy));
    if (m_scene.sky().sunShadows() && !cells.empty()) findSunOn(cells.box());
}

void FramePlanner::findSunOn(const Box& box) {
    m_tileSky.revision = mixed(m_tileSky.revision, m_scene.sky().sunRevisionIn(box));
    m_tileSky.isChanging |= m_world.isSunChanging();
    m_scene.sky().sunShadows()->findCasters(box, m_tileCasters);
    for (const Scene::CasterId caster : m_tileCasters) {
        m_tileSky.revision = mixed(m_tileSky.revision, m_scene.casters()[caster].revision);
        m_tileSky.isChanging |= m_scene.isCasterBusy(caster);
    }
}

Rgba8 FramePlanner::bareColorOf(Color sky) {
    m_bareSky.setAmbient(sky);
    lighting::ShadeParams bare = m_params;
    bare.sky = &m_bareSky;
    bare.bounce = nullptr;
    lighting::shade(bare, {}, {0, 0, 1, 1}, m_bareLight);
    Rgba8 pixel{};
    lighting::packRgba(m_bareLight, scaleOf(bare), pixel.data(), pixel.size());
    return bare.mode == Mode::Reveal ? Rgba8{255, 255, 255, pixel[0]} : pixel;
}

/// Light is clipped before subtraction, so nothing may be added to a tile that already has light subtracted.
bool FramePlanner::needsOwnSubtraction(const SortedTile& tile) const {
    return tile.stillSubtracted != 0 && (tile.hasChangingAdded || m_tileSky.isDrawnSeparately());
}

bool FramePlanner::spritesWouldSpoilLooks(int x, int y) {
    const SortedTile& tile = m_sorter.tile(x, y);
    const bool needsWholeSum =
        m_params.mode == Mode::Multiply && (m_planes.direction || m_params.bands > 0 || m_params.dither);
    if (!needsWholeSum) return tile.defiesSprites;
    return (tile.changing != 0 || m_tileSky.isDrawnSeparately()) && signatureFor(x, y, Part::All, m_params) != 0;
}

bool FramePlanner::spritesMayShiftHue(int x, int y) {
    const SortedTile& tile = m_sorter.tile(x, y);
    if (!keepsHue(m_params) || !(tile.hasChangingAdded || m_tileSky.isDrawnSeparately())) return false;
    const auto mayShiftOver = [&](const LightBounds& still) {
        return tile.changingBounds.mayShiftHue(still, m_tileSky, m_params.top);
    };
    if (mayShiftOver({})) return true;
    const std::uint64_t signature = signatureFor(x, y, Part::StillAdded, stillSumParams());
    if (signature == 0) return false;
    const std::uint64_t place = mixed(mixed(std::bit_cast<std::uint64_t>(m_view.step), x), y);
    const auto measure = [&] { return LightBounds::of(stillSum(x, y)->light); };
    return mayShiftOver(m_stillBounds.get(x, y, mixed(signature, place) | 1, measure));
}

void FramePlanner::planTile(int x, int y) {
    findSkyOf(x, y);
    const SortedTile& tile = m_sorter.tile(x, y);
    const bool subtractsSeparately = needsOwnSubtraction(tile);
    const std::ptrdiff_t slots = tile.pieces + (subtractsSeparately ? 1 : 0);
    if ((m_tileSky.isChanging && !m_tileSky.isUniform()) || tile.isTooBusy() ||
        tile.isTooNoisy(1 / scaleOf(m_params)) || slots > std::max<std::ptrdiff_t>(m_spareSlots, 0) ||
        spritesWouldSpoilLooks(x, y) || spritesMayShiftHue(x, y)) {
        show(m_frame.liveTiles, *tileSlot(x, y, Part::All), untinted);
        ++m_statistics.liveTiles;
        return;
    }
    m_spareSlots -= slots;

    const bool isOverSky = m_tileSky.isDrawnSeparately();
    m_frame.hasSprites |= isOverSky;
    const AtlasSlot* slot = tileSlot(x, y, subtractsSeparately ? Part::StillAdded : Part::Still);
    if (slot) show(isOverSky ? m_frame.added : m_frame.tiles, *slot, untinted);
    if (!slot || isOverSky) {
        const Box box = inFrame(cellsOfTile(x, y, m_view.step).clipped(m_view));
        const Rgba8 sky = m_tileSky.showsAmbient ? m_frame.background : bareColorOf(m_tileSky.low);
        if (!slot) m_frame.bare.add(box, {}, sky);
        if (sky != m_frame.background) m_frame.skies.add(box, {}, sky);
    }
    if (subtractsSeparately) show(m_frame.subtracted, *tileSlot(x, y, Part::StillSubtracted), untinted);
    if (tile.changing != 0) planSprites(x, y);
}

void FramePlanner::planSprites(int x, int y) {
    m_frame.hasSprites = true;
    const Region cells = cellsOfTile(x, y, m_view.step);
    m_sorter.forEachLight(m_sorter.tile(x, y), [&](SortedLight& light, const TileShadows& shadows) {
        if (!light.changing) return;
        light.shown = true;
        const Region piece = cells.clipped(light.cells);
        if (light.stamped || piece.clipped(m_view).empty()) return;

        const PosedLight& state = m_scene.posed(light.index);
        const SlotKey key{light.index, x, y, m_view.step};
        const std::uint64_t signature =
            mixed(mixed(static_cast<std::uint64_t>(m_params.mode), state.shapeRevision), shadows.revisions) | 1;
        const AtlasSlot* slot = m_atlas.find(key, signature, m_scene.draw());
        if (!slot) {
            const Lifetime lifetime = light.moving || shadows.areMoving ? Lifetime::OneFrame : Lifetime::Long;
            AtlasSlot& taken = takeSlot(key, signature, lifetime);
            m_painter.paintPiece(taken, lifetime, m_params.mode, lampOf(light, shadows, lifetime), piece);
            ++m_statistics.spritePiecesPainted;
            slot = &taken;
        }
        Layer& layer = light.subtracts ? m_frame.subtracted : m_frame.added;
        forEachTint(state.pose, m_params, [&](Rgba8 tint) { show(layer, *slot, tint); });
    });
}

void FramePlanner::planStamps() {
    for (const SortedLight& light : m_sorter.lights()) {
        if (!light.shown) continue;
        ++m_statistics.sprites;
        if (!light.stamped) continue;
        const lighting::Pose& pose = m_scene.posed(light.index).pose;
        Batch& batch = (light.subtracts ? m_frame.subtracted : m_frame.added).stamps;
        forEachTint(pose, m_params, [&](Rgba8 tint) { addStamp(batch, pose, m_view, tint); });
    }
}

void FramePlanner::prefetchTiles(const Region& tiles, const Region& inView, int maxTiles) {
    const int enough = m_statistics.tilesPainted + maxTiles;
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        for (int x = tiles.x; x < tiles.right() && m_statistics.tilesPainted < enough; ++x) {
            if (!inView.clipped({x, y, 1, 1}).empty() || m_sorter.tile(x, y).stillShadows.areMoving) continue;
            findSkyOf(x, y);
            if (!m_tileSky.isChanging || m_tileSky.isUniform()) tileSlot(x, y, Part::Still);
        }
    }
}

lighting::ShadeParams FramePlanner::paramsFor(Part part) const {
    if (part == Part::StillSubtracted) return {.top = m_params.top, .viewing = m_params.viewing};
    lighting::ShadeParams params = m_params;
    if (part != Part::All && m_tileSky.isDrawnSeparately()) params.sky = nullptr;
    return params;
}

bool FramePlanner::belongs(const SortedLight& light, Part part) {
    if (part == Part::All) return true;
    if (part == Part::AllButStillAdded) return light.changing || light.subtracts;
    return !light.changing && (part == Part::Still || light.subtracts == (part == Part::StillSubtracted));
}

std::uint64_t FramePlanner::signatureFor(int x, int y, Part part, const lighting::ShadeParams& params) {
    const SortedTile& tile = m_sorter.tile(x, y);
    const std::uint64_t bounce = params.bounce ? params.bounce->revisionIn(cellsOfTile(x, y, m_view.step)) : 0;
    std::uint64_t signature = signatureOf(params, bounce, m_tileSky.revision);
    bool isBare = bounce == 0 && (!params.sky || m_tileSky.isUniform());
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

std::span<lighting::Lamp> FramePlanner::lampsFor(const SortedTile& tile, Part part, Lifetime lifetime) {
    m_lamps.clear();
    m_sorter.forEachLight(tile, [&](const SortedLight& light, const TileShadows& shadows) {
        if (!belongs(light, part)) return;
        m_lamps.push_back(lampOf(light, shadows, lifetime));
        if (part == Part::StillSubtracted) m_lamps.back().pose.blend = Blend::Add;
    });
    return m_lamps;
}

lighting::Lamp FramePlanner::lampOf(const SortedLight& light, const TileShadows& shadows, Lifetime lifetime) {
    lighting::Lamp lamp = m_scene.lampOf(light.index);
    if (shadows.revisions == 0) lamp.casters = nullptr;
    // A hard shadow with no faces is as quick to fill as to fetch.
    const bool isSlowToFill = lamp.pose.softness > 0 || lamp.pose.source || m_scene.settings().wallLightDepth > 0;
    // With bounce, any switch has a tile painted several times over.
    const bool isPaintedAgain = lifetime == Lifetime::OneFrame || m_params.bounce;
    if (isSlowToFill && isPaintedAgain && !light.moving) lamp.runCache = &m_runCache;
    return lamp;
}

/// No sky and no clipping, since the hue depends on the whole sum.
lighting::ShadeParams FramePlanner::stillSumParams() const {
    return {.mode = m_params.mode, .top = lighting::unclipped, .bounce = m_params.bounce, .viewing = m_params.viewing};
}

const StillSum* FramePlanner::stillSum(int x, int y) {
    const SortedTile& tile = m_sorter.tile(x, y);
    const lighting::ShadeParams params = stillSumParams();
    const std::uint64_t signature = signatureFor(x, y, Part::StillAdded, params);
    if (signature == 0 || params.mode == Mode::Reveal) return nullptr;
    StillSum& sum = m_stillSums.use({SlotKey::tile, x, y, m_view.step}, m_scene.draw());
    if (std::exchange(sum.signature, signature) != signature) {
        const std::span<lighting::Lamp> lamps = lampsFor(tile, Part::StillAdded, Lifetime::Long);
        for (lighting::Lamp& lamp : lamps) lamp.casters = nullptr;
        lighting::shade(params, lamps, cellsOfTile(x, y, m_view.step), sum.light);
    }
    return &sum;
}

const AtlasSlot* FramePlanner::tileSlot(int x, int y, Part part) {
    const SortedTile& tile = m_sorter.tile(x, y);
    lighting::ShadeParams params = paramsFor(part);
    std::uint64_t signature = signatureFor(x, y, part, params);
    if (signature == 0) return nullptr;
    signature = mixed(signature, tile.stillShadows.revisions) | 1;

    const bool isLive = part == Part::All || tile.stillShadows.areMoving;
    const std::uint32_t content = part == Part::StillSubtracted ? SlotKey::subtracted
                                  : isLive                      ? SlotKey::live
                                                                : SlotKey::tile;
    const SlotKey key{content, x, y, m_view.step};
    if (const AtlasSlot* slot = m_atlas.find(key, signature, m_scene.draw())) return slot;

    const bool hasPlainSum =
        tile.stillShadows.revisions == 0 && !tile.hasGlow && !tile.defiesSprites && !m_planes.direction;
    if (const StillSum* sum = part == Part::All && hasPlainSum ? stillSum(x, y) : nullptr) {
        params.bounce = nullptr;
        params.base = &sum->light;
        part = Part::AllButStillAdded;
    }
    const Lifetime lifetime = isLive ? Lifetime::OneFrame : Lifetime::Long;
    AtlasSlot& slot = takeSlot(key, signature, lifetime);
    m_painter.paintTile(slot, lifetime, part == Part::StillSubtracted ? Planes() : m_planes, params,
                        lampsFor(tile, part, lifetime), cellsOfTile(x, y, m_view.step));
    ++m_statistics.tilesPainted;
    return &slot;
}

AtlasSlot& FramePlanner::takeSlot(const SlotKey& key, std::uint64_t signature, Lifetime lifetime) {
    m_shortLivedSlots += lifetime == Lifetime::OneFrame;
    return m_atlas.take(key, signature, lifetime, m_scene.draw());
}

void FramePlanner::show(Layer& layer, const AtlasSlot& slot, Rgba8 color) {
    const Region cells = slot.lit.clipped(m_view);
    if (cells.empty()) return;
    const Point texel{static_cast<double>(slot.left) + (cells.x - slot.painted.x),
                      static_cast<double>(slot.top) + (cells.y - slot.painted.y)};
    layer.page(slot.page).add(inFrame(cells), texel, color);
    if (slot.hasGlow) m_frame.glow.page(slot.page).add(inFrame(cells), texel, untinted);
    m_frame.hasGlow |= slot.hasGlow;
}

Box FramePlanner::inFrame(const Region& cells) const {
    return Region{cells.x - m_view.x, cells.y - m_view.y, cells.width, cells.height, 1}.box();
}

}  // namespace lightbake::engine
