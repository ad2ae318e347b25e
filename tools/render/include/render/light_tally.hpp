#pragma once

#include <atomic>
#include <cstdint>
#include <lightbake/engine/scene.hpp>

#include "image/pixels.hpp"

namespace lightbake::render {

/// Estimates how much of the light above the ambient falls on transparent art, where no picture can show it.
class LightTally {
public:
    /// `pixels` hold the art of `area`, which is in world pixels, and `light` has its size. Thread-safe.
    void add(const engine::Scene& scene, const Region& area, const lighting::LightRows& light,
             const image::Rows& pixels);

    /// From 0 to 1. It is 0 if nothing was lit.
    [[nodiscard]] double unseenShare() const;

private:
    // Integers, so that the sums do not depend on thread order.
    std::atomic<std::uint64_t> m_all = 0;
    std::atomic<std::uint64_t> m_unseen = 0;
};

}  // namespace lightbake::render
