#include "authoring/light_edits.hpp"

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/text.hpp>

#include "source_editor.hpp"

namespace lightbake {
namespace {

/// Never with an exponent, which a game's own reader may not know.
std::string formatCoordinate(double pixels, double scale) {
    for (int decimals = 0;; ++decimals) {
        const double power = std::pow(10, decimals);
        const double rounded = std::round(pixels / scale * power) / power + 0.0;
        if (std::abs(rounded * scale - pixels) <= editTolerance || decimals == 15)
            return withDecimals(rounded, decimals);
    }
}

std::unique_ptr<SourceEditor> editorFor(const LoadedLevel& loaded, std::uint32_t file) {
    const SourceFile& source = *loaded.sources[file];
    return kindOfFile(source.path, source.text) == FileKind::List ? listEditor(loaded, file) : jsonEditor(source);
}

[[noreturn]] void refuseToEditMap(const std::filesystem::path& map, std::string help) {
    throw Failure(codes::cannotWrite, map, "a map is never changed", std::move(help));
}

}  // namespace

Edit replacing(std::size_t begin, std::size_t end, std::string text) {
    return {{0, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}, std::move(text)};
}

Edit inserting(std::size_t at, std::string text) {
    return replacing(at, at, std::move(text));
}

std::string lineBreakOf(std::string_view text) {
    const std::size_t first = text.find_first_of("\r\n");
    if (first == std::string_view::npos) return "\n";
    return text.substr(first, 2) == "\r\n" ? "\r\n" : std::string(1, text[first]);
}

std::size_t lineStartAt(std::string_view text, std::size_t offset) {
    return text.substr(0, offset).find_last_of("\r\n") + 1;
}

std::string indentAt(std::string_view text, std::size_t offset) {
    const std::string_view line = text.substr(lineStartAt(text, offset));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

const SourceFile& editableSourceOf(const LoadedLevel& loaded, std::size_t light) {
    const Span span = loaded.origins.lights[light].span;
    if (span && !loaded.sources[span.file]->isMap) return *loaded.sources[span.file];
    refuseToEditMap(span ? loaded.sources[span.file]->path : loaded.level.map.file,
                    "change this light in the map's editor");
}

const SourceFile& editableSourceOf(const LoadedLevel& loaded) {
    const SourceFile& source = *loaded.sources.front();
    if (source.isMap) refuseToEditMap(source.path, "add lights in its editor, or in a level made by lightbake init");
    return source;
}

std::vector<Edit> editsToPlace(const LoadedLevel& loaded, std::size_t light, const Placement& placement) {
    const std::string_view text = editableSourceOf(loaded, light).text;
    const Origin& origin = loaded.origins.lights[light];
    const std::unique_ptr<SourceEditor> editor = editorFor(loaded, origin.span.file);
    std::vector<Edit> edits;
    KeyTexts missing;
    const auto set = [&](std::string_view key, double old, double wanted, double offset = 0) {
        if (std::abs(wanted - old) <= editTolerance) return;
        std::string number = formatCoordinate(wanted - offset, origin.scale);
        const KeyOrigin* written = origin.find(key);
        if (!written) return missing.push_back({key, std::move(number)});
        const Span span = written->value;
        edits.push_back({span, editor->formatLike(text.substr(span.begin, span.end - span.begin), number)});
    };
    const Light& old = loaded.level.lights[light];
    set("x", old.position.x, placement.position.x, origin.offset.x);
    set("y", old.position.y, placement.position.y, origin.offset.y);
    set("radius", old.radius, placement.radius);
    if (!missing.empty()) editor->addKeys(origin, missing, edits);
    for (Edit& edit : edits) edit.span.file = origin.span.file;
    return edits;
}

std::vector<Edit> editsToAdd(const LoadedLevel& loaded, std::span<const NewLight> lights) {
    std::vector<Edit> edits;
    if (lights.empty()) return edits;
    static_cast<void>(editableSourceOf(loaded));
    std::vector<KeyTexts> written;
    for (const NewLight& light : lights) {
        const auto& [position, radius] = light.placement;
        KeyTexts keys{{"x", formatCoordinate(position.x, 1)}, {"y", formatCoordinate(position.y, 1)}};
        const auto preset = loaded.level.presets.find(light.preset);
        const bool hasPreset = preset != loaded.level.presets.end();
        if (hasPreset) keys.push_back({"preset", jsonString(light.preset)});
        if (radius != (hasPreset ? preset->second : loaded.level.defaults).radius) {
            keys.push_back({"radius", formatCoordinate(radius, 1)});
        }
        written.push_back(std::move(keys));
    }
    editorFor(loaded, 0)->addLights(written, edits);
    return edits;
}

Light resolveNewLight(const Level& level, const NewLight& light) {
    const auto preset = level.presets.find(light.preset);
    Light made = preset == level.presets.end() ? level.defaults : preset->second;
    made.position = light.placement.position;
    made.radius = light.placement.radius;
    return made;
}

}  // namespace lightbake
