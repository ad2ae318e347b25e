#include <fmt/core.h>

#include <optional>
#include <vector>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

/// Finds areas that lie wholly under one later area.
class CoverFinder {
public:
    explicit CoverFinder(const lighting::Sky& sky) : m_sky(sky) {}

    /// Missing a hidden area is harmless, so the search just stops when its budget runs out.
    std::optional<std::size_t> coverOf(lighting::Sky::AreaId area) {
        constexpr double sharedEdge = 1.0 / 256;
        if (m_stepsLeft <= 0) return std::nullopt;
        const bool isCovered = m_sky.findAreas(m_sky.boundsOf(area).grown(-sharedEdge), m_found);
        m_stepsLeft -= static_cast<double>(m_found.size());
        if (!isCovered || m_found.front() <= area) return std::nullopt;
        return m_found.front();
    }

private:
    const lighting::Sky& m_sky;
    std::vector<lighting::Sky::AreaId> m_found;
    double m_stepsLeft = 1 << 22;
};

void findInvisibleAreas(Inspection& inspection) {
    const std::vector<Area>& areas = inspection.level().areas;
    CoverFinder finder(inspection.sky());
    for (lighting::Sky::AreaId index = 0; index < areas.size() && !inspection.mayStopCounting(); ++index) {
        const Area& area = areas[index];
        const Origin& origin = inspection.origins().areas[index];
        if (inspection.skips(origin)) continue;
        const auto report = [&](std::string_view cause, const char* help) {
            inspection.report(origin.span, startOf(area.outline), [&] {
                return FindingText{fmt::format("{} {}", nameOf(area), cause), help};
            });
        };
        if (inspection.level().settings.mode == Mode::Reveal) {
            report(R"(has no effect when "mode" is "reveal")", "remove it, or cut a hole in the darkness with a light");
        } else if (inspection.sky().boundsOf(index).empty()) {
            report("has no inside", "give it a width and a height");
        } else if (area.roof) {
            continue;
        } else if (!area.ambient) {
            if (area.id.empty() && area.data.empty())
                report(R"(has no "ambient", so it changes nothing)", R"(give it a colour, like "ambient": "#181420")");
        } else if (const std::optional<std::size_t> cover = finder.coverOf(index)) {
            report("is hidden under " + nameOf(areas[*cover]), "later areas lie over earlier ones: put this one last");
        }
    }
}

}  // namespace

void addInvisibleAreaRule(Rules& table) {
    table.push_back({
        .name = "invisible-area",
        .summary = "An area changes no light.",
        .reason = "The box round it lies under a later area, it has no inside, it has neither `ambient` nor `roof`, or "
                  "the level is in "
                  "`reveal` mode. "
                  "An area with an `id` or `data` may do without an `ambient`, since the game may give it one.",
        .bad = {R"({
  "areas": [
    { "id": "cellar", "rect": [40, 40, 80, 80], "ambient": "black" },
    { "id": "house", "rect": [0, 0, 300, 200], "ambient": "#403830" }
  ]
})"},
        .good = {R"({
  "areas": [
    { "id": "house", "rect": [0, 0, 300, 200], "ambient": "#403830" },
    { "id": "cellar", "rect": [40, 40, 80, 80], "ambient": "black" }
  ]
})"},
        .run = findInvisibleAreas,
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
