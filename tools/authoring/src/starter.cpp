#include "authoring/starter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/maps/art.hpp>
#include <lightbake/normal_maps.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>

#include "authoring/map_guess.hpp"
#include "authoring/schema.hpp"
#include "image/read.hpp"

namespace lightbake {
namespace {

constexpr std::string_view starterHead =
    R"(// A lightbake level. `lightbake preview` on this file shows it lit, and `lightbake validate` checks it.
{
  // Gives an editor such as VS Code completion and help for every key.
  "$schema": "./lightbake.schema.json",
)";

std::string wholePixels(double value) {
    return std::to_string(std::lround(value));
}

/// Lights to look at and then change, sized to the picture and clear of its walls.
std::string starterLights(const Level& level) {
    const Size size = *level.size;
    const double radius = std::clamp(0.45 * std::sqrt(1.0 * size.width * size.height), 8.0, limits::reach / 2);
    const geometry::Walls walls = lighting::wallsOf(level.walls);
    const auto place = [&](double across, double down) {
        const Point wanted{level.origin.x + size.width * across, level.origin.y + size.height * down};
        const Point open = walls.nearestOpenPoint(wanted);
        const Point point = open == wanted ? wanted : open + (open - wanted) * (2 / length(open - wanted));
        return R"("x": )" + wholePixels(std::floor(point.x)) + R"(, "y": )" + wholePixels(std::floor(point.y));
    };
    return R"(
  // A preset is a set of light keys that lights share. A light's own keys win over it.
  "presets": {
    "torch": { "color": "2700K", "radius": )" +
           wholePixels(radius) + R"(, "flicker": { "amount": 0.15 } }
  },

  // Two lights to start from. Positions are pixels from the top left, and angles are degrees clockwise from the right.
  // Add "spread": 60 and "angle": 90 to make one a cone that points down.
  "lights": [
    { )" + place(0.33, 0.55) +
           R"(, "preset": "torch" },
    { )" + place(0.72, 0.4) +
           R"(, "color": "#7fa6ff", "radius": )" + wholePixels(radius * 0.8) + R"(, "intensity": 0.8 }
  ]
)";
}

constexpr const char* starterAmbient = R"(
  // The light that is everywhere, so the colour of the deepest shadow.
  "ambient": "#444860",
)";

constexpr const char* starterNormals = R"(
  // Lights the relief in the normal maps that lie beside the art. A light's "height" softens it.
  "normals": true,
)";

std::string imageStarter(const std::filesystem::path& path) {
    image::checkWhole(path);
    const image::Info info = image::readInfo(path);
    Level level;
    level.size = Size{info.width, info.height};
    return R"(
  // The picture to light in previews. The game never opens it.
  "background": )" +
           jsonString(pathToText(path.filename())) + ",\n" + (findNormalMap(path).empty() ? "" : starterNormals) +
           starterAmbient + R"(
  // Walls cast shadows: { "rect": [x, y, width, height] }, { "circle": [x, y, radius] },
  // { "polygon": [[x, y], ...] } or a thin { "line": [[x, y], ...] }.
  "walls": [],
)" + starterLights(level);
}

std::string_view aboutMapSetting(std::string_view name) {
    if (name == "level") return "Which level of the project this is. Copy this file for another.";
    if (name == "project") return "Where the defaults of the map's classes are.";
    if (name == "lights") return "A guess, to confirm: what gives light.";
    if (name == "walls") return "A guess, to confirm: what blocks light.";
    if (name != "fields") return {};
    return R"(Guesses, to confirm: "from" is a property or "-" for none, "scale" gives the key's unit, "format" is rgba or argb.)";
}

bool hasNormalMaps(const std::filesystem::path& map, const MapGuess& guess, LoadOptions options) {
    options.mapLevel = guess.loaded.level.map.level;
    options.needsArt = true;
    options.needsLight = false;
    const auto art = loadLevel(map, options).level.art;
    return art &&
           std::ranges::any_of(art->images, [](const ArtImage& image) { return !findNormalMap(image.path).empty(); });
}

std::string mapStarter(const MapGuess& guess, bool withNormals) {
    const Level& level = guess.loaded.level;
    std::string text = fmt::format(
        "\n  // The map gives the art, {} light(s) and {} wall(s). To choose others, list layers in \"lights\" and "
        "\"walls\".\n  \"map\": {{\n",
        level.lights.size(), level.walls.size());
    for (const MapGuess::Setting& setting : guess.settings) {
        if (const auto about = aboutMapSetting(setting.name); !about.empty())
            text += "    // " + std::string(about) + '\n';
        text += "    " + jsonString(setting.name) + ": " + setting.json +
                (&setting == &guess.settings.back() ? "\n" : ",\n");
    }
    text += "  },\n";

    if (withNormals) text += starterNormals;

    // A map's own ambient stays, unless it is so bright that no light would show.
    const Color ambient = level.settings.ambient;
    if (ambient == Settings{}.ambient || std::min({ambient.r, ambient.g, ambient.b}) > 0.9F) text += starterAmbient;
    if (guess.bakedLighting) {
        text += R"(
  // The map's image has its lighting painted in. Export it without, and then remove this.
  "rules": { "baked-lighting": "off" },
)";
    }
    if (level.lights.empty()) return text + starterLights(level);
    return text + R"(
  // Light keys for each light of the map that does not set them, like "softness": 4 or "flicker": 0.2.
  "defaults": {},

  // More lights, like { "x": 100, "y": 80, "color": "2700K", "radius": 200 }.
  "lights": []
)";
}

void writeNewFile(const std::filesystem::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commitAsNew();
}

bool isTaken(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

}  // namespace

Starter writeStarter(const std::filesystem::path& art, const LoadOptions& options) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(art, error)) throw Failure(codes::cannotRead, art, "there is no such file");
    const bool isImage = kindOfFile(art) == FileKind::Image;
    if (!isImage && kindOfFile(art) != FileKind::Map && lowerCase(pathToText(art.extension())) != ".json") {
        throw Failure(codes::usage, art, "this is neither an image nor a map",
                      "give a PNG, JPEG, BMP, WebP or Aseprite image, or a Tiled, LDtk or Universal VTT map");
    }
    const std::filesystem::path path = std::filesystem::path(art).replace_extension(".lights.json");
    if (isTaken(path))
        throw Failure(codes::cannotWrite, path, "this file is there already", "edit it, or move it away first");

    std::string body;
    if (isImage) {
        body = imageStarter(art);
    } else {
        const MapGuess guess = guessMapSettings(art, path, options);
        // No setting can fix an error in the map itself, and a starter level must load.
        if (!guess.loaded) return {{}, guess.loaded.diagnostics};
        body = mapStarter(guess, hasNormalMaps(art, guess, options));
    }
    writeNewFile(path, std::string(starterHead) + body + "}\n");
    if (const auto schema = path.parent_path() / "lightbake.schema.json"; !isTaken(schema))
        writeNewFile(schema, levelSchema());
    return {path, loadLevel(path, options).diagnostics};
}

}  // namespace lightbake
