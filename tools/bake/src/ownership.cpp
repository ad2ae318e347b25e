#include "ownership.hpp"

#include <algorithm>
#include <lightbake/bake_location.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>

namespace lightbake::bake {
namespace {

/// False for an LDtk level other than the one that loads without `--level`.
bool ownsPlainFolder(const Level& level) {
    if (level.map.level.empty()) return true;
    if (isBareMap(level)) return false;
    // The level has already loaded, perhaps under a wider --root, so skip the path checks.
    const std::filesystem::path anywhere = os::absolutePath(level.path).root_path();
    return loadLevel(level.path, {.needsArt = false, .root = anywhere}).level.map.level == level.map.level;
}

}  // namespace

bool belongsTo(const Manifest& manifest, const std::filesystem::path& folder, const Level& level) {
    std::error_code error;
    const auto isThisFolder = [&](const std::filesystem::path& other) { return equivalent(folder, other, error); };
    if (!manifest.mapLevel.empty() && manifest.mapLevel != level.map.level &&
        !(isThisFolder(plainBakeFolderOf(level)) && ownsPlainFolder(level))) {
        return false;
    }
    const std::filesystem::path named = folder / pathFromText(manifest.level);
    if (exists(named, error)) return equivalent(named, level.path, error);
    return named.filename() == level.path.filename() || std::ranges::any_of(bakeFoldersOf(level), isThisFolder);
}

Moment canonicalMoment(const Level& level, Moment moment) {
    if (level.day.empty()) moment.hour.reset();
    if (moment.state && meansNoState(*moment.state) && !level.savedGame) moment.state.reset();
    return moment;
}

std::filesystem::path defaultFolderOf(const Level& level) {
    const std::vector<std::filesystem::path> folders = bakeFoldersOf(level);
    if (folders.size() == 1) return folders.front();
    for (const std::filesystem::path& folder : folders) {
        if (holdsBakeOf(folder, level, filesOf())) return folder;
    }
    return ownsPlainFolder(level) ? plainBakeFolderOf(level) : folders.front();
}

}  // namespace lightbake::bake
