#include <fmt/core.h>

#include <algorithm>
#include <lightbake/bake_location.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/json.hpp>
#include <lightbake/manifest.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

bool isUnsafeInFolderName(char letter) {
    return !((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
             letter == '_' || letter == '-');
}

std::string sanitized(std::string name) {
    std::ranges::replace_if(name, isUnsafeInFolderName, '_');
    return name;
}

/// The hash separates names that sanitise to the same text. That covers letter case too: levels that differ only by
/// case are named World/Level.
std::string folderPartOf(const std::string& name) {
    if (sanitized(name) == name) return name;
    return sanitized(name) + '-' + hashToText(Hash().addBytes(name).value()).substr(0, 8);
}

/// How well a folder's manifest matches a level, from worst to best.
enum class ManifestMatch { NoManifest, OtherLevel, SameFile, SameLevel };

ManifestMatch matchManifest(const std::filesystem::path& folder, const Level& level, const FileSource& files) {
    const std::filesystem::path path = folder / Manifest::fileName;
    const std::optional<std::string> text = files(path);
    if (!text) return ManifestMatch::NoManifest;
    try {
        const Manifest manifest = parseManifest(*text, path);
        if (pathFromText(manifest.level).filename() != level.path.filename()) return ManifestMatch::OtherLevel;
        if (manifest.mapLevel == level.map.level) return ManifestMatch::SameLevel;
        // A level file's bake from 0.1.0 does not say which LDtk level it is of.
        return manifest.mapLevel.empty() ? ManifestMatch::SameFile : ManifestMatch::OtherLevel;
    } catch (const Failure&) {
        return ManifestMatch::OtherLevel;  // The caller reports the damage when it reads the manifest.
    }
}

}  // namespace

bool isBareMap(const Level& level) {
    return os::normalPath(level.map.file) == os::normalPath(level.path);
}

std::filesystem::path plainBakeFolderOf(const Level& level) {
    return pathBesideLevel(level.path, ".lightmap");
}

std::vector<std::filesystem::path> bakeFoldersOf(const Level& level) {
    const std::string& name = level.map.level;
    if (name.empty()) return {plainBakeFolderOf(level)};
    const auto named = [&level](const std::string& part) {
        return pathBesideLevel(level.path, fmt::format(".{}.lightmap", part));
    };
    std::vector<std::filesystem::path> folders{named(folderPartOf(name))};
    if (!isBareMap(level)) {
        folders.push_back(plainBakeFolderOf(level));
    } else if (sanitized(name) != name) {
        folders.push_back(named(sanitized(name)));  // As 0.1.0 named it.
    }
    return folders;
}

std::filesystem::path bakeFolderOf(const Level& level, const Moment& moment) {
    std::string suffix;
    if (moment.state) suffix += ".state=" + folderPartOf(lowerCase(*moment.state));
    if (moment.hour) suffix += ".hour=" + jsonNumber(*moment.hour);
    return bakeFoldersOf(level).front().replace_extension(pathFromUtf8(suffix + ".lightmap"));
}

std::vector<std::filesystem::path> bakeManifestsOf(const Level& level) {
    std::vector<std::filesystem::path> paths = bakeFoldersOf(level);
    for (std::filesystem::path& path : paths) path /= Manifest::fileName;
    return paths;
}

bool holdsBakeOf(const std::filesystem::path& folder, const Level& level, const FileSource& files) {
    return matchManifest(folder, level, files) == ManifestMatch::SameLevel;
}

std::optional<std::filesystem::path> findBakeFolder(const Level& level, const FileSource& files) {
    std::optional<std::filesystem::path> found;
    ManifestMatch best = ManifestMatch::NoManifest;
    for (const std::filesystem::path& folder : bakeFoldersOf(level)) {
        const ManifestMatch match = matchManifest(folder, level, files);
        if (match > best) found = folder;
        best = std::max(best, match);
    }
    return found;
}

}  // namespace lightbake
