#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "render/render.hpp"

namespace lightbake::diff {

/// Where two previews differ by more than 1 of 255. A pixel that only one of them has differs.
struct PictureDiff {
    struct Change {
        Region area;  ///< In world pixels.
        std::uint64_t pixels = 0;
    };

    Region whole;  ///< Holds both pictures.
    std::uint64_t pixels = 0;
    std::vector<Change> changes;  ///< The largest first.
};

/// Keeps only one compressed picture, and one band of each, in memory.
[[nodiscard]] PictureDiff comparePictures(const engine::Scene& before, const engine::Scene& after, render::Look look);

[[nodiscard]] std::string describePicture(const PictureDiff& diff);

/// Before, after and the difference, of the part that differs, small enough for a pull request.
[[nodiscard]] image::Image drawComparison(const engine::Scene& before, const engine::Scene& after, render::Look look,
                                          const PictureDiff& diff);

/// The bounding region of both. Empty regions are ignored.
[[nodiscard]] Region joined(const Region& one, const Region& other);

}  // namespace lightbake::diff
