#include "rules/doors.hpp"

#include <algorithm>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/text.hpp>
#include <set>

namespace lightbake::check {

Doors::Doors(const Level& level, const geometry::Walls& atStart) : m_level(level), m_atStart(atStart) {
    std::map<std::string, std::uint32_t> byId;
    for (std::uint32_t index = 0; index < level.walls.size(); ++index) {
        const Wall& wall = level.walls[index];
        if (wall.id.empty()) continue;
        const auto [entry, isNew] = byId.try_emplace(lowerCase(wall.id), static_cast<std::uint32_t>(m_doors.size()));
        if (isNew) m_doors.push_back({wall.id});
        Door& door = m_doors[entry->second];
        const Box bounds = boundsOf(wall);
        door.walls.push_back(index);
        door.bounds = door.bounds.joined(bounds);
        m_pieces.set(static_cast<std::uint32_t>(m_doorOfPiece.size()), bounds);
        m_doorOfPiece.push_back(entry->second);
        (wall.enabled ? m_anyStartsShut : m_anyStartsOpen) = true;
    }
}

std::vector<std::uint32_t> Doors::touching(const Box& area) const {
    std::vector<std::uint32_t> found;
    m_pieces.find(area, found);
    for (std::uint32_t& piece : found) piece = m_doorOfPiece[piece];
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

geometry::Walls Doors::unionWith(SwitchState everyDoor) const {
    geometry::Walls joined = lighting::emptyWallsOf(m_level);
    for (const Wall& wall : m_level.walls) {
        if (stands(wall, everyDoor)) joined.add(lighting::obstacleOf(wall));
    }
    return joined;
}

const geometry::Walls& Doors::allOpen() {
    if (!m_anyStartsShut) return m_atStart;
    if (!m_open) m_open = unionWith(SwitchState::Off);
    return *m_open;
}

const geometry::Walls& Doors::allShut() {
    if (!m_anyStartsOpen) return m_atStart;
    if (!m_shut) {
        m_shut = unionWith(SwitchState::On);
        lighting::checkLimits(*m_shut, m_level.path);
    }
    return *m_shut;
}

const geometry::Walls& Doors::switched(const States& states) {
    std::set<std::uint32_t> wanted;
    for (const auto& [door, state] : states) {
        for (const std::uint32_t wall : m_doors[door].walls) {
            if (isOn(state, m_level.walls[wall].enabled)) wanted.insert(wall);
        }
    }
    if (wanted.empty()) return allOpen();
    if (!m_switched) m_switched = unionWith(SwitchState::Off);
    for (auto added = m_added.begin(); added != m_added.end();) {
        if (wanted.erase(added->first) > 0) {
            ++added;
        } else {
            m_switched->remove(added->second);
            added = m_added.erase(added);
        }
    }
    for (const std::uint32_t wall : wanted) m_added[wall] = m_switched->add(lighting::obstacleOf(m_level.walls[wall]));
    return *m_switched;
}

Box boundsOf(const Wall& wall) {
    return Box::holding(lighting::obstacleOf(wall.outline).points);
}

}  // namespace lightbake::check
