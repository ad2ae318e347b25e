#include "bake/freshness.hpp"

#include <fmt/core.h>

#include <lightbake/bake_location.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <lightbake/os/shell.hpp>
#include <lightbake/text.hpp>

#include "ownership.hpp"
#include "render/render.hpp"

namespace lightbake::bake {
namespace {

void verifyLight(const Level& level, const Manifest& manifest, const std::filesystem::path& folder) {
    const FileSource files = filesOf();
    if (manifest.lightHash != lighting::BakeInputs(files).directHashOf(level) || manifest.area != lightAreaOf(level)) {
        throw Failure(
            codes::staleBake, folder,
            fmt::format("the light layer in {} was baked before the level last changed", inQuotes(pathToText(folder))));
    }
    for (const BakeLayer layer : bakeLayers) {
        if (layer == BakeLayer::Bounce) continue;
        for (const BakedTile& tile : manifest.tiles(layer)) verifyTile(tile, folder, files);
    }
}

std::filesystem::path folderToCheck(const Level& level, const Moment& moment) {
    if (moment != Moment()) return bakeFolderOf(level, moment);
    if (const auto found = findBakeFolder(level, filesOf())) return *found;
    const std::vector<std::filesystem::path> folders = bakeFoldersOf(level);
    if (folders.size() == 1) return folders.front();
    throw Failure(codes::staleBake, folders.front() / Manifest::fileName,
                  "there is no bake of the LDtk level " + inQuotes(level.map.level));
}

/// Nullopt if the folder holds another level's bake.
std::optional<Moment> momentBakedIn(const std::filesystem::path& folder, const Level& level) {
    try {
        const Manifest manifest = readManifest(folder, filesOf());
        return belongsTo(manifest, folder, level) ? std::optional(manifest.moment) : std::nullopt;
    } catch (const Failure&) {
        return Moment();  // A manifest that cannot be read is a damaged bake.
    }
}

}  // namespace

std::vector<FoundBake> findBakes(const Level& level) {
    std::vector<FoundBake> bakes;
    if (const auto folder = findBakeFolder(level, filesOf()); folder && momentBakedIn(*folder, level))
        bakes.emplace_back();
    const std::filesystem::path plain = bakeFoldersOf(level).front();
    const std::string stem = pathToText(plain.stem());
    std::error_code error;
    std::filesystem::directory_iterator entry(plain.has_parent_path() ? plain.parent_path() : ".", error);
    for (; !error && entry != end(entry); entry.increment(error)) {
        const std::filesystem::path folder = plain.parent_path() / entry->path().filename();
        const std::string name = pathToText(folder.filename());
        const bool isOfAMoment = name.starts_with(stem + ".state=") || name.starts_with(stem + ".hour=");
        if (!isOfAMoment || !name.ends_with(".lightmap") || !filesOf()(folder / Manifest::fileName)) continue;
        if (const auto moment = momentBakedIn(folder, level)) bakes.push_back({folder, *moment});
    }
    std::ranges::sort(bakes, {}, &FoundBake::folder);
    return bakes;
}

std::optional<Diagnostic> findFault(const LoadedLevel& loaded, std::filesystem::path folder, const Moment& moment) {
    const Level level = levelAt(loaded.level, moment);
    const Moment baked = canonicalMoment(loaded.level, moment);
    std::string options = level.map.level.empty() ? "" : " --level " + os::asShellWord(level.map.level);
    if (baked != Moment()) options += " " + flagsOf(baked);
    if (!folder.empty() && folder != bakeFolderOf(level, baked))
        options += " -o " + os::asShellWord(pathToText(folder));
    try {
        if (folder.empty()) folder = folderToCheck(level, baked);
        const Manifest manifest = readManifest(folder, filesOf());
        if (!manifest.lightHash) options += " --bounce-only";
        lighting::verifyBounce(level, manifest, folder, filesOf());
        if (manifest.lightHash) verifyLight(level, manifest, folder);
        return std::nullopt;
    } catch (const Failure& failure) {
        if (failure.diagnostic().code != codes::staleBake) throw;
        return lighting::staleBakeDiagnostic(
            loaded, failure,
            fmt::format("run `lightbake bake {}{}`", os::asShellWord(pathToText(level.path)), options));
    }
}

std::array<int, 4> lightAreaOf(const Level& level) {
    try {
        const Region area = render::frameOf(level, {}).area;
        return {area.x, area.y, area.width, area.height};
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        if (diagnostic.code == codes::limitExceeded) diagnostic.help = "split the level, or bake it with --bounce-only";
        throw Failure(std::move(diagnostic));
    }
}

}  // namespace lightbake::bake
