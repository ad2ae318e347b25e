#include "support/reference_heights.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "support/reference_light.hpp"

namespace lightbake::test {
namespace {

constexpr double degree = std::numbers::pi / 180;

struct Point3 {
    Point flat;
    double z = 0;
};

enum class Matter { Air, Glass, Opaque };

Matter matterAt(const Wall& wall, double z, double endlessTop) {
    if (z < wall.base || z > (wall.height ? *wall.height : endlessTop)) return Matter::Air;
    if (!wall.opening) return wall.transmit ? Matter::Glass : Matter::Opaque;
    if ((z <= wall.opening->sill && wall.opening->sill > 0) || z >= wall.opening->lintel) return Matter::Opaque;
    return wall.transmit ? Matter::Glass : Matter::Air;
}

bool holds(const Wall& wall, Point point) {
    return insideSolid({&wall, 1}, point);
}

/// Every stretch of the ray between two of the wall's borders is all of one matter, so its middle tells.
Matter densestAlong(const Wall& wall, Point3 from, Point3 to, double endlessTop) {
    thread_local std::vector<double> shares;
    shares.clear();
    meetOutline(wall.outline, from.flat, to.flat, shares);
    const auto heightAt = [&](double share) { return std::lerp(from.z, to.z, share); };
    Matter densest = Matter::Air;
    if (std::holds_alternative<Line>(wall.outline)) {
        for (const double share : shares) densest = std::max(densest, matterAt(wall, heightAt(share), endlessTop));
        return densest;
    }
    if (shares.empty() && !holds(wall, from.flat)) return densest;
    const Opening opening = wall.opening.value_or(Opening());
    for (const double z :
         {double{wall.base}, wall.height ? *wall.height : endlessTop, double{opening.sill}, double{opening.lintel}}) {
        if (z > from.z && z < to.z) shares.push_back((z - from.z) / (to.z - from.z));
    }
    shares.insert(shares.end(), {0, 1});
    std::ranges::sort(shares);
    for (std::size_t i = 1; i < shares.size(); ++i) {
        const double middle = (shares[i - 1] + shares[i]) / 2;
        if (shares[i] - shares[i - 1] > 1e-12 && holds(wall, from.flat + (to.flat - from.flat) * middle))
            densest = std::max(densest, matterAt(wall, heightAt(middle), endlessTop));
    }
    return densest;
}

Rgb castRay(const Level& level, Point3 from, Point3 to, double endlessTop) {
    Rgb passed{1, 1, 1};
    std::set<std::string_view> met;
    for (const Wall& wall : level.walls) {
        const Matter matter = densestAlong(wall, from, to, endlessTop);
        if (matter == Matter::Opaque) return {};
        if (matter == Matter::Air || (!wall.id.empty() && !met.insert(wall.id).second)) continue;
        passed = {passed[0] * wall.transmit->r, passed[1] * wall.transmit->g, passed[2] * wall.transmit->b};
    }
    return passed;
}

/// Of its highest opaque part, or 0.
double topOf(const Wall& wall, double endlessTop) {
    double top = wall.height ? *wall.height : endlessTop;
    if (wall.opening && matterAt(wall, top - 1e-3, endlessTop) != Matter::Opaque)
        top = std::min<double>(top, wall.opening->sill);
    return matterAt(wall, top - 1e-3, endlessTop) == Matter::Opaque ? top : 0;
}

struct Shown {
    double z = 0;
    double front = 0;
};

Shown shownAt(const Level& level, Point at, double endlessTop, bool isFloor) {
    Shown shown;
    for (const Wall& wall : level.walls) {
        if (!holds(wall, at) || (isFloor && matterAt(wall, 0, endlessTop) != Matter::Opaque)) continue;
        const double top = topOf(wall, endlessTop);
        if (top == 0) continue;
        const double front = wall.front.value_or(level.settings.wallFront);
        if (std::pair(top, front) > std::pair(shown.z, shown.front)) shown = {top, front};
    }
    return shown;
}

/// Calls `sample(radius, heading)` for a sunflower's points, where the square of `radius` is even from 0 to 1.
Rgb meanOverDisc(int samples, const auto& sample) {
    Rgb sum{};
    int count = 0;
    for (int i = 0; i < samples; ++i) {
        const double turn = i * 2.399963229728653;
        const std::optional<Rgb> passed =
            sample(samples == 1 ? 0 : std::sqrt((i + 0.5) / samples), Point{std::cos(turn), std::sin(turn)});
        count += passed.has_value();
        for (int channel = 0; channel < 3; ++channel) sum[channel] += passed.value_or(Rgb())[channel];
    }
    for (double& channel : sum) channel /= std::max(count, 1);
    return sum;
}

}  // namespace

Rgb referenceLampSight(const Level& level, const Light& light, Point at, int samples, bool isFloor) {
    constexpr double endlessTop = 1e9;
    Shown shown = shownAt(level, at, endlessTop, isFloor);
    for (int drop = 1; drop <= shown.front; ++drop) {
        if (shownAt(level, {at.x, at.y + drop}, endlessTop, isFloor).z > 0) continue;
        at.y += drop;
        shown = {};
    }
    if (shown.z > 0 && shown.z >= light.height) return {};
    const Point3 center{light.position, light.height};
    Level shut{.walls = light.softness > 0 ? level.walls : std::vector<Wall>()};
    for (Wall& wall : shut.walls) {
        if (!wall.opening || matterAt(wall, 0, endlessTop) != Matter::Opaque) continue;
        wall = {.outline = wall.outline, .height = static_cast<float>(topOf(wall, endlessTop))};
    }
    return meanOverDisc(light.softness > 0 ? samples : 1, [&](double radius, Point heading) -> std::optional<Rgb> {
        const Point3 source{light.position + heading * (radius * light.softness), light.height};
        if (radius > 0 && castRay(shut, center, source, endlessTop) == Rgb{0, 0, 0}) return std::nullopt;
        return castRay(level, {at, shown.z}, source, endlessTop);
    });
}

Rgb referenceSunSight(const Level& level, Point at, int samples, bool isFloor) {
    const Sun& sun = level.settings.sun;
    const double endlessTop = level.settings.wallHeight;
    const Point3 from{at, shownAt(level, at, endlessTop, isFloor).z};
    const Point toward{-std::cos(sun.angle * degree), -std::sin(sun.angle * degree)};
    const double elevation = sun.elevation * degree;
    const double softness = std::min<double>(sun.softness, 0.75 * sun.elevation) * degree;
    return meanOverDisc(softness > 0 ? samples : 1, [&](double radius, Point heading) -> std::optional<Rgb> {
        const double off = 2 * std::asin(radius * std::sin(softness / 2));
        const double ahead = std::cos(off) * std::cos(elevation) - std::sin(off) * heading.y * std::sin(elevation);
        const double up = std::cos(off) * std::sin(elevation) + std::sin(off) * heading.y * std::cos(elevation);
        const Point perRise = (toward * ahead + Point{-toward.y, toward.x} * (std::sin(off) * heading.x)) * (1 / up);
        for (const Area& area : level.areas) {
            const double rise = !area.roof ? -1 : (std::isinf(*area.roof) ? endlessTop : *area.roof) - from.z;
            if (rise >= 0 && referenceDepth(area.outline, at + perRise * rise) > 0) return Rgb();
        }
        return castRay(level, from, {at + perRise * 1000, from.z + 1000}, endlessTop);
    });
}

Rgb referenceSideSight(const Level& level, Point at, int samples) {
    const Sun& sun = level.settings.sun;
    Level glass;
    std::vector<Wall> opaque;
    for (const Wall& wall : level.walls)
        (matterAt(wall, 0, 1) == Matter::Opaque ? opaque : glass.walls).push_back(wall);
    if (sun.softness == 0) samples = 1;
    Rgb sum{};
    for (int i = 0; i < samples; ++i) {
        const double angle = (sun.angle + sun.softness * ((2.0 * i + 1) / samples - 1)) * degree;
        const Point source = at - Point{std::cos(angle), std::sin(angle)} * 1e5;
        const double share = referenceSight(opaque, source, at, level.settings.wallLightDepth) / samples;
        const Rgb tint = share > 0 ? castRay(glass, {at}, {source}, 1) : Rgb();
        for (int channel = 0; channel < 3; ++channel) sum[channel] += share * tint[channel];
    }
    return sum;
}

}  // namespace lightbake::test
