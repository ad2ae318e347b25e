#include <lightbake/engine/timeline.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/moment.hpp>
#include <utility>

namespace lightbake::engine {

void Timeline::setLevel(const Level& level) {
    m_day = level.day;
    m_states = level.states;
    const auto list = [this](Names& names, auto State::*entries) {
        names.clear();
        for (const std::vector<State>* states : {&m_day, &m_states}) {
            for (const State& state : *states) {
                for (const auto& entry : state.*entries) names.insert(entry.first);
            }
        }
        names.erase("");
    };
    list(m_groups, &State::groups);
    list(m_walls, &State::walls);
    list(m_areas, &State::areas);
    setHour(m_hour);
    if (fits(m_active, level)) return setState(m_active);
    setState(findState(m_states, m_active.name), 0);
}

void Timeline::setHour(float hour) {
    m_hour = hour;
    m_conditions.setHour(m_day, hour);
}

void Timeline::setState(const State* state, std::int64_t microseconds) {
    ActiveState next{state ? state->name : ""};
    if (microseconds > 0) {
        next.duration = microseconds;
        // It starts from wherever the last fade had got to.
        const float done = m_conditions.fadeShare();
        for (const auto& [name, share] : m_active.fadingFrom) next.fadingFrom[name] = share * (1 - done);
        float& share = next.fadingFrom[m_active.name];
        share = std::min(share + done, 1.F);
        std::erase_if(next.fadingFrom, [](const auto& from) { return from.second < 1e-6F; });
    }
    setState(std::move(next));
}

void Timeline::setState(ActiveState active) {
    m_active = std::move(active);
    m_conditions.setState(m_states, m_active);
}

bool Timeline::advance(std::int64_t from, std::int64_t to) {
    if (m_active.fadingFrom.empty() || from == to) return false;
    // Unsigned, as for a flash.
    const auto elapsed = static_cast<std::uint64_t>(m_active.elapsed) + static_cast<std::uint64_t>(to) -
                         static_cast<std::uint64_t>(from);
    if (elapsed < static_cast<std::uint64_t>(m_active.duration)) {
        m_active.elapsed = static_cast<std::int64_t>(elapsed);
        m_conditions.setState(m_states, m_active);
    } else {
        endFade();
    }
    return true;
}

}  // namespace lightbake::engine
