#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/level.hpp>
#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <memory>
#include <vector>

#include "image_shelf.hpp"
#include "level_bake.hpp"
#include "light_store.hpp"
#include "wall_store.hpp"

namespace lightbake::runtime {

/// All that decides the light: the level, what the game has done to it, and the time. It needs no OpenGL.
class World {
public:
    World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Replaces the last level's lights and walls. What is the same in both keeps its shadows and its painted light.
    /// In a reload, all but the edited values stay as the game left them. Gives the lights whose switch is as typed.
    std::vector<LightHandle> setLevel(Level level, ImageShelf images, bool isReload = false);

    /// From now on the game's lights and walls count as the level's, and go with it.
    void adoptAll();

    /// Removes the lights and walls that are not the level's.
    void removeGameMade();

    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] const std::vector<LightHandle>& levelLights() const { return m_levelLights; }
    [[nodiscard]] Level snapshot() const;

    [[nodiscard]] LightStore& lights() { return m_lights; }
    [[nodiscard]] WallStore& walls() { return m_walls; }
    [[nodiscard]] ImageShelf& images() { return m_images; }

    [[nodiscard]] const Settings& settings() const { return m_settings; }
    void setSettings(const Settings& settings);
    void setBake(OpenBake bake);
    void setBounceBudget(std::size_t bytes);

    /// What tiles and queries alike are summed into.
    [[nodiscard]] lighting::Surround surround() const {
        return lighting::surroundOf(m_settings, m_settings.bounce > 0 ? m_bake.bounce.get() : nullptr);
    }
    [[nodiscard]] std::uint64_t bounceRevision() const { return m_bounceRevision; }
    [[nodiscard]] bool isAmbientChanging() const { return m_ambientActivity.isBusy(m_lights.draw()); }

    [[nodiscard]] double seconds() const { return static_cast<double>(m_microseconds) / 1e6; }
    [[nodiscard]] std::int64_t microseconds() const { return m_microseconds; }
    void setMicroseconds(std::int64_t microseconds) { m_microseconds = microseconds; }

    void setShadowBudget(std::size_t bytes) { m_shadowBudget = bytes; }
    void trimShadows() { m_lights.trimShadows(m_shadowBudget); }

    /// Once after each load, when a slow frame is expected, it does what casting it can for the frames to come.
    void castAhead();

    [[nodiscard]] Color lightAt(Point point, Clip clip);

private:
    [[nodiscard]] const lighting::LightImage* imageOf(const Light& light);

    /// Takes the clock and the grid of a saved game, and leaves the level its other walls.
    void restore(Level& level, bool isReload);
    void setLevelWalls(const Level& level, bool isReload);
    std::vector<LightHandle> setLevelLights(const Level& level, bool isReload);

    /// Hands edits of presets and defaults on to the lights that the game made from them.
    void followPresets(const Level& level);

    WallStore m_walls;
    LightStore m_lights;
    Level m_level;
    std::vector<LightHandle> m_levelLights;
    std::vector<WallHandle> m_levelWalls;
    ImageShelf m_images;
    Settings m_settings;
    Activity m_ambientActivity;
    OpenBake m_bake;
    std::size_t m_bounceBudget = 0;
    std::uint64_t m_bounceRevision = 0;
    std::int64_t m_microseconds = 0;
    std::size_t m_shadowBudget = 0;
    bool m_hasCastAhead = false;

    std::vector<std::uint32_t> m_found;
    std::vector<lighting::Lamp> m_lamps;
    lighting::LightRows m_rows;
};

}  // namespace lightbake::runtime
