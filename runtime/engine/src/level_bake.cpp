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

void warnOfStaleBake(LoadedLevel& loaded, const Failure& failure) {
    const auto silences = [](const RuleSetting& setting) { return setting.rule == codes::staleBake && setting.off; };
    if (std::ranges::any_of(loaded.rules, silences)) return;
    Diagnostic& warning = loaded.diagnostics.emplace_back(
        lighting::staleBakeDiagnostic(loaded, failure, "bake the level again, or delete its bake"));
    warning.severity = Severity::Warning;
    warning.message += ", so the game works its bounce out";
}

}  // namespace

OpenBake openBake(LoadedLevel& loaded, const LoadOptions& options) {
    if (!lighting::hasBounce(loaded.level.settings)) return {};
    const FileSource files = filesOf(options);
    const std::optional<std::filesystem::path> folder = findBakeFolder(loaded.level, files);
    if (!folder) return {};
    try {
        const Manifest manifest = readManifest(*folder, files);
        const Level level = levelAt(loaded.level);
        lighting::verifyBounce(level, manifest, *folder, files);
        const auto loadTile = [files](const std::filesystem::path& path) {
            return decodeBounceTile(files(path).value_or(""));
        };
        return {std::make_shared<lighting::BakedBounce>(manifest, *folder, loadTile),
                manifest.bounceModel > 1 || manifest.bounceHash == lighting::BakeInputs(files).bounceHashOf(level)};
    } catch (const Failure& failure) {
        warnOfStaleBake(loaded, failure);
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
