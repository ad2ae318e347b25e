#include "zones/shadow_bounds.hpp"

#include <numbers>
#include <utility>

#include "zones/shaft.hpp"

namespace lightbake::check {
namespace {

/// A light this near to an edge may cast from another point than its centre.
constexpr double touchingDistance = 1.0 / 64;

/// How much farther than the nearest open point `Walls::nearestOpenPoint` may go, to leave a sharp corner.
constexpr double cornerSlide = 2.1;

/// Twice the maximum error in the share of a whole disc that an open cell sees.
constexpr double softShareError = 4.0 / 255;

/// The same where the source is sampled, for walls of other heights.
constexpr double sampledShareError = 24.0 / 255;

lighting::ChannelIntervals inEveryChannel(Interval share) {
    return {share, share, share};
}

}  // namespace

Disc discAround(const Region& cells) {
    return {cells.box().middle(), length(Point{cells.width - 1.0, cells.height - 1.0}) * cells.step / 2};
}

ShadowBounds::ShadowBounds(const Light& light, const geometry::Walls& walls, const Settings& settings,
                           WorkBudget& budget)
    : m_walls(walls),
      m_seen(walls.seenFrom(light.height)),
      m_shut(walls.seenFrom(light.height, geometry::Walls::Windows::Shut)),
      m_settings(settings),
      m_budget(budget),
      m_isInTheOpen(!light.shadows || walls.empty()) {}

void ShadowBounds::place(const lighting::Pose& pose, const Disc& centers, const Region& cells, bool turns) {
    m_pose = pose;
    m_pose.shadowStrength = 1;
    m_shadowStrength = pose.shadowStrength;
    m_isSourceMoving = pose.source && (turns || centers.radius > 0);
    m_viewpoint = lighting::viewpointOf(pose, m_settings.wallLightDepth);
    m_centers = centers;
    m_cells = cells;
    m_hasEdges = false;
}

void ShadowBounds::gatherEdges() {
    if (std::exchange(m_hasEdges, true)) return;
    const Point center = m_centers.center;
    const auto gather = [&](const geometry::Walls& walls, double radius) {
        m_edges.clear();
        walls.edgesIn(Box::around(center, radius + m_viewpoint.softness).joined(m_cells.box()).grown(1), m_edges);
        m_budget.spend(16 + m_edges.size());
    };
    m_front = geometry::Relief::frontInReach(
        m_seen, {center, m_viewpoint.reach + m_centers.radius, m_viewpoint.softness + m_centers.radius});
    // The front of a lower wall moves a light too.
    const geometry::Walls holding =
        m_walls.seenFrom(m_front > 0 ? 0 : m_viewpoint.height, geometry::Walls::Windows::Shut);
    gather(holding, m_centers.radius);
    m_clearance = HUGE_VAL;
    for (const geometry::Edge& edge : m_edges)
        m_clearance = std::min(m_clearance, distanceTo(edge, center) - m_centers.radius);
    m_origins = m_centers;
    if (m_clearance > touchingDistance && !holding.isSolid(center)) {
        if (m_front) gather(m_seen, m_centers.radius);
        return;
    }

    // Each centre has an open point at most this far away, and casts from that, a nearer one, or the foot of a front.
    m_clearance = 0;
    const Point open = m_shut.nearestOpenPoint(center, m_viewpoint.reach);
    m_origins->radius =
        std::max<double>(length(open - center), m_front.value_or(0)) + 2 * m_centers.radius + cornerSlide;
    m_budget.spend(64);
    gather(m_seen, m_origins->radius);
    if (m_shut.isSolid(open)) m_origins.reset();
}

void ShadowBounds::fillShares() {
    if (!m_shadows.holdFor(m_pose, m_settings.wallLightDepth)) {
        thread_local std::vector<geometry::Edge> inReach;
        inReach.clear();
        m_walls.edgesIn(m_viewpoint.area(), inReach);
        m_budget.spend(4 * (m_viewpoint.softness > 0 ? geometry::Viewpoint::softCastCost : 1) * (24 + inReach.size()));
    } else if (m_filled.clipped(m_cells) == m_cells) {
        return;
    }
    m_filled = m_cells;
    const lighting::Lamp lamp = m_shadows.lampOf(m_pose, m_walls, m_settings.wallLightDepth);
    m_shares.assign(static_cast<std::size_t>(m_filled.width) * m_filled.height, {});
    m_budget.spend((lamp.source   ? 4 * lamp.source->emitters.size()
                    : lamp.relief ? 4
                                  : 1) *
                   (16 + (m_viewpoint.softness > 0 ? 4 : 1) * (m_filled.height + m_shares.size() / 64)));
    const auto add = [this](const geometry::Runs& some, int channel) {
        const geometry::Tint unit = geometry::inChannel({1, 1, 1}, channel);
        for (const geometry::Run& run : some.runs) {
            geometry::Tint* row = &m_shares[(run.row - m_filled.y) * m_filled.width + run.begin - m_filled.x];
            for (int at = 0; at < run.end - run.begin; ++at) {
                const float share = run.shares == geometry::Run::whole ? 1 : some.shares[run.shares + at];
                for (std::size_t each = 0; each < 3; ++each) row[at][each] += share * unit[each];
            }
        }
    };
    lamp.forEachSeen(m_filled, {}, add);
}

std::optional<lighting::ChannelIntervals> ShadowBounds::provenFrom(const Region& cells, const Disc& disc) {
    gatherEdges();
    m_budget.spend(2 + m_edges.size() / 4);
    // The centre of a large cell may lie in a wall: in its lit face, on its front or on its top.
    const Box centers = cells.box().grown(-cells.step / 2);
    if (!m_origins || (m_front && cells.step > 1 && !m_walls.isClear(centers))) return std::nullopt;
    const Disc target{disc.center, disc.radius + (cells.step > 1 ? m_viewpoint.faceDepth : 0)};
    const Sight sight = sightAlongShaft(*m_origins, m_viewpoint.softness, target, m_edges);
    if (sight == Sight::Blocked) return inEveryChannel({0, 0});
    geometry::PassingBounds passing;
    if (m_front) {
        const Circle source{m_origins->center, m_origins->radius + m_viewpoint.softness + touchingDistance};
        passing = geometry::boundPassing(m_seen, source, m_viewpoint.height, centers);
        m_budget.spend(8 + passing.steps);
    }
    if (passing.low != passing.high || (sight == Sight::Unknown && passing.high != geometry::Tint{0, 0, 0}))
        return std::nullopt;
    const auto [red, green, blue] = passing.high;
    return {{{{red, red}, {green, green}, {blue, blue}}}};
}

lighting::ChannelIntervals ShadowBounds::visibleFrom(const Region& cells, const Disc& disc) {
    if (m_isInTheOpen) return inEveryChannel({1, 1});
    lighting::ChannelIntervals shares = seenFrom(cells, disc);
    if (m_shadowStrength == 1) return shares;
    for (Interval& share : shares)
        share = {1 - m_shadowStrength * (1 - share.low), 1 - m_shadowStrength * (1 - share.high)};
    return shares;
}

lighting::ChannelIntervals ShadowBounds::seenFrom(const Region& cells, const Disc& disc) {
    if (m_pose.source) {
        // Parts of a source may be buried or moved out of a wall, so only a shaft with no wall near proves anything.
        const Box shaft = Box::around(m_centers.center, m_centers.radius + m_viewpoint.softness).joined(cells.box());
        m_budget.spend(16);
        if (m_walls.isFlat() && m_walls.isClear(shaft.grown(1))) return inEveryChannel({1, 1});
        if (m_isSourceMoving) return inEveryChannel({0, 1});
    } else if (m_centers.radius > 0 || !m_shadows.holdFor(m_pose, m_settings.wallLightDepth)) {
        if (const auto proven = provenFrom(cells, disc)) return *proven;
    }
    double slack = 0;
    if (m_centers.radius > 0) {
        // A whole disc that moves by d uncovers at most 2 d / (pi softness) of itself.
        slack = (m_front ? sampledShareError : softShareError) +
                4 * m_centers.radius / (std::numbers::pi * m_viewpoint.softness);
        const bool mayBeFace = cells.step > 1 && m_viewpoint.faceDepth > 0;
        if (slack > 0.5 || m_clearance <= m_viewpoint.softness || mayBeFace) return inEveryChannel({0, 1});
    }
    fillShares();
    m_budget.spend(cells.width * cells.height / 16);
    lighting::ChannelIntervals seen = inEveryChannel({1, 0});
    for (int y = cells.y; y < cells.bottom(); ++y) {
        const geometry::Tint* row = &m_shares[(y - m_filled.y) * m_filled.width + cells.x - m_filled.x];
        for (int x = 0; x < cells.width; ++x) {
            for (std::size_t channel = 0; channel < 3; ++channel)
                seen[channel] = seen[channel].joined({row[x][channel], row[x][channel]});
        }
    }
    for (Interval& share : seen) share = {std::max(share.low - slack, 0.0), std::min(share.high + slack, 1.0)};
    return seen;
}

double ShadowBounds::sampleSpacing() const {
    if (m_pose.source) return 1.0 / 2;
    const bool isSharp = m_viewpoint.softness == 0 && m_clearance > 0;
    return isSharp ? 1.0 / 64 : std::clamp(m_viewpoint.softness / 32, 1.0 / 8, 1.0 / 2);
}

void ShadowBounds::forgetCells() {
    m_filled = {};
    m_shares = std::vector<geometry::Tint>();
}

}  // namespace lightbake::check
