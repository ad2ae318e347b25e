#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

/// Writes the parts of an Aseprite file, field by field as its specification lists them.
namespace lightbake::test::ase {

struct Header {
    int width = 1;
    int height = 1;
    int depth = 32;
    int flags = 1;
    int transparentIndex = 0;
};

struct Layer {
    int flags = 1;
    int type = 0;
    int childLevel = 0;
    int blend = 0;
    int opacity = 255;
};

struct Cel {
    int layer = 0;
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;
    int opacity = 255;
    int zIndex = 0;
    int type = 2;
};

using Chunks = std::vector<std::string>;

[[nodiscard]] std::string bytesOf(std::initializer_list<int> values);
[[nodiscard]] std::string layer(const Layer& fields = {});
[[nodiscard]] std::string cel(const Cel& fields, const std::string& pixels);
[[nodiscard]] std::string tilemapCel(Cel fields, const std::vector<std::uint32_t>& tiles);

/// With no pixels, its tiles are in another file.
[[nodiscard]] std::string tileset(int count, int width, int height, const std::string& pixels);
[[nodiscard]] std::string palette(const std::string& rgba);
[[nodiscard]] std::string oldPalette(const std::string& rgb);
[[nodiscard]] std::string file(const Header& header, const Chunks& firstFrame, const Chunks& secondFrame = {});

}  // namespace lightbake::test::ase
