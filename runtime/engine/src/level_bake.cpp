#include <algorithm>
#include <lightbake/bake_location.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/tile_decoder.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/baked_bounce.hpp>

namespace lightbake::engine {
namespace {

/// Throws a `Failure` unless the bake is intact and has this hash.
OpenBake openFolder(const std::filesystem::path& folder, const std::function<std::uint64_t()>& hash,
                    const FileSource& files) {
    const Manifest manifest = readManifest(folder, files);
    lighting::verifyBounce(hash(), manifest, folder, files);
    const auto loadTile = [files](const std::filesystem::path& path) {
        return decodeBounceTile(files(path).value_or(""));
    };
    return {std::make_shared<lighting::BakedBounce>(manifest, folder, loadTile), folder, manifest.bounceHash};
}

OpenBake openOwnOrSavedBake(const Level& level, const FileSource& files) {
    try {
        if (lighting::hasBounce(level.settings)) {
            return openFolder(
                findBakeFolder(level, files), [&] { return lighting::BakeInputs(files).bounceHashOf(level); }, files);
        }
    } catch (const Failure&) {
        if (!level.savedGame || level.savedGame->bake.empty()) throw;
    }
    // Even if the game had switched bounce off, since it may switch it on again.
    if (!level.savedGame || level.savedGame->bake.empty()) return {};
    return openFolder(
        level.savedGame->bake, [&] { return level.savedGame->bounceHash; }, files);
}

}  // namespace

OpenBake openBake(LoadedLevel& loaded, const LoadOptions& options) {
    try {
        return openOwnOrSavedBake(loaded.level, filesOf(options));
    } catch (const Failure& failure) {
        if (!lighting::hasBounce(loaded.level.settings)) return {};
        const auto silences = [](const RuleSetting& setting) {
            return setting.rule == codes::staleBake && setting.off;
        };
        if (std::ranges::any_of(loaded.rules, silences)) return {};
        Diagnostic& warning =
            loaded.diagnostics.emplace_back(lighting::staleBakeDiagnostic(loaded, failure, "bake the level again"));
        warning.severity = Severity::Warning;
        warning.message += ", so the level is lit without bounce";
        return {};
    }
}

std::vector<std::filesystem::path> filesToWatch(const LoadedLevel& loaded) {
    std::vector<std::filesystem::path> files = loaded.inputs;
    if (!lighting::hasBounce(loaded.level.settings)) return files;
    for (std::filesystem::path& manifest : bakeManifestsOf(loaded.level)) files.push_back(std::move(manifest));
    return files;
}

}  // namespace lightbake::engine
