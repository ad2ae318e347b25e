#include <algorithm>
#include <bit>
#include <lightbake/hash.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/sky.hpp>
#include <span>
#include <utility>

#include "row_kernels.hpp"
#include "strips.hpp"

namespace lightbake::lighting {
namespace {

/// Holds the cells' centres, and stays clear of an outline that runs along their border.
Box boxOfCenters(const Region& cells) {
    return cells.box().grown(-cells.step / 4);
}

}  // namespace

Sky::Sky(const Level& level, const geometry::Walls& walls, std::shared_ptr<const geometry::Casters> casters)
    : m_shadows(std::in_place, walls, std::move(casters)) {
    setSettings(level.settings);
    m_areas.reserve(level.areas.size());
    for (AreaId id = 0; id < level.areas.size(); ++id) setArea(id, level.areas[id]);
}

void Sky::setSettings(const Settings& settings) {
    setAmbient(settings.ambient);
    const Sun& sun = settings.sun;
    const float strength = hasSun(settings) ? sun.intensity * sun.color.a : 0;
    m_sunlight = {sun.color.r * strength, sun.color.g * strength, sun.color.b * strength, 1};
    m_towardSun = headingOf(sun.angle) * -headingOf(sun.elevation).x;
    m_shadows->setView({sun.angle, sun.elevation, sun.softness, settings.wallLightDepth});
}

void Sky::setArea(AreaId id, const Area& area) {
    if (id >= m_areas.size()) m_areas.resize(std::size_t{id} + 1);
    m_areas[id].shape = AreaShape(area.outline, area.feather);
    setAmbient(id, area.ambient);
    std::optional<geometry::Walls::Id>& roof = m_areas[id].roof;
    if (roof) m_shadows->roofs().remove(*std::exchange(roof, std::nullopt));
    if (!area.roof) return;
    geometry::Obstacle sheet = obstacleOf(area.outline);
    sheet.extrusion = {.top = *area.roof, .isSheet = true};
    roof = m_shadows->roofs().add(sheet);
}

void Sky::setAmbient(AreaId id, std::optional<Color> ambient) {
    Entry& entry = m_areas[id];
    if (ambient) ambient->a = 1;
    m_shownCount = m_shownCount - (entry.ambient ? 1 : 0) + (ambient ? 1 : 0);
    entry.ambient = ambient;
    entry.revision = ++m_lastRevision;
    m_index.set(id, ambient ? entry.shape.bounds() : Box{});
}

void Sky::removeArea(AreaId id) {
    setAmbient(id, std::nullopt);
    if (m_areas[id].roof) m_shadows->roofs().remove(*m_areas[id].roof);
    m_areas[id] = {};
}

bool Sky::liesUnder(AreaId one, AreaId other) const {
    return std::pair(m_areas[one].rank, one) < std::pair(m_areas[other].rank, other);
}

bool Sky::findAreas(const Box& box, std::vector<AreaId>& areas) const {
    areas.clear();
    if (!hasAreas() || box.empty()) return false;
    m_index.find(box, areas);
    std::ranges::sort(areas, [this](AreaId one, AreaId other) { return liesUnder(one, other); });
    auto kept = areas.end();
    bool isCovered = false;
    for (auto area = areas.end(); area != areas.begin() && !isCovered;) {
        const AreaShape::Cover cover = m_areas[*--area].shape.coverOf(box);
        if (cover != AreaShape::Cover::None) *--kept = *area;
        isCovered = cover == AreaShape::Cover::Whole;
    }
    areas.erase(areas.begin(), kept);
    return isCovered;
}

Sky::Summary Sky::summaryOf(const Box& box, std::vector<AreaId>* areas) const {
    thread_local std::vector<AreaId> scratch;
    std::vector<AreaId>& found = areas ? *areas : scratch;
    const bool isCovered = findAreas(box, found);
    const Color base = isCovered ? *m_areas[found.front()].ambient : m_ambient;
    Color low = base;
    Color high = base;
    Hash revision;
    for (const float channel : {base.r, base.g, base.b}) revision.add(std::bit_cast<std::uint32_t>(channel));
    for (const AreaId id : found) {
        const Color& color = *m_areas[id].ambient;
        low = {std::min(low.r, color.r), std::min(low.g, color.g), std::min(low.b, color.b), 1};
        high = {std::max(high.r, color.r), std::max(high.g, color.g), std::max(high.b, color.b), 1};
        revision.add(m_areas[id].revision);
    }
    high = {high.r + m_sunlight.r, high.g + m_sunlight.g, high.b + m_sunlight.b, 1};
    return {low, high, revision.value(), !isCovered};
}

Sky::Summary Sky::summaryOf(const Region& cells, std::vector<AreaId>* areas) const {
    return summaryOf(boxOfCenters(cells), areas);
}

std::uint64_t Sky::sunRevisionIn(const Box& box) const {
    if (!sunShadows()) return 0;
    Hash revision;
    for (const float channel : {m_sunlight.r, m_sunlight.g, m_sunlight.b})
        revision.add(std::bit_cast<std::uint32_t>(channel));
    return revision.add(m_shadows->revisionIn(box)).value() | 1;
}

void Sky::fill(const Region& region, LightRows& rows, Viewing viewing, geometry::Casters::Id leftOut) const {
    fillAmbient(region, rows);
    addSun(region, rows, viewing, leftOut);
}

void Sky::addSun(const Region& region, LightRows& rows, Viewing viewing, geometry::Casters::Id leftOut,
                 LookRows* looks) const {
    if (!sunShadows() || region.empty()) return;
    constexpr int maxStripRows = 128;  // Bounds the scratch memory.
    thread_local geometry::Visibility visibility;
    thread_local geometry::Runs runs;
    const std::array light{m_sunlight.r, m_sunlight.g, m_sunlight.b};
    forEachStrip(region, maxStripRows, [&](const Region& strip) {
        m_shadows->fill(strip, viewing, leftOut, visibility);
        visibility.forEachChannel(strip, runs, [&](const geometry::Runs& some, int channel) {
            const auto addTimes = [&](double factor, LightRows& sums) {
                geometry::Tint color = geometry::inChannel(light, channel);
                for (float& value : color) value *= static_cast<float>(factor);
                addRuns(color, some, region, sums);
            };
            addTimes(1, rows);
            if (!looks || !looks->hasDirection) return;
            addTimes(m_towardSun.x, looks->direction[0]);
            addTimes(m_towardSun.y, looks->direction[1]);
        });
    });
}

void Sky::fillAmbient(const Region& region, LightRows& rows) const {
    rows.resize(region.width, region.height);
    thread_local std::vector<AreaId> found;
    const bool isCovered = findAreas(boxOfCenters(region), found);
    const Color base = isCovered ? *m_areas[found.front()].ambient : m_ambient;
    fillPlane(0, base.r, rows);
    fillPlane(1, base.g, rows);
    fillPlane(2, base.b, rows);
    for (const AreaId id : std::span(found).subspan(isCovered ? 1 : 0))
        m_areas[id].shape.paint(*m_areas[id].ambient, region, rows);
}

double Sky::cellsToPaint(const Region& region) const {
    std::vector<AreaId> found;
    m_index.find(region.box(), found);
    double cells = sunShadows() ? m_shadows->costOf(region) : 0;
    for (const AreaId id : found) {
        const Region spanned = region.clipped(Region::within(boundsOf(id), region.step));
        if (!spanned.empty()) cells += 1.0 * spanned.width * spanned.height;
    }
    return cells;
}

}  // namespace lightbake::lighting
