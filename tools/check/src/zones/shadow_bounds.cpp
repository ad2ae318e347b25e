#include "zones/shadow_bounds.hpp"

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

}  // namespace

Disc discAround(const Region& cells) {
    return {cells.box().middle(), length(Point{cells.width - 1.0, cells.height - 1.0}) * cells.step / 2};
}

ShadowBounds::ShadowBounds(const Light& light, const geometry::Walls& walls, const Settings& settings,
                           WorkBudget& budget)
    : m_walls(walls), m_settings(settings), m_budget(budget), m_isInTheOpen(!light.shadows || walls.empty()) {}

void ShadowBounds::place(const lighting::Pose& pose, const Disc& centers, const Region& cells) {
    m_pose = pose;
    m_viewpoint = lighting::viewpointOf(pose, m_settings.wallLightDepth);
    m_centers = centers;
    m_cells = cells;
    m_hasEdges = false;
}

void ShadowBounds::gatherEdges() {
    if (std::exchange(m_hasEdges, true)) return;
    const Point center = m_centers.center;
    const auto gather = [&](double radius) {
        m_edges.clear();
        m_walls.edgesIn(Box::around(center, radius + m_viewpoint.softness).joined(m_cells.box()).grown(1), m_edges);
        m_budget.spend(16 + m_edges.size());
    };
    gather(m_centers.radius);
    m_clearance = HUGE_VAL;
    for (const geometry::Edge& edge : m_edges)
        m_clearance = std::min(m_clearance, distanceTo(edge, center) - m_centers.radius);
    m_origins = m_centers;
    if (m_clearance > touchingDistance && !m_walls.isSolid(center)) return;

    // Each centre has an open point at most this far away, and casts from that or a nearer one.
    m_clearance = 0;
    const Point open = m_walls.nearestOpenPoint(center, m_viewpoint.reach);
    m_origins->radius = length(open - center) + 2 * m_centers.radius + cornerSlide;
    m_budget.spend(64);
    gather(m_origins->radius);
    if (m_walls.isSolid(open)) m_origins.reset();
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
    thread_local geometry::Runs runs;
    m_filled = m_cells;
    const auto coverage = m_shadows.lampOf(m_pose, m_walls, m_settings.wallLightDepth).coverage;
    m_shares.assign(static_cast<std::size_t>(m_filled.width) * m_filled.height, coverage ? 0.F : 1.F);
    m_budget.spend(16 + (m_viewpoint.softness > 0 ? 4 : 1) * (m_filled.height + m_shares.size() / 64));
    if (!coverage) return;
    coverage->fill(m_filled, runs);
    for (const geometry::Run& run : runs.runs) {
        float* row = &m_shares[(run.row - m_filled.y) * m_filled.width + run.begin - m_filled.x];
        for (int at = 0; at < run.end - run.begin; ++at)
            row[at] += run.shares == geometry::Run::whole ? 1 : runs.shares[run.shares + at];
    }
}

Interval ShadowBounds::visibleFrom(const Region& cells, const Disc& disc) {
    if (m_isInTheOpen) return {1, 1};
    const bool isCast = m_shadows.holdFor(m_pose, m_settings.wallLightDepth);
    if (m_centers.radius > 0 || !isCast) {
        gatherEdges();
        m_budget.spend(2 + m_edges.size() / 4);
        // The centre of a large cell may lie in the lit face of a wall.
        const Disc target{disc.center, disc.radius + (cells.step > 1 ? m_viewpoint.faceDepth : 0)};
        const Sight sight =
            m_origins ? sightAlongShaft(*m_origins, m_viewpoint.softness, target, m_edges) : Sight::Unknown;
        if (sight != Sight::Unknown) return sight == Sight::Clear ? Interval{1, 1} : Interval{0, 0};
    }
    double slack = 0;
    if (m_centers.radius > 0) {
        // A whole disc that moves by d uncovers at most 2 d / (pi softness) of itself.
        slack = softShareError + 4 * m_centers.radius / (std::numbers::pi * m_viewpoint.softness);
        const bool mayBeFace = cells.step > 1 && m_viewpoint.faceDepth > 0;
        if (slack > 0.5 || m_clearance <= m_viewpoint.softness || mayBeFace) return {0, 1};
    }
    fillShares();
    m_budget.spend(cells.width * cells.height / 16);
    Interval seen{1, 0};
    for (int y = cells.y; y < cells.bottom(); ++y) {
        const float* row = &m_shares[(y - m_filled.y) * m_filled.width + cells.x - m_filled.x];
        for (int x = 0; x < cells.width; ++x) seen = seen.joined({row[x], row[x]});
    }
    return {std::max(seen.low - slack, 0.0), std::min(seen.high + slack, 1.0)};
}

double ShadowBounds::sampleSpacing() const {
    const bool isSharp = m_viewpoint.softness == 0 && m_clearance > 0;
    return isSharp ? 1.0 / 64 : std::clamp(m_viewpoint.softness / 32, 1.0 / 8, 1.0 / 2);
}

void ShadowBounds::forgetCells() {
    m_filled = {};
    m_shares = std::vector<float>();
}

}  // namespace lightbake::check
