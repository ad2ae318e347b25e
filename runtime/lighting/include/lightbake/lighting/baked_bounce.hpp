#pragma once

#include <filesystem>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <lightbake/manifest.hpp>
#include <map>

namespace lightbake::lighting {

/// Throws a `stale-bake` `Failure` unless the bake in `folder` has an intact bounce layer that was made from this
/// level, which has no day or states. Reads every tile of that layer, and decodes none.
void verifyBounce(const Level& level, const Manifest& manifest, const std::filesystem::path& folder,
                  const FileSource& files);

/// The error that `verifyBounce` or a manifest's reader threw, as a diagnostic at the level's `bounce` with this help.
[[nodiscard]] Diagnostic staleBakeDiagnostic(const LoadedLevel& loaded, const Failure& failure, std::string help);

/// The square that a tile of any layer belongs to.
[[nodiscard]] Square squareOf(const BakedTile& tile, BakeLayer layer, int pixelSize);

/// Streams the bounce layer of a bake. A tile that fails to load is black.
class BakedBounce : public TiledBounce {
public:
    BakedBounce(const Manifest& manifest, const std::filesystem::path& folder, ImageLoader loader);

    [[nodiscard]] bool mayLight(Square square) const override;

private:
    [[nodiscard]] image::Image makeTile(Square square) const override;

    ImageLoader m_loader;
    std::filesystem::path m_folder;
    std::map<Square, std::string> m_files;
};

}  // namespace lightbake::lighting
