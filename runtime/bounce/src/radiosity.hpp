#pragma once

#include <cstdint>
#include <lightbake/bounce/deadline.hpp>
#include <lightbake/bounce/direct_light.hpp>

#include "face_index.hpp"

namespace lightbake::bounce {

/// Computes the light that faces reflect, and how much of it reaches a point. A face's light is computed lazily from
/// the level alone, so no value depends on the order of queries. Thread-safe.
class Radiosity {
public:
    /// `direct` and `colors` must outlive this object.
    Radiosity(const DirectLight& direct, const WallColors& colors, double faceDepth);

    /// Call when the lights have changed, and the walls have not. Not thread-safe.
    void forgetLight() { ++m_epoch; }

    /// Does most of the work that `inTheOpen` would for this district, a face at a time. False if the time ran out.
    [[nodiscard]] bool solveAhead(District& district, Deadline deadline);

    [[nodiscard]] std::size_t districtCount() const { return m_index.districtCount(); }

    [[nodiscard]] District& districtOf(Square square) { return m_index.districtOf(square); }

    /// `point` is on the lattice, on no edge, in no solid, and within a pixel of the district's square.
    [[nodiscard]] Rgb inTheOpen(District& district, Point point);

    /// The same for a point that is known to be in a solid. It gathers nothing, and need not be on the lattice.
    [[nodiscard]] Rgb insideSolid(District& district, Point point);

    [[nodiscard]] bool lightsSolids() const { return m_faceDepth > 0; }
    [[nodiscard]] const geometry::Walls& walls() const { return m_direct.walls(); }

    /// Hashes all that `inTheOpen` and `insideSolid` read for this district, at a fraction of the cost.
    [[nodiscard]] std::uint64_t hashOf(District& district);

private:
    const PatchColors& lightOf(Face& face, Stage stage);
    [[nodiscard]] std::vector<Rgb> directLightOn(const Face& face) const;
    [[nodiscard]] std::vector<Rgb> bounceOn(const Face& face, Stage source);
    [[nodiscard]] std::optional<Rgb> probedLightOn(const Face& face, int patch, Block& block, Stage source);
    [[nodiscard]] bool isLit(Block& block, Stage stage);
    [[nodiscard]] Block& blockOf(const Face& face, int patch);
    [[nodiscard]] bool solveAhead(Block& block, Stage stage, Deadline deadline);
    [[nodiscard]] bool solveAhead(Face& face, Stage stage, Deadline deadline);

    const DirectLight& m_direct;
    double m_faceDepth;
    const WallColors& m_colors;
    FaceIndex m_index;
    std::uint32_t m_epoch = 1;
};

}  // namespace lightbake::bounce
