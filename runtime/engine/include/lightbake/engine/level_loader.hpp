#pragma once

#include <filesystem>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/engine/level_watch.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/load.hpp>
#include <lightbake/name_order.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake::engine {

/// Loads levels into a world, reloads them when their files change, and saves the world.
class LevelLoader {
public:
    explicit LevelLoader(World& world) : m_world(world) {}

    [[nodiscard]] Diagnostics load(const std::filesystem::path& path, LoadOptions options);
    [[nodiscard]] Diagnostics load(Level level, const LoadOptions& options);
    [[nodiscard]] std::optional<Diagnostics> reloadIfChanged();
    [[nodiscard]] Diagnostics save(const std::filesystem::path& path);

    void unload();

    /// Gives a null handle, and changes nothing, if there are errors.
    [[nodiscard]] LevelHandle addChunk(const std::filesystem::path& path, Point offset, LoadOptions options,
                                       Diagnostics& diagnostics);
    void removeChunk(LevelHandle chunk);

    /// As `World::setState`.
    void setState(const State* state, std::int64_t microseconds);

    // These switches persist across reloads, until a state sets the same thing.
    bool switchGroup(std::string_view group, bool enabled);
    bool switchWalls(std::string_view id, bool enabled);
    void switchWall(WallHandle wall, bool enabled);

private:
    using Switches = ByName<bool>;

    /// A level's files, and what the game has switched since it was loaded.
    struct Source {
        LevelWatch watch;
        Switches groups;
        Switches doors;
    };

    /// With nullopt, forgets the name.
    void remember(Switches Source::*switches, std::string_view name, std::optional<bool> enabled);
    void switchAgain(const Source& source, const LevelContents& contents,
                     const std::vector<LightHandle>& switchedByFile);

    /// Reports walls that cross too often, and images that cannot be used.
    [[nodiscard]] ImageCache checkAndReadImages(LoadedLevel& loaded, const LoadOptions& options,
                                                bool hasNewWalls) const;

    /// Hands the level to the world, unless it or one of its images has errors.
    bool accept(LoadedLevel& loaded, const LoadOptions& options, bool isReload = false);

    /// The same for a chunk. Makes a new one if `chunk` is null.
    LevelHandle acceptChunk(LoadedLevel& loaded, const LoadOptions& options, LevelHandle chunk, Point offset);
    void checkRoomFor(LoadedLevel& loaded, const LevelContents& replaced) const;

    World& m_world;
    Source m_main;
    bool m_hasLevel = false;
    std::map<LevelHandle, Source> m_chunks;  ///< Those that came from a save have no files.
    LevelHandle m_lastPolled;
};

}  // namespace lightbake::engine
