#include "entries.hpp"

#include <zlib.h>

#include <lightbake/export.hpp>
#include <lightbake/load.hpp>
#include <lightbake/manifest.hpp>
#include <lightbake/parse_color.hpp>
#include <sstream>
#include <utility>

#include "image/read.hpp"
#include "lsp/server.hpp"
#include "render/render.hpp"

#ifdef LIGHTBAKE_HAS_RUNTIME
#include <lightbake/engine/tile_decoder.hpp>
#include <lightbake/image_header.hpp>
#include <lightbake/light_manager.hpp>
#include "image_decoder.hpp"
#endif

namespace lightbake::fuzz {
namespace {

void require(bool promise, const std::string& broken) {
    if (!promise) throw std::logic_error(broken);
}

/// Cuts off what comes before the first `separator`.
std::string_view takeUntil(std::string_view& text, char separator) {
    const std::string_view taken = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(text.size(), taken.size() + 1));
    return taken;
}

/// Gets a file past the loader's check of its size.
constexpr std::string_view pngStart("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\b\6\0\0\0\0\0\0\0", 33);

/// A picture that mutations cannot spoil, for tracing: its first line gives the width, and only `#` is opaque.
image::Image decodeLetters(std::string_view bytes) {
    bytes.remove_prefix(std::min(bytes.size(), pngStart.size()));
    const auto width = static_cast<int>(std::min(bytes.find('\n'), bytes.size())) + 1;
    image::Image picture{width, static_cast<int>(bytes.size()) / width, true};
    for (const char letter : bytes.substr(0, static_cast<std::size_t>(width) * picture.height))
        picture.rgba.insert(picture.rgba.end(), 4, letter == '#' ? 255 : 0);
    return picture;
}

LoadedLevel loadFrom(const std::map<std::string, std::string>& files, const std::string& name) {
    const auto source = [&](const std::filesystem::path& path) {
        const auto found = files.find(path.filename().string());
        return found == files.end() ? std::nullopt : std::optional(found->second);
    };
    return loadLevel("/nowhere/" + name, {.files = source, .useDisk = false, .decodeImage = decodeLetters});
}

void lightACorner(const Level& level) {
    try {
        engine::Scene scene(level, [](const std::filesystem::path&) {
            return image::Image{1, 1, true, {9, 9, 99, 255}};
        });
        scene.setTime(1.5);
        const Region corner{0, 0, 40, 8, 4.0 * level.settings.pixelSize};
        scene.checkLimits(corner);
        lighting::LightRows rows;
        scene.shade(corner, rows);
        for (int i = 0; i < 40 * 8; ++i) {
            const Color light = rows.at(i % 40, i / 40);
            require(light.r >= 0 && light.r <= 2, "the light is out of range");
        }
        if (!level.art) return;
        image::Budget budget;
        const Region area{static_cast<int>(level.origin.x), static_cast<int>(level.origin.y), 40, 24};
        static_cast<void>(
            render::renderToImage(scene, {.crop = area, .look = render::Look::Unlit, .threads = 1}, budget));
    } catch (const Failure&) {
        // A refusal is a fine answer.
    }
}

/// The input is the main file, then any others, each after a form feed and a line with its name.
bool loadAs(const std::string& name, std::string_view bytes) {
    std::map<std::string, std::string> files{{name, std::string(takeUntil(bytes, '\f'))}};
    while (!bytes.empty()) {
        const std::string other(takeUntil(bytes, '\n'));
        files.emplace(other, takeUntil(bytes, '\f'));
    }
    const LoadedLevel loaded = loadFrom(files, name);
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        require(formatDiagnostic(diagnostic).find('\x1b') == std::string::npos, "a level steers the terminal");
    }
    if (!loaded) return false;

    const std::string exported = files["exported.json"] = exportLevel(loaded.level, "/nowhere");
    const LoadedLevel again = loadFrom(files, "exported.json");
    if (!again) require(false, "an export does not load:\n" + exported + formatDiagnostic(again.diagnostics.back()));
    require(again.level.lights.size() == loaded.level.lights.size() && again.level.walls == loaded.level.walls,
            "an export differs from its level:\n" + exported);
    lightACorner(loaded.level);
    return true;
}

bool traceLetters(std::string_view bytes) {
    std::string files =
        R"({"walls": [{"mask": "m.png", "front": 3}], "sun": {}, "lights": [{"x": 4, "y": 4, "softness": 2}]})";
    return loadAs("level.json", files.append("\fm.png\n").append(pngStart).append(bytes));
}

bool readColor(std::string_view bytes) {
    const ParsedColor parsed = parseColor(bytes);
    require(parsed || !parsed.message.empty(), "a colour is refused with no reason");
    if (!parsed) return false;
    for (const float channel : {parsed.color->r, parsed.color->g, parsed.color->b, parsed.color->a}) {
        require(channel >= 0 && channel <= 1, "a channel is out of range");
    }
    return true;
}

bool readManifestText(std::string_view bytes) {
    std::optional<Manifest> manifest;
    try {
        manifest = parseManifest(bytes, "manifest.json");
    } catch (const Failure&) {
        return false;
    }
    require(parseManifest(manifestText(*manifest), "manifest.json").layers == manifest->layers, "a manifest changes");
    return true;
}

/// Mutations would otherwise all stop at a chunk's checksum.
std::string withChunksSummed(std::string png) {
    for (std::size_t at = 8; at + 12 <= png.size();) {
        std::size_t size = 0;
        for (std::size_t i = 0; i < 4; ++i) size = size << 8 | static_cast<unsigned char>(png[at + i]);
        if (size > png.size() - at - 12) break;
        const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(&png[at + 4]), size + 4);
        at += size + 12;
        for (std::size_t i = 0; i < 4; ++i) png[at - 1 - i] = static_cast<char>(sum >> (8 * i));
    }
    return png;
}

bool readPng(std::string_view bytes) {
    const std::string png = withChunksSummed(std::string(bytes));
    try {
        const image::Info info = image::readInfo(png, "art.png");
        if (1.0 * info.width * info.height > 1e6) return false;
        image::Budget budget;
        require(image::decode(png, "art.png", budget).width == info.width, "a picture differs from its header");
        return true;
    } catch (const Failure&) {
        return false;
    }
}

#ifdef LIGHTBAKE_HAS_RUNTIME
/// The game measures a light's image before SFML decodes it, and decodes bounce tiles itself. Where the tools read the
/// same bytes, they must agree.
bool readAsTheGame(std::string_view bytes) {
    const std::string file = bytes.starts_with("\x89PNG") ? withChunksSummed(std::string(bytes)) : std::string(bytes);
    const Point size = sizeInHeader(file);
    const image::Image tile = engine::decodeBounceTile(file);
    if (size.x == 0 || std::max(size.x, size.y) > 1000) return false;
    // It looks only into files that are large enough to do harm.
    static_cast<void>(runtime::isZipBomb(size, file + std::string(64 << 10, '\0')));
    if (!file.starts_with("\x89PNG")) return true;
    try {
        image::Budget budget;
        const image::Image picture = image::decode(file, "tile.png", budget);
        require(picture.width == size.x && picture.height == size.y, "the game measures another size");
        require(tile.rgba.empty() || picture.alpha || tile.rgba == picture.rgba, "the game decodes another tile");
        return !tile.rgba.empty();
    } catch (const Failure&) {
        return false;
    }
}

bool readAseprite(std::string_view bytes) {
    const Point size = sizeInHeader(bytes);
    if (!isAseprite(bytes) || size.x * size.y > 1e6) return false;
    try {
        image::Budget budget;
        const image::Image picture = image::decode(bytes, "art.aseprite", budget);
        require(picture.width == size.x && picture.height == size.y, "the game measures another size");
        require(runtime::decodeWithSfml(bytes).rgba == picture.rgba, "the game decodes another picture");
        return true;
    } catch (const Failure&) {
        return false;
    }
}

/// What a game loads, it can play on from, save, and load again to the same answers.
bool restoreAndSave(std::string_view bytes) {
    const FileSource noFiles = [](const std::filesystem::path&) { return std::optional<std::string>(); };
    LightManager game;
    if (!game.loadFromMemory(bytes, "/nowhere/save.json", noFiles)) return false;
    game.update(sf::seconds(0.25F));
    const std::string save = game.saveToMemory();
    LightManager restored;
    require(static_cast<bool>(restored.loadFromMemory(save, "/nowhere/save.json", noFiles)),
            "a save does not load:\n" + save);
    const sf::Vector2f spot(30, 20);
    require(std::abs(game.brightnessAt(spot) - restored.brightnessAt(spot)) < 0.004F, "a save differs:\n" + save);
    return true;
}
#endif

/// A line is a message. The same bytes also go through the framing.
bool talkToServer(std::string_view bytes) {
    std::istringstream input{std::string(bytes)};
    std::ostringstream output;
    lsp::serve(input, output);
    lsp::Server server;
    while (!bytes.empty()) {
        static_cast<void>(server.handle(takeUntil(bytes, '\n')));
        static_cast<void>(server.publish());
    }
    return server.wasShutDown();
}

}  // namespace

const std::map<std::string, Entry>& entries() {
    static const std::map<std::string, Entry> all{
        {"level", [](std::string_view bytes) { return loadAs("level.json", bytes); }},
        {"mask", traceLetters},
        {"list", [](std::string_view bytes) { return loadAs("lights.txt", bytes); }},
        {"tiled", [](std::string_view bytes) { return loadAs("map.tmx", bytes); }},
        {"tiled-json", [](std::string_view bytes) { return loadAs("map.tmj", bytes); }},
        {"ldtk", [](std::string_view bytes) { return loadAs("map.ldtk", bytes); }},
        {"uvtt", [](std::string_view bytes) { return loadAs("map.dd2vtt", bytes); }},
        {"color", readColor},
        {"manifest", readManifestText},
        {"png", readPng},
#ifdef LIGHTBAKE_HAS_RUNTIME
        {"aseprite", readAseprite},
        {"game-image", readAsTheGame},
        {"save", restoreAndSave},
#endif

        {"lsp", talkToServer}};
    return all;
}

}  // namespace lightbake::fuzz
