#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/engine/area_store.hpp>
#include <lightbake/engine/bounce_set.hpp>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/level_contents.hpp>
#include <lightbake/engine/light_store.hpp>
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
    LevelContents contents;  ///< Already moved by `offset`.
    OpenBake bake;
    bool cameWithLevel = false;  ///< It is part of the save that was loaded, and is unloaded with it.
};

/// A scene that a game changes: the levels as loaded, what the game has done to them, and the clock.
class World {
public:
    explicit World(ImageDecoder decode) : m_decoder(decode) {}
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// As `LevelContents::replace`, for the main level. `chunkBakes` are those of a saved game's chunks.
    std::vector<LightHandle> setLevel(Level level, ImageCache images, bool isReload = false,
                                      std::vector<OpenBake> chunkBakes = {});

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
    std::vector<LightHandle> setChunk(LevelHandle handle, Level level, const ImageCache& images, OpenBake bake);
    void removeChunk(LevelHandle handle);
    [[nodiscard]] const Pool<Level, Chunk>& chunks() const { return m_chunks; }

    [[nodiscard]] LightStore& lights() { return m_lights; }
    [[nodiscard]] WallStore& walls() { return m_walls; }
    [[nodiscard]] AreaStore& areas() { return m_areas; }
    [[nodiscard]] CasterStore& casters() { return m_casters; }
    [[nodiscard]] ImageCache& images() { return m_images; }

    [[nodiscard]] Scene& scene() { return m_scene; }
    [[nodiscard]] ImageDecoder decoder() const { return m_decoder; }

    [[nodiscard]] const Settings& settings() const { return m_settings; }
    void setSettings(const Settings& settings);
    void setBake(OpenBake bake);
    void setBounceBudget(std::size_t bytes) { m_bounce->setMemoryBudget(bytes); }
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

    /// For after the saved game's lights and walls are made.
    void restoreFlashesAndChunks(std::vector<OpenBake> chunkBakes);
    /// Frees those of the images that no light, preset or default names.
    void forgetUnused(std::set<std::filesystem::path> images);
    void setChunkBake(LevelHandle handle, OpenBake bake);

    /// Passes the settings and the bakes on to the scene.
    void tellScene();

    /// Propagates edits of presets and defaults to the lights that the game made from them.
    void followPresets(const Level& level);

    LevelContents m_main;
    Scene m_scene{m_main.level(), {}};
    WallStore m_walls{m_scene};
    AreaStore m_areas{m_scene};
    LightStore m_lights{m_scene};
    CasterStore m_casters{m_scene, m_lights};
    Pool<Level, Chunk> m_chunks;
    ImageDecoder m_decoder;
    ImageCache m_images{m_decoder};
    Settings m_settings;
    Activity m_ambientActivity;
    Activity m_sunActivity;
    OpenBake m_bake;
    std::shared_ptr<BounceSet> m_bounce = std::make_shared<BounceSet>();  ///< The main level's has the id 0.
    std::int64_t m_microseconds = 0;
    float m_pixelsPerUnit = 1;
    std::size_t m_shadowBudget = 0;
    bool m_hasCastAhead = false;
    std::set<std::uint64_t> m_adopted;  ///< By their handles' generations, which are unique across kinds.
};

}  // namespace lightbake::engine
