#include "request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace lightbake::lsp {
namespace {

Json toJson(Position position) {
    return {{"line", position.line}, {"character", position.character}};
}

std::uint32_t offsetOf(const SourceFile& source, Units units, JsonValue position) {
    const double line = position["line"].number(-1);
    const double character = position["character"].number(-1);
    if (line < 0 || character < 0) throw BadParams("a position needs a line and a character, from 0");
    const auto whole = [](double number) { return static_cast<std::uint32_t>(std::min<double>(number, UINT32_MAX)); };
    return Positions(source, units).offsetOf({whole(line), whole(character)});
}

}  // namespace

std::string_view neededString(JsonValue object, const char* name) {
    if (!object[name].is(JsonKind::String)) throw BadParams(fmt::format(R"("{}" must be a string)", name));
    return object[name].string();
}

double neededNumber(JsonValue object, const char* name, double min, double max) {
    const double number = object[name].number(NAN);
    if (number >= min && number <= max) return number;
    throw BadParams(fmt::format(R"("{}" must be a number from {} to {})", name, min, max));
}

std::uint32_t cursorOf(const Request& request) {
    return offsetOf(request.document.source, request.client.units, request.params["position"]);
}

Span spanOfRange(const SourceFile& source, Units units, JsonValue range) {
    const std::uint32_t begin = offsetOf(source, units, range["start"]);
    return {0, begin, std::max(begin, offsetOf(source, units, range["end"]))};
}

Json rangeJson(Positions& positions, Span span) {
    const Position start = positions.at(span.begin);
    return {{"start", toJson(start)}, {"end", toJson(positions.at(span.end))}};
}

Json editJson(Positions& positions, const Edit& edit) {
    return {{"range", rangeJson(positions, edit.span)}, {"newText", edit.text}};
}

std::string uriOf(Project& project, const std::filesystem::path& path) {
    const Document* document = project.find(path);
    return document ? document->uri : uriOfPath(path);
}

}  // namespace lightbake::lsp
