#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <lightbake/text.hpp>
#include <utility>

namespace lightbake::lighting {

void verifyBounce(const Level& level, const Manifest& manifest, const std::filesystem::path& folder,
                  const FileSource& files) {
    const std::filesystem::path path = folder / Manifest::fileName;
    if (manifest.edited) throw Failure(codes::staleBake, path, "the bake's manifest has been edited");
    if (manifest.bounceHash != BakeInputs(files).bounceHashOf(level, manifest.bounceModel)) {
        throw Failure(
            codes::staleBake, path,
            fmt::format("the bake in {} was made from other lights, walls or settings", inQuotes(pathToText(folder))));
    }
    for (const BakedTile& tile : manifest.tiles(BakeLayer::Bounce)) verifyTile(tile, folder, files);
}

Diagnostic staleBakeDiagnostic(const LoadedLevel& loaded, const Failure& failure, std::string help) {
    Diagnostic diagnostic = failure.diagnostic();
    // A manifest that cannot be read comes with its own help, which is about that file.
    if (!diagnostic.help.empty()) return diagnostic;
    const KeyOrigin* written = loaded.origins.level.find("bounce");
    diagnostic.location = written ? locate(loaded.sources, written->value) : Location{loaded.level.path};
    diagnostic.help = std::move(help);
    return diagnostic;
}

Square squareOf(const BakedTile& tile, BakeLayer layer, int pixelSize) {
    const double toCenter = layer == BakeLayer::Bounce ? pixelSize / 2.0 : 0.5;
    return Square::at({tile.x + toCenter, tile.y + toCenter});
}

BakedBounce::BakedBounce(const Manifest& manifest, const std::filesystem::path& folder, ImageLoader loader)
    : TiledBounce(manifest.pixelSize), m_loader(std::move(loader)), m_folder(folder) {
    for (const BakedTile& tile : manifest.tiles(BakeLayer::Bounce)) {
        m_files.emplace(lighting::squareOf(tile, BakeLayer::Bounce, manifest.pixelSize), tile.file);
    }
}

bool BakedBounce::mayLight(Square square) const {
    return m_files.contains(square);
}

image::Image BakedBounce::makeTile(Square square) const {
    return m_loader(m_folder / pathFromUtf8(m_files.at(square)));
}

}  // namespace lightbake::lighting
