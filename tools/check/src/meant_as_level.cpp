// Tells a level from other people's JSON, which may well have a "map" or an "include" too.
#include <algorithm>
#include <array>
#include <lightbake/file_kind.hpp>
#include <lightbake/foreign_format.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/load.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>

#include "find_levels.hpp"

namespace lightbake::check {
namespace {

/// Empty if the file cannot be read. Invalid Unicode is returned as raw bytes, for the loader to report.
std::string textOrBytesOf(const std::filesystem::path& path) {
    std::string text;
    try {
        text = readTextBytes(path);
        return decodeSource(path, text).text;
    } catch (const Failure&) {
        return text;
    }
}

JsonValue memberNamed(JsonValue object, std::string_view name) {
    for (const JsonMember member : object.members()) {
        if (equalsIgnoringCase(member.name.string(), name)) return member.value;
    }
    return {};
}

/// More than half of its keys are those of `scope`, or near misses of them.
bool hasMostlyKeysOf(JsonValue object, Scope scope) {
    std::size_t known = 0;
    for (const JsonMember member : object.members()) {
        const std::string_view name = member.name.string();
        const auto isNear = [name](const Key& key) { return isNearMiss(name, key.name); };
        // Any format may have these, so they count for neither side.
        if (name == "$schema" || name == "version") {
            known += 1;
        } else if (findKey(scope, name) || std::ranges::any_of(keysOf(scope), isNear)) {
            known += 2;
        }
    }
    return known > object.size();
}

/// The path in the short or the long form of a `map` or an `include`.
std::filesystem::path fileNamedBy(JsonValue value) {
    return pathFromText(value.string(memberNamed(value, "file").string()));
}

// A missing JSON file counts as evidence of a level, so that the broken path gets reported.

bool namesMap(JsonValue value, const std::filesystem::path& folder) {
    const std::filesystem::path file = fileNamedBy(value);
    if (kindOfFile(file) != FileKind::Json) return kindOfFile(file) == FileKind::Map;
    const std::string text = textOrBytesOf(folder / file);
    return text.empty() || isMapJson(JsonDocument(text).root());
}

bool namesPartOfLevel(JsonValue value, const std::filesystem::path& folder) {
    const std::filesystem::path file = fileNamedBy(value);
    if (file.empty() || pathToText(file).find_first_of("*?") != std::string::npos) return false;
    if (kindOfFile(file) != FileKind::Json) {
        // Given "{" as the text, only a light list's own extensions are classed as a list.
        return kindOfFile(file, "{") == FileKind::List || equalsIgnoringCase(pathToText(file.extension()), ".dat") ||
               (value.size() > 1 && hasMostlyKeysOf(value, Scope::Include));
    }
    const std::string text = textOrBytesOf(folder / file);
    const JsonDocument document(text);
    const JsonValue root = document.root();
    for (const JsonValue item : root.items()) {
        if (hasMostlyKeysOf(item, Scope::Light)) return true;
    }
    return text.empty() || memberNamed(root, "lights") || hasMostlyKeysOf(root, Scope::Level);
}

bool includesPartsOfLevel(JsonValue include, const std::filesystem::path& folder) {
    if (!include.is(JsonKind::Array)) return namesPartOfLevel(include, folder);
    for (const JsonValue item : include.items()) {
        if (!namesPartOfLevel(item, folder)) return false;
    }
    return include.size() > 0;
}

/// One of the items has an outline, and keys of its kind.
bool listsOutlined(JsonValue list, Scope scope) {
    for (const JsonValue item : list.items()) {
        const auto has = [item](std::string_view name) { return static_cast<bool>(memberNamed(item, name)); };
        const bool hasOutline = has("rect") || has("circle") || has("polygon") || has("line") || has("mask");
        if (hasOutline && hasMostlyKeysOf(item, scope)) return true;
    }
    return false;
}

}  // namespace

bool isMeantAsLevel(const std::filesystem::path& path) {
    const bool named = equalsIgnoringCase(pathToText(path.filename()), "level.json");
    const std::string text = textOrBytesOf(path);
    const std::string lower = lowerCase(text);
    const auto mentions = [&lower](std::string_view part) { return lower.find(part) != std::string::npos; };
    const bool mentionsLight = mentions("\"lights\"") || mentions("\"ambient\"");
    constexpr std::array<std::string_view, 6> weakerSigns{"\"map\"",   "\"include\"", "\"zones\"",
                                                          "\"walls\"", "\"areas\"",   "lightbake"};
    if (!named && !mentionsLight && std::ranges::none_of(weakerSigns, mentions)) return false;

    const JsonDocument document(text);
    const JsonValue root = document.root();
    if (isMapJson(root) || foreignFormatOfJson(root)) return false;
    if (named || (mentionsLight && !document.isWellNested())) return true;
    if (memberNamed(root, "lights") || memberNamed(root, "ambient")) return true;
    if (!hasMostlyKeysOf(root, Scope::Level)) return false;
    return root["$schema"].string().find("lightbake") != std::string_view::npos ||
           namesMap(memberNamed(root, "map"), path.parent_path()) ||
           includesPartsOfLevel(memberNamed(root, "include"), path.parent_path()) ||
           listsOutlined(memberNamed(root, "zones"), Scope::Zone) ||
           listsOutlined(memberNamed(root, "areas"), Scope::Area) ||
           listsOutlined(memberNamed(root, "walls"), Scope::Wall);
}

}  // namespace lightbake::check
