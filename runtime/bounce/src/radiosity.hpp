#pragma once

#include <cstdint>
#include <lightbake/bounce/direct_light.hpp>

#include "face_index.hpp"

namespace lightbake::bounce {

/// Computes the light that faces reflect, and how much of it reaches a point. A face's light is computed lazily from
/// the level alone, so no value depends on the order of queries. Thread-safe.
class Radiosity {
public:
    /// `direct` must outlive this object.
    Radiosity(const DirectLight& direct, double faceDepth);

    [[nodiscard]] District& districtOf(Square square) { return m_index.districtOf(square); }

    /// `point` is on the lattice, on no edge, and within a pixel of the district's square.
    [[nodiscard]] Rgb bounceAt(District& district, Point point);

    /// The same for a point that is known to be in a solid. It gathers nothing, and need not be on the lattice.
    [[nodiscard]] Rgb insideSolid(District& district, Point point);

    [[nodiscard]] bool lightsSolids() const { return m_faceDepth > 0; }
    [[nodiscard]] const geometry::Walls& walls() const { return m_direct.walls(); }

    /// Hashes all that `bounceAt` reads for this district, at a fraction of the cost.
    [[nodiscard]] std::uint64_t hashOf(District& district);

private:
    const PatchColors& lightOf(Face& face, Stage stage);
    [[nodiscard]] std::vector<Rgb> directLightOn(const Face& face) const;
    [[nodiscard]] std::vector<Rgb> bounceOn(const Face& face, Stage source);
    [[nodiscard]] bool isLit(Block& block, Stage stage);

    const DirectLight& m_direct;
    double m_faceDepth;
    WallColors m_colors;
    FaceIndex m_index;
};

}  // namespace lightbake::bounce
