#include <algorithm>
#include <lightbake/file_kind.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

#include "authoring/schema.hpp"
#include "check/rule.hpp"
#include "lsp/features.hpp"
#include "places.hpp"
#include "reading.hpp"

namespace lightbake::lsp {
namespace {

bool mayHoldTiledClasses(const std::filesystem::path& path) {
    return path.extension() == ".tiled-project" || path.extension() == ".xml";
}

/// Collects the completions for a place, in JSON or light-list syntax.
class Completer {
public:
    Completer(const Document& document, const Analysis* level, const Place& place)
        : m_document(document), m_text(document.source.text), m_level(level), m_place(place) {}

    std::vector<Completion> gather() {
        const Place::Role role = m_place.role;
        if (role == Place::Role::KeyName || role == Place::Role::ColumnName) offerKeys();
        if (role == Place::Role::RuleName) offerRules();
        if (role == Place::Role::SettingName) offerSettings();
        if (role == Place::Role::Value && m_place.key) offerValues(*m_place.key);
        if (role == Place::Role::Severity) {
            for (const char* severity : {"off", "warning", "error"}) addText(severity, Kind::Choice);
        }
        if (m_place.parent) dropNamesPresent();
        return std::move(m_items);
    }

private:
    using Kind = Completion::Kind;

    void addText(std::string_view label, Kind kind, std::string detail = {}, std::string documentation = {}) {
        const bool isBare = m_document.isList && label.find_first_of(" \t,;\"#") == std::string_view::npos;
        m_items.push_back({std::string(label), kind, std::move(detail), std::move(documentation),
                           isBare ? std::string(label) : jsonString(label)});
    }

    void addLiteral(const std::string& text, Kind kind = Kind::Value) { m_items.push_back({text, kind, {}, {}, text}); }

    void addName(std::string_view name, std::string detail, std::string documentation) {
        addText(name, Kind::Property, std::move(detail), std::move(documentation));
        const std::string_view after = m_text.substr(m_place.span.end);
        const bool hasMark = trimmed(after.substr(0, 80)).starts_with(m_document.isList ? '=' : ':');
        if (!hasMark && m_place.role != Place::Role::ColumnName) m_items.back().text += m_document.isList ? "=" : ": ";
    }

    void offerKeys() {
        const std::size_t prefix = m_place.keys.front().name.find('.') + 1;
        for (const Key& key : m_place.keys) {
            const std::string_view name = key.name.substr(prefix);
            // JSON nests the keys of a group, and a list joins them with a dot.
            if (m_document.isList ? key.type == KeyType::Group : name.find('.') != std::string_view::npos) continue;
            if (m_document.isList && key.required && m_place.role == Place::Role::KeyName) continue;
            addName(name, describeType(key), explain(key));
        }
        if (m_place.role != Place::Role::ColumnName) return;
        for (const char* channel : {"r", "g", "b", "a"}) addName(channel, "a channel of the colour", {});
    }

    void offerRules() {
        for (const check::Rule& rule : check::rules()) {
            if (rule.alwaysOn) continue;
            const std::string severity(check::nameOf(rule.severity));
            if (m_place.role == Place::Role::RuleName) {
                addName(rule.name, severity, std::string(rule.summary));
            } else {
                addText(rule.name, Kind::Choice, severity, std::string(rule.summary));
            }
        }
    }

    void offerSettings() {
        addName("severity", "off, warning or error", {});
        const check::Rule* rule = check::findRule(m_place.rule);
        if (!rule) return;
        for (const check::Setting& setting : rule->settings) {
            addName(setting.name, jsonNumber(setting.value), std::string(setting.summary));
        }
    }

    void offerValues(const Key& key) {
        if (key.name == "preset") return offerPresets();
        if (key.name == "ignore") return offerRules();
        if (key.type == KeyType::Color || (key.type == KeyType::Colors && m_place.isItem)) return offerColors();
        if (key.type == KeyType::Choice || key.type == KeyType::Shape) {
            for (const std::string_view choice : key.choices) addText(choice, Kind::Choice);
        }
        if (key.orTrue) addLiteral("true");
        if (key.name == "project") return offerFilesWhere(mayHoldTiledClasses);
        if (key.type == KeyType::Shape || (key.type == KeyType::Path && key.name != "file"))
            return offerFiles({FileKind::Image});
        if (key.name == "include" || (key.name == "file" && key.scope == Scope::Include)) {
            return offerFiles({FileKind::List, FileKind::Json});
        }
        if (key.name == "map" || key.name == "file") return offerFiles({FileKind::Map, FileKind::Json});
        if (key.type == KeyType::Boolean) {
            addLiteral("true");
            addLiteral("false");
        } else if (key.type == KeyType::Source && !m_document.isList) {
            addLiteral(R"({"line": [[0, 0], [64, 0]]})", Kind::Snippet);
        } else if (key.type == KeyType::List && m_place.isItem && key.scope == Scope::Level) {
            addLiteral(key.inner == Scope::Light  ? R"({"x": 0, "y": 0, "color": "#ffd9a0", "radius": 128})"
                       : key.inner == Scope::Area ? R"({"rect": [0, 0, 32, 32], "ambient": "#181420"})"
                       : key.inner == Scope::Wall ? R"({"rect": [0, 0, 32, 32]})"
                       : key.inner == Scope::Zone ? R"({"rect": [0, 0, 32, 32], "min": 0.4})"
                                                  : R"({"hour": 22, "ambient": "#20284c"})",
                       Kind::Snippet);
        } else if (const std::string usual = defaultOf(key); key.type == KeyType::Number && !usual.empty()) {
            if (m_place.text.empty()) addLiteral(usual);
        }
    }

    void offerColors() {
        for (const auto& [kelvin, like] : {std::pair{1900, "a candle"},
                                           {2200, "a torch"},
                                           {2700, "a bulb"},
                                           {4000, "a strip light"},
                                           {6500, "daylight"},
                                           {9000, "a blue sky"}}) {
            addText(std::to_string(kelvin) + "K", Kind::Color, like, toHex(colorOfTemperature(kelvin)));
        }
        for (const NamedColor& named : namedColors())
            addText(named.name, Kind::Color, {}, toHex(*parseColor(named.name).color));
    }

    void offerPresets() {
        std::map<std::string, Light> presets = m_level ? m_level->presets : std::map<std::string, Light>();
        if (!m_document.isList) {
            const std::string patched = withPlaceEmptied(0);
            forEachPlace(JsonDocument(patched).root(), [&presets](const Place& place) {
                if (place.role == Place::Role::PresetName) presets.try_emplace(lowerCase(place.text));
            });
        }
        for (const auto& [name, preset] : presets) addText(name, Kind::Reference, summaryOf(preset));
    }

    void offerFiles(std::initializer_list<FileKind> kinds) {
        offerFilesWhere([kinds](const std::filesystem::path& path) {
            return hasKnownExtension(path) && std::ranges::count(kinds, kindOfFile(path)) > 0;
        });
    }

    void offerFilesWhere(const std::function<bool(const std::filesystem::path&)>& fits) {
        const std::string folder = m_place.text.substr(0, m_place.text.find_last_of("/\\") + 1);
        std::error_code error;
        std::filesystem::directory_iterator at(m_document.source.path.parent_path() / pathFromText(folder), error);
        for (; !error && at != end(at) && m_items.size() < maxMarks; at.increment(error)) {
            const std::string name = pathToText(at->path().filename());
            std::error_code ignored;
            if (name.starts_with('.') || at->path() == m_document.source.path) continue;
            if (at->is_directory(ignored)) {
                addText(folder + name + "/", Kind::Folder);
            } else if (fits(at->path())) {
                addText(folder + name, Kind::File);
            }
        }
    }

    /// The text from `begin` on, with an empty string for the half-typed word, so that what follows it can be read.
    [[nodiscard]] std::string withPlaceEmptied(std::uint32_t begin) const {
        return std::string(m_text.substr(begin, m_place.span.begin - begin))
            .append("\"\"")
            .append(m_text.substr(m_place.span.end));
    }

    void dropNamesPresent() {
        const std::string patched = withPlaceEmptied(m_place.parent.begin);
        const JsonDocument parent(patched);
        std::set<std::string> present;
        for (const JsonMember member : parent.root().members()) present.insert(lowerCase(member.name.string()));
        std::erase_if(m_items, [&present](const Completion& item) { return present.contains(item.label); });
    }

    const Document& m_document;
    std::string_view m_text;
    const Analysis* m_level;
    const Place& m_place;
    std::vector<Completion> m_items;
};

}  // namespace

Completions complete(const Document& document, const Analysis* level, std::uint32_t offset) {
    const auto place = placeBeingTyped(document, offset);
    if (!place) return {};
    // A quoted cell can run over lines, and the protocol lets a completion replace text on only one.
    if (document.source.text.find_first_of("\r\n", place->span.begin) < place->span.end) return {};
    return {place->span, Completer(document, level, *place).gather()};
}

std::vector<Edit> respellings(const Document& document, const Analysis* level, std::uint32_t offset) {
    std::vector<Edit> edits;
    const auto place = placeAt(document, offset);
    if (!place) return edits;
    for (Completion& item : Completer(document, level, *place).gather()) {
        if (isNearMiss(place->text, item.label)) edits.push_back({place->span, std::move(item.text)});
    }
    return edits;
}

}  // namespace lightbake::lsp
