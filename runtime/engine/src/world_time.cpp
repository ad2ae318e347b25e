// The clock, the hour and the state of a world, and the settings that they lie over.
#include <lightbake/engine/world.hpp>
#include <lightbake/moment.hpp>
#include <utility>

namespace lightbake::engine {

void World::setSettings(const Settings& settings) {
    m_settings = settings;
    BounceInputs& inputs = m_bounce->inputs();
    const bool hadBounce = inputs.hasBounce();
    inputs.setSettings(settings, m_scene.walls().floor());
    m_scene.setBounce(inputs.hasBounce() ? m_bounce : nullptr);
    tellScene();
    if (inputs.hasBounce() == hadBounce) return;
    m_shownBounce.clear();
    if (hadBounce) return;
    m_lights.tellBounce();
    m_walls.tellBounce();
}

void World::tellScene() {
    const Settings now = m_timeline.conditions().over(m_settings);
    if (now.ambient != m_scene.settings().ambient) m_ambientActivity.note(m_scene.draw());
    if (now.sun != m_scene.settings().sun) m_sunActivity.note(m_scene.draw());
    m_scene.setSettings(now);
    m_lights.followTimeline();
    m_walls.followTimeline();
    m_areas.followTimeline();
}

void World::setTimeline(const Level& level, bool isReload) {
    m_timeline.setLevel(level);
    if (!isReload || level.hour != m_main.level().hour) m_timeline.setHour(level.hour);
    if (!isReload) m_timeline.setState(level.savedGame ? level.savedGame->state : ActiveState());
    m_lights.findTimedLights();
    m_walls.findTimedWalls();
}

void World::setHour(float hour) {
    m_timeline.setHour(hour);
    tellScene();
}

void World::setState(const State* state, std::int64_t microseconds) {
    const State* const old = findState(level().states, m_timeline.active().name);
    // A game may ask for its state on every frame.
    if (state == old && microseconds > 0) return;
    m_lights.interruptFade();
    m_timeline.setState(state, microseconds);
    for (const State* setter : {old, state}) {
        if (!setter || state == old) continue;
        m_lights.release(*setter);
        m_walls.release(*setter);
    }
    tellScene();
}

void World::settle() {
    m_timeline.endFade();
    tellScene();
    m_shownBounce.settle();
}

void World::setMicroseconds(std::int64_t microseconds) {
    const std::int64_t before = std::exchange(m_microseconds, microseconds);
    m_scene.setTime(static_cast<double>(microseconds) / 1e6);
    m_lights.advanceFlashes(before, microseconds);
    if (m_timeline.advance(before, microseconds)) tellScene();
}

}  // namespace lightbake::engine
