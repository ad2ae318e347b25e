#pragma once

#include <lightbake/bounce/solver.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/bake_inputs.hpp>

namespace lightbake::bake {

/// Hashes of what the tiles of a square are made from. If either is as it was, so are the tiles. The first costs next
/// to nothing but knows of no walls; the second costs the light on the faces round the square. Thread-safe.
class SquareInputs {
public:
    /// `solver` is null without bounce, and `lightArea` is empty without a light layer.
    SquareInputs(const engine::Scene& scene, const bounce::Solver* solver, const Region& lightArea,
                 lighting::BakeInputs& inputs);

    /// Of the lights in reach. It counts only while the level's walls stay the same.
    [[nodiscard]] std::uint64_t nearby(lighting::Square square) const;

    /// Of the lights that fall on it, the walls that shade those, and the glow of the faces that it sees.
    [[nodiscard]] std::uint64_t arrived(lighting::Square square) const;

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
    geometry::BoxIndex m_lightIndex;
    geometry::BoxIndex m_wallIndex;
};

}  // namespace lightbake::bake
