#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/region.hpp>
#include <lightbake/wall.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace lightbake::geometry {

/// The inputs to a light's shadows, apart from the walls.
struct Viewpoint {
    /// Casting a soft light, without filling it, costs up to about this many hard ones.
    static constexpr int softCastCost = 4;

    Point center;
    double reach = 0;      ///< Walls farther than this from `center` are left out.
    double softness = 0;   ///< The radius of the source.
    double faceDepth = 0;  ///< How far sight reaches into a solid.
    Point facing;          ///< Breaks the tie when `center` is in the middle of a wall. 0,0 for no preference.
    float height = 0;

    /// If there are any, the source is this convex polygon in place of the disc. They are offsets from its centre, and
    /// lie within `softness`.
    std::vector<Point> corners;

    bool operator==(const Viewpoint&) const = default;

    /// Where walls can affect a light that is in open space. Covers the source too, if that is wider than the reach.
    [[nodiscard]] Box area() const { return Box::around(center, std::max(reach, softness)); }
};

/// Cells `begin` to `end` of one row of a grid.
struct Run {
    static constexpr int whole = -1;

    int row = 0;
    int begin = 0;
    int end = 0;
    int shares = whole;  ///< The run's offset in `Runs::shares`, or `whole` if it is fully lit.
};

struct Runs {
    static constexpr int padding = 64;

    std::vector<Run> runs;
    std::vector<float> shares;  ///< The part of the source that each cell sees, with `padding` at both ends.
    int used = padding;         ///< Where the next run's shares go.

    void clear() {
        runs.clear();
        used = padding;
    }

    /// Makes room for a run's shares. Their values are undefined.
    float* takeShares(int count) {
        const int first = std::exchange(used, used + count);
        if (std::ssize(shares) < used + padding) shares.resize(2 * static_cast<std::size_t>(used + padding));
        return shares.data() + first;
    }
};

struct Outlines;

/// What a light sees, as shapes that can be rasterised on any grid.
class Coverage {
public:
    Coverage(const Walls& walls, const Viewpoint& viewpoint);
    Coverage(const Coverage&) = delete;
    Coverage& operator=(const Coverage&) = delete;
    ~Coverage();

    /// Recasts in place, so a light that moves every frame allocates nothing after warm-up.
    void recast(const Walls& walls, const Viewpoint& viewpoint);

    /// No two casts in a program have the same, and none has 0.
    [[nodiscard]] std::uint64_t castNumber() const { return m_castNumber; }

    /// No wall is in reach, so everything is seen.
    [[nodiscard]] bool unobstructed() const;

    /// Where the shadows are cast from: the open point nearest to the centre.
    [[nodiscard]] Point origin() const;

    /// A disc of the source that no wall cuts or hides: all of it, or less beside a wall.
    [[nodiscard]] Circle clearDisc() const;

    /// Encloses everything visible.
    [[nodiscard]] Box bounds() const;

    /// A wall that is added or removed changes this coverage only if it touches this box.
    [[nodiscard]] Box dependsOn() const;

    [[nodiscard]] std::size_t bytes() const;

    /// Replaces `runs` with the visible cells of `region`. A cell's share does not depend on the region.
    void fill(const Region& region, Runs& runs) const;

private:
    std::unique_ptr<Outlines> m_outlines;
    std::uint64_t m_castNumber = 0;
};

}  // namespace lightbake::geometry
