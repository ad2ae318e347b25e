#pragma once

#include <lightbake/level.hpp>
#include <lightbake/lighting/shadows.hpp>
#include <lightbake/lighting/shape_bounds.hpp>
#include <optional>
#include <vector>

#include "check/zones/animation.hpp"
#include "check/zones/work_budget.hpp"

namespace lightbake::check {

/// The disc that holds the centres of some cells.
[[nodiscard]] Disc discAround(const Region& cells);

/// Bounds the visibility of one light from a block of cells while the light moves a little. Casts shadows only where
/// shaft culling is inconclusive.
class ShadowBounds {
public:
    ShadowBounds(const Light& light, const geometry::Walls& walls, const Settings& settings, WorkBudget& budget);

    /// The light is at `pose` now, and stays in `centers`. Later queries must be for parts of `cells`.
    void place(const lighting::Pose& pose, const Disc& centers, const Region& cells, bool turns = false);

    /// Exact for one cell and a light that stays where it is.
    [[nodiscard]] lighting::ChannelIntervals visibleFrom(const Region& cells, const Disc& disc);

    /// Where the answer is not exact, samples this many pixels apart may stand for all positions.
    [[nodiscard]] double sampleSpacing() const;

    /// Frees the memory that grows with the cells.
    void forgetCells();

private:
    void gatherEdges();
    void fillShares();

    /// As `visibleFrom`, for full shadows.
    [[nodiscard]] lighting::ChannelIntervals seenFrom(const Region& cells, const Disc& disc);

    /// Nullopt if shaft culling proves nothing.
    [[nodiscard]] std::optional<lighting::ChannelIntervals> provenFrom(const Region& cells, const Disc& disc);

    const geometry::Walls& m_walls;
    geometry::Walls m_seen;  ///< From the light's height, as is `m_shut`.
    geometry::Walls m_shut;
    const Settings& m_settings;
    WorkBudget& m_budget;
    bool m_isInTheOpen;

    lighting::Pose m_pose;  ///< With full shadows.
    double m_shadowStrength = 1;
    geometry::Viewpoint m_viewpoint;
    Disc m_centers;
    Region m_cells;
    bool m_isSourceMoving = false;

    bool m_hasEdges = false;  ///< These five are gathered on first use after `place`.
    std::vector<geometry::Edge> m_edges;
    std::optional<float> m_front;   ///< As `geometry::Relief::frontInReach`.
    std::optional<Disc> m_origins;  ///< Where it casts from. Nullopt if it may be buried.
    double m_clearance = 0;         ///< From `m_centers` to the nearest edge.

    lighting::Shadows m_shadows;
    Region m_filled;
    std::vector<geometry::Tint> m_shares;  ///< The visibility of each cell of `m_filled`.
};

}  // namespace lightbake::check
