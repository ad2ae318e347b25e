#include <algorithm>
#include <lightbake/maps/art.hpp>

namespace lightbake {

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
