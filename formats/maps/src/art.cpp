#include <algorithm>
#include <lightbake/limits.hpp>
#include <lightbake/maps/art.hpp>

namespace lightbake {

std::optional<Region> Sprite::sourceIn(int width, int height) const {
    const auto pixel = [](double at) {
        return static_cast<int>(std::clamp(at, -4 * limits::coordinate, 4 * limits::coordinate));
    };
    Region area{pixel(source.x), pixel(source.y), source.width > 0 ? pixel(source.width) : width,
                source.height > 0 ? pixel(source.height) : height};
    if (!cell) return area.clipped({0, 0, width, height});

    const auto fitting = [&](int room, int side) {
        return static_cast<std::uint64_t>(std::max(0, (room - cell->margin + cell->spacing) / (side + cell->spacing)));
    };
    const std::uint64_t columns = fitting(width, area.width);
    if (cell->index >= columns * fitting(height, area.height)) return std::nullopt;
    area.x = cell->margin + static_cast<int>(cell->index % columns) * (area.width + cell->spacing);
    area.y = cell->margin + static_cast<int>(cell->index / columns) * (area.height + cell->spacing);
    return area;
}

Affine Sprite::placement(double sourceWidth, double sourceHeight) const {
    const Point box{size.x != 0 ? size.x : sourceWidth, size.y != 0 ? size.y : sourceHeight};
    Point scale{box.x / sourceWidth, box.y / sourceHeight};
    if (keepAspect) scale.x = scale.y = std::min(scale.x, scale.y);

    Point center{box.x * (0.5 - anchor.x) + offset.x * scale.x, box.y * (0.5 - anchor.y) + offset.y * scale.y};
    Affine result = Affine::moved({-sourceWidth / 2, -sourceHeight / 2}).then(Affine::scaled(scale.x, scale.y));
    if (transpose) {
        result = result.then({{0, 1}, {1, 0}, {}});
        center.x += (box.y - box.x) / 2;
        center.y += (box.y - box.x) / 2;
    }
    return result.then(Affine::scaled(flipX ? -1 : 1, flipY ? -1 : 1))
        .then(Affine::turned(spin))
        .then(Affine::moved(center))
        .then(Affine::turned(rotation));
}

}  // namespace lightbake
