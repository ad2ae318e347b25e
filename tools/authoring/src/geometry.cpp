#include "authoring/geometry.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/text.hpp>
#include <set>

namespace lightbake {
namespace {

/// Never with an exponent, which a game's own reader may not know.
std::string formatCoordinate(double pixels, double scale, double tolerance = editTolerance) {
    for (int decimals = 0;; ++decimals) {
        const double power = std::pow(10, decimals);
        const double rounded = std::round(pixels / scale * power) / power + 0.0;
        if (std::abs(rounded * scale - pixels) <= tolerance || decimals == 15) return withDecimals(rounded, decimals);
    }
}

/// The numbers of an outline's key, in pixels from its file's origin.
std::vector<double> numbersOf(const Outline& outline, Point offset) {
    if (const auto* rect = std::get_if<Rect>(&outline))
        return {rect->x - offset.x, rect->y - offset.y, rect->width, rect->height};
    if (const auto* circle = std::get_if<Circle>(&outline))
        return {circle->center.x - offset.x, circle->center.y - offset.y, circle->radius};
    std::vector<double> numbers;
    for (const Point point : pointsOf(outline)) numbers.insert(numbers.end(), {point.x - offset.x, point.y - offset.y});
    return numbers;
}

/// Numbers that `old` has too keep all their decimals.
void setOutline(Values& values, const Outline& outline, const Outline& old, const Origin& origin) {
    const std::vector<double> oldNumbers = numbersOf(old, origin.offset);
    const std::set<double> kept(oldNumbers.begin(), oldNumbers.end());
    std::vector<std::string> parts;
    for (const double number : numbersOf(outline, origin.offset))
        parts.push_back(formatCoordinate(number, origin.scale, kept.contains(number) ? 1e-9 : editTolerance));
    if (const std::size_t points = pointsOf(outline).size(); points > 0) {
        for (std::size_t i = 0; i < points; ++i) parts[i] = fmt::format("[{},{}]", parts[2 * i], parts[2 * i + 1]);
        parts.resize(points);
    }
    // The table has the outlines in the order of the variant.
    values.erase(std::string(keysOf(Scope::Source)[old.index()].name));
    setValue(values, keysOf(Scope::Source)[outline.index()].name, fmt::format("[{}]", fmt::join(parts, ",")));
}

template <typename AnyLevel>
auto* outlineOf(AnyLevel& level, Item item) {
    return item.kind == ItemKind::Wall   ? &level.walls[item.index].outline
           : item.kind == ItemKind::Area ? &level.areas[item.index].outline
           : item.kind == ItemKind::Zone ? &level.zones[item.index].outline
                                         : nullptr;
}

}  // namespace

std::optional<Geometry> geometryOf(const Level& level, Item item) {
    if (const Outline* outline = outlineOf(level, item)) return *outline;
    if (item.kind != ItemKind::Light) return std::nullopt;
    const Light& light = level.lights[item.index];
    return LightGeometry{light.position, light.radius, light.angle, light.spread};
}

void setGeometry(Level& level, Item item, const Geometry& geometry) {
    if (Outline* outline = outlineOf(level, item)) {
        *outline = std::get<Outline>(geometry);
        return;
    }
    const auto& [position, radius, angle, spread] = std::get<LightGeometry>(geometry);
    Light& light = level.lights[item.index];
    light.position = position;
    light.radius = radius;
    light.angle = angle;
    light.spread = spread;
}

Values valuesWith(const LoadedLevel& loaded, Item item, const Geometry& geometry) {
    Values values = valuesOf(loaded, item);
    const Origin& origin = originOf(loaded, item);
    if (origin.isTraced) {
        throw Failure(codes::cannotWrite, editableSourceOf(loaded, item).path, "this wall is traced from an image",
                      "paint the mask, or place it with \"rect\"");
    }
    if (const Outline* old = outlineOf(loaded.level, item)) {
        if (*old != std::get<Outline>(geometry)) setOutline(values, std::get<Outline>(geometry), *old, origin);
        return values;
    }
    const auto set = [&values](std::string_view key, double old, double wanted, double scale, double offset = 0) {
        if (std::abs(wanted - old) > editTolerance) setValue(values, key, formatCoordinate(wanted - offset, scale));
    };
    const Light& old = loaded.level.lights[item.index];
    const auto& [position, radius, angle, spread] = std::get<LightGeometry>(geometry);
    set("x", old.position.x, position.x, origin.scale, origin.offset.x);
    set("y", old.position.y, position.y, origin.scale, origin.offset.y);
    set("radius", old.radius, radius, origin.scale);
    set("angle", old.angle, angle, 1);
    set("spread", old.spread, spread, 1);
    return values;
}

Values valuesAt(Point position) {
    return {{"x", formatCoordinate(position.x, 1)}, {"y", formatCoordinate(position.y, 1)}};
}

Values valuesAt(const Outline& outline) {
    Values values;
    setOutline(values, outline, Line{}, {});
    return values;
}

}  // namespace lightbake
