#include "light_handles.hpp"

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>

#include "authoring/geometry.hpp"
#include "authoring/item_edits.hpp"
#include "lsp/features.hpp"

namespace lightbake::lsp {
namespace {

/// An index into an older text could be another light's.
std::size_t lightNamedBy(const Analysis* level, JsonValue params) {
    const std::string_view revision = neededString(params, "revision");
    if (level && !level->loaded()) throw Failure(codes::usage, {}, "the level has errors", "fix them first");
    if (!level || revision != revisionOf(level->loaded()))
        throw Failure(codes::usage, {}, "the text has changed since this picture was drawn", "try again");
    const auto count = static_cast<double>(level->loaded().level.lights.size());
    return static_cast<std::size_t>(neededNumber(params, "light", 0, count - 1));
}

}  // namespace

std::string revisionOf(const LoadedLevel& loaded) {
    Hash hash;
    for (const auto& source : loaded.sources) hash.addBytes(pathToText(source->path)).addBytes(source->text);
    return hashToText(hash.value());
}

Json handleJson(const Level& level, std::size_t light) {
    const Light& shown = level.lights[light];
    return {{"index", light},
            {"x", shown.position.x},
            {"y", shown.position.y},
            {"radius", shown.radius},
            {"color", toHex({shown.color.r, shown.color.g, shown.color.b, 1})},
            {"name", shown.id.empty() ? shown.preset : shown.id}};
}

LightMove lightMoveOf(const Analysis* level, JsonValue params) {
    const std::size_t index = lightNamedBy(level, params);
    const auto pixels = [params](const char* name) {
        return std::round(neededNumber(params, name, -2 * limits::coordinate, 2 * limits::coordinate));
    };
    const Point offset{pixels("dx"), pixels("dy")};
    const Light& light = level->loaded().level.lights[index];
    const Point position = light.position + offset;
    if (std::max(std::abs(position.x), std::abs(position.y)) > limits::coordinate)
        throw Failure(codes::limitExceeded, {}, "a light cannot be that far out");
    const Item item{ItemKind::Light, index};
    const Values values =
        valuesWith(level->loaded(), item, LightGeometry{position, light.radius, light.angle, light.spread});
    return {index, offset, editsToChange(level->loaded(), item, values)};
}

void applyMove(const LightMove& move, const LoadedLevel& loaded, Level& level) {
    const Origin& moved = loaded.origins.lights[move.light];
    // A file may be included several times, and then one line is several lights.
    for (std::size_t index = 0; index < loaded.level.lights.size(); ++index) {
        const Origin& origin = loaded.origins.lights[index];
        if (origin.span.begin != moved.span.begin || !origin.span ||
            loaded.sources[origin.span.file]->path != loaded.sources[moved.span.file]->path) {
            continue;
        }
        Point& position = level.lights[index].position;
        position = position + move.offset * (origin.scale / moved.scale);
    }
}

Json lightsAtReply(Request request) {
    const std::uint32_t cursor = cursorOf(request);
    const auto file = indexIn(request.level, request.document);
    if (!file || !request.level->loaded()) return {};
    const LoadedLevel& loaded = request.level->loaded();
    const auto lightsTouching = [&](std::uint32_t begin, std::uint32_t end) {
        Json handles = Json::array();
        for (std::size_t index = 0; index < loaded.level.lights.size() && handles.size() < maxMarks; ++index) {
            const Span span = loaded.origins.lights[index].span;
            if (span && span.begin <= end && begin <= span.end &&
                loaded.sources[span.file]->path == loaded.sources[*file]->path) {
                handles.push_back(handleJson(loaded.level, index));
            }
        }
        return handles;
    };
    if (Json handles = lightsTouching(cursor, cursor); !handles.empty()) return handles;
    const std::uint32_t line = request.positions.at(cursor).line;
    return lightsTouching(request.positions.offsetOf({line, 0}), request.positions.offsetOf({line, UINT32_MAX}));
}

Json locateLightReply(Request request) {
    const std::size_t light = lightNamedBy(request.level, request.params);
    const LoadedLevel& loaded = request.level->loaded();
    const Span span = loaded.origins.lights[light].span;
    if (!span) throw Failure(codes::usage, {}, "this light has no text of its own");
    const SourceFile& source = *loaded.sources[span.file];
    Positions positions(source, request.client.units);
    return {{"uri", uriOf(request.project, source.path)}, {"range", rangeJson(positions, span)}};
}

Json moveLightReply(Request request) {
    const LightMove move = lightMoveOf(request.level, request.params);
    const LoadedLevel& loaded = request.level->loaded();
    const SourceFile& source = *loaded.sources[loaded.origins.lights[move.light].span.file];
    Positions positions(source, request.client.units);
    Json edits = Json::array();
    for (const Edit& edit : move.edits) edits.push_back(editJson(positions, edit));
    const Document* open = request.project.find(source.path);
    const Json document{{"uri", uriOf(request.project, source.path)},
                        {"version", open && open->version ? Json(*open->version) : Json()}};
    return {{"documentChanges", Json::array({{{"textDocument", document}, {"edits", edits}}})}};
}

}  // namespace lightbake::lsp
