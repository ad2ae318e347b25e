#include <lightbake/file_kind.hpp>
#include <lightbake/text.hpp>

namespace lightbake {

FileKind kindOfFile(const std::filesystem::path& path, std::string_view text) {
    const std::string extension = lowerCase(pathToText(path.extension())) + " ";
    const auto isAmong = [&extension](std::string_view extensions) {
        return extension.size() > 1 && extensions.find(extension) != std::string_view::npos;
    };
    if (isAmong(".json .jsonc ")) return FileKind::Json;
    if (isAmong(".txt .csv .tsv .lights ")) return FileKind::List;
    if (isAmong(".tmx .tmj .ldtk .dd2vtt .uvtt .df2vtt ")) return FileKind::Map;
    if (isAmong(".png .jpg .jpeg .bmp .webp .aseprite .ase ")) return FileKind::Image;
    text = trimmed(text);
    return text.starts_with('{') || text.starts_with('[') ? FileKind::Json : FileKind::List;
}

bool isMapJson(JsonValue root) {
    const bool isTiled = root["layers"] && (root["tilewidth"] || root["tiledversion"]);
    const bool isLdtk = root["jsonVersion"] && root["defs"];
    const bool isUniversalVtt = static_cast<bool>(root["resolution"]["pixels_per_grid"]);
    return isTiled || isLdtk || isUniversalVtt;
}

}  // namespace lightbake
