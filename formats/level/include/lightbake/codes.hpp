#pragma once

#include <string_view>

/// The codes of the diagnostics that come from reading and writing. `lightbake rules` explains each.
namespace lightbake::codes {

// The command could not run: exit status 2.
inline constexpr std::string_view usage = "usage";
inline constexpr std::string_view cannotRead = "cannot-read";
inline constexpr std::string_view cannotWrite = "cannot-write";

// The data is at error: exit status 1.
inline constexpr std::string_view encoding = "encoding";
inline constexpr std::string_view syntax = "syntax";
inline constexpr std::string_view newerVersion = "newer-version";
inline constexpr std::string_view unknownKey = "unknown-key";
inline constexpr std::string_view duplicateKey = "duplicate-key";
inline constexpr std::string_view missingKey = "missing-key";
inline constexpr std::string_view badValue = "bad-value";
inline constexpr std::string_view ambiguousValue = "ambiguous-value";
inline constexpr std::string_view unknownPreset = "unknown-preset";
inline constexpr std::string_view unknownName = "unknown-name";
inline constexpr std::string_view duplicateId = "duplicate-id";
inline constexpr std::string_view missingFile = "missing-file";
inline constexpr std::string_view unsafePath = "unsafe-path";
inline constexpr std::string_view pathCase = "path-case";
inline constexpr std::string_view includeCycle = "include-cycle";
inline constexpr std::string_view noEffect = "no-effect";
inline constexpr std::string_view badImage = "bad-image";
inline constexpr std::string_view limitExceeded = "limit-exceeded";
inline constexpr std::string_view badMap = "bad-map";
inline constexpr std::string_view mapReport = "map-report";
inline constexpr std::string_view mapWithoutLights = "map-without-lights";
inline constexpr std::string_view wallsNotTaken = "walls-not-taken";
inline constexpr std::string_view staleTileSize = "stale-tile-size";
inline constexpr std::string_view transparentArt = "transparent-art";
inline constexpr std::string_view bakedLighting = "baked-lighting";
inline constexpr std::string_view unsupportedArt = "unsupported-art";
inline constexpr std::string_view staleBake = "stale-bake";

}  // namespace lightbake::codes
