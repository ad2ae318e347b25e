#include <atomic>
#include <lightbake/geometry/coverage.hpp>

#include "outlines.hpp"

namespace lightbake::geometry {

Coverage::Coverage(const Walls& walls, const Viewpoint& viewpoint) : m_outlines(std::make_unique<Outlines>()) {
    recast(walls, viewpoint);
}

Coverage::~Coverage() = default;

void Coverage::recast(const Walls& walls, const Viewpoint& viewpoint) {
    static std::atomic<std::uint64_t> casts = 0;
    m_castNumber = casts.fetch_add(1, std::memory_order_relaxed) + 1;
    castOutlines(walls, viewpoint, *m_outlines);
}

bool Coverage::unobstructed() const {
    return m_outlines->unobstructed;
}

Point Coverage::origin() const {
    return m_outlines->origin;
}

Circle Coverage::clearDisc() const {
    return m_outlines->isSoft ? m_outlines->soft->source.clearDisc : Circle{m_outlines->origin, 0};
}

Box Coverage::bounds() const {
    return m_outlines->bounds;
}

Box Coverage::dependsOn() const {
    return m_outlines->dependsOn;
}

std::size_t Coverage::bytes() const {
    return sizeof(Outlines) + m_outlines->sides.bytes() + m_outlines->faces.capacity() * sizeof(Face) +
           m_outlines->edges.capacity() * sizeof(Edge) + (m_outlines->soft ? m_outlines->soft->bytes() : 0);
}

void Coverage::fill(const Region& region, Runs& runs) const {
    runs.clear();
    const Region seen = region.clipped(Region::within(m_outlines->bounds, region.step));
    if (seen.empty()) return;
    if (m_outlines->isSoft) {
        fillSoftShadows(*m_outlines->soft, seen, runs);
    } else {
        fillOpenSpace(*m_outlines, seen, runs);
        fillFaces(*m_outlines, seen, runs);
    }
}

}  // namespace lightbake::geometry
