#pragma once

#include <map>

#include "live/level_watch.hpp"
#include "render/render.hpp"

namespace lightbake::preview {

/// A level's decoded art, as mipmaps that are made on demand. Of a very large one it holds the part round the view.
class ArtCache {
public:
    /// The art under `cells`, and maybe more, with a pixel to a cell. The cells must lie wholly inside the level. Null
    /// unless `canHoldArt`. Valid until the next call.
    [[nodiscard]] const render::DecodedArt* artUnder(const Region& cells, const LoadedLevel& loaded,
                                                     const std::function<void(double)>& progress);

private:
    live::ArtWatch m_watch;
    std::map<double, render::DecodedArt> m_mipmaps;  ///< By step.
};

/// The cells of this size that lie wholly inside `pixels`.
[[nodiscard]] Region cellsInside(const Region& pixels, double step);

[[nodiscard]] Region pixelsOf(const Region& cells);

}  // namespace lightbake::preview
