#include "support/reference_light.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace lightbake::test {
namespace {

using Rgb = std::array<double, 3>;

bool insidePolygon(const std::vector<Point>& points, Point p) {
    int winding = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point a = points[i];
        const Point b = points[(i + 1) % points.size()];
        if ((a.y <= p.y) != (b.y <= p.y) && a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x) {
            winding += b.y > a.y ? 1 : -1;
        }
    }
    return winding != 0;
}

/// Adds how far along from `from` to `to`, as a share, each edge is met.
void meetEdges(std::span<const Point> points, bool closed, Point from, Point to, std::vector<double>& shares) {
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
        const Point a = points[i];
        const Point b = points[(i + 1) % points.size()];
        const double divisor = (to.x - from.x) * (b.y - a.y) - (to.y - from.y) * (b.x - a.x);
        if (divisor == 0) continue;
        const double t = ((a.x - from.x) * (b.y - a.y) - (a.y - from.y) * (b.x - a.x)) / divisor;
        const double s = ((a.x - from.x) * (to.y - from.y) - (a.y - from.y) * (to.x - from.x)) / divisor;
        if (t > 0 && t < 1 && s >= 0 && s <= 1) shares.push_back(t);
    }
}

void meetCircle(const Circle& circle, Point from, Point to, std::vector<double>& shares) {
    const Point d{to.x - from.x, to.y - from.y};
    const Point c{from.x - circle.center.x, from.y - circle.center.y};
    const double a = d.x * d.x + d.y * d.y;
    const double b = c.x * d.x + c.y * d.y;
    const double root = std::sqrt(b * b - a * (c.x * c.x + c.y * c.y - circle.radius * circle.radius));
    for (const double t : {(-b - root) / a, (-b + root) / a}) {
        if (t > 0 && t < 1) shares.push_back(t);
    }
}

double smoothstep(double from, double to, double x) {
    const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

double fall(double x) {
    return x < 1 ? (1 - x) * (1 - x) : 0;
}

double shapeOf(const Light& light, double u, double v) {
    const double d = std::max(0.0, std::hypot(u, v) * light.radius - light.core) / (light.radius - light.core);
    const double thinnest = 1.5 / (light.radius * light.stretch);
    if (d >= 1) return 0;
    switch (light.shape) {
        case Shape::Hard:
            return 1 - smoothstep(0.8, 1, d);
        case Shape::Linear:
            return 1 - d;
        case Shape::Beam:
            return u <= 0 ? 0 : std::min(1.0, u / 0.04) * fall(std::pow(v / (0.15 + 0.35 * u), 2)) * fall(d * d);
        case Shape::Laser:
            return std::clamp(u * 80, 0.0, 1.0) * fall(std::pow(v / std::max(1.0 / 80, thinnest), 2)) *
                   (1 - smoothstep(0.8, 1, d));
        case Shape::Star:
            return std::min(1.0, std::pow(fall(std::pow(d / 0.3, 2)), 2) +
                                     (1 - d) * fall(std::min(std::abs(u), std::abs(v)) / std::max(0.08, thinnest)));
        default:
            return fall(d * d);
    }
}

Rgb pictureAt(const ReferenceImage& image, double u, double v) {
    Rgb sum{};
    if (std::abs(u) >= 1 || std::abs(v) >= 1) return sum;
    const double x = (u + 1) / 2 * image.width - 0.5;
    const double y = (v + 1) / 2 * image.height - 0.5;
    for (const double row : {std::floor(y), std::floor(y) + 1}) {
        for (const double column : {std::floor(x), std::floor(x) + 1}) {
            const int texel = std::clamp(static_cast<int>(row), 0, image.height - 1) * image.width +
                              std::clamp(static_cast<int>(column), 0, image.width - 1);
            const double weight =
                (1 - std::abs(x - column)) * (1 - std::abs(y - row)) * image.rgba[4 * texel + 3] / 255;
            for (int c = 0; c < 3; ++c) sum[c] += weight * image.rgba[4 * texel + c] / 255;
        }
    }
    return sum;
}

Rgb strengthOf(const Level& level, const Light& light, Point at, const ReferenceImage& image) {
    const double angle = light.angle * std::numbers::pi / 180;
    const auto [dx, dy] = referenceOffset(light, at);
    const double u = (dx * std::cos(angle) + dy * std::sin(angle)) / light.radius;
    const double v = (dy * std::cos(angle) - dx * std::sin(angle)) / light.radius;
    const double shape = shapeOf(light, u, v / light.stretch);
    Rgb strength = light.shape == Shape::Image ? pictureAt(image, u, v / light.stretch) : Rgb{shape, shape, shape};
    if (strength == Rgb{}) return strength;
    for (double& channel : strength) channel = std::pow(channel, light.falloff);
    double scale = light.intensity * light.color.a;
    if (light.spread < 360 && (dx != 0 || dy != 0)) {
        const double half = light.spread / 2;
        const double edge = std::min(0.2 * half, 180 - half);
        scale *= 1 - smoothstep(half - edge, half, std::abs(std::atan2(v, u)) * 180 / std::numbers::pi);
    }
    if (light.shadows && !level.walls.empty()) {
        const double visible = light.source
                                   ? referenceSourceSight(level.walls, light, at)
                                   : referenceSight(level.walls, light.position, at, level.settings.wallLightDepth);
        scale *= 1 - light.shadowStrength * (1 - visible);
    }
    for (double& channel : strength) channel *= scale;
    return strength;
}

}  // namespace

bool insideSolid(std::span<const Wall> walls, Point p) {
    return std::any_of(walls.begin(), walls.end(), [p](const Wall& wall) {
        if (!wall.enabled) return false;
        if (const auto* r = std::get_if<Rect>(&wall.outline)) {
            return r->x <= p.x && p.x < r->x + r->width && r->y <= p.y && p.y < r->y + r->height;
        }
        if (const auto* c = std::get_if<Circle>(&wall.outline)) {
            return std::hypot(p.x - c->center.x, p.y - c->center.y) < c->radius;
        }
        const auto* polygon = std::get_if<Polygon>(&wall.outline);
        return polygon && insidePolygon(polygon->points, p);
    });
}

double referenceDepth(const Outline& outline, Point p) {
    if (const auto* c = std::get_if<Circle>(&outline))
        return c->radius - std::hypot(p.x - c->center.x, p.y - c->center.y);
    if (const auto* r = std::get_if<Rect>(&outline))
        return std::min({p.x - r->x, r->x + r->width - p.x, p.y - r->y, r->y + r->height - p.y});
    const std::vector<Point>& points = std::get<Polygon>(outline).points;
    double nearest = HUGE_VAL;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point a = points[i];
        const Point d = points[(i + 1) % points.size()] - a;
        const double squared = std::max(d.x * d.x + d.y * d.y, 1e-30);
        const double t = std::clamp(((p.x - a.x) * d.x + (p.y - a.y) * d.y) / squared, 0.0, 1.0);
        nearest = std::min(nearest, std::hypot(a.x + t * d.x - p.x, a.y + t * d.y - p.y));
    }
    return insidePolygon(points, p) ? nearest : -nearest;
}

void meetOutline(const Outline& outline, Point from, Point to, std::vector<double>& shares) {
    if (const auto* r = std::get_if<Rect>(&outline)) {
        const double right = r->x + r->width;
        const double bottom = r->y + r->height;
        meetEdges(std::array<Point, 4>{{{r->x, r->y}, {right, r->y}, {right, bottom}, {r->x, bottom}}}, true, from, to,
                  shares);
    }
    if (const auto* circle = std::get_if<Circle>(&outline)) meetCircle(*circle, from, to, shares);
    if (const auto* polygon = std::get_if<Polygon>(&outline)) meetEdges(polygon->points, true, from, to, shares);
    if (const auto* line = std::get_if<Line>(&outline)) meetEdges(line->points, false, from, to, shares);
}

double referenceSight(std::span<const Wall> walls, Point from, Point to, double faceDepth) {
    thread_local std::vector<double> solids;
    thread_local std::vector<double> lines;
    solids.assign({0, 1});
    lines.assign({2});
    for (const Wall& wall : walls) {
        if (!wall.enabled) continue;
        meetOutline(wall.outline, from, to, std::holds_alternative<Line>(wall.outline) ? lines : solids);
    }
    std::sort(solids.begin(), solids.end());
    double entry = 1;
    for (std::size_t i = 1; i < solids.size(); ++i) {
        if (solids[i] - solids[i - 1] < 1e-9) continue;
        const double t = (solids[i - 1] + solids[i]) / 2;
        if (insideSolid(walls, {std::lerp(from.x, to.x, t), std::lerp(from.y, to.y, t)})) {
            entry = std::min(entry, solids[i - 1]);
        } else if (entry < 1) {
            return 0;
        }
    }
    if (*std::min_element(lines.begin(), lines.end()) < entry - 1e-9) return 0;
    if (entry == 1) return 1;
    return faceDepth > 0 ? std::max(0.0, 1 - (1 - entry) * std::hypot(to.x - from.x, to.y - from.y) / faceDepth) : 0;
}

std::vector<Point> referenceSource(std::span<const Wall> walls, Point center, double radius, int count) {
    std::vector<Point> points;
    // Rings of equal width, unlike the product's spiral.
    const int rings = static_cast<int>(std::round(std::sqrt(count / std::numbers::pi)));
    for (int ring = 0; ring < rings; ++ring) {
        const int inRing = count * (ring + 1) * (ring + 1) / (rings * rings) - count * ring * ring / (rings * rings);
        for (int i = 0; i < inRing; ++i) {
            const double angle = 2 * std::numbers::pi * i / inRing + ring + 0.1;
            const double distance = radius * (ring + 0.5) / rings;
            const Point point{center.x + distance * std::cos(angle), center.y + distance * std::sin(angle)};
            if (referenceSight(walls, center, point) == 1) points.push_back(point);
        }
    }
    return points;
}

namespace {

struct Sums {
    Rgb light{};
    Rgb total{};  ///< Before clipping.
    Rgb glow{};
    std::array<Point, 3> toward;
};

Rgb banded(Rgb lamps, const Settings& settings, Point at) {
    const double most = std::ranges::max(lamps);
    if (settings.bands == 0 || most == 0) return lamps;
    const auto x = static_cast<int>(std::floor(at.x / settings.pixelSize));
    const auto y = static_cast<int>(std::floor(at.y / settings.pixelSize));
    // Bayer's matrix interleaves the bits of x ^ y and y, the lowest first.
    const int index = ((x ^ y) & 1) * 8 + (y & 1) * 4 + ((x ^ y) & 2) + (y >> 1 & 1);
    const double threshold = settings.dither ? (index + 0.5) / 16 : 0.5;
    for (double& channel : lamps) channel *= std::floor(most * settings.bands + threshold) / (settings.bands * most);
    return lamps;
}

Sums sumsAt(const Level& level, Point at, const ReferenceImage& image) {
    const Settings& settings = level.settings;
    const double block = settings.pixelSize;
    at = {(std::floor(at.x / block) + 0.5) * block, (std::floor(at.y / block) + 0.5) * block};
    Rgb added{settings.ambient.r, settings.ambient.g, settings.ambient.b};
    for (const Area& area : level.areas) {
        const double depth = referenceDepth(area.outline, at);
        if (!area.ambient || depth <= 0) continue;
        const double share = depth >= area.feather ? 1 : depth / area.feather;
        const Rgb own{area.ambient->r, area.ambient->g, area.ambient->b};
        for (int c = 0; c < 3; ++c) added[c] = std::lerp(added[c], own[c], share);
    }
    Sums sums;
    Rgb lamps{};
    Rgb greatest{};
    Rgb taken{};
    double cover = settings.darkness.a;
    for (const Light& light : level.lights) {
        if (!light.enabled) continue;
        const Rgb strength = strengthOf(level, light, at, image);
        const Rgb color{light.color.r, light.color.g, light.color.b};
        const Point away = referenceOffset(light, at);
        const double distance = std::max(std::hypot(away.x, away.y, double{light.height}), 1e-9);
        for (int c = 0; c < 3; ++c) {
            const double given = color[c] * strength[c];
            if (light.blend == Blend::Max) greatest[c] = std::max(greatest[c], given);
            if (light.blend == Blend::Subtract) taken[c] += given;
            if (light.blend != Blend::Add) continue;
            lamps[c] += given;
            sums.glow[c] += light.glow * given;
            sums.toward[c] = sums.toward[c] - away * (given / distance);
        }
        if (light.blend != Blend::Subtract)
            cover *= 1 - std::min(1.0, std::max({strength[0], strength[1], strength[2]}));
    }
    for (int c = 0; c < 3; ++c) lamps[c] += greatest[c];
    lamps = banded(lamps, settings, at);
    const Sun& sun = settings.sun;
    const Rgb sunlight{sun.color.r, sun.color.g, sun.color.b};
    const double angle = sun.angle * std::numbers::pi / 180;
    for (int c = 0; c < 3; ++c) {
        const double given = sunlight[c] * sun.intensity * sun.color.a;
        added[c] += lamps[c] + given;
        sums.toward[c] = sums.toward[c] - Point{std::cos(angle), std::sin(angle)} *
                                              (given * std::cos(sun.elevation * std::numbers::pi / 180));
    }
    const double top = settings.overbright ? 2 : 1;
    const auto clipped = [&](double value) {
        const auto [least, most] = std::ranges::minmax(added);
        if (settings.clip == Clip::Channels || most == least) return std::min(top, value);
        return std::lerp(std::min(top, least), std::min(top, most), (value - least) / (most - least));
    };
    for (int c = 0; c < 3; ++c)
        sums.light[c] = settings.mode == Mode::Reveal ? 1 - cover : std::max(0.0, clipped(added[c]) - taken[c]);
    sums.total = added;
    return sums;
}

}  // namespace

Color referenceLight(const Level& level, Point at, const ReferenceImage& image) {
    const auto [red, green, blue] = sumsAt(level, at, image).light;
    return {static_cast<float>(red), static_cast<float>(green), static_cast<float>(blue), 1};
}

Rgb referencePixel(const Level& level, Point at, Rgb art, std::array<int, 2> normal, const ReferenceImage& image) {
    const Settings& settings = level.settings;
    const Sums sums = sumsAt(level, at, image);
    const Point slope{(normal[0] - 128) / 127.0,
                      (128 - normal[1]) / (settings.normalGreen == NormalGreen::Up ? 127.0 : -127.0)};
    for (int c = 0; c < 3; ++c) {
        const auto share = [&](double toward) { return std::clamp(toward / std::max(sums.total[c], 1e-9), -1.0, 1.0); };
        const double relief =
            1 + settings.normalStrength * (share(sums.toward[c].x) * slope.x + share(sums.toward[c].y) * slope.y);
        art[c] = std::min(1.0, art[c] * std::clamp(sums.light[c] * relief, 0.0, 2.0) + std::min(1.0, sums.glow[c]));
    }
    return art;
}

}  // namespace lightbake::test
