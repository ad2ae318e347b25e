// Textures, vertex colours and the buffer hold 8 bits, so a sprite rounds three times. "Noise" is the variance of that
// error, in twelfths of (1/255)^2: one rounding to the nearest 1/255 makes 1. The noise of sprites that overlap adds
// up.
#include <algorithm>
#include <lightbake/engine/slot_painter.hpp>
#include <lightbake/engine/stamps.hpp>
#include <lightbake/engine/tile_sorter.hpp>
#include <limits>

namespace lightbake::engine {
namespace {

/// At the worst spot of a tile. It keeps errors over 3/255 rarer than one pixel in a thousand.
constexpr float maxNoise = 16;

bool reaches(const PosedLight& state, const Box& box) {
    const Point way = box.offsetFrom(state.pose.center);
    return dot(way, way) <= state.reach * state.reach;
}

/// The largest channel at the light's brightest, so that flicker does not toggle a tile between live and cached.
float peakOf(const Light& light, Mode mode) {
    const Color color = light.cycle.colors.empty() ? light.color : Color{};
    const float strength = light.intensity * color.a;
    if (mode == Mode::Multiply) return strength * std::max({color.r, color.g, color.b});
    // A hole is clamped to 1 before it is blended, which a vertex colour cannot do.
    return strength > 1 ? std::numeric_limits<float>::infinity() : strength;
}

void addNoise(SortedTile& tile, const Region& cells, const SortedLight& light, const PosedLight& state,
              const lighting::ShadeParams& params) {
    // Lights at one position have correlated rounding errors.
    const float weight = tile.changing != 0 && tile.lastCenter == state.pose.center ? 3 : 1;
    tile.lastCenter = state.pose.center;
    const float peak = peakOf(*state.light, params.mode);
    const float top = 1 / scaleOf(params);

    constexpr int side = tileSide / SortedTile::quarters;
    const Region part = cells.clipped(light.cells);
    const bool isSmall = state.reach < 2 * side * cells.step;
    for (int y = (part.y - cells.y) / side; y * side < part.bottom() - cells.y; ++y) {
        for (int x = (part.x - cells.x) / side; x * side < part.right() - cells.x; ++x) {
            const Point offset =
                Point{cells.x + (x + 0.5) * side, cells.y + (y + 0.5) * side} * cells.step - state.pose.center;
            const auto inward = static_cast<float>(1 - dot(offset, offset) / (state.reach * state.reach));
            if (inward <= 0 && !isSmall) continue;
            // The tint's error grows with the sprite's value, and the sprite's with the tint.
            const float soft = inward > 0 ? inward * inward : 0;
            const float value = state.pose.shape == Shape::Hard || !lighting::hasPlainShape(state.pose) ? 1 : soft;
            tile.noise[y * SortedTile::quarters + x] += weight * (top * top * (1 + value * value) + peak * peak);
        }
    }
}

}  // namespace

Region tilesOver(const Region& cells) {
    Region tiles = cells.coarsened(tileSide);
    tiles.step = cells.step;
    return tiles;
}

Region cellsOfTile(int x, int y, double step) {
    return {x * tileSide, y * tileSide, tileSide, tileSide, step};
}

bool SortedTile::isTooNoisy(float top) const {
    // The tile under the sprites was rounded too.
    return changing != 0 && top * top + *std::max_element(noise.begin(), noise.end()) > maxNoise;
}

TileSorter::TileSorter() {
    // Enough for a busy screen, so that panning onto more lights allocates nothing.
    m_found.reserve(1024);
    m_lights.reserve(1024);
    m_tiles.reserve(512);
    m_links.reserve(8192);
    m_shadows.reserve(256);
}

void TileSorter::sort(World& world, const Region& tiles, const Region& inView) {
    m_area = tiles;
    m_tiles.assign(static_cast<std::size_t>(tiles.width) * tiles.height, {});
    m_lights.clear();
    m_links.clear();

    const LightStore& store = world.lights();
    const Scene& scene = world.scene();
    const lighting::ShadeParams params = scene.shadeParams();
    const auto boxOf = [](Region region) {
        region.step *= tileSide;
        return region.box();
    };
    scene.lightsOn(boxOf(tiles), m_found);
    for (const std::uint32_t index : m_found) {
        const PosedLight& state = scene.posed(index);
        SortedLight light{.index = index, .changing = state.isAnimated || store.isBusy(index)};
        light.subtracts = state.pose.blend == Blend::Subtract;
        if (light.subtracts && params.mode == Mode::Reveal) continue;
        if (light.changing && !state.bounds.touches(boxOf(inView))) continue;
        Box lit = state.bounds;
        m_shadows.clear();
        if (light.changing || scene.hasCasters()) {
            const lighting::Lamp lamp = scene.lampOf(index);
            lit = lamp.bounds();
            m_front = lamp.front();
            m_shadowed = lit.clipped(boxOf(tiles));
            lamp.findCasterShadows(m_shadowed, m_shadows);
            light.stamped = light.changing && hasStamp(lamp) && m_shadows.empty();
        }
        light.moving = light.changing &&
                       (lighting::moves(*state.light) || lighting::turns(*state.light) || store.isShapeBusy(index));
        light.cells = Region::within(light.changing ? lit : state.bounds, tiles.step);
        add(scene, light, tilesOver(light.cells).clipped(light.changing ? inView : tiles), params);
    }
}

TileShadows TileSorter::shadowsOn(const Scene& scene, const Region& cells) const {
    TileShadows shadows;
    if (m_shadows.empty()) return shadows;
    Box box = cells.box().clipped(m_shadowed);
    if (box.empty()) return shadows;
    box.bottom += m_front;
    for (const geometry::CasterShadow& shadow : m_shadows) {
        if (shadow.mayFallOn(box) && !shadow.boundsIn(box).empty())
            shadows.add({shadow.caster->revision, scene.isCasterBusy(shadow.id)});
    }
    return shadows;
}

void TileSorter::add(const Scene& scene, const SortedLight& light, const Region& tiles,
                     const lighting::ShadeParams& params) {
    const PosedLight& state = scene.posed(light.index);
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        for (int x = tiles.x; x < tiles.right(); ++x) {
            const Region cells = cellsOfTile(x, y, tiles.step);
            if (!reaches(state, cells.box())) continue;

            SortedTile& tile = m_tiles[placeOf(x, y)];
            const TileShadows shadows = shadowsOn(scene, cells);
            const auto link = static_cast<std::uint32_t>(m_links.size());
            m_links.push_back({static_cast<std::uint32_t>(m_lights.size()), SortedTile::none, shadows});
            (tile.first == SortedTile::none ? tile.first : m_links[tile.last].next) = link;
            tile.last = link;

            const bool multiplies = params.mode == Mode::Multiply;
            const bool glows = multiplies && state.pose.glow > 0 && state.pose.blend == Blend::Add;
            tile.hasGlow |= glows;
            if (light.changing) {
                tile.defiesSprites |= glows || (multiplies && state.pose.blend == Blend::Max);
                addNoise(tile, cells, light, state, params);
                if (keepsHue(params) && !light.subtracts) {
                    tile.changingBounds.addLamp(*state.light, state.pose,
                                                scene.walls().hasGlass() || scene.casters().hasGlass(), cells,
                                                light.cells);
                }

                tile.hasChangingAdded |= !light.subtracts;
                tile.pieces += light.stamped ? 0 : 1;
                tile.movingPieces += (light.moving || shadows.areMoving) && !light.stamped ? 1 : 0;
                tile.changing = mixed(tile.changing, shadows.revisions);
            } else if (shadows.revisions != 0) {
                tile.stillShadows.add({mixed(shadows.revisions, state.revision) | 1, shadows.areMoving});
            }
            std::uint64_t& kind = light.changing    ? tile.changing
                                  : light.subtracts ? tile.stillSubtracted
                                                    : tile.stillAdded;
            kind = mixed(kind, state.revision) | 1;
        }
    }
    m_lights.push_back(light);
}

}  // namespace lightbake::engine
