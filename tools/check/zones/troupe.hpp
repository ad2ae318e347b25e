#pragma once

#include <cstdint>
#include <lightbake/light.hpp>
#include <lightbake/lighting/pose.hpp>
#include <vector>

namespace lightbake::check {

/// Lights whose orbits, routes, spins and cycles repeat together, so that one sweep of time sees all that they do.
struct Troupe {
    struct Member {
        std::uint32_t index = 0;  ///< Into the level's lights.
        Light light;
        const lighting::LightImage* image = nullptr;
    };

    std::vector<Member> members;
    double period = 0;  ///< Seconds.
    double rate = 0;    ///< Steps a second.
    /// Its one light's own periods never meet. They have been changed to run like the wheels of a counter, which shows
    /// every combination of them, at times that are not the game's.
    bool retuned = false;

    [[nodiscard]] double steps() const;
    void posesAt(double seconds, std::vector<lighting::Pose>& poses) const;
};

/// It moves, turns or cycles.
[[nodiscard]] bool needsSweep(const Light& light);

/// A troupe of one light, which must need a sweep.
[[nodiscard]] Troupe troupeOf(Troupe::Member member);

/// A few round poses without shadows. At any point of `area` and any moment, one of them gives at least what the light
/// does.
[[nodiscard]] std::vector<lighting::Pose> posesOutshining(const Light& light, const geometry::Box& area);

/// Joins `solo` to a troupe that it keeps time with, or else appends it.
void enlist(std::vector<Troupe>& troupes, Troupe solo);

}  // namespace lightbake::check
