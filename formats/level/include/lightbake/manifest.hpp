#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <lightbake/moment.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The contents of a bake's folder. Errors are thrown as a `stale-bake` `Failure`.
namespace lightbake {

enum class BakeLayer { Light, Overbright, Bounce, Glow, DirectionX, DirectionY };

inline constexpr std::array bakeLayers{BakeLayer::Light, BakeLayer::Overbright, BakeLayer::Bounce,
                                       BakeLayer::Glow,  BakeLayer::DirectionX, BakeLayer::DirectionY};

struct BakedTile {
    std::string file;  ///< A plain name in the bake's folder, which ends in the hash of its bytes.
    int x = 0;         ///< World pixels, as is `y`.
    int y = 0;
    int width = 0;  ///< Of the image, as is `height`.
    int height = 0;

    bool operator==(const BakedTile&) const = default;
};

/// What one square of the world was baked from, so that the next bake can tell whether to keep its tiles.
struct BakedSquare {
    int column = 0;
    int row = 0;
    std::uint64_t cheapHash = 0;  ///< Hash of the lights that might reach it.
    std::uint64_t fullHash = 0;   ///< Hash of the light that did reach it.

    bool operator==(const BakedSquare&) const = default;
};

struct Manifest {
    static constexpr int version = 1;
    static constexpr std::string_view fileName = "manifest.json";

    std::string level;     ///< The level's path from the bake's folder.
    std::string mapLevel;  ///< Which level of an LDtk project.
    int pixelSize = 1;
    std::uint64_t bounceHash = 0;            ///< Covers all that affects the bounce layer.
    std::optional<std::uint64_t> lightHash;  ///< Covers all that affects the other layers, if they were baked.
    std::array<int, 4> area{};               ///< The x, y, width and height that the light layer fills.
    std::array<std::vector<BakedTile>, bakeLayers.size()> layers;
    std::uint64_t wallsHash = 0;  ///< Each square's `cheapHash` is valid only while this is unchanged.
    std::vector<BakedSquare> squares;
    Moment moment;  ///< What `--state` and `--hour` chose.
    /// Which lights and doors bounce: 1 is as in 0.1.0, where no group did, and every door was shut.
    int bounceModel = 2;
    bool edited = false;  ///< Its checksum does not match.

    bool operator==(const Manifest&) const = default;
    [[nodiscard]] std::vector<BakedTile>& tiles(BakeLayer layer) { return layers[static_cast<int>(layer)]; }
    [[nodiscard]] const std::vector<BakedTile>& tiles(BakeLayer layer) const { return layers[static_cast<int>(layer)]; }
};

/// `path` is for messages only.
[[nodiscard]] Manifest parseManifest(std::string_view text, const std::filesystem::path& path);
[[nodiscard]] Manifest readManifest(const std::filesystem::path& folder, const FileSource& files);
[[nodiscard]] std::string manifestText(const Manifest& manifest);

/// The file name for a tile with these bytes. Each `choice` yields a different name.
[[nodiscard]] std::string nameOfTile(BakeLayer layer, int x, int y, std::string_view bytes, int choice = 0);
[[nodiscard]] bool isTileName(std::string_view name);

/// Whether the hash in the name matches the bytes, which shows that the baker wrote the file completely.
[[nodiscard]] bool isIntactTile(std::string_view name, std::string_view bytes);

/// Throws unless the tile's file exists, is intact, and has the size that the manifest says.
void verifyTile(const BakedTile& tile, const std::filesystem::path& folder, const FileSource& files);

}  // namespace lightbake
