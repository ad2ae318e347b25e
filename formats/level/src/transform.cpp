#include <lightbake/keys.hpp>
#include <lightbake/transform.hpp>

namespace lightbake {
namespace {

/// Scales, and then moves.
struct OutlineTransform {
    Ratio ratio;
    Point offset;

    void operator()(Point& point) const { point = ratio(point) + offset; }
    void operator()(Rect& rect) const {
        rect = {ratio(rect.x) + offset.x, ratio(rect.y) + offset.y, ratio(rect.width), ratio(rect.height)};
    }
    void operator()(Circle& circle) const { circle = {ratio(circle.center) + offset, ratio(circle.radius)}; }
    void operator()(auto& polygonOrLine) const {
        for (Point& point : polygonOrLine.points) (*this)(point);
    }
};

struct FieldScaler {
    Ratio ratio;

    void operator()(float* value) const { *value = static_cast<float>(ratio(*value)); }
    void operator()(double* value) const { *value = ratio(*value); }
    void operator()(std::optional<float>* value) const {
        if (*value) (*this)(&**value);
    }
    void operator()(std::optional<Opening>* value) const {
        if (!*value) return;
        (*this)(&(*value)->sill);
        (*this)(&(*value)->lintel);
    }
    void operator()(std::vector<Point>* points) const {
        for (Point& point : *points) point = ratio(point);
    }
    void operator()(SharedOutline* source) const {
        if (!*source) return;
        Outline outline = **source;
        std::visit(OutlineTransform{ratio}, outline);
        *source = std::move(outline);
    }
    void operator()(auto /*notALength*/) const {}
};

template <Scope scope>
void scaleKeys(void* owner, Ratio ratio) {
    static const std::vector<const Key*> lengths = [] {
        std::vector<const Key*> keys;
        for (const Key& key : keysOf(scope)) {
            if (key.field && key.unit == "pixels") keys.push_back(&key);
        }
        return keys;
    }();
    for (const Key* key : lengths) std::visit(FieldScaler{ratio}, key->field(owner));
}

}  // namespace

void translate(Outline& outline, Point offset) {
    if (offset != Point{}) std::visit(OutlineTransform{.offset = offset}, outline);
}

void translate(Level& level, Point offset) {
    for (Light& light : level.lights) light.position = light.position + offset;
    for (Wall& wall : level.walls) translate(wall.outline, offset);
    for (Zone& zone : level.zones) translate(zone.outline, offset);
    for (Area& area : level.areas) translate(area.outline, offset);
}

void scaleLengths(Light& light, Ratio ratio) {
    scaleKeys<Scope::Light>(&light, ratio);
}

void scaleLengths(Wall& wall, Ratio ratio) {
    std::visit(OutlineTransform{ratio}, wall.outline);
    scaleKeys<Scope::Wall>(&wall, ratio);
}

void scaleLengths(Area& area, Ratio ratio) {
    std::visit(OutlineTransform{ratio}, area.outline);
    scaleKeys<Scope::Area>(&area, ratio);
}

}  // namespace lightbake
