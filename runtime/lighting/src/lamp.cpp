#include <lightbake/geometry/source_shape.hpp>
#include <lightbake/lighting/lamp.hpp>

#include "share_planes.hpp"
#include "strips.hpp"

namespace lightbake::lighting {
namespace {

using geometry::CasterShadow;
using geometry::Runs;
using geometry::Visibility;

/// Bounds the scratch memory of a fill, however tall the region is.
constexpr int rowsPerFill = 64;

/// Taller regions do not share the surfaces of their cells between lamps.
constexpr int maxSharedRows = 128;

/// Casts from `lamp`, with the casters and the owner of `whole`: the same lamp, or the one that it is an emitter of.
void findShadowsFrom(const Lamp& lamp, const Lamp& whole, Box area, geometry::Casters::Id leftOut,
                     std::vector<CasterShadow>& shadows) {
    const Point center = lamp.coverage ? lamp.coverage->origin()
                         : lamp.relief ? lamp.relief->origin()
                                       : lamp.pose.center;
    const Circle disc = lamp.coverage ? lamp.coverage->clearDisc() : Circle{center, lamp.pose.softness};
    area.bottom += lamp.front();
    const double reach = reachOf(lamp.pose) + lamp.front() + length(center - lamp.pose.center);
    whole.casters->findShadows({center, disc, reach, {whole.owner, leftOut}}, area, shadows);
}

/// A body's shadow fades as it steps onto the emitter.
void findShadowsFrom(const Emitter& emitter, const Lamp& whole, const Box& area, geometry::Casters::Id leftOut,
                     std::vector<CasterShadow>& shadows) {
    if (!whole.casters) return shadows.clear();
    findShadowsFrom(emitter.lamp, whole, area, leftOut, shadows);
    for (CasterShadow& shadow : shadows) {
        const Point middle = shadow.caster->bounds.middle() - emitter.lamp.pose.center;
        const double gap = length(geometry::offsetFromPolygon(emitter.corners, middle));
        shadow.strength = std::min(shadow.strength, static_cast<float>(gap / shadow.caster->fadeDistance));
    }
    std::erase_if(shadows, [](const CasterShadow& shadow) { return shadow.strength == 0; });
}

void forEachSeenPast(const geometry::LampObstacles& obstacles, const Region& cells, const SightOptions& options,
                     const RunsVisitor& visit) {
    thread_local Runs scratch;
    Runs& runs = scratch;
    const bool needsHeights = obstacles.needHeights();
    forEachStrip(cells, needsHeights ? maxSharedRows : rowsPerFill, [&](const Region& strip) {
        thread_local Visibility visibility;
        if (!needsHeights) {
            obstacles.fillFlat(strip, runs);
        } else {
            const bool shares = !options.shared.empty() && options.shared.height <= maxSharedRows;
            obstacles.fill(strip, shares ? options.shared : strip, options.viewing, visibility);
            if (!options.isBrightestOnly) return visibility.forEachChannel(strip, runs, visit);
            visibility.findBrightestRuns(strip, runs);
        }
        if (!runs.runs.empty()) visit(runs, Visibility::allChannels);
    });
}

/// `emitter` is null for a lamp with no source.
void forEachSeenOf(const Lamp& lamp, const Emitter* emitter, const Region& cells, const SightOptions& options,
                   const RunsVisitor& visit) {
    thread_local std::vector<CasterShadow> shadows;
    geometry::LampObstacles obstacles = (emitter ? emitter->lamp : lamp).obstacles();
    obstacles.walls = lamp.walls;
    obstacles.runCache = lamp.runCache;
    if (emitter) {
        findShadowsFrom(*emitter, lamp, cells.box(), options.leftOut, shadows);
    } else {
        lamp.findCasterShadows(cells.box(), shadows, options.leftOut);
    }
    obstacles.casters = shadows;
    forEachSeenPast(obstacles, cells, options, visit);
}

bool seesAllOfSource(const Lamp& lamp, std::span<const std::uint32_t> emitters, const Region& cells,
                     const SightOptions& options) {
    thread_local std::vector<CasterShadow> shadows;
    return lamp.source->isWhole && std::ranges::all_of(emitters, [&](std::uint32_t index) {
               const Emitter& emitter = lamp.source->emitters[index];
               if (emitter.lamp.isShadowedByWalls()) return false;
               findShadowsFrom(emitter, lamp, cells.box(), options.leftOut, shadows);
               return shadows.empty();
           });
}

/// For shares that must be summed or lightened before they are of use.
void forEachSeenInPlanes(const Lamp& lamp, const Region& strip, const SightOptions& options, const RunsVisitor& visit) {
    thread_local SharePlanes scratch;
    thread_local std::vector<std::uint32_t> near;
    SharePlanes& planes = scratch;
    const auto add = [&planes](const Runs& runs, int channel) { planes.add(runs, channel); };
    if (!lamp.source || lamp.source->isOnePart()) {
        planes.reset(strip);
        forEachSeenOf(lamp, lamp.source ? lamp.source->emitters.data() : nullptr, strip, options, add);
        return planes.forEachChannel(lamp.pose.shadowStrength, visit);
    }
    lamp.source->reaches.find(strip.box(), near);
    if (seesAllOfSource(lamp, near, strip, options)) return forEachSeenPast({}, strip, options, visit);
    planes.reset(strip);
    const double reach = fadeLengthOf(lamp.pose) + 1;
    for (const std::uint32_t index : near) {
        const Emitter& emitter = lamp.source->emitters[index];
        const Point center = emitter.lamp.pose.center;
        const Region cells =
            strip.clipped(Region::within(Box::holding(emitter.corners).moved(center).grown(reach), strip.step));
        if (cells.empty()) continue;
        planes.startEmitter(emitter, reach, cells);
        forEachSeenOf(lamp, &emitter, cells, options, add);
    }
    planes.setBuried(lamp.source->buried);
    planes.forEachChannel(lamp.pose.shadowStrength, visit);
}

}  // namespace

double Lamp::front() const {
    return source ? source->front : relief ? relief->front() : 0;
}

Box Lamp::bounds() const {
    const Lamp& only = source && source->emitters.size() == 1 ? source->emitters.front().lamp : *this;
    if (!only.coverage || pose.shadowStrength < 1) return boundsOf(pose);
    Box seen = only.coverage->bounds();
    seen.top -= front();
    return boundsOf(pose).clipped(seen);
}

void Lamp::findCasterShadows(Box area, std::vector<CasterShadow>& shadows, geometry::Casters::Id leftOut) const {
    shadows.clear();
    if (!casters) return;
    if (!source) return findShadowsFrom(*this, *this, area, leftOut, shadows);
    thread_local std::vector<std::uint32_t> near;
    thread_local std::vector<CasterShadow> some;
    source->reaches.find(area, near);
    for (const std::uint32_t index : near) {
        findShadowsFrom(source->emitters[index], *this, area, leftOut, some);
        shadows.insert(shadows.end(), some.begin(), some.end());
    }
}

void Lamp::forEachSeen(const Region& cells, const SightOptions& options, const RunsVisitor& visit) const {
    const bool isLightened = pose.shadowStrength < 1 && (isShadowedByWalls() || casters);
    if (!isLightened && (!source || source->isOnePart()))
        return forEachSeenOf(*this, source ? source->emitters.data() : nullptr, cells, options, visit);
    forEachStrip(cells, maxSharedRows, [&](const Region& strip) { forEachSeenInPlanes(*this, strip, options, visit); });
}

}  // namespace lightbake::lighting
