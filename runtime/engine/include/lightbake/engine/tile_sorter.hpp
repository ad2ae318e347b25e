#pragma once

#include <array>
#include <cassert>
#include <cstdint>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/engine/light_bounds.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/region.hpp>
#include <vector>

namespace lightbake::engine {

/// The tiles that hold any of `cells`. The step stays that of the cells.
[[nodiscard]] Region tilesOver(const Region& cells);
[[nodiscard]] Region cellsOfTile(int x, int y, double step);

/// A light that may shine on the tiles.
struct SortedLight {
    std::uint32_t index = 0;  ///< In the light store.
    Region cells;
    bool changing = false;
    bool subtracts = false;
    bool stamped = false;
    bool moving = false;
    bool shown = false;  ///< It is changing, and on a tile that is not live.
};

/// The shadows of casters that fall on a tile.
struct TileShadows {
    std::uint64_t revisions = 0;  ///< Hashed. 0 if there are none.
    bool areMoving = false;

    void add(const TileShadows& other) {
        if (other.revisions != 0) revisions = mixed(revisions, other.revisions) | 1;
        areMoving |= other.areMoving;
    }
};

struct SortedTile {
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr int quarters = 4;

    std::uint32_t first = none;  ///< Head of its linked list of lights.
    std::uint32_t last = none;
    std::uint32_t pieces = 0;        ///< Changing lights that need a slot here.
    std::uint32_t movingPieces = 0;  ///< Those of them that would be painted again in each frame.
    /// Hashes of the revisions of its lights of each kind. 0 if it has none.
    std::uint64_t changing = 0;
    std::uint64_t stillAdded = 0;
    std::uint64_t stillSubtracted = 0;

    TileShadows stillShadows;  ///< Those from its changing lights are part of `changing`.
    bool hasChangingAdded = false;
    bool hasGlow = false;
    bool defiesSprites = false;  ///< A changing light glows or is `max`, which no sprite can show.

    Point lastCenter;                                ///< Of its last changing light.
    std::array<float, quarters * quarters> noise{};  ///< The sprites' rounding variance, on a grid over the tile.
    LightBounds changingBounds;                      ///< Of the changing lights that add, with `Clip::Hue`.

    /// Whether sprites would add too much rounding error.
    [[nodiscard]] bool isTooNoisy(float top) const;

    /// Painting and uploading the tile costs less than doing so for its sprites.
    [[nodiscard]] bool isTooBusy() const { return movingPieces >= 3 && 2 * movingPieces >= pieces; }
};

/// Bins lights into the tiles that they reach.
class TileSorter {
public:
    TileSorter();

    /// Changing lights are sorted only into the tiles of `inView`, which are some of `tiles`.
    void sort(World& world, const Region& tiles, const Region& inView);

    [[nodiscard]] const SortedTile& tile(int x, int y) const { return m_tiles[placeOf(x, y)]; }
    [[nodiscard]] std::vector<SortedLight>& lights() { return m_lights; }

    /// Calls `visit(light, shadows)`, in the order of the light store.
    template <typename Visit>
    void forEachLight(const SortedTile& tile, Visit visit) {
        for (std::uint32_t link = tile.first; link != SortedTile::none; link = m_links[link].next) {
            visit(m_lights[m_links[link].light], m_links[link].shadows);
        }
    }

private:
    struct Link {
        std::uint32_t light;
        std::uint32_t next;
        TileShadows shadows;
    };

    [[nodiscard]] std::size_t placeOf(int x, int y) const {
        assert(x >= m_area.x && x < m_area.right() && y >= m_area.y && y < m_area.bottom());
        return static_cast<std::size_t>(y - m_area.y) * m_area.width + (x - m_area.x);
    }
    void add(const Scene& scene, const SortedLight& light, const Region& tiles, const lighting::ShadeParams& params);
    [[nodiscard]] TileShadows shadowsOn(const Scene& scene, const Region& cells) const;

    Region m_area;
    std::vector<std::uint32_t> m_found;
    std::vector<SortedLight> m_lights;
    std::vector<SortedTile> m_tiles;
    std::vector<Link> m_links;
    std::vector<geometry::CasterShadow> m_shadows;  ///< From the light that is being added.
    Box m_shadowed;                                 ///< The part of the view that they can show in.
    double m_front = 0;                             ///< As `lighting::Lamp::front`.
};

}  // namespace lightbake::engine
