#include "mask.hpp"

#include <lightbake/codes.hpp>
#include <lightbake/reading/image_tracer.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/values.hpp>

namespace lightbake {
namespace {

/// `outline` is a rectangle or a polygon, in the pixels of `bitmap`.
Outline stretchedOver(Outline outline, const Bitmap& bitmap, const Rect& frame) {
    const auto place = [&](Point point) {
        return Point{frame.x + point.x * frame.width / bitmap.width, frame.y + point.y * frame.height / bitmap.height};
    };
    if (const auto* rect = std::get_if<Rect>(&outline)) {
        const Point low = place({rect->x, rect->y});
        const Point size = place({rect->x + rect->width, rect->y + rect->height}) - low;
        return Rect{low.x, low.y, size.x, size.y};
    }
    for (Point& point : std::get<Polygon>(outline).points) point = place(point);
    return outline;
}

}  // namespace

bool addMaskWalls(Loader& loader, const Value& mask, const Outline* frame, const Wall& wall, Origin origin) {
    const Rect* rect = std::get_if<Rect>(frame);
    if (frame && (!rect || rect->width == 0 || rect->height == 0)) {
        loader.error(codes::badValue, mask.name, R"(only a "rect" with an area can place a "mask")",
                     "give each outline braces of its own");
        return true;
    }
    const auto written = readString(loader, *findKey(Scope::Wall, "mask"), mask);
    const auto path = written ? loader.resolve(*written, mask.span) : std::nullopt;
    const Bitmap* bitmap = path ? loader.tracer().open({.path = *path, .isMask = true}, mask.span) : nullptr;
    if (!bitmap) return true;

    const auto& outlines = loader.tracer().outlinesOf(*bitmap, {0, 0, bitmap->width, bitmap->height}, mask.span);
    if (outlines.empty() && !hasErrors(loader.result().diagnostics)) {
        loader.warning(codes::noEffect, mask.span, "this mask has no solid pixel, so it stops no light",
                       "paint the walls on a transparent image, or in black on white");
    }
    const std::uint64_t copied = wall.data.size() + wall.id.size() + bytesOfNames(origin.ignoredRules);
    if (!loader.assembly().expectMaskCopies(outlines.size() * copied, mask.span)) return true;
    const double scale = loader.assembly().scale();
    const Rect place = rect ? *rect : Rect{0, 0, bitmap->width * scale, bitmap->height * scale};
    origin.isTraced = true;
    for (const Outline& outline : outlines) {
        Wall piece = wall;
        piece.outline = stretchedOver(outline, *bitmap, place);
        if (!loader.assembly().addWall(std::move(piece), origin)) return false;
    }
    return true;
}

}  // namespace lightbake
