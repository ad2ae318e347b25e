#include <algorithm>
#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/relief.hpp>
#include <numbers>

#include "convex_cuts.hpp"
#include "fill_volumes.hpp"
#include "surface_map.hpp"

namespace lightbake::geometry {
namespace {

const std::vector<const Prism*>& prismsIn(const Walls& walls, const Box& area) {
    thread_local std::vector<const Prism*> prisms;
    prisms.clear();
    walls.findPrisms(area, prisms);
    return prisms;
}

}  // namespace

Relief::Relief() = default;
Relief::~Relief() = default;

std::optional<float> Relief::frontInReach(const Walls& walls, const Viewpoint& viewpoint) {
    std::optional<float> front;
    if (walls.isFlat()) return front;
    const Box area = viewpoint.area().grown(1);
    for (const Prism* prism : prismsIn(walls, area)) {
        const float own = walls.frontOf(prism->extrusion);
        if ((own > 0 || !walls.unites(prism->extrusion)) && front < own && prism->touches(area)) front = own;
    }
    return front;
}

void Relief::recast(const Walls& walls, const Viewpoint& viewpoint, float front) {
    m_origin = snapped(walls.castingPoint(viewpoint.center, viewpoint.reach + viewpoint.faceDepth, viewpoint.facing));
    m_softness = viewpoint.softness;
    m_front = front;
    m_isSourceCut = false;
    if (m_softness > 0) {
        fitSamplesTo(viewpoint.corners);
        hideSamples(walls, viewpoint.height);
    }

    const Walls shut = walls.seenFrom(viewpoint.height, Walls::Windows::Shut);
    const auto isOpenWindow = [&](const Prism* prism) {
        return shut.unites(prism->extrusion) && !walls.unites(prism->extrusion);
    };
    m_hasFaces = viewpoint.faceDepth > 0;
    m_lightsWindows = m_hasFaces && std::ranges::any_of(prismsIn(walls, viewpoint.area()), isOpenWindow);
    if (m_lightsWindows && m_shut) m_shut->recast(shut, viewpoint);
    if (m_lightsWindows && !m_shut) m_shut = std::make_unique<Coverage>(shut, viewpoint);
}

RayBundle Relief::raysTo(float height, double surface) const {
    RayBundle rays = RayBundle::toLamp(m_origin, height, m_softness, surface, m_grid ? *m_grid : SourceGrid::disc());
    if (!rays.grid || !m_axes) return rays;
    rays.u = {(*m_axes)[0]};
    rays.v = {(*m_axes)[1]};
    rays.spread = std::max(length(rays.u.flat), length(rays.v.flat));
    return rays;
}

void Relief::fitSamplesTo(std::span<const Point> corners) {
    if (!m_grid) m_grid = std::make_unique<SourceGrid>();
    *m_grid = SourceGrid::disc();
    m_axes.reset();
    if (corners.empty()) return;
    const Point along = grainOf(corners);
    Point half;
    for (const Point corner : corners)
        half = {std::max(half.x, std::abs(dot(along, corner))), std::max(half.y, std::abs(cross(along, corner)))};
    const Point u = along * (half.x * std::numbers::sqrt2);
    const Point v = Point{-along.y, along.x} * (half.y * std::numbers::sqrt2);
    m_axes = {u, v};
    m_grid->leaveOut(u, v, [&](Point sample) { return offsetFromPolygon(corners, sample) != Point{}; });
}

void Relief::hideSamples(const Walls& walls, float height) {
    const Box disc = Box::around(m_origin, m_softness);
    thread_local std::vector<Edge> edges;
    edges.clear();
    for (const Prism* prism : prismsIn(walls, disc)) {
        const std::size_t before = edges.size();
        bool cuts = prism->extrusion.shutHeight() > 0 && prism->extrusion.shutHeight() >= height;
        prism->extrusion.forEachSlab([&](float bottom, float top, bool isGlass) {
            cuts = cuts || (!isGlass && bottom <= height && height <= top);
        });
        if (cuts) prism->edges.find(disc, edges);
        m_isSourceCut = m_isSourceCut || (edges.size() > before && !walls.unites(prism->extrusion));
    }
    std::erase_if(edges, [](const Edge& edge) { return edge.kind == Edge::Kind::Buried; });
    if (edges.empty()) return;
    const RayBundle rays = raysTo(height, height);
    m_grid->leaveOut(rays.u.flat, rays.v.flat, [&](Point sample) {
        return std::ranges::any_of(edges, [&](const Edge& edge) { return crosses(edge, m_origin, m_origin + sample); });
    });
}

std::size_t Relief::bytes() const {
    return sizeof(Relief) + (m_grid ? sizeof(SourceGrid) : 0) + (m_shut ? m_shut->bytes() : 0);
}

PassingBounds boundPassing(const Walls& walls, const Circle& source, float height, const Box& targets) {
    thread_local VolumeFinder finder;
    finder.start(RayBundle::toLamp(source.center, height, source.radius, 0, SourceGrid::disc()), targets);
    finder.addWalls(walls, endless, [&](const Extrusion& extrusion) {
        return walls.unites(extrusion) ? std::nullopt : std::optional(ShadowVolume::Role::Opaque);
    });
    Volumes volumes = finder.sorted();
    PassingBounds bounds{.steps = volumes.size()};
    while (!volumes.empty()) {
        const Volumes group = takeGroup(volumes);
        Cover cover = Cover::None;
        for (const ShadowVolume* volume : group) cover = std::max(cover, volume->coverOf(targets, finder.rays()));
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const float passing = group[0]->role == ShadowVolume::Role::Glass ? group[0]->tint[channel] : 0;
            if (cover != Cover::None) bounds.low[channel] *= passing;
            if (cover == Cover::Whole) bounds.high[channel] *= passing;
        }
    }
    return bounds;
}

/// Fills a visibility, surface by surface.
class LampFiller {
public:
    LampFiller(const LampObstacles& obstacles, const SurfaceMap& map, Visibility& visibility)
        : m_obstacles(obstacles), m_map(map), m_visibility(visibility) {}

    void fill(const Region& part) {
        showFlat(m_obstacles, part, m_visibility);
        for (const Surface& surface : m_map.surfaces()) {
            const Region cells = part.clipped(surface.bounds);
            if (cells.empty()) continue;
            const bool isAbove = surface.height >= m_obstacles.height;
            const bool isWindowFace = isAbove && surface.kind == Surface::Kind::Window && m_obstacles.relief;
            if (isAbove && surface.kind == Surface::Kind::Raised) {
                hide(surface, cells);
                continue;
            }
            if (isWindowFace) lightWindowFace(surface, cells);
            const Receivers receivers(surface.cells, cells, m_visibility);
            if (receivers.bounds.empty()) continue;
            // The coverage's shares are then of another source, and only say which cells see none of it.
            const bool startsOver = m_obstacles.relief && m_obstacles.relief->m_isSourceCut &&
                                    (!isAbove || surface.kind == Surface::Kind::Floor);
            if (startsOver) m_visibility.makeWhole(surface.cells, receivers.bounds);
            if (m_obstacles.relief)
                fillWalls(surface, receivers, isWindowFace ? Walls::Windows::Shut : Walls::Windows::Open, startsOver);
            fillCasters(surface.height, receivers, startsOver);
        }
    }

private:
    static void showFlat(const LampObstacles& obstacles, const Region& part, Visibility& visibility) {
        thread_local Runs runs;
        obstacles.fillFlat(part, runs);
        visibility.show(runs);
    }

    void hide(const Surface& surface, const Region& cells) {
        BitRows::forEachWord(cells, [&](int row, int word, BitRows::Word mask) {
            m_visibility.hide(row, word, surface.cells.at(row, word) & mask);
        });
    }

    void lightWindowFace(const Surface& surface, const Region& cells) {
        const Relief& relief = *m_obstacles.relief;
        if (!relief.m_hasFaces) return hide(surface, cells);
        if (!relief.m_lightsWindows) return;
        thread_local Visibility faces;
        LampObstacles shut = m_obstacles;
        shut.coverage = relief.m_shut.get();
        faces.reset(cells);
        showFlat(shut, cells, faces);
        BitRows::forEachWord(cells, [&](int row, int word, BitRows::Word mask) {
            m_visibility.copy(row, word, surface.cells.at(row, word) & mask, faces, row);
        });
    }

    void fillWalls(const Surface& surface, const Receivers& receivers, Walls::Windows windows, bool startsOver) {
        const Relief& relief = *m_obstacles.relief;
        const Walls seen = m_obstacles.walls->seenFrom(m_obstacles.height, windows);
        thread_local VolumeFinder finder;
        finder.start(relief.raysTo(m_obstacles.height, surface.height), receivers.bounds.box());
        finder.addWalls(seen, endless, [&](const Extrusion& extrusion) -> std::optional<ShadowVolume::Role> {
            if (startsOver || !seen.unites(extrusion)) return ShadowVolume::Role::Opaque;
            return finder.rays().grid ? std::optional(ShadowVolume::Role::United) : std::nullopt;
        });
        fillVolumes(finder, receivers, m_visibility);
    }

    void fillCasters(float surface, const Receivers& receivers, bool withTowering) {
        for (const CasterShadow& shadow : m_obstacles.casters) {
            if ((shadow.caster->towersOver(m_obstacles.height) && !withTowering) ||
                !shadow.mayFallOn(receivers.bounds.box()))
                continue;
            const RayBundle rays =
                RayBundle::toLamp(shadow.source, m_obstacles.height, shadow.softness, surface, SourceGrid::disc());
            fillCaster(*shadow.caster, shadow.caster->top, shadow.strength, rays, receivers, m_visibility);
        }
    }

    const LampObstacles& m_obstacles;
    const SurfaceMap& m_map;
    Visibility& m_visibility;
};

bool LampObstacles::needHeights() const {
    return relief || std::ranges::any_of(
                         casters, [this](const CasterShadow& shadow) { return !shadow.caster->towersOver(height); });
}

void LampObstacles::fillFlat(const Region& cells, Runs& runs) const {
    if (coverage && runCache) {
        runCache->fill(*coverage, cells, runs);
    } else if (coverage) {
        coverage->fill(cells, runs);
    } else {
        runs.clear();
        runs.runs.resize(cells.height);
        for (int i = 0; i < cells.height; ++i) runs.runs[i] = {cells.y + i, cells.x, cells.right()};
    }
    if (runs.runs.empty()) return;
    for (const CasterShadow& shadow : casters) {
        if (shadow.caster->towersOver(height) && shadow.mayFallOn(cells.box())) applyShadow(shadow, cells, runs);
    }
}

void LampObstacles::fill(const Region& cells, const Region& shared, Viewing viewing, Visibility& visibility) const {
    thread_local SurfaceMap scratch;
    SurfaceMap& map = scratch;
    map.map(*walls, shared, SurfaceMap::Light::Lamp, viewing);
    const Region words = BitRows::wordsOf(cells);
    const auto bitsOf = [&](const FrontCells& front) {
        const bool isNear =
            front.row >= cells.y && front.row < cells.bottom() && front.word >= words.x && front.word < words.right();
        return isNear ? front.bits & BitRows::maskOf(front.word, cells.x, cells.right()) : 0;
    };
    int firstFoot = INT32_MAX;
    int end = cells.bottom();
    for (const FrontCells& front : map.fronts()) {
        if (front.footRow < cells.bottom() || bitsOf(front) == 0) continue;
        firstFoot = std::min(firstFoot, front.footRow);
        end = std::max(end, front.footRow + 1);
    }
    visibility.reset({cells.x, cells.y, cells.width, end - cells.y, cells.step});
    LampFiller filler(*this, map, visibility);
    filler.fill(cells);
    if (firstFoot < end) filler.fill({cells.x, firstFoot, cells.width, end - firstFoot, cells.step});
    for (const FrontCells& front : map.fronts()) {
        if (const BitRows::Word bits = bitsOf(front))
            visibility.copy(front.row, front.word, bits, visibility, front.footRow);
    }
}

}  // namespace lightbake::geometry
