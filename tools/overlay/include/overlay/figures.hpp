#pragma once

#include <lightbake/box.hpp>
#include <vector>

#include "overlay/font.hpp"

/// What a drawing is made of, in the pixels of its picture.
namespace lightbake::overlay::figure {

struct Stroke {
    std::vector<Point> points;
    double width = 1;
    double dash = 0;
};

struct Fill {
    std::vector<Point> ring;
};

struct Panel {
    Box box;
    double cornerRadius = 0;
};

struct Text {
    int x = 0;
    int y = 0;
    std::vector<PlacedGlyph> glyphs;
};

}  // namespace lightbake::overlay::figure
