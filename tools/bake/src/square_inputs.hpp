#pragma once

#include <lightbake/bounce/solver.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/bake_inputs.hpp>

namespace lightbake::bake {

/// Hashes of the inputs to a square's tiles. If either is unchanged, so are the tiles. `cheapHash` ignores walls;
/// `fullHash` has to light the wall faces around the square. Thread-safe.
class SquareInputs {
public:
    /// `solver` is null without bounce, and `lightArea` is empty without a light layer.
    SquareInputs(const engine::Scene& scene, const bounce::Solver* solver, const Region& lightArea,
                 lighting::BakeInputs& inputs);

    /// Covers the lights in range, and the areas. Only comparable while the level's walls are unchanged.
    [[nodiscard]] std::uint64_t cheapHash(lighting::Square square) const;

    /// Covers the lights that reach the square, the walls that shadow them, and the light on the faces it sees.
    [[nodiscard]] std::uint64_t fullHash(lighting::Square square) const;

private:
    /// The blocks whose light the square's light tile shows. The last may have their centres in the next square.
    [[nodiscard]] Region shownBy(lighting::Square square) const;
    [[nodiscard]] std::vector<lighting::Square> bounceReadBy(lighting::Square square) const;
    [[nodiscard]] std::uint64_t directOn(lighting::Square square, bool withWalls) const;
    [[nodiscard]] std::uint64_t wallsShading(const lighting::Pose& pose) const;

    const engine::Scene& m_scene;
    const bounce::Solver* m_solver;
    Region m_lightArea;
    std::uint64_t m_settings;
    std::vector<std::uint64_t> m_lights;
    std::vector<std::uint64_t> m_bouncingLights;
    std::vector<std::uint64_t> m_walls;
    std::vector<std::uint64_t> m_areas;  ///< Empty if they do not show.
    geometry::BoxIndex m_lightIndex;
    geometry::BoxIndex m_wallIndex;
    geometry::BoxIndex m_roofIndex;
    float m_maxFront = 0;
};

}  // namespace lightbake::bake
