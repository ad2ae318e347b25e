#include "authoring/item_values.hpp"

#include <lightbake/file_kind.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/list/layout.hpp>
#include <lightbake/text.hpp>

#include "json_layout.hpp"

namespace lightbake {
namespace {

bool takesNumber(const Key& key) {
    return key.type == KeyType::Number || key.type == KeyType::Integer;
}

/// Empty if the text is not JSON.
std::string compactJson(std::string_view text) {
    const JsonDocument document(text);
    return document.problems().empty() ? document.root().compact() : "";
}

std::string withPlainNumbers(JsonValue json) {
    if (const auto number = parseNumber(json.string(json.rawText()))) return jsonNumber(*number);
    if (!json.is(JsonKind::Array)) return json.compact();
    std::string text;
    for (const JsonValue item : json.items()) text += (text.empty() ? "" : ",") + withPlainNumbers(item);
    return "[" + text + "]";
}

std::string valueOfCell(const Key& key, std::string_view cell, const Light& light) {
    std::string storage;
    const std::string_view text = unquoted(cell, storage);
    if (const auto number = takesNumber(key) ? parseLocalNumber(text).value : std::nullopt) return jsonNumber(*number);
    // Channels take a cell each.
    const bool isColor = key.type == KeyType::Color;
    if (isColor && text.find_first_of(" \t,;") != std::string_view::npos) return jsonString(toHex(light.color));
    return valueFromText(key, text);
}

}  // namespace

std::string firstValueOfGroup(const Key& first, std::string value) {
    if (value != "true" && value != "false") return value;
    return !takesNumber(first) ? "[]" : value == "true" ? "1" : "0";
}

Values valuesOf(const LoadedLevel& loaded, Item item) {
    const SourceFile& source = editableSourceOf(loaded, item);
    const bool isList = kindOfFile(source.path, source.text) == FileKind::List;
    Values values;
    for (const KeyOrigin& written : originOf(loaded, item).keys) {
        const Key& key = *findKey(scopeOf(item.kind), written.key);
        // A map's properties give a level keys too.
        if (key.type == KeyType::Group || kindHeldBy(key) || written.value.file != fileOf(loaded, item)) continue;
        const std::string_view text = textAt(source.text, written.value);
        std::string value = isList ? valueOfCell(key, text, loaded.level.lights[item.index]) : compactJson(text);
        setValue(values, key.name, groupOf(key) ? firstValueOfGroup(key, std::move(value)) : value);
    }
    return values;
}

std::string_view valueIn(const Values& values, std::string_view key) {
    const auto found = values.find(key);
    return found == values.end() ? std::string_view() : found->second;
}

void setValue(Values& values, std::string_view key, std::string_view value) {
    if (value.empty()) {
        values.erase(std::string(key));
    } else {
        values[std::string(key)] = value;
    }
}

std::string normalizedValue(const Key& key, std::string_view value) {
    const bool hasNumbers = takesNumber(key) || key.type == KeyType::Numbers || key.type == KeyType::Points;
    if (value.empty() || (!hasNumbers && key.type != KeyType::Color)) return std::string(value);
    const JsonDocument document(value);
    if (hasNumbers) return withPlainNumbers(document.root());
    const ParsedColor parsed = parseColor(document.root());
    return parsed ? toHex(*parsed.color) : std::string(value);
}

std::vector<const Key*> changedKeys(Scope scope, const Values& left, const Values& right) {
    std::vector<const Key*> changed;
    if (left == right) return changed;
    for (const Key& key : keysOf(scope)) {
        const std::string_view one = valueIn(left, key.name);
        const std::string_view other = valueIn(right, key.name);
        if (one != other && normalizedValue(key, one) != normalizedValue(key, other)) changed.push_back(&key);
    }
    return changed;
}

std::string valueFromText(const Key& key, std::string_view text) {
    text = trimmed(text);
    if (text.empty()) return {};
    const bool isFlag = text == "true" || text == "false";
    const bool isName = key.type == KeyType::Text || key.type == KeyType::Shape || key.type == KeyType::Path;
    if (isName && !(isFlag && key.orTrue)) return jsonString(text);
    const bool isList = key.type == KeyType::Numbers || key.type == KeyType::Points;
    std::string json = compactJson(isList && !text.starts_with('[') ? "[" + std::string(text) + "]" : text);
    return json.empty() ? jsonString(text) : json;
}

std::string textOfValue(std::string_view value) {
    if (value.empty()) return {};
    const JsonDocument document(value);
    const JsonValue json = document.root();
    return json.is(JsonKind::String) ? std::string(json.string()) : spacedJson(json, {});
}

}  // namespace lightbake
