#pragma once

#include <chrono>
#include <cstddef>

namespace lightbake {

/// What one draw of a `LightManager` did.
struct DrawStatistics {
    int drawCalls = 0;
    int spriteDrawCalls = 0;  ///< Those of the draw calls that drew changing lights.
    int sprites = 0;          ///< Changing lights that were drawn over the cached tiles.
    int liveTiles = 0;        ///< Tiles that hold their changing lights too, where sprites would not be exact enough.
    int tilesPainted = 0;
    int spritePiecesPainted = 0;
    int uploads = 0;  ///< Calls that sent those tiles and pieces to the GPU.
    int shadowsCast = 0;
    int bounceSquaresLeft = 0;           ///< Squares of the view whose bounce is still being worked out, or fading in.
    unsigned largestTexture = 0;         ///< The longest side of any texture, in pixels.
    std::size_t cacheBytes = 0;          ///< Painted light, cast shadows and bounce.
    std::chrono::nanoseconds ownTime{};  ///< Spent planning, casting and painting.
    std::chrono::nanoseconds driverTime{};  ///< Spent inside SFML and OpenGL.
};

}  // namespace lightbake
