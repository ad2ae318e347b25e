#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/draw_statistics.hpp>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/engine/frame.hpp>
#include <lightbake/engine/slot_painter.hpp>
#include <lightbake/engine/still_sums.hpp>
#include <lightbake/engine/tile_sorter.hpp>
#include <lightbake/engine/world.hpp>
#include <span>
#include <vector>

namespace lightbake::engine {

/// Turns a world and a view into triangles, painting what the atlas lacks. It needs no OpenGL.
///
/// A tile holds its still lights, and changing ones are drawn over it as sprites. Where sprites would add too much
/// rounding error, shift the hue, cost more to paint than the tile, or exceed the budget, the tile is "live" instead:
/// it holds all its lights, and is repainted whenever one changes. So is one whose sky is uneven and keeps changing,
/// and one with any change in a look that depends on the whole sum: bands, dither, or the direction for normal maps.
///
/// There is no explicit invalidation. A slot keeps a signature (a hash) of the revisions that it was painted from, and
/// is repainted when a frame needs a different one.
class FramePlanner {
public:
    FramePlanner(World& world, Size pageSize, Planes planes, std::size_t budgetBytes, Upload upload);

    /// Fills in the statistics of what it paints.
    const Frame& plan(const Region& view, DrawStatistics& statistics);

    /// Paints what a frame of the area would, or the middle of it if the budget is too small for all.
    void prepare(const Region& area);

private:
    /// Which of a tile's lights go into a slot.
    enum class Part { All, Still, StillAdded, StillSubtracted, AllButStillAdded };

    struct TileSky : lighting::Sky::Summary {
        bool isChanging = false;  ///< The game keeps changing the sun, its shadows or an ambient in the tile.

        /// Such a tile leaves the sky out, and is added to it.
        [[nodiscard]] bool isDrawnSeparately() const { return isChanging && isUniform(); }
    };

    static bool belongs(const SortedLight& light, Part part);

    void start(const Region& view);
    void finish();

    /// Sets `m_tileSky`, which all that plans or paints the tile then reads.
    void findSkyOf(int x, int y);
    void findSkyIn(const Region& cells);
    void findSunOn(const Box& box);

    /// What a cell shows under this sky if no light falls on it.
    [[nodiscard]] Rgba8 bareColorOf(Color sky);

    void planTile(int x, int y);
    void planSprites(int x, int y);
    void planStamps();
    void prefetchTiles(const Region& tiles, const Region& inView, int maxTiles);
    [[nodiscard]] bool needsOwnSubtraction(const SortedTile& tile) const;
    [[nodiscard]] bool spritesWouldSpoilLooks(int x, int y);
    [[nodiscard]] bool spritesMayShiftHue(int x, int y);

    /// Null if there is nothing to paint.
    const AtlasSlot* tileSlot(int x, int y, Part part);

    /// Without the casters' shadows.
    const StillSum* stillSum(int x, int y);
    [[nodiscard]] lighting::ShadeParams stillSumParams() const;

    /// 0 if there is nothing to paint. It leaves out the shadows of casters from still lights.
    std::uint64_t signatureFor(int x, int y, Part part, const lighting::ShadeParams& params);
    std::span<lighting::Lamp> lampsFor(const SortedTile& tile, Part part, Lifetime lifetime);
    [[nodiscard]] lighting::Lamp lampOf(const SortedLight& light, const TileShadows& shadows, Lifetime lifetime);
    AtlasSlot& takeSlot(const SlotKey& key, std::uint64_t signature, Lifetime lifetime);
    [[nodiscard]] lighting::ShadeParams paramsFor(Part part) const;
    void show(Layer& layer, const AtlasSlot& slot, Rgba8 color);
    [[nodiscard]] Box inFrame(const Region& cells) const;

    World& m_world;
    Scene& m_scene;
    Planes m_planes;
    Atlas m_atlas;
    StillSums m_stillSums;
    geometry::RunCache m_runCache;
    StillBounds m_stillBounds;
    SlotPainter m_painter;
    TileSorter m_sorter;
    Frame m_frame;
    std::vector<lighting::Lamp> m_lamps;
    lighting::Sky m_bareSky;
    lighting::LightRows m_bareLight;

    Region m_view;
    lighting::ShadeParams m_params;
    TileSky m_tileSky;
    bool m_isSkyUneven = false;  ///< If not, `m_tileSky` is the same for every tile.
    std::vector<lighting::Sky::AreaId> m_tileAreas;
    std::vector<Scene::CasterId> m_tileCasters;
    std::ptrdiff_t m_spareSlots = 0;
    std::size_t m_shortLivedSlots = 0;  ///< That this draw has painted.
    DrawStatistics m_statistics;
};

}  // namespace lightbake::engine
