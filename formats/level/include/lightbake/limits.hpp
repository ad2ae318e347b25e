#pragma once

#include <cstdint>

/// Exceeding one of these is a `limit-exceeded` error, raised before the work starts.
namespace lightbake::limits {

inline constexpr int side = 131'072;  ///< Of a map or an image.
inline constexpr double coordinate = 1'000'000;
inline constexpr std::uint64_t lights = 1'000'000;
inline constexpr std::uint64_t areas = 100'000;
inline constexpr std::uint64_t states = 1024;
inline constexpr std::uint64_t keyframes = 1024;
inline constexpr std::uint64_t wallEdges = 4'000'000;
inline constexpr std::uint64_t wallCrossings = 4'000'000;
inline constexpr double reach = 16'384;                ///< Of one light.
inline constexpr std::uint64_t sourcePoints = 65'536;  ///< Of one light's outline.
inline constexpr std::uint64_t artRuns = 64;           ///< Alternating runs of a map's lit and unlit layers.
inline constexpr double height = 16'384;
inline constexpr double front = 1024;
inline constexpr std::uint64_t tileCells = 1ULL << 28;
inline constexpr std::int64_t tracedPixels = 1LL << 30;   ///< Of masks and distinct tiles.
inline constexpr std::int64_t tracedCorners = 1LL << 24;  ///< Of their pixels, before simplifying.
inline constexpr std::uint64_t textBytes = 256ULL << 20;
inline constexpr int nesting = 64;
inline constexpr int includeDepth = 16;
inline constexpr std::uint64_t repeatedIncludes = 65'536;  ///< Of files that were already included at another offset.

// For a game.
inline constexpr std::uint64_t addedLevels = 4096;
inline constexpr std::uint64_t casters = 100'000;
inline constexpr std::uint64_t casterPoints = 1024;  ///< Of one outline.
inline constexpr double minPixelsPerUnit = 0.001;
inline constexpr double maxPixelsPerUnit = 100'000;

// For one command.
inline constexpr std::uint64_t pixelsWritten = 1ULL << 32;
inline constexpr std::uint64_t lightPixels = 1ULL << 40;
inline constexpr std::uint64_t lightEdgePairs = 1ULL << 30;
inline constexpr std::uint64_t bounceEdgePairs = 1ULL << 33;  ///< Samples of bounce, times the edges in their range.
inline constexpr std::uint64_t decodedImageBytes = 2ULL << 30;

}  // namespace lightbake::limits
