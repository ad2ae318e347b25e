#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/level_loader.hpp>
#include <lightbake/engine/usable.hpp>
#include <lightbake/export.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <utility>

namespace lightbake::engine {

Diagnostics LevelLoader::load(const std::filesystem::path& path, LoadOptions options) {
    options.needsArt = false;
    options.forGame = true;
    LoadedLevel loaded = loadLevel(path, options);
    const auto files = filesToWatch(loaded);
    // Watch a first level even if it is broken, so that fixing it triggers a reload.
    if (accept(loaded, options) || !m_hasLevel) follow(path, std::move(options), files);
    return std::move(loaded.diagnostics);
}

Diagnostics LevelLoader::load(Level level, const LoadOptions& options) {
    if (level.lights.size() > limits::lights) {
        return {
            Failure(codes::limitExceeded, level.path, fmt::format("a level may have at most {} lights", limits::lights))
                .diagnostic()};
    }
    for (Light& light : level.lights) light = normalized(std::move(light));
    if (const auto part = unusablePartOf(level)) {
        const std::string message = fmt::format("a value in the level's {} is out of its key's range", *part);
        return {Failure(codes::badValue, level.path, message).diagnostic()};
    }
    LoadedLevel loaded{std::move(level)};
    if (accept(loaded, options)) follow({}, {}, {});
    return std::move(loaded.diagnostics);
}

void LevelLoader::unload() {
    m_world.setLevel({}, ImageCache(m_world.decoder()));
    m_world.setBake({});
    m_hasLevel = false;
    follow({}, {}, {});
}

bool LevelLoader::accept(LoadedLevel& loaded, const LoadOptions& options, bool isReload) {
    if (!loaded) return false;
    try {
        const Level& level = loaded.level;
        if (level.walls != m_world.level().walls) lighting::checkLimits(lighting::wallsOf(level.walls), level.path);
    } catch (const Failure& failure) {
        loaded.diagnostics.push_back(failure.diagnostic());
    }
    ImageCache images(m_world.decoder(), options,
                      loaded.level.savedGame ? loaded.level.savedGame->images : ImageCache::Files());
    images.preload(loaded);
    if (!loaded) return false;
    m_world.setBake(openBake(loaded, options));
    const std::vector<LightHandle> switchedByFile =
        m_world.setLevel(std::move(loaded.level), std::move(images), isReload);
    m_hasLevel = true;
    if (!isReload) return true;

    for (const LightHandle light : switchedByFile) {
        const auto group = m_groups.find(m_world.lights()[light].group);
        if (group != m_groups.end()) m_world.lights().setField(light, &Light::enabled, group->second);
    }
    for (const auto& [id, enabled] : m_doors) switchWalls(id, enabled);
    return true;
}

void LevelLoader::follow(const std::filesystem::path& path, LoadOptions options,
                         const std::vector<std::filesystem::path>& files) {
    m_path = path;
    m_options = std::move(options);
    m_watch = {};
    if (m_options.useDisk) m_watch.setFiles(files);
    m_pollsAgain = false;
    m_groups.clear();
    m_doors.clear();
}

std::optional<Diagnostics> LevelLoader::reloadIfChanged() {
    const bool isSecondPoll = std::exchange(m_pollsAgain, false);
    if (!isSecondPoll && !m_watch.hasChanged()) return std::nullopt;
    // Before reading, so that a save that is still under way is seen again.
    m_watch.restart();
    LoadedLevel loaded = loadLevel(m_path, m_options);
    m_watch.setFiles(filesToWatch(loaded));
    // Editors truncate a file before writing it. An empty list is valid, and would invalidate the game's handles.
    const auto isEmpty = [](const auto& source) { return source->text.empty(); };
    m_pollsAgain = !isSecondPoll && (std::ranges::any_of(loaded.sources, isEmpty) || m_watch.hasChanged());
    if (m_pollsAgain) return std::nullopt;

    accept(loaded, m_options, true);
    return std::move(loaded.diagnostics);
}

Diagnostics LevelLoader::save(const std::filesystem::path& path) {
    try {
        std::error_code missing;
        const bool replacesLevel = std::filesystem::equivalent(path, m_path, missing);
        if (!replacesLevel) refuseToReplaceInput(path, m_watch.files());
        writeExport(m_world.snapshot(), path);
        if (replacesLevel) {
            // Or the next reload would bring a second copy of all that the game made.
            m_world.adoptAll();
            m_watch.restart();
        }
        return {};
    } catch (const Failure& failure) {
        return {failure.diagnostic()};
    }
}

bool LevelLoader::switchGroup(std::string_view group, bool enabled) {
    if (group.empty()) return false;
    LightStore& lights = m_world.lights();
    bool found = false;
    lights.forEach([&](LightHandle light) {
        if (equalsIgnoringCase(lights[light].group, group)) found |= lights.setField(light, &Light::enabled, enabled);
    });
    if (found) remember(m_groups, group, enabled);
    return found;
}

bool LevelLoader::switchWalls(std::string_view id, bool enabled) {
    WallStore& walls = m_world.walls();
    const WallHandle first = walls.find(id);
    for (WallHandle wall = first; wall; wall = walls.find(id, wall)) walls.setEnabled(wall, enabled);
    if (first) remember(m_doors, id, enabled);
    return static_cast<bool>(first);
}

void LevelLoader::switchWall(WallHandle wall, bool enabled) {
    WallStore& walls = m_world.walls();
    walls.setEnabled(wall, enabled);
    const std::string& id = walls[wall].id;
    if (walls.find(id) == wall && !walls.find(id, wall)) return remember(m_doors, id, enabled);
    m_doors.erase(id);  // The walls with this id no longer agree.
}

void LevelLoader::remember(Switches& switches, std::string_view name, bool enabled) {
    const auto known = switches.find(name);
    (known != switches.end() ? known->second : switches[std::string(name)]) = enabled;
}

}  // namespace lightbake::engine
