#include "map_canvas.hpp"

#include <fmt/core.h>

#include <cassert>
#include <cmath>
#include <cstring>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>

#include "pixel_kernels.hpp"

namespace lightbake::render {
namespace {

// Source positions step along a row in fixed point, and restart before the error can show. A centre on the border of
// two source pixels takes the first. All of this matches Tiled's own rendering.
constexpr int fractionBits = 16;
constexpr double fixedOne = 1 << fractionBits;
constexpr double tieBreak = 1 / fixedOne;
constexpr double borderTie = 1e-6;
constexpr int stepRun = 2048;

/// Further than any picture reaches, and safe to hold in an `int`.
constexpr double farAway = 4 * limits::coordinate;

int toPixel(double position) {
    return static_cast<int>(std::clamp(position, -farAway, farAway));
}

bool isOnePixel(Point step) {
    return (std::abs(step.x) == 1 && step.y == 0) || (step.x == 0 && std::abs(step.y) == 1);
}

bool turnsNormals(const Brush& brush) {
    return brush.normalTurn && *brush.normalTurn != Affine{};
}

Region sourceArea(const Sprite& sprite, const image::Image& image, const std::filesystem::path& name) {
    if (const std::optional<Region> area = sprite.sourceIn(image.width, image.height)) return *area;
    throw Failure(codes::badMap, name,
                  fmt::format("the map uses tile {} of this image, which is too small to hold it", sprite.cell->index),
                  "open the map in its editor, and replace the tiles that it marks as missing");
}

/// Samples `count` pixels, after skipping `skip`, of a row that starts at `start` in the source.
void gatherRun(const Brush& brush, Point start, int skip, int count, std::uint32_t* out) {
    const auto fixed = [](double value) {
        return static_cast<std::int64_t>(std::clamp(value, -farAway, farAway) * fixedOne);
    };
    const std::int64_t stepX = fixed(brush.toSource.xAxis.x);
    const std::int64_t stepY = fixed(brush.toSource.xAxis.y);
    std::int64_t x = fixed(start.x) + stepX * skip;
    std::int64_t y = fixed(start.y) + stepY * skip;
    const auto inside = [&](std::int64_t position, std::int64_t side) {
        const std::int64_t pixel = position >> fractionBits;
        if (pixel >= 0 && pixel < side) return pixel;
        return brush.repeats ? (pixel % side + side) % side : std::clamp<std::int64_t>(pixel, 0, side - 1);
    };
    if (stepY != 0) {
        for (int i = 0; i < count; ++i, x += stepX, y += stepY) {
            out[i] = brush.pixels[inside(y, brush.height) * brush.stride + inside(x, brush.width)];
        }
        return;
    }
    const std::uint32_t* row = brush.pixels + inside(y, brush.height) * brush.stride;
    if (brush.width == 1) {
        std::fill_n(out, count, *row);
    } else if (brush.repeats && stepX == 1 << fractionBits) {
        for (int done = 0, from = static_cast<int>(inside(x, brush.width)); done < count; from = 0) {
            const int part = std::min(count - done, brush.width - from);
            std::copy_n(row + from, part, out + done);
            done += part;
        }
    } else {
        for (int i = 0; i < count; ++i, x += stepX) out[i] = row[inside(x, brush.width)];
    }
}

}  // namespace

void keepWithin(double start, double step, double low, double high, double& left, double& right) {
    if (step == 0) {
        if (start < low || start >= high) right = left;
        return;
    }
    const double first = (low - start) / step;
    const double second = (high - start) / step;
    left = std::max(left, std::min(first, second));
    right = std::min(right, std::max(first, second));
}

Brush makeBrush(const Sprite& sprite, const image::Image& image, const std::filesystem::path& name) {
    const Region source = sourceArea(sprite, image, name);
    if (source.empty()) return {};
    const Affine placement = sprite.placement(source.width, source.height);
    if (std::abs(placement.determinant()) < 1e-12) return {};

    Brush brush{.pixels = reinterpret_cast<const std::uint32_t*>(image.at(source.x, source.y)),
                .stride = image.width,
                .width = source.width,
                .height = source.height,
                .repeats = sprite.repeat != Point{},
                .toSource = placement.inverse(),
                .tint = sprite.tint};
    const auto low = [](double repeat) { return repeat == Sprite::endless ? -farAway : 0; };
    const auto high = [](double repeat, double side) {
        return repeat == Sprite::endless ? farAway : repeat > 0 ? repeat : side;
    };
    brush.shown = {low(sprite.repeat.x), low(sprite.repeat.y), high(sprite.repeat.x, source.width),
                   high(sprite.repeat.y, source.height)};
    for (const double x : {brush.shown.left, brush.shown.right}) {
        for (const double y : {brush.shown.top, brush.shown.bottom}) {
            brush.bounds = brush.bounds.joined(Box::around(placement({x, y}), 0));
        }
    }
    return brush;
}

Canvas::Canvas(const Region& area, const image::Rows& rows) : m_area(area), m_rows(rows) {
    assert(rows.width == area.width && rows.height == area.height);
    for (int y = 0; y < rows.height; ++y) std::memset(rows.row(y), 0, static_cast<std::size_t>(rows.width) * 4);
}

void Canvas::draw(const Brush& brush, Point position, const ArtLayer& layer) {
    if (!brush.pixels) return;
    const int left = toPixel(std::floor(position.x + brush.bounds.left));
    const int top = toPixel(std::floor(position.y + brush.bounds.top));
    const Region reach = m_area.clipped({left, top, toPixel(std::ceil(position.x + brush.bounds.right)) - left,
                                         toPixel(std::ceil(position.y + brush.bounds.bottom)) - top});
    if (reach.empty()) return;
    const Color a = brush.tint;
    const Color b = layer.tint;
    const BlendParams params{
        brush.normalTurn ? Color{1, 1, 1, a.a * b.a} : Color{a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}, layer.blend};
    // Between pixels, a flipped sprite breaks its ties the other way, which only sampling gets right.
    const Affine& turn = brush.toSource;
    const bool isOnPixels = left == position.x + brush.bounds.left && top == position.y + brush.bounds.top;
    const bool isUnturned = turn.xAxis == Point{1, 0} && turn.yAxis == Point{0, 1};
    if (!brush.repeats && (isUnturned || (isOnPixels && isOnePixel(turn.xAxis) && isOnePixel(turn.yAxis)))) {
        drawUnscaled(brush, position, params);
    } else {
        drawSampled(brush, position, reach, params);
    }
}

void Canvas::drawUnscaled(const Brush& brush, Point position, const BlendParams& params) {
    const Affine& turn = brush.toSource;
    const bool transposed = turn.xAxis.x == 0;
    const Region whole{toPixel(std::floor(position.x + brush.bounds.left + 0.5)),
                       toPixel(std::floor(position.y + brush.bounds.top + 0.5)),
                       transposed ? brush.height : brush.width, transposed ? brush.width : brush.height};
    const Region part = whole.clipped(m_area);
    if (part.empty()) return;

    const auto stepOf = [&](Point axis) { return toPixel(axis.x) + toPixel(axis.y) * brush.stride; };
    const std::ptrdiff_t across = stepOf(turn.xAxis);
    std::ptrdiff_t down = stepOf(turn.yAxis);
    const std::ptrdiff_t corner = (turn.xAxis.x + turn.yAxis.x < 0 ? brush.width - 1 : 0) +
                                  (turn.xAxis.y + turn.yAxis.y < 0 ? brush.height - 1 : 0) * brush.stride;
    const std::uint32_t* from = brush.pixels + (corner + (part.x - whole.x) * across + (part.y - whole.y) * down);
    if (across != 1 || turnsNormals(brush)) {
        std::uint32_t* turned = scratch(static_cast<std::size_t>(part.width) * part.height);
        for (std::ptrdiff_t y = 0; y < part.height; ++y) {
            for (int x = 0; x < part.width; ++x) turned[y * part.width + x] = from[y * down + x * across];
        }
        if (turnsNormals(brush)) turnNormals(*brush.normalTurn, turned, part.width * part.height);
        from = turned;
        down = part.width;
    }
    const auto stride = static_cast<std::ptrdiff_t>(m_rows.stride / 4);
    blendPixels(from, down, at(part.x, part.y), stride, part.width, part.height, params);
}

void Canvas::drawSampled(const Brush& brush, Point position, const Region& reach, const BlendParams& params) {
    std::uint32_t* samples = scratch(reach.width);
    const auto sourceAt = [&](int x, int y) {
        const Point exact = brush.toSource({x + 0.5 - position.x, y + 0.5 - position.y});
        return Point{exact.x - tieBreak, exact.y - tieBreak};
    };
    for (int y = reach.y; y < reach.bottom(); ++y) {
        // A centre on the sprite's own border is in it on the right and at the bottom.
        const Point start = brush.toSource({0.5 - borderTie - position.x, y + 0.5 - borderTie - position.y});
        double low = -farAway;
        double high = farAway;
        keepWithin(start.x, brush.toSource.xAxis.x, brush.shown.left, brush.shown.right, low, high);
        keepWithin(start.y, brush.toSource.xAxis.y, brush.shown.top, brush.shown.bottom, low, high);
        const int first = toPixel(std::ceil(low));
        const int left = std::max(first, reach.x);
        const int right = std::min(toPixel(std::ceil(high)), reach.right());
        for (int x = left; x < right;) {
            const int skip = (x - first) % stepRun;
            const int count = std::min(stepRun - skip, right - x);
            gatherRun(brush, sourceAt(x - skip, y), skip, count, samples + (x - left));
            x += count;
        }
        if (left < right && turnsNormals(brush)) turnNormals(*brush.normalTurn, samples, right - left);
        if (left < right) blendPixels(samples, 0, at(left, y), 0, right - left, 1, params);
    }
}

std::uint32_t* Canvas::scratch(std::size_t pixels) {
    return reinterpret_cast<std::uint32_t*>(m_scratch.reserve(pixels * 4));
}

std::uint32_t* Canvas::at(int x, int y) const {
    return reinterpret_cast<std::uint32_t*>(m_rows.at(x - m_area.x, y - m_area.y));
}

}  // namespace lightbake::render
