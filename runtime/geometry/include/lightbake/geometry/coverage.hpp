#pragma once

#include <cstddef>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/region.hpp>
#include <memory>
#include <vector>

namespace lightbake::geometry {

/// All that a light's shadows depend on, but the walls.
struct Viewpoint {
    /// A soft source is cast from about this many points, which keeps it within 12/255 of a true disc.
    static constexpr int softPoints = 160;

    Point center;
    double reach = 0;      ///< Walls farther than this from `center` are left out.
    double softness = 0;   ///< The radius of the source.
    double faceDepth = 0;  ///< How far sight reaches into a solid.
    Point facing;          ///< Chooses the side of a wall that `center` is in the middle of. 0,0 does not.

    bool operator==(const Viewpoint&) const = default;

    /// Where walls matter to a light in the open. A source that is wider than its light looks under all of itself.
    [[nodiscard]] Box area() const { return Box::around(center, std::max(reach, softness)); }
};

/// Cells `begin` to `end` of one row of a grid.
struct Run {
    static constexpr int whole = -1;

    int row = 0;
    int begin = 0;
    int end = 0;
    int shares = whole;  ///< Where the run's cells start in `Runs::shares`, unless all of the source is seen.
};

struct Runs {
    static constexpr int padding = 64;

    std::vector<Run> runs;
    std::vector<float> shares;  ///< The part of the source that each cell sees, with `padding` at both ends.
};

struct Outlines;

/// What one light sees, as outlines that can be filled on any grid.
class Coverage {
public:
    Coverage(const Walls& walls, const Viewpoint& viewpoint);
    Coverage(const Coverage&) = delete;
    Coverage& operator=(const Coverage&) = delete;
    ~Coverage();

    /// Casts anew into the same memory, so a light that moves every frame allocates nothing once warm.
    void recast(const Walls& walls, const Viewpoint& viewpoint);

    /// No wall is in reach, so everything is seen.
    [[nodiscard]] bool unobstructed() const;

    /// Where the shadows are cast from: the open point nearest to the centre.
    [[nodiscard]] Point origin() const;

    /// Holds all that is seen.
    [[nodiscard]] Box bounds() const;

    /// A wall that is added or removed changes this coverage only if it touches this box.
    [[nodiscard]] Box dependsOn() const;

    [[nodiscard]] std::size_t bytes() const;

    /// Replaces `runs` with the cells of `region` that are seen. A cell's share does not depend on the region.
    void fill(const Region& region, Runs& runs) const;

private:
    std::unique_ptr<Outlines> m_outlines;
};

}  // namespace lightbake::geometry
