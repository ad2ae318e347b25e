#pragma once

#include <filesystem>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/engine/name_order.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/file_watch.hpp>
#include <lightbake/load.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>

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

    // These switches persist across reloads.
    bool switchGroup(std::string_view group, bool enabled);
    bool switchWalls(std::string_view id, bool enabled);
    void switchWall(WallHandle wall, bool enabled);

private:
    using Switches = std::map<std::string, bool, NameOrder>;

    static void remember(Switches& switches, std::string_view name, bool enabled);

    /// Hands the level to the world, unless it or one of its images has errors.
    bool accept(LoadedLevel& loaded, const LoadOptions& options, bool isReload = false);
    void follow(const std::filesystem::path& path, LoadOptions options,
                const std::vector<std::filesystem::path>& files);

    World& m_world;
    std::filesystem::path m_path;
    LoadOptions m_options;
    FileWatch m_watch;
    bool m_hasLevel = false;
    bool m_pollsAgain = false;  ///< The last poll may have read a half-written file.
    Switches m_groups;
    Switches m_doors;
};

}  // namespace lightbake::engine
