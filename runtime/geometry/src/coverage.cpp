#include <lightbake/geometry/coverage.hpp>

#include "outlines.hpp"

namespace lightbake::geometry {

Coverage::Coverage(const Walls& walls, const Viewpoint& viewpoint) : m_outlines(std::make_unique<Outlines>()) {
    recast(walls, viewpoint);
}

Coverage::~Coverage() = default;

void Coverage::recast(const Walls& walls, const Viewpoint& viewpoint) {
    castOutlines(walls, viewpoint, *m_outlines);
}

bool Coverage::unobstructed() const {
    return m_outlines->unobstructed;
}

Point Coverage::origin() const {
    return m_outlines->origin;
}

Box Coverage::bounds() const {
    return m_outlines->bounds;
}

Box Coverage::dependsOn() const {
    return m_outlines->dependsOn;
}

std::size_t Coverage::bytes() const {
    return sizeof(Outlines) + m_outlines->sides.capacity() * sizeof(Side) +
           m_outlines->faces.capacity() * sizeof(Face) + m_outlines->edges.capacity() * sizeof(Edge);
}

void Coverage::fill(const Region& region, Runs& runs) const {
    runs.runs.clear();
    runs.shares.resize(Runs::padding);
    const Region seen = region.clipped(Region::within(m_outlines->bounds, region.step));
    if (seen.empty()) return;
    fillOpenSpace(*m_outlines, seen, runs);
    fillFaces(*m_outlines, seen, runs);
    runs.shares.resize(runs.shares.size() + Runs::padding);
}

}  // namespace lightbake::geometry
