#include "check/zones/animation.hpp"

#include <bit>
#include <lightbake/lighting/shade.hpp>
#include <numbers>

namespace lightbake::check {
namespace {

constexpr double radiansPerTurn = 2 * std::numbers::pi;

/// A change from no light to full light counts as a move of this many pixels.
constexpr double pixelsPerFade = 256;

Interval pointAt(double value) {
    return {value, value};
}

}  // namespace

Interval PoseRange::distanceTo(const Disc& target) const {
    const Point point = target.center - corner;
    const Point opposite = sides[0] + sides[1];
    const auto squared = [&](Point other) { return dot(point - other, point - other); };
    double nearest = squared(nearestOnSegment(point, {}, opposite));
    if (const double area = cross(sides[0], sides[1]); sides[0] != Point{} && sides[1] != Point{}) {
        for (const Point side : sides) {
            nearest = std::min({nearest, squared(nearestOnSegment(point, {}, side)),
                                squared(nearestOnSegment(point, side, opposite))});
        }
        const auto isBetweenSides = [&](double share) { return std::abs(2 * share - area) < std::abs(area); };
        if (isBetweenSides(cross(point, sides[1])) && isBetweenSides(cross(sides[0], point))) nearest = 0;
    }
    const double farthest = std::max({squared({}), squared(sides[0]), squared(sides[1]), squared(opposite)});
    const double slack = margin + target.radius;
    return {std::max(std::sqrt(nearest) - slack, 0.0), std::sqrt(farthest) + slack};
}

Interval PoseRange::bearingOf(const Disc& target) const {
    const Point way = target.center - centers.center;
    const double slack = centers.radius + target.radius;
    if (length(way) <= slack) return {0, radiansPerTurn};
    const double middle = std::atan2(way.y, way.x);
    const double half = std::asin(slack / length(way));
    return {middle - half - angle.high, middle + half - angle.low};
}

PhasedLight::PhasedLight(const Light& light, const lighting::LightImage* image)
    : m_rest(lighting::poseAtRest(light, image)), m_flicker(light.flicker.amount), m_intensity(light.intensity) {
    if (light.flicker.speed == 0) {
        m_intensity *= lighting::poseAt({.flicker = light.flicker}, 0, lighting::flickerSeed(light)).strength;
        m_flicker = 0;
    }
    m_alone[RouteClock].route = light.route;
    m_alone[OrbitClock].orbit = light.orbit;
    m_alone[SpinClock].spin = lighting::turns(light) ? light.spin : 0;
    m_alone[CycleClock].color = light.color;
    m_alone[CycleClock].cycle = light.cycle;
    m_alone[PulseClock].pulse = light.pulse;

    Box box;
    const std::vector<Point>& points = light.route.points;
    for (std::size_t at = 0; at < points.size(); ++at) {
        const Point next = points[(at + 1) % points.size()];
        m_pathLengths[RouteClock] += std::hypot(next.x - points[at].x, next.y - points[at].y);
        box = box.joined(Box::around(next, 0));
    }
    if (!box.empty()) m_pathDiscs[RouteClock] = {box.middle(), std::hypot(box.width(), box.height()) / 2};
    m_pathDiscs[OrbitClock].radius = std::abs(light.orbit.radius);
    m_pathLengths[OrbitClock] = radiansPerTurn * m_pathDiscs[OrbitClock].radius;

    // A small light changes more with each pixel.
    const double steepness = 64 / std::clamp(double{light.radius} * std::min(light.stretch, 1.0F), 4.0, 64.0);
    const auto colors = static_cast<double>(light.cycle.colors.size());
    m_changes = {m_pathLengths[RouteClock] * steepness,
                 m_pathLengths[OrbitClock] * steepness,
                 lighting::turns(light) ? radiansPerTurn * lighting::reachOf(m_rest) * steepness : 0,
                 colors > 1 ? colors * pixelsPerFade : 0,
                 light.pulse.amount * std::numbers::pi * pixelsPerFade,
                 m_flicker * pixelsPerFade};
    m_periods = {light.route.period, light.orbit.period, 360.0 / light.spin,
                 light.cycle.period, light.pulse.period, 1.0 / light.flicker.speed};
    for (int clock = 0; clock < ClockCount; ++clock) {
        m_periods[clock] = m_changes[clock] > 0 && std::isfinite(m_periods[clock]) ? std::abs(m_periods[clock]) : 0;
    }
}

std::size_t PhasedLight::cost() const {
    return 8 + (m_alone[RouteClock].route.points.size() + m_alone[CycleClock].cycle.colors.size()) / 4;
}

lighting::Pose PhasedLight::aloneAt(Clock clock, double phase) const {
    return lighting::poseAt(m_alone[clock], phase * m_periods[clock], 0);
}

lighting::Pose PhasedLight::poseAt(const Phases& phases) const {
    const auto alone = [&](Clock clock) { return aloneAt(clock, phases[clock].low); };
    const lighting::Pose colored = alone(CycleClock);
    lighting::Pose pose = m_rest;
    pose.center = pose.center + alone(OrbitClock).center + alone(RouteClock).center;
    if (const float spin = m_alone[SpinClock].spin; spin != 0) {
        pose.angle = static_cast<float>(std::fmod(pose.angle + std::copysign(360 * phases[SpinClock].low, spin), 360));
    }
    pose.red = colored.red;
    pose.green = colored.green;
    pose.blue = colored.blue;
    pose.strength = m_intensity * colored.strength * alone(PulseClock).strength *
                    static_cast<float>(1 - m_flicker * phases[FlickerClock].low);
    return pose;
}

PoseRange PhasedLight::rangeOver(const Phases& phases) const {
    PoseRange range{poseAt(phases)};
    const double start = range.first.angle * radiansPerTurn / 360;
    const double turned = std::copysign(phases[SpinClock].width() * radiansPerTurn, m_alone[SpinClock].spin);
    range.angle = pointAt(start).joined(pointAt(start + turned));
    boundCenter(phases, range);
    boundColor(phases, range);
    return range;
}

void PhasedLight::boundCenter(const Phases& phases, PoseRange& range) const {
    range.corner = range.first.center;
    double radius = 0;
    for (const Clock clock : {RouteClock, OrbitClock}) {
        const double walked = phases[clock].width() * m_pathLengths[clock];
        if (walked == 0) continue;
        const Point from = aloneAt(clock, phases[clock].low).center;
        const Point chord = aloneAt(clock, phases[clock].high).center - from;
        // A path of this length stays in the ellipse whose foci are its ends.
        const double stray = std::sqrt(std::max(walked * walked - dot(chord, chord), 0.0)) / 2;
        if (const Disc& whole = m_pathDiscs[clock]; walked / 2 >= whole.radius) {
            range.corner = range.corner + whole.center - from;
            range.margin += whole.radius;
            radius += whole.radius;
        } else {
            range.sides[clock] = chord;
            range.margin += stray;
            radius += walked / 2;
        }
    }
    range.centers = {range.corner + (range.sides[0] + range.sides[1]) * 0.5, radius};
}

void PhasedLight::boundColor(const Phases& phases, PoseRange& range) const {
    Interval alpha{HUGE_VAL, 0};
    range.luma.fill(alpha);
    const auto take = [&](const Color& color) {
        const std::array<float, 3> channels{color.r, color.g, color.b};
        std::array<double, 8> sums{};
        for (unsigned set = 1; set < sums.size(); ++set) {
            const int channel = std::countr_zero(set);
            sums[set] = sums[set & (set - 1)] + double{lighting::lumaWeights[channel]} * channels[channel];
            range.luma[set] = range.luma[set].joined(pointAt(sums[set]));
        }
        alpha = alpha.joined(pointAt(color.a));
    };
    // A cycle is linear between its colours, so its extremes are at those or at the interval's ends.
    const Interval cycle = phases[CycleClock];
    for (const double phase : {cycle.low, cycle.high}) {
        const lighting::Pose pose = aloneAt(CycleClock, phase);
        take({pose.red, pose.green, pose.blue, pose.strength});
        if (cycle.width() == 0) break;
    }
    const std::vector<Color>& colors = m_alone[CycleClock].cycle.colors;
    const auto count = static_cast<double>(colors.size());
    const auto first = static_cast<std::size_t>(cycle.low * count) + 1;
    for (std::size_t at = first; at < first + colors.size() && static_cast<double>(at) < cycle.high * count; ++at)
        take(colors[at % colors.size()]);

    const Interval pulse = phases[PulseClock];
    const float amount = m_alone[PulseClock].pulse.amount;
    const Interval wave = lighting::cosineOver({pulse.low * radiansPerTurn, pulse.high * radiansPerTurn});
    const auto strengthAt = [&](double opacity, double cosine, double noise) {
        return m_intensity * opacity * (1 - amount * (1 - cosine) / 2) * (1 - m_flicker * noise);
    };
    range.strength = {strengthAt(alpha.low, wave.low, phases[FlickerClock].high),
                      strengthAt(alpha.high, wave.high, phases[FlickerClock].low)};
}

}  // namespace lightbake::check
