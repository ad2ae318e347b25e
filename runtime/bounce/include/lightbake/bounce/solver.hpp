#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/bounce/direct_light.hpp>
#include <lightbake/bounce/wall_colors.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <memory>
#include <vector>

namespace lightbake::bounce {

class Radiosity;

/// Computes a level's bounce lazily, one square of the world at a time. Const functions are thread-safe.
class Solver : public lighting::TiledBounce {
public:
    /// The lights of `direct` must be static, with no wall light depth. Bounce reaches `faceDepth` into walls.
    Solver(std::shared_ptr<const DirectLight> direct, double faceDepth);
    ~Solver() override;

    /// The lights and walls that bounce.
    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] const geometry::Walls& walls() const { return m_direct->walls(); }

    /// Indices into `level().lights`: no other light changes the square's tile, or its `hashOf`.
    [[nodiscard]] std::vector<std::uint32_t> lightsNear(lighting::Square square) const;

    [[nodiscard]] bool mayLight(lighting::Square square) const override;

    /// Every square that has a light and a wall in range, row by row. Throws a `limit-exceeded` `Failure` if those
    /// are more pixels than a command may write.
    [[nodiscard]] std::vector<lighting::Square> squaresInRange() const;

    /// Changes whenever the square's tile does, and is much cheaper than making the tile.
    [[nodiscard]] std::uint64_t hashOf(lighting::Square square) const;

    void checkLimits(const Region& region) const override;

private:
    [[nodiscard]] image::Image makeTile(lighting::Square square) const override;
    [[nodiscard]] Box reachOfBounce(std::uint32_t light) const;
    void forEachNearLights(const Region& squares, const std::function<void(lighting::Square)>& visit) const;

    double m_faceDepth;
    std::shared_ptr<const DirectLight> m_direct;
    const Level& m_level;
    geometry::BoxIndex m_lights;  ///< By the reach of their bounce.
    Box m_extent;
    WallColors m_colors;
    std::unique_ptr<Radiosity> m_radiosity;
};

}  // namespace lightbake::bounce
