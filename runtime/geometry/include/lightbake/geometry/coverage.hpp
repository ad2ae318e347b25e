#pragma once

#include <cstddef>
#include <lightbake/geometry/region.hpp>
#include <lightbake/geometry/walls.hpp>
#include <memory>
#include <vector>

namespace lightbake::geometry {

/// All that a light's shadows depend on, but the walls.
struct Viewpoint {
    Vec center;
    double reach = 0;      ///< Nothing farther than this from `center`, along x or y, is seen.
    double softness = 0;   ///< The radius of the source.
    double faceDepth = 0;  ///< How far sight reaches into a solid.

    bool operator==(const Viewpoint&) const = default;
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
    std::vector<Run> runs;
    std::vector<float> shares;  ///< The part of the source that each cell sees. Readable for 64 past the last.
};

/// What one light sees, as outlines that can be filled on any grid.
class Coverage {
public:
    Coverage(const Walls& walls, const Viewpoint& viewpoint);
    Coverage(const Coverage&) = delete;
    Coverage& operator=(const Coverage&) = delete;
    ~Coverage();

    /// No wall is in reach, so everything is seen.
    [[nodiscard]] bool unobstructed() const;

    /// Holds all that is seen.
    [[nodiscard]] Box bounds() const;

    /// A wall that is added or removed changes this coverage only if it touches this box.
    [[nodiscard]] Box dependsOn() const;

    [[nodiscard]] std::size_t bytes() const;

    /// Replaces `runs` with the cells of `region` that are seen. A cell's share does not depend on the region.
    void fill(const Region& region, Runs& runs) const;

private:
    struct Outlines;
    std::unique_ptr<Outlines> m_outlines;
};

}  // namespace lightbake::geometry
