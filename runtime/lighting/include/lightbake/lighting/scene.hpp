#pragma once

#include <cstddef>
#include <lightbake/level.hpp>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/lighting/shade.hpp>
#include <memory>
#include <vector>

namespace lightbake::lighting {

/// A whole level's light. It finds the lights that reach a region, and casts each one's shadows when they are first
/// needed. The const functions are thread-safe.
class Scene {
public:
    struct Contribution {
        std::size_t light = 0;  ///< An index into the level's lights.
        Color color;            ///< What it adds or takes away, before any cut-off. Its strength in `Mode::Reveal`.
    };

    struct Lamps {
        std::vector<Lamp> lamps;
        std::vector<std::shared_ptr<const geometry::Coverage>> held;  ///< Keeps their shadows alive.
    };

    /// Starts at time 0. The level must outlive the scene. Every light image is loaded here. Throws a
    /// `limit-exceeded` `Failure` if the walls cross too often.
    Scene(const Level& level, ImageLoader loader);
    Scene(Scene&&) noexcept;
    ~Scene();

    /// Keeps the shadows of the lights that have not moved.
    void setTime(double seconds);

    void setBounce(std::shared_ptr<const Bounce> bounce);

    [[nodiscard]] const Level& level() const;
    [[nodiscard]] const geometry::Walls& walls() const;
    [[nodiscard]] const Bounce* bounce() const;
    [[nodiscard]] const Pose& poseOf(std::size_t light) const;

    /// Throws a `limit-exceeded` `Failure` if shading all of `region`, `times` over, is past a limit.
    void checkLimits(const Region& region, double times = 1) const;

    /// The lights that reach `area`, with their shadows cast, for shading many small regions of it.
    [[nodiscard]] Lamps lampsOn(const geometry::Box& area) const;

    /// Use the level's pixel size as the region's step to see it as the game does.
    void shade(const Region& region, LightRows& rows) const;

    /// The light of the pixel, or the block of pixels, that holds `point`.
    [[nodiscard]] Color lightAt(Point point) const;

    /// Of that pixel, from 0 to 1, as zones judge it.
    [[nodiscard]] float brightnessAt(Point point) const;

    /// The lights that reach that pixel, in the level's order.
    [[nodiscard]] std::vector<Contribution> contributionsAt(Point point) const;

    /// Frees the shadows of the lights that end above `y`, for work that runs down the map. They are cast again if
    /// they are needed.
    void releaseAbove(double y) const;

private:
    struct Impl;
    std::unique_ptr<Impl> m_impl;
};

/// From 0,0 to the farthest that a light or a wall reaches: the size of a level that has no other.
[[nodiscard]] Size sizeByReach(const Level& level);

}  // namespace lightbake::lighting
