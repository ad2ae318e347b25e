#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/image_header.hpp>
#include <lightbake/json.hpp>
#include <lightbake/manifest.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

constexpr std::string_view manifestFormat = "lightbake-lightmap";
constexpr std::array<std::string_view, bakeLayers.size()> bakeLayerNames{"light", "overbright",  "bounce",
                                                                         "glow",  "direction_x", "direction_y"};
constexpr std::string_view tileExtension = ".png";
constexpr std::size_t tileSuffixSize = 16 + tileExtension.size();
constexpr int maxTileSide = 2048;
constexpr int maxTileCoordinate = 1 << 24;

std::string nameOfLayer(BakeLayer layer) {
    return std::string(bakeLayerNames[static_cast<int>(layer)]);
}

std::string tilePrefix(BakeLayer layer, int x, int y) {
    return fmt::format("{}_{}_{}_", nameOfLayer(layer), x, y);
}

std::string hashedTileName(std::string_view prefix, std::string_view bytes) {
    return std::string(prefix) + hashToText(Hash().addBytes(prefix).addBytes(bytes).value()).append(tileExtension);
}

/// Leaves out the level's path, so that a level can be renamed by editing one line.
std::uint64_t checksumOf(const Manifest& manifest) {
    Hash hash;
    hash.add(manifest.pixelSize).add(manifest.bounceHash).add(manifest.lightHash.value_or(0)).add(manifest.wallsHash);
    if (manifest.bounceModel > 1) hash.add(manifest.bounceModel);
    for (const int number : manifest.area) hash.add(number);
    for (const auto& tiles : manifest.layers) {
        for (const BakedTile& tile : tiles) hash.addBytes(tile.file).add(tile.width).add(tile.height);
    }
    for (const BakedSquare& square : manifest.squares) {
        hash.add(square.column).add(square.row).add(square.cheapHash).add(square.fullHash);
    }
    return hash.value();
}

class ManifestReader {
public:
    explicit ManifestReader(const std::filesystem::path& path) : m_path(path) {}

    [[nodiscard]] Manifest read(std::string_view text) const {
        const JsonDocument document(text);
        const JsonValue root = document.root();
        if (!document.problems().empty()) fail("is cut off, or is not JSON");
        if (root["format"].string() != manifestFormat) fail("is not one that lightbake wrote");
        if (const int version = whole(root, "version", 1, maxTileCoordinate); version != Manifest::version) {
            fail(fmt::format("has version {}, which is newer than this program", version));
        }
        Manifest manifest{std::string(root["level"].string()), std::string(root["map_level"].string()),
                          whole(root, "pixel_size", 1, maxTileCoordinate), hash(root, "bounce_hash")};
        if (root["hash"]) {
            manifest.lightHash = hash(root, "hash");
            manifest.area = {coordinate(root, "x"), coordinate(root, "y"), whole(root, "width", 1, maxTileCoordinate),
                             whole(root, "height", 1, maxTileCoordinate)};
        }
        for (const BakeLayer layer : bakeLayers) {
            for (const JsonValue item : root[nameOfLayer(layer)].items()) {
                manifest.tiles(layer).push_back(tile(layer, item));
            }
        }
        if (root["state"]) manifest.moment.state = root["state"].string();
        if (root["hour"]) manifest.moment.hour = static_cast<float>(std::clamp(root["hour"].number(), 0.0, 24.0));
        manifest.bounceModel = root["bounce_model"] ? whole(root, "bounce_model", 1, maxTileCoordinate) : 1;
        manifest.wallsHash = hash(root, "walls_hash");
        for (const JsonValue item : root["squares"].items()) {
            manifest.squares.push_back(
                {coordinate(item, "column"), coordinate(item, "row"), hash(item, "nearby"), hash(item, "arrived")});
        }
        manifest.edited = hash(root, "checksum") != checksumOf(manifest);
        return manifest;
    }

private:
    [[noreturn]] void fail(const std::string& fault) const {
        throw Failure(codes::staleBake, m_path, "the bake's manifest " + fault,
                      fmt::format("move {} out of the way, and bake the level again", pathToText(m_path)));
    }

    [[nodiscard]] int whole(JsonValue parent, std::string_view key, int low, int high) const {
        const double number = parent[key].number(0.5);
        if (!(number >= low && number <= high) || number != std::floor(number)) fail("has a bad " + inQuotes(key));
        return static_cast<int>(number);
    }

    [[nodiscard]] int coordinate(JsonValue parent, std::string_view key) const {
        return whole(parent, key, -maxTileCoordinate, maxTileCoordinate);
    }

    [[nodiscard]] std::uint64_t hash(JsonValue parent, std::string_view key) const {
        const auto value = hashFromText(parent[key].string());
        if (!value) fail("has a bad " + inQuotes(key));
        return *value;
    }

    [[nodiscard]] BakedTile tile(BakeLayer layer, JsonValue item) const {
        BakedTile made{std::string(item["file"].string()), coordinate(item, "x"), coordinate(item, "y"),
                       whole(item, "width", 1, maxTileSide), whole(item, "height", 1, maxTileSide)};
        if (!isTileName(made.file) || !made.file.starts_with(tilePrefix(layer, made.x, made.y))) {
            fail(fmt::format("names {}, which is not the tile for that place", inQuotes(made.file)));
        }
        return made;
    }

    const std::filesystem::path& m_path;
};

std::string quotedHash(std::uint64_t hash) {
    return '"' + hashToText(hash) + '"';
}

std::string manifestItem(const BakedTile& tile) {
    return fmt::format(R"({{"file": {}, "x": {}, "y": {}, "width": {}, "height": {}}})", jsonString(tile.file), tile.x,
                       tile.y, tile.width, tile.height);
}

std::string manifestItem(const BakedSquare& square) {
    return fmt::format(R"({{"column": {}, "row": {}, "nearby": {}, "arrived": {}}})", square.column, square.row,
                       quotedHash(square.cheapHash), quotedHash(square.fullHash));
}

/// One item a line, so that an edit to a level makes a short diff.
template <typename Item>
std::string manifestList(const std::vector<Item>& items) {
    std::string text = "[";
    for (const Item& item : items) text.append(text.size() > 1 ? ",\n    " : "\n    ").append(manifestItem(item));
    return text + (items.empty() ? "]" : "\n  ]");
}

}  // namespace

Manifest parseManifest(std::string_view text, const std::filesystem::path& path) {
    return ManifestReader(path).read(text);
}

Manifest readManifest(const std::filesystem::path& folder, const FileSource& files) {
    const std::filesystem::path path = folder / Manifest::fileName;
    const auto text = files(path);
    if (!text) throw Failure(codes::staleBake, path, "there is no bake in " + inQuotes(pathToText(folder)));
    return parseManifest(*text, path);
}

std::string manifestText(const Manifest& manifest) {
    std::string text = "{";
    const auto put = [&text](std::string_view key, const std::string& value) {
        text.append(text.size() > 1 ? ",\n  " : "\n  ").append(jsonString(key)).append(": ").append(value);
    };
    put("format", jsonString(manifestFormat));
    put("version", std::to_string(Manifest::version));
    put("level", jsonString(manifest.level));
    if (!manifest.mapLevel.empty()) put("map_level", jsonString(manifest.mapLevel));
    if (manifest.moment.state) put("state", jsonString(*manifest.moment.state));
    if (manifest.moment.hour) put("hour", jsonNumber(*manifest.moment.hour));
    if (manifest.lightHash) {
        const std::array<std::string_view, 4> keys{"x", "y", "width", "height"};
        for (std::size_t i = 0; i < keys.size(); ++i) put(keys[i], std::to_string(manifest.area[i]));
        put("hash", quotedHash(*manifest.lightHash));
    }
    put("pixel_size", std::to_string(manifest.pixelSize));
    put("bounce_model", std::to_string(manifest.bounceModel));
    put("bounce_hash", quotedHash(manifest.bounceHash));
    for (const BakeLayer layer : bakeLayers) {
        const bool isAlwaysListed = layer == BakeLayer::Bounce || (manifest.lightHash && layer < BakeLayer::Bounce);
        if (isAlwaysListed || !manifest.tiles(layer).empty())
            put(nameOfLayer(layer), manifestList(manifest.tiles(layer)));
    }
    put("walls_hash", quotedHash(manifest.wallsHash));
    put("squares", manifestList(manifest.squares));
    put("checksum", quotedHash(checksumOf(manifest)));
    return text + "\n}\n";
}

std::string nameOfTile(BakeLayer layer, int x, int y, std::string_view bytes, int choice) {
    return hashedTileName(tilePrefix(layer, x, y) + (choice > 0 ? std::to_string(choice) + '_' : ""), bytes);
}

bool isTileName(std::string_view name) {
    if (name.size() <= tileSuffixSize || !name.ends_with(tileExtension)) return false;
    name.remove_suffix(tileExtension.size());
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string_view::npos;
}

bool isIntactTile(std::string_view name, std::string_view bytes) {
    return isTileName(name) && name == hashedTileName(name.substr(0, name.size() - tileSuffixSize), bytes);
}

void verifyTile(const BakedTile& tile, const std::filesystem::path& folder, const FileSource& files) {
    const std::filesystem::path path = folder / pathFromUtf8(tile.file);
    const auto bytes = files(path);
    if (!bytes) throw Failure(codes::staleBake, path, fmt::format("the bake's tile {} is missing", tile.file));
    if (!isIntactTile(tile.file, *bytes) || sizeInHeader(*bytes) != Point{1.0 * tile.width, 1.0 * tile.height}) {
        throw Failure(codes::staleBake, path,
                      fmt::format("the bake's tile {} is cut off, or has been changed", tile.file));
    }
}

}  // namespace lightbake
