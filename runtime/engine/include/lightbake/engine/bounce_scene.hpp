#pragma once

#include <lightbake/bounce/step_solver.hpp>
#include <lightbake/engine/bounce_inputs.hpp>
#include <lightbake/engine/scene.hpp>
#include <optional>

namespace lightbake::engine {

/// A solver on a scene of its own, which stays as it is while the world changes, until it is told to catch up.
class BounceScene {
public:
    BounceScene() = default;
    BounceScene(const BounceScene&) = delete;
    BounceScene& operator=(const BounceScene&) = delete;

    /// Keeps the shadows and the geometry that the changes leave alone. False if it has kept all its work.
    bool catchUpWith(const BounceInputs& inputs);

    /// It must then catch up before it is used.
    void clear();

    [[nodiscard]] bounce::StepSolver& solver() { return *m_solver; }

private:
    struct KnownWall {
        std::shared_ptr<const BounceInputs::WallEntry> entry;
        geometry::Walls::Id obstacle = 0;
    };

    /// Each says whether any had changed.
    bool copyLights(const BounceInputs& inputs);
    bool copyWalls(const BounceInputs& inputs);

    Level m_level;
    std::optional<Scene> m_scene;
    bounce::WallColors m_colors;
    std::optional<bounce::StepSolver> m_solver;
    Settings m_settings;
    std::vector<std::shared_ptr<const BounceInputs::LightEntry>> m_lights;
    std::vector<KnownWall> m_walls;
    std::uint64_t m_revision = 0;
};

}  // namespace lightbake::engine
