#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/engine/area_store.hpp>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/level_contents.hpp>
#include <lightbake/engine/light_store.hpp>
#include <lightbake/engine/shown_bounce.hpp>
#include <lightbake/engine/wall_store.hpp>
#include <lightbake/level.hpp>
#include <lightbake/lighting/shade.hpp>
#include <memory>
#include <set>
#include <vector>

namespace lightbake::engine {

/// A level that the game added beside the main one.
struct Chunk {
    std::filesystem::path path;
    Point offset;
    LevelContents contents;      ///< Already moved by `offset`.
    bool cameWithLevel = false;  ///< It is part of the save that was loaded, and is unloaded with it.
};

/// A scene that a game changes: the levels as loaded, what the game has done to them, and the clock.
class World {
public:
    explicit World(ImageDecoder decode) : m_decoder(decode) {}
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// As `LevelContents::replace`, for the main level.
    std::vector<LightHandle> setLevel(Level level, ImageCache images, bool isReload = false, OpenBake bake = {});

    /// Makes all that the game made part of the level, so that it is unloaded with it.
    void adoptAll();

    /// Gives what `adoptAll` took back to the game.
    void releaseAdopted();

    /// Removes the chunks, and the lights, walls, areas and casters that are not the level's.
    void removeGameMade();

    [[nodiscard]] const LevelContents& contents() const { return m_main; }
    [[nodiscard]] const Level& level() const { return m_main.level(); }
    [[nodiscard]] Level snapshot() const;

    /// An empty chunk, for `setChunk` to fill.
    LevelHandle addChunk(const std::filesystem::path& path, Point offset);

    /// As `LevelContents::replace`. The level is already at the chunk's offset.
    std::vector<LightHandle> setChunk(LevelHandle handle, Level level, const ImageCache& images);
    void removeChunk(LevelHandle handle);
    [[nodiscard]] const Pool<Level, Chunk>& chunks() const { return m_chunks; }

    [[nodiscard]] LightStore& lights() { return m_lights; }
    [[nodiscard]] WallStore& walls() { return m_walls; }
    [[nodiscard]] AreaStore& areas() { return m_areas; }
    [[nodiscard]] CasterStore& casters() { return m_casters; }
    [[nodiscard]] ImageCache& images() { return m_images; }

    [[nodiscard]] Scene& scene() { return m_scene; }
    [[nodiscard]] ImageDecoder decoder() const { return m_decoder; }

    /// The world's own. The scene has them with the day and the state.
    [[nodiscard]] const Settings& settings() const { return m_settings; }
    void setSettings(const Settings& settings);

    [[nodiscard]] const Timeline& timeline() const { return m_timeline; }
    void setHour(float hour);

    /// `state` is one of the level's, or null for none.
    void setState(const State* state, std::int64_t microseconds);

    /// Ends the fade, and finishes the bounce.
    void settle();

    /// What frames show. Queries get the scene's, which is always finished.
    [[nodiscard]] ShownBounce& shownBounce() { return m_shownBounce; }
    void setBounceMemory(std::size_t bytes);
    [[nodiscard]] bool isSunChanging() const { return m_sunActivity.isBusy(m_scene.draw()); }
    [[nodiscard]] bool isAmbientChanging() const { return m_ambientActivity.isBusy(m_scene.draw()); }

    [[nodiscard]] std::int64_t microseconds() const { return m_microseconds; }
    void setMicroseconds(std::int64_t microseconds);

    /// Only kept here, for saves: the engine works in pixels.
    [[nodiscard]] float pixelsPerUnit() const { return m_pixelsPerUnit; }
    void setPixelsPerUnit(float pixels) { m_pixelsPerUnit = pixels; }

    void setShadowBudget(std::size_t bytes) { m_shadowBudget = bytes; }
    void trimShadows() { m_scene.trimShadows(m_shadowBudget); }

    /// Pre-casts shadows for later frames, once after each load, when a slow frame is expected.
    void castAhead();

private:
    [[nodiscard]] const lighting::LightImage* imageOf(const Light& light);

    [[nodiscard]] std::vector<SavedCaster> savedCasters(const std::vector<LightHandle>& lights) const;

    /// Restores a saved game's clock, units and grid, and removes the grid from the level's walls.
    void restore(Level& level, bool isReload);

    /// Restores a saved game's flashes, holds and chunks, once its lights and walls are made.
    void restoreTheRest();

    /// Frees those of the images that no light, preset or default names.
    void forgetUnused(std::set<std::filesystem::path> images);

    /// Call before any image is freed.
    void forgetImagesOfBounce();
    void setBake(OpenBake bake);

    /// Takes the level's day and states, and its hour unless a reload leaves that alone.
    void setTimeline(const Level& level, bool isReload);

    /// Passes the settings, the day and the state on to the scene.
    void tellScene();

    /// Propagates edits of presets and defaults to the lights that the game made from them.
    void followPresets(const Level& level);

    LevelContents m_main;
    Scene m_scene{m_main.level(), {}};
    Settings m_settings;
    Timeline m_timeline;
    std::shared_ptr<LiveBounce> m_bounce = std::make_shared<LiveBounce>();
    ShownBounce m_shownBounce{*m_bounce};
    WallStore m_walls{m_scene, m_timeline, m_bounce->inputs()};
    AreaStore m_areas{m_scene, m_timeline, m_settings};
    LightStore m_lights{m_scene, m_timeline, m_bounce->inputs()};
    CasterStore m_casters{m_scene, m_lights};
    Pool<Level, Chunk> m_chunks;
    ImageDecoder m_decoder;
    ImageCache m_images{m_decoder};
    Activity m_ambientActivity;
    Activity m_sunActivity;
    std::int64_t m_microseconds = 0;
    float m_pixelsPerUnit = 1;
    std::size_t m_shadowBudget = 0;
    bool m_hasCastAhead = false;
    std::set<std::uint64_t> m_adopted;  ///< By their handles' generations, which are unique across kinds.
};

}  // namespace lightbake::engine
