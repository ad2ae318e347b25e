#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "render/render.hpp"

namespace lightbake::diff {

/// Where two previews differ by more than 1 of 255. A pixel that only one of them has differs.
struct PictureDiff {
    struct Patch {
        image::Area area;  ///< In world pixels.
        std::uint64_t pixels = 0;
    };

    image::Area whole;  ///< Holds both pictures.
    std::uint64_t pixels = 0;
    std::vector<Patch> patches;  ///< The largest first.
};

/// Holds one picture compressed, and a band of each.
[[nodiscard]] PictureDiff comparePictures(const lighting::Scene& before, const lighting::Scene& after,
                                          render::Look look);

[[nodiscard]] std::string describePicture(const PictureDiff& diff);

/// Before, after and the difference, of the part that differs, small enough for a pull request.
[[nodiscard]] image::Image drawComparison(const lighting::Scene& before, const lighting::Scene& after,
                                          render::Look look, const PictureDiff& diff);

/// The smallest area that holds both. An empty one holds nothing.
[[nodiscard]] image::Area joined(const image::Area& one, const image::Area& other);

}  // namespace lightbake::diff
