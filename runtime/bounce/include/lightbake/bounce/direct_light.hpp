#pragma once

#include <lightbake/lighting/shade.hpp>
#include <vector>

namespace lightbake::bounce {

/// The direct light on the walls, implemented by the engine's `Scene`. Const functions are thread-safe.
class DirectLight {
public:
    virtual ~DirectLight() = default;

    [[nodiscard]] virtual const Level& level() const = 0;
    [[nodiscard]] virtual const geometry::Walls& walls() const = 0;

    /// Replaces `lamps` with those that may shine on `area`, in the lights' order, with their shadows cast.
    virtual void lampsOn(const Box& area, std::vector<lighting::Lamp>& lamps) const = 0;

    /// Throws a `limit-exceeded` `Failure` if shading all of `region`, `times` over, is past a limit.
    virtual void checkLimits(const Region& region, double times) const = 0;

    /// Frees the shadows of lights that end above `y`, for work that runs down the map. They are recast on demand.
    virtual void releaseAbove(double y) const = 0;
};

}  // namespace lightbake::bounce
