#include "bake/freshness.hpp"

#include <fmt/core.h>

#include <lightbake/bake_location.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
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

}  // namespace

bool expectsBake(const Level& level) {
    if (lighting::hasBounce(level.settings)) return true;
    std::filesystem::path folder;
    try {
        folder = findBakeFolder(level, filesOf());
        return belongsTo(readManifest(folder, filesOf()), folder, level);
    } catch (const Failure&) {
        return !folder.empty();  // A manifest that cannot be read is a damaged bake.
    }
}

std::optional<Diagnostic> findFault(const LoadedLevel& loaded, std::filesystem::path folder) {
    const std::string options = folder.empty() ? "" : " -o " + pathToText(folder);
    bool bounceOnly = false;
    try {
        if (folder.empty()) folder = findBakeFolder(loaded.level, filesOf());
        const Manifest manifest = readManifest(folder, filesOf());
        bounceOnly = !manifest.lightHash;
        lighting::verifyBounce(lighting::BakeInputs(filesOf()).bounceHashOf(loaded.level), manifest, folder, filesOf());
        if (!bounceOnly) verifyLight(loaded.level, manifest, folder);
        return std::nullopt;
    } catch (const Failure& failure) {
        if (failure.diagnostic().code != codes::staleBake) throw;
        const std::string choice = loaded.level.map.level.empty() ? "" : " --level " + loaded.level.map.level;
        return lighting::staleBakeDiagnostic(loaded, failure,
                                             fmt::format("run `lightbake bake {}{}{}{}`", pathToText(loaded.level.path),
                                                         choice, options, bounceOnly ? " --bounce-only" : ""));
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
