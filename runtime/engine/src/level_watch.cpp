#include <algorithm>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/level_watch.hpp>
#include <utility>

namespace lightbake::engine {

LevelWatch::LevelWatch(std::filesystem::path path, LoadOptions options, const std::vector<std::filesystem::path>& files)
    : m_path(std::move(path)), m_options(std::move(options)) {
    if (m_options.useDisk) m_files.setFiles(files);
}

std::optional<LoadedLevel> LevelWatch::poll() {
    const bool isSecondPoll = std::exchange(m_pollsAgain, false);
    if (!isSecondPoll && !m_files.hasChanged()) return std::nullopt;
    // Before reading, so that a save that is still under way is seen again.
    m_files.restart();
    LoadedLevel loaded = loadLevel(m_path, m_options);
    m_files.setFiles(filesToWatch(loaded));
    // Editors truncate a file before writing it. An empty list is valid, and would invalidate the game's handles.
    const auto isEmpty = [](const auto& source) { return source->text.empty(); };
    m_pollsAgain = !isSecondPoll && (std::ranges::any_of(loaded.sources, isEmpty) || m_files.hasChanged());
    if (m_pollsAgain) return std::nullopt;
    return loaded;
}

}  // namespace lightbake::engine
