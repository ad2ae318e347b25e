#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/light_store.hpp>
#include <lightbake/engine/wall_store.hpp>
#include <lightbake/level.hpp>
#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <vector>

namespace lightbake::engine {

/// A scene that a game changes: the level as loaded, what the game has done to it, and the clock.
class World {
public:
    explicit World(ImageDecoder decode) : m_decoder(decode) {}
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Replaces the last level's lights and walls. Unchanged ones keep their cached shadows and light. A reload applies
    /// only the edited values. Returns the lights whose `enabled` now comes from the file.
    std::vector<LightHandle> setLevel(Level level, ImageCache images, bool isReload = false);

    /// Makes the game's lights and walls part of the level, so that they are unloaded with it.
    void adoptAll();

    /// Removes the lights and walls that are not the level's.
    void removeGameMade();

    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] const std::vector<LightHandle>& levelLights() const { return m_levelLights; }
    [[nodiscard]] Level snapshot() const;

    [[nodiscard]] LightStore& lights() { return m_lights; }
    [[nodiscard]] WallStore& walls() { return m_walls; }
    [[nodiscard]] ImageCache& images() { return m_images; }

    [[nodiscard]] Scene& scene() { return m_scene; }
    [[nodiscard]] ImageDecoder decoder() const { return m_decoder; }

    void setSettings(const Settings& settings);
    void setBake(OpenBake bake);
    void setBounceBudget(std::size_t bytes);
    [[nodiscard]] std::uint64_t bounceRevision() const { return m_bounceRevision; }
    [[nodiscard]] bool isAmbientChanging() const { return m_ambientActivity.isBusy(m_scene.draw()); }

    [[nodiscard]] std::int64_t microseconds() const { return m_microseconds; }
    void setMicroseconds(std::int64_t microseconds);

    void setShadowBudget(std::size_t bytes) { m_shadowBudget = bytes; }
    void trimShadows() { m_scene.trimShadows(m_shadowBudget); }

    /// Pre-casts shadows for later frames, once after each load, when a slow frame is expected.
    void castAhead();

private:
    [[nodiscard]] const lighting::LightImage* imageOf(const Light& light);

    /// Restores a saved game's clock and grid, and removes the grid from the level's walls.
    void restore(Level& level, bool isReload);
    void setLevelWalls(const Level& level, bool isReload);
    std::vector<LightHandle> setLevelLights(const Level& level, bool isReload);

    /// Propagates edits of presets and defaults to the lights that the game made from them.
    void followPresets(const Level& level);

    Level m_level;
    Scene m_scene{m_level, {}};
    WallStore m_walls{m_scene};
    LightStore m_lights{m_scene};
    std::vector<LightHandle> m_levelLights;
    std::vector<WallHandle> m_levelWalls;
    ImageDecoder m_decoder;
    ImageCache m_images{m_decoder};
    Activity m_ambientActivity;
    OpenBake m_bake;
    std::size_t m_bounceBudget = 0;
    std::uint64_t m_bounceRevision = 0;
    std::int64_t m_microseconds = 0;
    std::size_t m_shadowBudget = 0;
    bool m_hasCastAhead = false;
};

}  // namespace lightbake::engine
