#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/scene.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <memory>
#include <vector>

namespace lightbake::bounce {

class Radiosity;

/// Works out a level's bounce, a square of the world at a time, as each is asked for. The const functions are
/// thread-safe.
class Solver : public lighting::TiledBounce {
public:
    Solver(const Level& level, lighting::ImageLoader loader);
    ~Solver() override;

    /// The lights and walls that bounce.
    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] const geometry::Walls& walls() const { return m_scene.walls(); }

    /// Indices into `level().lights`: no other light changes the square's tile, or its `hashOf`.
    [[nodiscard]] std::vector<std::uint32_t> lightsNear(lighting::Square square) const;

    [[nodiscard]] bool mayLight(lighting::Square square) const override;

    /// Every square that has a light and a wall in range, row by row. Throws a `limit-exceeded` `Failure` if those
    /// are more pixels than a command may write.
    [[nodiscard]] std::vector<lighting::Square> squaresInRange() const;

    /// Changes whenever the square's tile does, and costs a small part of making the tile.
    [[nodiscard]] std::uint64_t hashOf(lighting::Square square) const;

    void checkLimits(const lighting::Region& region) const override;

private:
    [[nodiscard]] lighting::Pixels makeTile(lighting::Square square) const override;
    [[nodiscard]] geometry::Box reachOfBounce(std::uint32_t light) const;
    void forEachNearLights(const lighting::Region& squares, const std::function<void(lighting::Square)>& visit) const;

    double m_faceDepth;
    Level m_level;
    lighting::Scene m_scene;
    geometry::BoxIndex m_lights;  ///< By the reach of their bounce.
    geometry::Box m_extent;
    std::unique_ptr<Radiosity> m_radiosity;
};

}  // namespace lightbake::bounce
