#pragma once

#include <lightbake/bounce/deadline.hpp>
#include <lightbake/bounce/direct_light.hpp>
#include <lightbake/bounce/wall_colors.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace lightbake::bounce {

class Radiosity;
class Sampler;

/// The same bounce as `Solver`'s, for a game: a tile in many short steps, or one texel alone.
class StepSolver {
public:
    /// As for `Solver`. The walls must not change, and `direct` and `colors` must outlive this object.
    StepSolver(const DirectLight& direct, const WallColors& colors, double faceDepth);
    ~StepSolver();

    /// Call when the lights have changed.
    void forgetLight();

    /// Goes on from the last call for this square. Gives the tile once it is finished, empty if it is all black.
    /// Threads may work on different squares at once.
    [[nodiscard]] std::optional<image::Image> tileOf(lighting::Square square, Deadline deadline);

    /// Of a block, counted from the square's first.
    [[nodiscard]] Rgba8 texelAt(lighting::Square square, int x, int y);

    /// Its memory grows with these.
    [[nodiscard]] std::size_t squaresSeen() const;

private:
    [[nodiscard]] Sampler& samplerOf(lighting::Square square);

    int m_pixelSize;
    std::unique_ptr<Radiosity> m_radiosity;
    std::mutex m_mutex;
    std::map<lighting::Square, std::unique_ptr<Sampler>> m_samplers;
};

}  // namespace lightbake::bounce
