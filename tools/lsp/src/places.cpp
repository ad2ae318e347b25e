#include "places.hpp"

#include <lightbake/text.hpp>

#include "authoring/list_cell.hpp"
#include "reading.hpp"

namespace lightbake::lsp {
namespace {

using Role = Place::Role;

class PlaceWalker {
public:
    PlaceWalker(const std::function<void(const Place&)>& visit, std::optional<std::uint32_t> only)
        : m_visit(visit), m_only(only) {}

    void root(JsonValue json) {
        object(json, keysOf(Scope::Level), {});
        if (json.is(JsonKind::Array)) value(json, *findKey(Scope::Level, "lights"), false);
    }

private:
    [[nodiscard]] bool matters(JsonValue json) const {
        return !m_only || (json.span().begin <= *m_only && *m_only < json.span().end);
    }

    void found(JsonValue json, Place place) {
        if (!matters(json)) return;
        place.span = json.span();
        place.text = json.string(json.rawText());
        place.json = json;
        m_visit(place);
    }

    void object(JsonValue json, std::span<const Key> keys, const std::string& prefix) {
        for (const JsonMember member : json.members()) {
            if (!matters(member.name) && !matters(member.value)) continue;
            const Key* key = findKey(keys.front().scope, prefix + std::string(member.name.string()));
            found(member.name, {.role = Role::KeyName, .key = key, .keys = keys, .parent = json.span()});
            if (key) value(member.value, *key, false);
        }
    }

    void rules(JsonValue json) {
        for (const JsonMember rule : json.members()) {
            found(rule.name, {.role = Role::RuleName, .parent = json.span()});
            if (!rule.value.is(JsonKind::Object)) found(rule.value, {.role = Role::Severity});
            for (const JsonMember setting : rule.value.members()) {
                found(setting.name,
                      {.role = Role::SettingName, .rule = lowerCase(rule.name.string()), .parent = rule.value.span()});
                if (equalsIgnoringCase(setting.name.string(), "severity"))
                    found(setting.value, {.role = Role::Severity});
            }
        }
    }

    void table(JsonValue json, const Key& key) {
        for (const JsonMember entry : json.members()) {
            if (key.inner == Scope::MapField) {
                const Key* named = findKey(Scope::Light, entry.name.string());
                found(entry.name,
                      {.role = Role::KeyName, .key = named, .keys = keysOf(Scope::Light), .parent = json.span()});
            } else if (key.inner == Scope::Light) {
                found(entry.name, {.role = Role::PresetName});
            }
            value(entry.value, key, true);
        }
    }

    void value(JsonValue json, const Key& key, bool isItem) {
        if (!matters(json)) return;
        const bool isObject = json.is(JsonKind::Object);
        const bool isColor = key.type == KeyType::Color || (key.type == KeyType::Colors && isItem);
        if (key.type == KeyType::Group && isObject) return object(json, keysIn(key), std::string(key.name) + ".");
        if (key.type == KeyType::Group && json.is(JsonKind::Array)) return value(json, keysIn(key).front(), false);
        if (isColor || (!isObject && !json.is(JsonKind::Array))) return found(json, {.key = &key, .isItem = isItem});
        if (key.type == KeyType::Rules) return rules(json);
        if (key.type == KeyType::Named) {
            for (const JsonMember entry : json.members()) value(entry.value, entryKeyOf(key), false);
            return;
        }
        if (key.type == KeyType::Table && !isItem) return table(json, key);
        if (key.type == KeyType::Object || key.type == KeyType::Source || key.type == KeyType::List ||
            key.type == KeyType::Table) {
            object(json, innerKeysOf(key), {});
        }
        if (isItem || key.type == KeyType::Any) return;
        for (const JsonValue item : json.items()) value(item, key, true);
    }

    const std::function<void(const Place&)>& m_visit;
    std::optional<std::uint32_t> m_only;  ///< An offset that a place must hold.
};

std::optional<Place> placeInJson(std::string_view text, std::uint32_t offset) {
    const JsonDocument document(text);
    std::optional<Place> found;
    const std::function<void(const Place&)> keep = [&found](const Place& place) { (found = place)->json = {}; };
    PlaceWalker(keep, offset).root(document.root());
    return found;
}

std::optional<Place> placeInList(std::string_view text, std::uint32_t offset) {
    const auto cell = listCellAt(text, offset);
    if (!cell) return {};
    const auto begin = static_cast<std::uint32_t>(cell->text.data() - text.data());
    return Place{cell->role == ListCell::Role::Value     ? Role::Value
                 : cell->role == ListCell::Role::KeyName ? Role::KeyName
                                                         : Role::ColumnName,
                 {0, begin, static_cast<std::uint32_t>(begin + cell->text.size())},
                 std::string(withoutQuotes(cell->text)),
                 cell->key,
                 keysOf(Scope::Light)};
}

}  // namespace

void forEachPlace(JsonValue root, const std::function<void(const Place&)>& visit) {
    PlaceWalker(visit, {}).root(root);
}

std::optional<Place> placeAt(const Document& document, std::uint32_t offset) {
    if (!document.isList) return placeInJson(document.source.text, offset);
    const auto place = placeInList(document.source.text, offset);
    return place && !place->text.empty() ? place : std::nullopt;
}

std::optional<Place> placeBeingTyped(const Document& document, std::uint32_t offset) {
    const std::string_view text = document.source.text;
    if (document.isList) {
        const auto place = placeInList(text, offset);
        return place && place->span.begin <= offset && offset <= place->span.end ? place : std::nullopt;
    }
    // Only the text before the cursor counts. One more letter makes sure that there is a word to find there.
    auto place = placeInJson(std::string(text.substr(0, offset)) + 'x', offset);
    if (!place) return {};
    const std::string_view written = text.substr(place->span.begin, offset - place->span.begin);
    if (written.starts_with('[') || written.starts_with('{')) return {};
    const bool isQuoted = written.starts_with('"');
    std::size_t end = std::min(text.find_first_of(isQuoted ? "\",:{}[]\r\n" : "\",:{}[]\r\n \t", offset), text.size());
    if (isQuoted && text.substr(end, 1) == "\"") {
        // The quote may instead open the next key.
        const std::size_t after = text.find_first_not_of(" \t", end + 1);
        const bool closes = after == std::string_view::npos ||
                            std::string_view(",:}]\r\n/\"").find(text[after]) != std::string_view::npos;
        end = closes ? end + 1 : offset;
    } else if (isQuoted) {
        end = std::min(text.find_first_of(" \t", offset), end);
    }
    place->span.end = static_cast<std::uint32_t>(end);
    place->text = written.substr(isQuoted ? 1 : 0);
    return place;
}

}  // namespace lightbake::lsp
