#include "umbra_map.hpp"

namespace lightbake::geometry {

void UmbraMap::build(const Chains& chains, Point center, double radius, double faceDepth, double reach) {
    constexpr double rounding = 0.05;
    m_disc = {center, radius + rounding};
    m_depths.fill(static_cast<float>(reach));
    thread_local std::vector<Screen> scratch;
    std::vector<Screen>& screens = scratch;
    chains.forEach([&](std::span<const Point> points, Edge::Kind) {
        tracePath(points, screens);
        // Short stretches are near and long ones are wide, so every length is tried, each overlapping the next.
        for (std::size_t count = screens.size(); count > 1; count = (count + 1) / 2) {
            for (std::size_t i = 0; i + 1 < count; ++i) {
                const Screen& one = screens[i];
                const Screen& next = screens[i + 1];
                const Screen both{std::min(one.first, next.first), std::max(one.last, next.last),
                                  std::max(one.depth, next.depth)};
                if (both.last - both.first >= 1) addScreen(both);
                if (i % 2 == 0) screens[i / 2] = both;
            }
            if (count % 2 == 1) screens[count / 2] = screens[count - 1];
        }
    });
    for (float& depth : m_depths) depth = depth * 1.000001F + static_cast<float>(faceDepth + rounding);
}

double UmbraMap::turnBetween(double from, double to, bool clockwise) {
    const double turn = to - from;
    if (clockwise) return turn < -bins / 4.0 ? turn + bins : turn;
    return turn > bins / 4.0 ? turn - bins : turn;
}

void UmbraMap::tracePath(std::span<const Point> points, std::vector<Screen>& screens) const {
    screens.clear();
    Point last = points.front() - m_disc.center;
    double lastBin = binAt(last);
    double unwrapped = lastBin;
    const auto add = [&](Point point) {
        const Point away = point - m_disc.center;
        const double bin = binAt(away);
        const double distance = std::sqrt(dot(away, away));
        unwrapped += turnBetween(lastBin, bin, cross(last, away) > 0);
        last = away;
        lastBin = bin;
        if (distance <= m_disc.radius) return screens.push_back({HUGE_VAL, -HUGE_VAL, distance});
        const Cone cone = m_disc.coneAt(point);
        screens.push_back({unwrapped + turnBetween(bin, binAt(cone.last), true),
                           unwrapped + turnBetween(bin, binAt(cone.first), false), distance});
    };
    const auto addEdges = [&] {
        for (std::size_t i = 1; i < points.size(); ++i) {
            // A long edge is taken in steps, since a screen is as deep as its farthest point.
            const Point along = points[i] - points[i - 1];
            const int steps = 1 + static_cast<int>(std::min(31.0, (std::abs(along.x) + std::abs(along.y)) / 24));
            for (int step = 1; step < steps; ++step) add(points[i - 1] + along * (1.0 * step / steps));
            add(points[i]);
        }
    };
    add(points.front());
    addEdges();
    // A ring round the source is walked twice, to close it.
    if (points.front() == points.back() && std::abs(unwrapped - lastBin) > 1) addEdges();
}

void UmbraMap::addScreen(const Screen& screen) {
    const auto first = static_cast<std::int64_t>(std::ceil(screen.first));
    const auto end = std::min(static_cast<std::int64_t>(std::floor(screen.last)), first + bins);
    const auto depth = static_cast<float>(screen.depth);
    const auto lower = [&](std::int64_t from, std::int64_t to) {
        for (std::int64_t i = from; i < to; ++i) m_depths[i] = std::min(m_depths[i], depth);
    };
    const std::int64_t start = first & (bins - 1);
    lower(start, std::min<std::int64_t>(start + end - first, bins));
    lower(0, start + end - first - bins);
}

std::pair<double, double> UmbraMap::depthsIn(const Cone& cone) const {
    constexpr double rounding = 1e-6;
    const double first = binAt(cone.first) + bins;
    const auto last = static_cast<int>(first + turnBetween(first - bins, binAt(cone.last), true) + rounding);
    float least = HUGE_VALF;
    float most = 0;
    for (auto i = static_cast<int>(first - rounding); i <= last; ++i) {
        least = std::min(least, m_depths[i & (bins - 1)]);
        most = std::max(most, m_depths[i & (bins - 1)]);
    }
    return {least, most};
}

Cone UmbraMap::coneOf(const Edge& edge) const {
    const Point from = edge.from - m_disc.center;
    const Point to = edge.to - m_disc.center;
    return cross(from, to) > 0 ? Cone{from, to} : Cone{to, from};
}

bool UmbraMap::hides(const Edge& edge) const {
    return hides(edge.from) && distanceTo(edge, m_disc.center) > depthsIn(coneOf(edge)).second;
}

bool UmbraMap::mayHide(const Edge& edge) const {
    const Cone cone = coneOf(edge);
    const double depth = depthsIn(cone).first;
    return std::max(dot(cone.first, cone.first), dot(cone.last, cone.last)) >= depth * depth;
}

double UmbraMap::reachPast(Point point) const {
    const double distance = length(point - m_disc.center);
    const double radius = m_disc.radius;
    if (distance <= 2 * radius) return std::ranges::max(m_depths) + distance;
    // Each ray gains distance from the centre at least as fast as a tangent of the disc does.
    const double beyond = depthsIn(m_disc.coneAt(point)).second - distance;
    return beyond * distance / std::sqrt(distance * distance - radius * radius);
}

Box UmbraMap::bounds() const {
    static const std::array<Point, bins + 1> directions = [] {
        std::array<Point, bins + 1> made;
        for (int i = 0; i <= bins; ++i) {
            const double x = std::abs(4.0 * i / bins - 2) - 1;
            const Point direction{x, (1 - std::abs(x)) * (i < bins / 2 ? 1 : -1)};
            made[i] = direction * (1 / length(direction));
        }
        return made;
    }();
    Box box;
    for (int i = 0; i < bins; ++i) {
        box = box.joined(Box::between(directions[i] * m_depths[i], directions[i + 1] * m_depths[i]));
    }
    return box.moved(m_disc.center);
}

}  // namespace lightbake::geometry
