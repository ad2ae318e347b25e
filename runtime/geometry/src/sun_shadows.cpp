#include <algorithm>
#include <bit>
#include <lightbake/geometry/sun_shadows.hpp>
#include <lightbake/hash.hpp>
#include <mutex>
#include <numbers>

#include "fill_volumes.hpp"
#include "side_view.hpp"
#include "surface_map.hpp"

namespace lightbake::geometry {

struct SunShadows::Impl {
    SunView view;
    Point toward;
    double elevation = 0;  ///< In radians, as is `radius`.
    double radius = 0;
    std::optional<SourceGrid> grid;

    std::mutex mutex;  ///< Guards the rest.
    std::uint64_t sideViewRevision = 0;
    std::optional<SideView> sideView;

    [[nodiscard]] RayBundle raysFrom(double surface) const {
        return RayBundle::toSun(toward, elevation, radius, surface, grid ? &*grid : nullptr);
    }

    const SideView& sideViewOf(const Walls& walls) {
        const std::scoped_lock lock(mutex);
        if (std::exchange(sideViewRevision, walls.revision()) != walls.revision()) sideView.emplace(walls, view);
        return *sideView;
    }
};

SunShadows::SunShadows(const Walls& walls, std::shared_ptr<const Casters> casters)
    : m_walls(walls.seenFrom(0)), m_casters(std::move(casters)), m_impl(std::make_unique<Impl>()) {}

SunShadows::SunShadows(SunShadows&&) noexcept = default;
SunShadows& SunShadows::operator=(SunShadows&&) noexcept = default;
SunShadows::~SunShadows() = default;

void SunShadows::setView(const SunView& view) {
    Impl& sun = *m_impl;
    m_roofs.setDefaults(m_walls.defaultHeight(), 0);
    if (std::exchange(sun.view, view) == view && sun.toward != Point()) return;
    constexpr double perDegree = std::numbers::pi / 180;
    sun.toward = headingOf(view.angle) * -1;
    sun.elevation = view.elevation * perDegree;
    // At the horizon shadows would be endless.
    sun.radius = std::min<double>(view.softness, view.isSideView() ? 90 : 0.75 * view.elevation) * perDegree;
    sun.grid.reset();
    if (sun.radius > 1e-5) sun.grid = view.isSideView() ? SourceGrid::arc(sun.radius) : SourceGrid::cap(sun.radius);
    sun.sideViewRevision = 0;
}

Box SunShadows::sweep(const Box& area) const {
    // In side view a solid at the floor's side goes on beyond it, so even one behind the area counts.
    if (m_impl->view.isSideView()) return area.joined(m_walls.extent());
    return m_impl->raysFrom(0).sweep(area, std::max(m_walls.tallest(), m_roofs.tallest()));
}

std::uint64_t SunShadows::revisionIn(const Box& area) const {
    const SunView& view = m_impl->view;
    Hash hash;
    for (const float value : {view.angle, view.elevation, view.softness, view.faceDepth, m_walls.defaultHeight()})
        hash.add(std::bit_cast<std::uint32_t>(value));
    if (view.isSideView()) return hash.add(m_walls.revision()).value();
    const Box swept = sweep(area);
    return hash.add(m_walls.revisionIn(swept)).add(m_roofs.revisionIn(swept)).value();
}

void SunShadows::findCasters(const Box& area, std::vector<Casters::Id>& ids) const {
    ids.clear();
    if (!m_casters || m_casters->empty()) return;
    const RayBundle rays = m_impl->raysFrom(0);
    m_casters->find(rays.sweep(area, std::max(m_casters->tallest(), m_walls.defaultHeight())), ids);
    const Point toward = m_impl->toward;
    const auto halfAcross = [&](const Box& box) {
        return (std::abs(toward.y) * box.width() + std::abs(toward.x) * box.height()) / 2;
    };
    std::erase_if(ids, [&](Casters::Id id) {
        const Caster& caster = (*m_casters)[id];
        const double miss = std::abs(cross(toward, caster.bounds.middle() - area.middle()));
        return (!rays.grid && miss > halfAcross(area) + halfAcross(caster.bounds) + 0.01) ||
               !rays.sweep(area, caster.top == endless ? m_walls.defaultHeight() : caster.top).touches(caster.bounds);
    });
}

double SunShadows::costOf(const Region& cells) const {
    const double count = 1.0 * cells.width * cells.height;
    if (m_impl->view.isSideView()) return count * (m_impl->grid ? SideView::softDirections : 1);
    // Taking the corners to be spread evenly, each cell tries those in its sweep: for a hard sun, a word at a time.
    const Box all = m_walls.extent().joined(m_roofs.extent());
    if (all.empty()) return count;
    const Box swept = sweep(Box::around({}, 0));
    const double share = std::min(swept.width() / all.width(), 1.0) * std::min(swept.height() / all.height(), 1.0);
    const double corners = share * static_cast<double>(m_walls.pointCount() + m_roofs.pointCount());
    return count * (1 + corners * (m_impl->grid ? 16 : 1.0 / 256));
}

void SunShadows::fill(const Region& cells, Viewing viewing, Casters::Id leftOut, Visibility& visibility) const {
    thread_local std::vector<Casters::Id> casters;
    findCasters(cells.box(), casters);
    std::erase(casters, leftOut);
    const auto fillCasters = [&](const RayBundle& rays, const Receivers& receivers) {
        for (const Casters::Id id : casters) {
            const Caster& caster = (*m_casters)[id];
            fillCaster(caster, caster.top == endless ? m_walls.defaultHeight() : caster.top, 1, rays, receivers,
                       visibility);
        }
    };
    thread_local SurfaceMap map;
    if (m_impl->view.isSideView()) {
        m_impl->sideViewOf(m_walls).fill(m_walls, cells, visibility);
        if (casters.empty()) return;
        thread_local BitRows all;
        all.fill(cells);
        const Receivers receivers(all, cells, visibility);
        if (!receivers.bounds.empty()) fillCasters(m_impl->raysFrom(0), receivers);
        return;
    }
    visibility.reset(cells);
    visibility.show(cells);
    map.map(m_walls, cells, SurfaceMap::Light::Sun, viewing);
    for (const Surface& surface : map.surfaces()) {
        const Receivers receivers(surface.cells, cells, visibility);
        if (receivers.bounds.empty()) continue;
        thread_local VolumeFinder finder;
        finder.start(m_impl->raysFrom(surface.height), receivers.bounds.box());
        for (const Walls* walls : {&m_walls, &m_roofs}) {
            finder.addWalls(*walls, m_walls.defaultHeight(),
                            [](const Extrusion& /*any*/) { return std::optional(ShadowVolume::Role::Opaque); });
        }
        fillVolumes(finder, receivers, visibility);
        fillCasters(finder.rays(), receivers);
    }
}

}  // namespace lightbake::geometry
