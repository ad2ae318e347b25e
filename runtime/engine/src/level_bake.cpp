#include <algorithm>
#include <lightbake/bake_location.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/tile_decoder.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <lightbake/text.hpp>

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
    return {std::make_shared<lighting::BakedBounce>(manifest, folder, loadTile), {folder, manifest.bounceHash}};
}

OpenBake openSaved(const SavedBake& saved, const FileSource& files) {
    if (saved.folder.empty()) return {};
    return openFolder(
        saved.folder, [&] { return saved.bounceHash; }, files);
}

void warnOfStaleBake(LoadedLevel& loaded, const Failure& failure, std::string_view name) {
    const auto silences = [](const RuleSetting& setting) { return setting.rule == codes::staleBake && setting.off; };
    if (std::ranges::any_of(loaded.rules, silences)) return;
    Diagnostic& warning =
        loaded.diagnostics.emplace_back(lighting::staleBakeDiagnostic(loaded, failure, "bake the level again"));
    warning.severity = Severity::Warning;
    warning.message.append(", so ").append(name).append(" is lit without bounce");
}

OpenBake openOwnOrSavedBake(const Level& level, const FileSource& files) {
    try {
        if (lighting::hasBounce(level.settings)) {
            return openFolder(
                findBakeFolder(level, files), [&] { return lighting::BakeInputs(files).bounceHashOf(level); }, files);
        }
    } catch (const Failure&) {
        if (!level.savedGame || level.savedGame->bake.folder.empty()) throw;
    }
    // Even if the game had switched bounce off, since it may switch it on again.
    return level.savedGame ? openSaved(level.savedGame->bake, files) : OpenBake{};
}

}  // namespace

OpenBake openBake(LoadedLevel& loaded, const LoadOptions& options) {
    try {
        return openOwnOrSavedBake(loaded.level, filesOf(options));
    } catch (const Failure& failure) {
        if (lighting::hasBounce(loaded.level.settings)) warnOfStaleBake(loaded, failure, "the level");
        return {nullptr, loaded.level.savedGame ? loaded.level.savedGame->bake : SavedBake{}};
    }
}

std::vector<OpenBake> openChunkBakes(LoadedLevel& loaded, const LoadOptions& options) {
    std::vector<OpenBake> bakes;
    if (!loaded.level.savedGame) return bakes;
    for (const SavedChunk& chunk : loaded.level.savedGame->chunks) {
        try {
            bakes.push_back(openSaved(chunk.bake, filesOf(options)));
        } catch (const Failure& failure) {
            warnOfStaleBake(loaded, failure, inQuotes(pathToText(chunk.path)));
            bakes.push_back({nullptr, chunk.bake});
        }
    }
    return bakes;
}

std::vector<std::filesystem::path> filesToWatch(const LoadedLevel& loaded) {
    std::vector<std::filesystem::path> files = loaded.inputs;
    if (!lighting::hasBounce(loaded.level.settings)) return files;
    for (std::filesystem::path& manifest : bakeManifestsOf(loaded.level)) files.push_back(std::move(manifest));
    return files;
}

}  // namespace lightbake::engine
