#include "art_tiles.hpp"

#include <SFML/Graphics/Sprite.hpp>
#include <algorithm>
#include <cmath>
#include <lightbake/sfml_conversions.hpp>
#include <lightbake/sfml_versions.hpp>
#include <utility>

#include "render/scene.hpp"

namespace lightbake::viewer {
namespace {

constexpr int tileSide = 512;
constexpr int coarsestSide = 4 * tileSide;
constexpr std::size_t tilesKept = 192;
constexpr int uploadsAFrame = 8;

struct ReadingCancelled {};

/// Made opaque, so that a coarse tile never shows through a fine one.
image::Image readOver(std::uint8_t ground, const Level& level, const Region& area, render::Options options,
                      render::Look look) {
    options.look = look;
    image::Image picture = std::move(*render::readArt(level, area, options).image);
    for (std::size_t at = 0; picture.alpha && at < picture.rgba.size(); at += 4) {
        std::uint8_t* pixel = &picture.rgba[at];
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] =
                static_cast<std::uint8_t>((pixel[channel] * pixel[3] + ground * (255 - pixel[3]) + 127) / 255);
        }
        pixel[3] = 255;
    }
    return picture;
}

/// The picture is linear in the light, so that in full light and that in none give both parts, whatever the layers.
image::Image readPart(ArtTiles::Part part, const Level& level, const Region& area, const render::Options& options) {
    if (part == ArtTiles::Part::Normals) return readOver(128, level, area, options, render::Look::Normals);
    image::Image full = readOver(0, level, area, options, render::Look::Unlit);
    if (!render::hasUnlitArt(level)) return full;
    image::Image dark = readOver(0, level, area, options, render::Look::Dark);
    for (std::size_t at = 0; at < full.rgba.size(); at += 4) {
        std::uint8_t* const lit = &full.rgba[at];
        std::uint8_t* const unlit = &dark.rgba[at];
        for (int channel = 0; channel < 3; ++channel) lit[channel] -= std::min(lit[channel], unlit[channel]);
        // Where it hides all lit art, it hides the glow too.
        unlit[3] = (lit[0] | lit[1] | lit[2]) == 0 && (unlit[0] | unlit[1] | unlit[2]) != 0 ? 255 : 0;
    }
    return std::move(part == ArtTiles::Part::Lit ? full : dark);
}

image::Image cutOut(image::Image& picture, const Region& part) {
    image::Image tile{part.width, part.height, false,
                      std::vector<std::uint8_t>(std::size_t{4} * part.width * part.height)};
    image::copyRows(picture.rows().part(part), tile.rows());
    return tile;
}

}  // namespace

void ArtTiles::setLevel(const Level& level, const Region& area) {
    m_level = area.empty() ? Level() : render::artOf(level);
    m_level.size = Size{area.width, area.height};
    if (std::exchange(m_area, area) != area) m_tiles.clear();
    for (auto& [key, tile] : m_tiles) tile.isStale = true;
    m_coarsest = 0;
    while (std::max(area.width, area.height) >> m_coarsest > coarsestSide) ++m_coarsest;
    m_fault.reset();
    m_arrived.clear();
    m_isCancelled = m_reading.valid();
}

int ArtTiles::halvingsFor(double zoom) const {
    return std::clamp(static_cast<int>(std::floor(0.25 - std::log2(zoom))), 0, m_coarsest);
}

std::vector<ArtTiles::Key> ArtTiles::keysIn(const Box& box, int halvings) const {
    std::vector<Key> keys;
    const Box inside = box.clipped(m_area.box().grown(-0.25));
    if (m_area.empty() || inside.empty()) return keys;
    const auto tileAt = [halvings](double offset) { return static_cast<int>(offset) / (tileSide << halvings); };
    for (int row = tileAt(inside.top - m_area.y); row <= tileAt(inside.bottom - m_area.y); ++row) {
        for (int column = tileAt(inside.left - m_area.x); column <= tileAt(inside.right - m_area.x); ++column) {
            keys.push_back({halvings, row, column});
        }
    }
    return keys;
}

bool ArtTiles::isFresh(const Key& key) const {
    const auto found = m_tiles.find(key);
    return found != m_tiles.end() && !found->second.isStale;
}

Region ArtTiles::areaOf(const Key& key) const {
    const int side = tileSide << key.halvings;
    return Region{m_area.x + key.column * side, m_area.y + key.row * side, side, side}.clipped(m_area);
}

/// Reads all the tiles in one pass, since most image files can only be decoded from the top.
void ArtTiles::read(const std::vector<Key>& keys) {
    Box box;
    for (const Key& key : keys) box = box.joined(areaOf(key).box());
    const Region area = Region::within(box, 1);
    m_reading = std::async(std::launch::async, [this, keys, area, level = m_level] {
        const int halvings = keys.front().halvings;
        render::Options options{.scale = std::exp2(-halvings)};
        options.progress = [this](double) {
            if (m_isCancelled) throw ReadingCancelled{};
        };
        image::Image art = readPart(m_part, level, area, options);
        const int side = tileSide << halvings;
        const int firstColumn = (area.x - static_cast<int>(level.origin.x)) / side;
        const int firstRow = (area.y - static_cast<int>(level.origin.y)) / side;
        const Region whole{0, 0, art.width, art.height};
        std::vector<Piece> pieces;
        for (const Key& key : keys) {
            // A sliver at the map's edge may shrink to nothing, and then takes the last pixel.
            const Region part{std::min((key.column - firstColumn) * tileSide, whole.width - 1),
                              std::min((key.row - firstRow) * tileSide, whole.height - 1), tileSide, tileSide};
            pieces.push_back({key, cutOut(art, part.clipped(whole))});
        }
        return pieces;
    });
}

void ArtTiles::upload(const Piece& piece) {
    Tile& tile = m_tiles[piece.key];
    const sf::Vector2u size(piece.pixels.width, piece.pixels.height);
    if (sfml::create(tile.texture, size)) sfml::upload(tile.texture, piece.pixels.rgba.data(), size, {});
    tile.isStale = false;
    tile.lastDrawn = m_draws;
}

bool ArtTiles::update(const Box& sight, double zoom) {
    bool changed = false;
    if (m_reading.valid() && m_reading.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        try {
            m_arrived = m_reading.get();
        } catch (const Failure& failure) {
            m_fault = failure.diagnostic();
        } catch (const ReadingCancelled&) {
        }
        if (m_isCancelled.exchange(false)) {
            m_arrived.clear();
            m_fault.reset();
        }
        changed = true;
    }
    for (int count = 0; count < uploadsAFrame && !m_arrived.empty(); ++count, m_arrived.pop_back()) {
        upload(m_arrived.back());
        changed = true;
    }
    if (isLoading() || m_fault) return changed;

    const int halvings = halvingsFor(zoom);
    const std::vector<Key> near = keysIn(sight.grown(tileSide << halvings), halvings);
    const auto isHeld = [this](const Key& key) { return isFresh(key); };
    std::vector<Key> wanted = keysIn(m_area.box(), m_coarsest);
    // With stale tiles to show meanwhile, refresh the visible ones before those of the whole map.
    const bool lacksSight = !std::ranges::all_of(keysIn(sight.grown((tileSide / 4) << halvings), halvings), isHeld);
    if (lacksSight && m_tiles.contains({m_coarsest, 0, 0})) wanted = near;
    std::erase_if(wanted, isHeld);
    if (!wanted.empty()) read(wanted);

    for (const Key& key : near) {
        if (const auto held = m_tiles.find(key); held != m_tiles.end()) held->second.lastDrawn = m_draws;
    }
    const auto age = [this](const auto& entry) {
        return entry.first.halvings == m_coarsest ? 0 : m_draws - entry.second.lastDrawn;
    };
    while (m_tiles.size() > tilesKept) {
        const auto oldest = std::ranges::max_element(m_tiles, {}, age);
        if (age(*oldest) == 0) break;
        m_tiles.erase(oldest);
    }
    return changed;
}

void ArtTiles::drawTiles(sf::RenderTarget& target, const overlay::Viewport& viewport, const std::vector<Key>& keys) {
    for (const Key& key : keys) {
        const auto found = m_tiles.find(key);
        if (found == m_tiles.end()) continue;
        Tile& tile = found->second;
        tile.lastDrawn = m_draws;
        // Enlarged pixel art stays sharp.
        tile.texture.setSmooth(key.halvings > 0 || (viewport.zoom < 2 && viewport.zoom != 1));
        const Box box = areaOf(key).box();
        sf::Sprite sprite(tile.texture);
        sprite.setPosition(toSfml(viewport.toPicture(Point{box.left, box.top})));
        sprite.setScale(toSfml(Point{box.width() * viewport.zoom / tile.texture.getSize().x,
                                     box.height() * viewport.zoom / tile.texture.getSize().y}));
        using Factor = sf::BlendMode::Factor;
        target.draw(sprite,
                    m_part == Part::Unlit ? sf::BlendMode(Factor::One, Factor::OneMinusSrcAlpha) : sf::BlendNone);
    }
}

void ArtTiles::draw(sf::RenderTarget& target, const overlay::Viewport& viewport) {
    ++m_draws;
    const Box sight =
        Box::between(viewport.corner, viewport.toWorld({1.0 * target.getSize().x, 1.0 * target.getSize().y}));
    const int finest = halvingsFor(viewport.zoom);
    const auto isHeld = [this](const Key& key) { return m_tiles.contains(key); };
    int halvings = finest;
    while (halvings < m_coarsest && !std::ranges::all_of(keysIn(sight, halvings), isHeld)) ++halvings;
    // What is blended must not be drawn twice.
    for (const int last = m_part == Part::Unlit ? halvings : finest; halvings >= last; --halvings)
        drawTiles(target, viewport, keysIn(sight, halvings));
}

}  // namespace lightbake::viewer
