#include "live/level_watch.hpp"

#include <algorithm>
#include <lightbake/normal_maps.hpp>
#include <utility>

namespace lightbake::live {
namespace {

/// Editors empty a file before they write it, or move it away before they make a new one.
constexpr std::chrono::milliseconds timeToFinishSaving{50};

bool looksHalfSaved(const LoadedLevel& loaded) {
    return !loaded || std::ranges::any_of(loaded.sources, [](const auto& source) { return source->text.empty(); });
}

}  // namespace

LevelWatch::LevelWatch(std::filesystem::path path, LoadOptions options, OtherFiles otherFiles)
    : m_path(std::move(path)), m_options(std::move(options)), m_otherFiles(std::move(otherFiles)) {
    m_files.setFiles({m_path});
}

LoadedLevel LevelWatch::load() {
    m_heldBack.reset();
    // Stamp each file before reading it, or a save between the two would be missed. So if the level turns out to name
    // new files, read it again.
    for (;;) {
        m_files.restart();
        const std::vector<std::filesystem::path> watched = m_files.files();
        LoadedLevel loaded = loadLevel(m_path, m_options);
        std::vector<std::filesystem::path> files = loaded.inputs;
        files.push_back(m_path);
        for (const auto& source : loaded.sources) files.push_back(source->path);
        if (m_otherFiles)
            std::ranges::remove_copy(m_otherFiles(loaded.level), std::back_inserter(files), std::filesystem::path());
        m_files.setFiles(files);
        const auto wasWatched = [&](const auto& source) { return std::ranges::binary_search(watched, source->path); };
        if (std::ranges::all_of(loaded.sources, wasWatched)) return loaded;
    }
}

std::optional<LoadedLevel> LevelWatch::poll() {
    if (m_files.hasChanged()) {
        LoadedLevel loaded = load();
        if (!looksHalfSaved(loaded) && !m_files.hasChanged()) return loaded;
        m_heldBack = std::move(loaded);
        m_heldUntil = std::chrono::steady_clock::now() + timeToFinishSaving;
    }
    if (std::chrono::steady_clock::now() < m_heldUntil) return std::nullopt;
    return std::exchange(m_heldBack, std::nullopt);
}

bool ArtWatch::hasChanged(const LoadedLevel& loaded) {
    const Level& level = loaded.level;
    Identity identity{
        {}, level.size, level.origin, level.map.level, level.map.hide, level.map.unlit, level.settings.normalGreen};
    if (!level.background.empty()) {
        identity.files = {level.background};
    } else if (level.art) {
        // Every input except our own text files is a map's tileset, template or image.
        identity.files = loaded.inputs;
        for (const auto& source : loaded.sources) {
            if (!source->isMap) std::erase(identity.files, source->path);
        }
    }
    for (const std::filesystem::path& path : {normalMapOf(level), level.unlit}) {
        if (!path.empty()) identity.files.push_back(path);
    }
    const bool changed = identity != m_identity || m_files.hasChanged();
    if (!changed) return false;
    m_files = {};
    m_files.setFiles(identity.files);
    m_identity = std::move(identity);
    return true;
}

}  // namespace lightbake::live
