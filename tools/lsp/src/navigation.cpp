#include <fmt/core.h>

#include <algorithm>
#include <lightbake/os/files.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <sstream>

#include "authoring/schema.hpp"
#include "check/rule.hpp"
#include "lsp/features.hpp"
#include "places.hpp"

namespace lightbake::lsp {
namespace {

/// Wraps level text in a code block that no backticks in it can close, to prevent Markdown injection.
std::string codeBlock(std::string_view text) {
    std::string lines = printable(text);
    std::ranges::replace(lines, '`', '\'');
    return "\n\n```\n" + lines + "\n```";
}

bool namesPreset(const Place& place) {
    return place.role == Place::Role::PresetName ||
           (place.role == Place::Role::Value && place.key && place.key->name == "preset");
}

std::string aboutRule(const Place& place) {
    const bool isSetting = place.role == Place::Role::SettingName;
    const check::Rule* rule = check::findRule(isSetting ? place.rule : lowerCase(place.text));
    if (!rule) return {};
    if (!isSetting) return fmt::format("**{}**: {}\n\n{}", rule->name, rule->summary, rule->reason);
    const auto setting = std::ranges::find(rule->settings, lowerCase(place.text), &check::Setting::name);
    if (setting == rule->settings.end()) return {};
    return fmt::format("**{}**: {} Default: {}.", setting->name, setting->summary, jsonNumber(setting->value));
}

/// The light whose text holds the place, with all that it inherits.
const Light* lightAround(const Document& document, const Analysis* level, Span span) {
    const auto file = indexIn(level, document);
    if (!file) return nullptr;
    const std::vector<Origin>& origins = level->loaded().origins.lights;
    const auto found = std::ranges::find_if(origins, [&](const Origin& origin) {
        return origin.span.file == *file && origin.span.begin <= span.begin && span.end <= origin.span.end;
    });
    return found == origins.end() ? nullptr : &level->loaded().level.lights[found - origins.begin()];
}

std::string aboutPlace(const Document& document, const Analysis* level, const Place& place) {
    const bool isValue = place.role == Place::Role::Value;
    if (place.role == Place::Role::RuleName || place.role == Place::Role::SettingName ||
        (isValue && place.key && place.key->name == "ignore")) {
        return aboutRule(place);
    }
    if (namesPreset(place) && level) {
        const auto preset = level->presets.find(lowerCase(place.text));
        if (preset != level->presets.end())
            return "A preset, over the level's defaults:" + codeBlock(summaryOf(preset->second));
    }
    if (!place.key) return {};
    const Key& key = *place.key;
    std::string text = fmt::format("**{}**: {}\n\n{}", key.name, describeType(key), explain(key));
    if (isValue && (key.type == KeyType::Color || key.type == KeyType::Colors)) {
        if (const ParsedColor parsed = parseColor(place.text))
            text += fmt::format("\n\nThis is `{}`.", toHex(*parsed.color));
    }
    if (const Light* light = isValue ? lightAround(document, level, place.span) : nullptr) {
        text += "\n\nThis light in all:" + codeBlock(summaryOf(*light));
    }
    return text;
}

}  // namespace

std::string summaryOf(const Light& light) {
    static const Light plain;
    std::string text;
    for (const Key& key : keysOf(Scope::Light)) {
        std::string value = valueOf(key, &light);
        if (value == valueOf(key, &plain) || key.name == "preset") continue;
        if (key.type == KeyType::Color) value = toHex(light.color);
        if (key.type == KeyType::Shape && light.shape == Shape::Image) value = pathToText(light.image.filename());
        constexpr std::size_t longest = 80;
        text += (text.empty() ? "" : " ") + std::string(key.name) + "=" + (value.size() > longest ? "..." : value);
    }
    return text;
}

std::string Hover::plainText() const {
    std::string text;
    bool isInBlock = false;
    std::istringstream lines(markdown);
    for (std::string line; std::getline(lines, line);) {
        if (line == "```") {
            isInBlock = !isInBlock;
            continue;
        }
        if (!isInBlock) std::erase_if(line, [](char letter) { return letter == '*' || letter == '`'; });
        text += (text.empty() ? "" : "\n") + line;
    }
    return text;
}

std::optional<Hover> hover(const Document& document, const Analysis* level, std::uint32_t offset) {
    const auto place = placeAt(document, offset);
    std::string text = place ? aboutPlace(document, level, *place) : "";
    if (text.empty()) return {};
    return Hover{place->span, std::move(text)};
}

std::optional<Definition> definition(const Document& document, const Analysis* level, std::uint32_t offset) {
    const auto place = placeAt(document, offset);
    if (!place) return {};
    if (namesPreset(*place) && level) {
        const auto& presets = level->loaded().origins.presets;
        const auto preset = presets.find(lowerCase(place->text));
        if (preset == presets.end() || !preset->second.span) return {};
        const auto& source = level->loaded().sources[preset->second.span.file];
        return Definition{source->path, source, preset->second.span};
    }
    const Key* key = place->role == Place::Role::Value ? place->key : nullptr;
    if (!key || (key->type != KeyType::Path && key->type != KeyType::Shape && !key->orText)) return {};
    const auto path = os::normalPath(document.source.path.parent_path() / pathFromText(place->text));
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) return {};
    return Definition{path};
}

}  // namespace lightbake::lsp
