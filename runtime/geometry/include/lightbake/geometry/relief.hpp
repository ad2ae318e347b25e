// A lamp among walls of many heights. Its `Coverage` deals with the walls that are opaque from the floor up to it, in
// two dimensions. The others cast shadow volumes on each surface: see `shadow_volume.hpp`.
#pragma once

#include <lightbake/geometry/casters.hpp>
#include <lightbake/geometry/coverage.hpp>
#include <lightbake/geometry/run_cache.hpp>
#include <lightbake/geometry/visibility.hpp>
#include <memory>
#include <optional>
#include <span>

namespace lightbake::geometry {

struct RayBundle;
struct SourceGrid;

/// What a lamp needs besides its coverage, where a wall in its reach is low, raised, open, glass, or has a front.
class Relief {
public:
    Relief();
    Relief(const Relief&) = delete;
    Relief& operator=(const Relief&) = delete;
    ~Relief();

    /// The largest front in reach, or nullopt if the coverage is all that the lamp needs.
    [[nodiscard]] static std::optional<float> frontInReach(const Walls& walls, const Viewpoint& viewpoint);

    /// `walls` are as seen from the viewpoint's height, whose reach takes in the front. Keeps its memory.
    void recast(const Walls& walls, const Viewpoint& viewpoint, float front);

    /// As `Coverage::origin`.
    [[nodiscard]] Point origin() const { return m_origin; }

    /// A cell may take its shadows from this far below it.
    [[nodiscard]] float front() const { return m_front; }
    [[nodiscard]] std::size_t bytes() const;

private:
    friend class LampFiller;

    void fitSamplesTo(std::span<const Point> corners);
    void hideSamples(const Walls& walls, float height);
    [[nodiscard]] RayBundle raysTo(float height, double surface) const;

    Point m_origin;
    double m_softness = 0;
    std::optional<std::array<Point, 2>> m_axes;  ///< Of the ellipse that the samples fill, if that is not the disc.
    float m_front = 0;
    std::unique_ptr<SourceGrid> m_grid;  ///< The samples that the centre sees. Only valid for a soft lamp.
    std::unique_ptr<Coverage> m_shut;    ///< With windows shut, for their faces. Only valid with `m_lightsWindows`.
    bool m_isSourceCut = false;          ///< A wall that its coverage lacks may hide some samples from the centre.
    bool m_hasFaces = false;
    bool m_lightsWindows = false;  ///< It has faces, and its coverage lacks a window in reach.
};

/// Bounds on each channel of what the walls that are not united let through.
struct PassingBounds {
    Tint low{1, 1, 1};
    Tint high{1, 1, 1};
    std::size_t steps = 0;  ///< The work that it took.
};

/// For the rays from any open floor in `targets` to any point of a disc at `height`, which `walls` are seen from.
[[nodiscard]] PassingBounds boundPassing(const Walls& walls, const Circle& source, float height, const Box& targets);

/// All that stands between a lamp and the cells.
struct LampObstacles {
    const Walls* walls = nullptr;
    float height = 0;                    ///< The lamp's.
    const Coverage* coverage = nullptr;  ///< Null if it is unobstructed.
    const Relief* relief = nullptr;      ///< Null if it needs none.
    RunCache* runCache = nullptr;
    std::span<const CasterShadow> casters;

    /// If not, `fillFlat` gives the whole answer.
    [[nodiscard]] bool needHeights() const;

    /// Replaces `runs` with what the coverage and the towering casters leave of the cells.
    void fillFlat(const Region& cells, Runs& runs) const;

    /// Sets `visibility` for at least the cells. Lamps that follow each other with the same `shared`, which holds the
    /// cells, share the work of finding their surfaces.
    void fill(const Region& cells, const Region& shared, Viewing viewing, Visibility& visibility) const;
};

}  // namespace lightbake::geometry
