#include "check/zones/troupe.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <set>
#include <span>

namespace lightbake::check {
namespace {

/// One of the things that a light does over and over.
struct Clock {
    double period = 0;
    double steps = 0;  ///< That see all of a period.
    void (*setPeriod)(Light&, float) = nullptr;
};

double lengthOf(const Route& route) {
    double length = 0;
    Point last = route.points.back();
    for (const Point& point : route.points) {
        length += std::hypot(point.x - last.x, point.y - last.y);
        last = point;
    }
    return length;
}

std::vector<Clock> clocksOf(const Light& light) {
    constexpr double turn = 2 * std::numbers::pi;
    const double stride = std::clamp(light.radius * std::min(light.stretch, 1.0F) / 64.0, 0.125, 1.0);
    std::vector<Clock> clocks;
    if (light.orbit.radius != 0) {
        clocks.push_back({std::abs(light.orbit.period), turn * std::abs(light.orbit.radius) / stride,
                          [](Light& tuned, float period) { tuned.orbit.period = period; }});
    }
    if (!light.route.points.empty()) {
        clocks.push_back({std::abs(light.route.period), lengthOf(light.route) / stride,
                          [](Light& tuned, float period) { tuned.route.period = period; }});
    }
    if (lighting::turns(light)) {
        double steps = turn * lighting::reachOf(lighting::poseAtRest(light)) / stride;
        // A plain cone is flat across most of its width, so a few steps to that width miss nothing.
        if (!lighting::turns({.shape = light.shape, .stretch = light.stretch, .spin = 1}))
            steps = std::min(steps, 32 * 360.0 / std::min(light.spread, 90.0F));
        clocks.push_back(
            {360.0 / std::abs(light.spin), steps, [](Light& tuned, float period) { tuned.spin = 360 / period; }});
    }
    if (!light.cycle.colors.empty()) {
        clocks.push_back({std::abs(light.cycle.period), 32.0 * static_cast<double>(light.cycle.colors.size()),
                          [](Light& tuned, float period) { tuned.cycle.period = period; }});
    }
    for (Clock& clock : clocks) clock.steps = std::max(std::ceil(clock.steps), 1.0);
    return clocks;
}

constexpr int mostRepeats = 16;

/// Nothing if the longer period would have to pass more than `mostRepeats` times.
std::optional<double> commonPeriod(double one, double other) {
    for (int repeats = 1; repeats <= mostRepeats; ++repeats) {
        const double period = repeats * std::max(one, other);
        const double others = period / std::min(one, other);
        if (std::abs(others - std::round(others)) <= 2e-7 * others) return period;  // Periods are floats.
    }
    return std::nullopt;
}

}  // namespace

double Troupe::steps() const {
    return std::max(std::ceil(period * rate - 1e-3), 1.0);
}

void Troupe::posesAt(double seconds, std::vector<lighting::Pose>& poses) const {
    poses.clear();
    for (const Member& member : members) poses.push_back(lighting::poseAt(member.light, seconds, 0, member.image));
}

bool needsSweep(const Light& light) {
    return lighting::moves(light) || lighting::turns(light) || !light.cycle.colors.empty();
}

Troupe troupeOf(Troupe::Member member) {
    const std::vector<Clock> clocks = clocksOf(member.light);
    Troupe troupe;
    std::optional<double> period = clocks.front().period;
    for (const Clock& clock : clocks) {
        if (period) period = commonPeriod(*period, clock.period);
        troupe.rate += clock.steps / clock.period;
    }
    if (period) {
        troupe.period = *period;
    } else {
        troupe = {.period = 1, .rate = 1, .retuned = true};
        for (const Clock& clock : clocks)
            clock.setPeriod(member.light, static_cast<float>(troupe.period *= clock.steps));
    }
    troupe.members.push_back(std::move(member));
    return troupe;
}

std::vector<lighting::Pose> posesOutshining(const Light& light, const geometry::Box& area) {
    const lighting::Pose rest = lighting::poseAtRest(light);
    lighting::Pose round{.center = rest.center,
                         .radius = static_cast<float>(lighting::reachOf(rest)),
                         .shape = light.shape,
                         .red = 0,
                         .green = 0,
                         .blue = 0,
                         .strength = 0,
                         .blend = light.blend,
                         .shadows = false};
    if (light.shape != Shape::Soft && light.shape != Shape::Linear && light.shape != Shape::Hard) {
        round.shape = Shape::Hard;
        round.radius /= 0.8F;  // Where a hard light starts to fade.
    }
    for (const Color& color : light.cycle.colors.empty() ? std::span(&light.color, 1) : std::span(light.cycle.colors)) {
        round.red = std::max(round.red, color.r);
        round.green = std::max(round.green, color.g);
        round.blue = std::max(round.blue, color.b);
        round.strength = std::max(round.strength, light.intensity * color.a);
    }
    if (!lighting::moves(light) || round.radius == 0) return {round};

    // Each of these shapes falls to its rim no faster than a square. So one that is k times as wide and k * k times as
    // strong covers it from anywhere within the added width.
    constexpr float betweenSteps = 2;
    const float spacing = std::max(round.radius / 16, 1.0F);
    const float growth = 1 + (spacing + betweenSteps) / round.radius;
    round.radius *= growth;
    round.strength *= growth * growth;

    const Troupe walk = troupeOf({.light = {.position = light.position, .orbit = light.orbit, .route = light.route}});
    const geometry::Box near = area.grown(round.radius);
    std::set<std::pair<int, int>> visited;
    std::vector<lighting::Pose> poses;
    for (std::int64_t step = 0; step < static_cast<std::int64_t>(walk.steps()); ++step) {
        const double seconds = walk.period * static_cast<double>(step) / walk.steps();
        const geometry::Region square = geometry::Region::at(
            lighting::poseAt(walk.members.front().light, seconds, 0).center, spacing * std::numbers::sqrt2);
        if (!square.box().touches(near) || !visited.emplace(square.x, square.y).second) continue;
        round.center = {square.centerOf(square.x), square.centerOf(square.y)};
        poses.push_back(round);
    }
    return poses;
}

void enlist(std::vector<Troupe>& troupes, Troupe solo) {
    constexpr std::size_t mostTried = 16;
    for (std::size_t tried = 0; !solo.retuned && tried < std::min(troupes.size(), mostTried); ++tried) {
        Troupe& troupe = troupes[tried];
        const std::optional<double> period = commonPeriod(troupe.period, solo.period);
        const double rate = std::max(troupe.rate, solo.rate);
        if (troupe.retuned || !period || *period * rate > mostRepeats * std::max(troupe.steps(), solo.steps()))
            continue;
        troupe.period = *period;
        troupe.rate = rate;
        troupe.members.push_back(std::move(solo.members.front()));
        return;
    }
    troupes.push_back(std::move(solo));
}

}  // namespace lightbake::check
