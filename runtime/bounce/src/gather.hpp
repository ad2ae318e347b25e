// Gathers the light of the faces that a point sees. Among a few faces, visibility is exact, and so is the angle that
// each patch subtends. Among many it casts a fixed number of rays, so that the time hardly depends on how many.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "face.hpp"
#include "panorama.hpp"

namespace lightbake::bounce {

/// Light by the direction that it comes from.
struct Sectors {
    static constexpr int count = 32;

    std::array<Rgb, count> light;

    /// What falls on a face with this normal.
    [[nodiscard]] Rgb facing(Point normal) const;
};

/// The faces that may be seen from near one point.
class Surroundings {
public:
    Surroundings() = default;

    /// The faces must be cut into patches.
    Surroundings(std::span<Face* const> faces, Point center);

    [[nodiscard]] bool isCrowded() const;

    /// Skips faces whose line passes within `minHeight` of the eye, so that a face does not light itself.
    [[nodiscard]] Rgb gather(Stage stage, Point eye, double minHeight) const;
    [[nodiscard]] Sectors gatherSectors(Stage stage, Point eye, double minHeight = 0) const;

private:
    Point m_center;
    std::vector<const Face::Stretch*> m_stretches;
    EdgePlanes m_edges;  ///< Of the stretches, about `m_center`.
};

}  // namespace lightbake::bounce
