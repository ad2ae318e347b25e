// Finds the worst state and hour of a zone by branch and bound.
//
// A case is some states over some hours. Its bound is a level in which every ambient, the sun and every light is at its
// worst for the case. If the zone holds there, it holds in the case. Otherwise the case is halved, worst bound first.
// Only the level at one moment can fail a zone.
#pragma once

#include <deque>
#include <lightbake/moment.hpp>
#include <memory>

#include "check/inspection.hpp"
#include "check/zones/judge.hpp"

namespace lightbake::check {

struct ZoneReport {
    bool hasOpenPixel = false;
    std::optional<Breach> breach;
    std::vector<ZoneJudge::Share> shares;  ///< In the breach.
    Moment moment;
};

class DaySearch {
public:
    DaySearch(Inspection& inspection, Extreme extreme);
    ~DaySearch();

    /// Throws as `ZoneJudge::judge` does.
    [[nodiscard]] ZoneReport judge(const Zone& zone);

private:
    class ZoneSearch;
    struct WallSet;

    /// `switched` has the indices of the walls that are not as the level has them.
    [[nodiscard]] std::shared_ptr<WallSet> wallSetWith(const std::vector<std::uint32_t>& switched);

    Inspection& m_inspection;
    const Level& m_level;
    Extreme m_extreme;
    std::vector<float> m_hours;  ///< All that are searched, in order.
    std::vector<std::uint32_t> m_timedWalls;
    std::deque<std::shared_ptr<WallSet>> m_wallSets;
    WorkBudget m_work;
};

}  // namespace lightbake::check
