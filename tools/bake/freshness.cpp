#include "bake/freshness.hpp"

#include <lightbake/codes.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <lightbake/text.hpp>

#include "render/render.hpp"

namespace lightbake::bake {
namespace {

void verifyLight(const Level& level, const Manifest& manifest, const std::filesystem::path& folder) {
    const FileSource files = filesOf();
    if (manifest.lightHash != lighting::BakeInputs(files).directHashOf(level) || manifest.area != lightAreaOf(level)) {
        throw Failure(
            codes::staleBake, folder,
            "the light layer in " + inQuotes(pathToText(folder)) + " was baked before the level last changed");
    }
    for (const BakeLayer layer : {BakeLayer::Light, BakeLayer::Overbright}) {
        for (const BakedTile& tile : manifest.tiles(layer)) verifyTile(tile, folder, files);
    }
}

}  // namespace

bool belongsTo(const Manifest& manifest, const std::filesystem::path& folder, const Level& level) {
    if (manifest.mapLevel != mapLevelOf(level)) return false;
    const std::filesystem::path named = folder / pathFromText(manifest.level);
    std::error_code error;
    if (std::filesystem::exists(named, error)) return std::filesystem::equivalent(named, level.path, error);
    return named.filename() == level.path.filename() || std::filesystem::equivalent(folder, bakeFolderOf(level), error);
}

bool expectsBake(const Level& level) {
    if (lighting::hasBounce(level.settings)) return true;
    try {
        return belongsTo(readManifest(bakeFolderOf(level), filesOf()), bakeFolderOf(level), level);
    } catch (const Failure&) {
        std::error_code error;
        return std::filesystem::exists(bakeFolderOf(level) / Manifest::fileName, error);
    }
}

std::optional<Diagnostic> findFault(const LoadedLevel& loaded, std::filesystem::path folder) {
    std::string options = folder.empty() ? "" : " -o " + pathToText(folder);
    if (!mapLevelOf(loaded.level).empty()) options += " --level " + mapLevelOf(loaded.level);
    if (folder.empty()) folder = bakeFolderOf(loaded.level);
    bool bounceOnly = false;
    try {
        const Manifest manifest = readManifest(folder, filesOf());
        bounceOnly = !manifest.lightHash;
        lighting::verifyBounce(lighting::BakeInputs(filesOf()).bounceHashOf(loaded.level), manifest, folder, filesOf());
        if (!bounceOnly) verifyLight(loaded.level, manifest, folder);
        return std::nullopt;
    } catch (const Failure& failure) {
        if (failure.diagnostic().code != codes::staleBake) throw;
        return lighting::staleBakeDiagnostic(loaded, failure, options + (bounceOnly ? " --bounce-only" : ""));
    }
}

std::array<int, 4> lightAreaOf(const Level& level) {
    try {
        const image::Area area = render::frameOf(level, {}).area;
        return {area.x, area.y, area.width, area.height};
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        if (diagnostic.code == codes::limitExceeded) diagnostic.help = "split the level, or bake it with --bounce-only";
        throw Failure(std::move(diagnostic));
    }
}

}  // namespace lightbake::bake
