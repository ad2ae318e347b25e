#pragma once

#include <cstdint>
#include <lightbake/load.hpp>
#include <string>
#include <utility>
#include <vector>

#include "image/pixels.hpp"

namespace lightbake::test {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

/// Loads the first of the files, with no disk.
[[nodiscard]] LoadedLevel loadFiles(const NamedFiles& files, const std::string& mapLevel = {});

/// Loads a map through a level whose long form of `map` also holds `settings`, if there are any.
[[nodiscard]] LoadedLevel loadMap(NamedFiles files, const std::string& settings);

/// The keys that differ from a plain light's, like "x=1 y=2 radius=30", with " | " between lights.
[[nodiscard]] std::string spellLights(const Level& level);

/// Like "rect 0 0 16 16 | line 0 0 5 5 id=door".
[[nodiscard]] std::string spellWalls(const Level& level);

/// Warnings and errors, one a line, as "file:line code: message; help".
[[nodiscard]] std::string spellFaults(const LoadedLevel& loaded);

/// A Tiled map of 4 by 3 cells of 16 pixels, with a tileset of 8 tiles that holds `tiles`.
[[nodiscard]] std::string tmx(const std::string& layers, const std::string& tiles = {},
                              const std::string& attributes = R"(orientation="orthogonal")");

/// A tile layer for that map.
[[nodiscard]] std::string csvLayer(const std::string& name, const std::string& cells);

[[nodiscard]] std::string objectLayer(const std::string& name, const std::string& objects,
                                      const std::string& attributes = {});

/// A `<properties>` element, from words like "radius=5 color=#ff0000".
[[nodiscard]] std::string properties(const std::string& words);

/// A layer that holds one light, at 1,2.
[[nodiscard]] std::string lightWith(const std::string& elements);

[[nodiscard]] std::string toBase64(std::string_view bytes);

/// As base64, with a compression of "", "zlib", "gzip" or "zstd".
[[nodiscard]] std::string packCells(const std::vector<std::uint32_t>& cells, const std::string& compression);

/// A PNG of seeded noise, in which one pixel in `clearOneIn` is transparent, or none if that is 0.
[[nodiscard]] std::string noisePng(int width, int height, unsigned seed, unsigned clearOneIn = 0);

/// The share of pixels with a channel that is more than 2 apart. 1 if the sizes differ.
[[nodiscard]] double shareThatDiffers(const image::Image& ours, const image::Image& theirs);

[[nodiscard]] image::Image drawUnlit(const Level& level, std::optional<Region> crop = {});

}  // namespace lightbake::test
