#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Text in the built-in font. A size is the height of a line's letters, in pixels. All of it is thread-safe.
namespace lightbake::overlay {

struct Glyph {
    int left = 0;  ///< From the pen.
    int top = 0;   ///< From the top of the line.
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> coverage;
};

struct PlacedGlyph {
    const Glyph* glyph = nullptr;  ///< Lives as long as the program.
    int pen = 0;
};

[[nodiscard]] std::vector<PlacedGlyph> layOut(std::string_view text, int size);
[[nodiscard]] double widthOf(std::string_view text, int size);

/// The text, or as much of it as fits with an ellipsis.
[[nodiscard]] std::string shortened(std::string_view text, int size, double width);

/// Lines that fit, broken at spaces. What is left over for the last of `maxLines` is shortened.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, int size, double width, std::size_t maxLines);

}  // namespace lightbake::overlay
