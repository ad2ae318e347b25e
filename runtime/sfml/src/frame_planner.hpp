#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/draw_statistics.hpp>
#include <span>
#include <vector>

#include "atlas.hpp"
#include "frame.hpp"
#include "patch_painter.hpp"
#include "still_sums.hpp"
#include "tile_sorter.hpp"
#include "world.hpp"

namespace lightbake::runtime {

/// Turns a world and a view into triangles, painting what the atlas lacks. It needs no OpenGL.
///
/// A tile holds its still lights, and changing ones are drawn over it as sprites. Where those would round too often,
/// shift the hue, cost more to paint than the tile, or not fit in the budget, the tile is "live" instead: it holds them
/// all, and is painted whenever one changes.
///
/// Nothing is ever invalidated. A patch keeps a signature of the revisions that it was painted from, and is painted
/// again when a frame wants another.
class FramePlanner {
public:
    FramePlanner(World& world, unsigned pageSide, std::size_t budgetBytes, Upload upload);

    /// Fills in the statistics of what it paints.
    const Frame& plan(const geometry::Region& view, DrawStatistics& statistics);

private:
    /// Which of a tile's lights go into a patch.
    enum class Part { All, Still, StillAdded, StillSubtracted, AllButStillAdded };

    static bool belongs(const SortedLight& light, Part part);

    void start(const geometry::Region& view);
    void planTile(int x, int y);
    void planSprites(int x, int y);
    void planStamps();
    void paintAhead(const geometry::Region& tiles, const geometry::Region& inView, int most);
    [[nodiscard]] bool needsOwnSubtraction(const SortedTile& tile) const;
    [[nodiscard]] bool spritesMayShiftHue(int x, int y);

    /// Null if there is nothing to paint.
    const Patch* tilePatch(int x, int y, Part part);
    const StillSum* stillSum(int x, int y);
    [[nodiscard]] lighting::Surround stillSumSurround() const;

    /// 0 if there is nothing to paint.
    std::uint64_t signatureFor(int x, int y, Part part, const lighting::Surround& surround);
    std::span<const lighting::Lamp> lampsFor(const SortedTile& tile, Part part);
    [[nodiscard]] lighting::Surround surroundFor(Part part) const;
    void show(Layer& layer, const Patch& patch, sf::Color color);
    [[nodiscard]] geometry::Box inFrame(const geometry::Region& cells) const;

    World& m_world;
    Atlas m_atlas;
    StillSums m_stillSums;
    PatchPainter m_painter;
    TileSorter m_sorter;
    Frame m_frame;
    std::vector<lighting::Lamp> m_lamps;
    lighting::LightRows m_bareLight;

    geometry::Region m_view;
    lighting::Surround m_surround;
    bool m_isAmbientApart = false;  ///< The ambient keeps changing, so tiles leave it out and are added to it.
    std::ptrdiff_t m_sparePatches = 0;
    DrawStatistics m_statistics;
};

}  // namespace lightbake::runtime
