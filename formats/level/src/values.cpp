#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/base64.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>

#include "number_help.hpp"
#include "outline_values.hpp"
#include "saved_game.hpp"

namespace lightbake {
namespace {

/// A number may carry its key's unit, and a share may be a percentage.
std::optional<double> numberWithUnit(std::string_view text, std::string_view unit) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> suffixes{
        {{"pixels", "px"}, {"degrees", "deg"}, {"degrees", "\u00b0"}, {"seconds", "s"}, {"", "%"}}};
    if (const auto number = unit == "hours" ? parseHour(text) : parseNumber(text)) return number;
    text = trimmed(text);
    for (const auto& [suffixUnit, suffix] : suffixes) {
        if (unit != suffixUnit || !text.ends_with(suffix)) continue;
        const auto number = parseNumber(text.substr(0, text.size() - suffix.size()));
        if (number) return *number / (suffix == "%" ? 100 : 1);
    }
    return {};
}

std::optional<double> plainNumber(const Value& value, std::string_view unit = "none") {
    if (const auto* number = std::get_if<double>(&value.content)) return *number;
    if (const JsonValue json = jsonOf(value); json.is(JsonKind::Number)) return json.number();
    const auto text = textOf(value);
    return text ? numberWithUnit(*text, unit) : std::nullopt;
}

std::string_view withoutBrackets(std::string_view text) {
    text = trimmed(text);
    const bool bracketed = text.starts_with('[') && text.ends_with(']');
    return bracketed ? text.substr(1, text.size() - 2) : text;
}

/// The words of a list written as text. Brackets keep a word together.
std::vector<std::string_view> wordsOf(std::string_view text) {
    std::vector<std::string_view> words;
    int depth = 0;
    for (std::size_t at = 0, start = 0; at <= text.size(); ++at) {
        const char letter = at < text.size() ? text[at] : ' ';
        depth += letter == '[' || letter == '(' ? 1 : letter == ']' || letter == ')' ? -1 : 0;
        if ((depth > 0 && at < text.size()) || std::string_view(" \t,;|\"").find(letter) == std::string_view::npos) {
            continue;
        }
        if (at > start) words.push_back(text.substr(start, at - start));
        start = at + 1;
    }
    return words;
}

/// The items of a JSON array, or the members of an object in the order of `names`. A name's first letter will do.
std::optional<std::vector<Value>> partsOf(JsonValue json, std::span<const std::string_view> names,
                                          std::size_t minCount) {
    if (json.size() < minCount || json.size() > names.size()) return {};
    std::vector<Value> parts;
    parts.reserve(json.size());
    for (const JsonValue item : json.items()) parts.push_back({item, item.span()});
    for (std::size_t i = parts.size(); i < json.size(); ++i) {
        for (const JsonMember member : json.members()) {
            const std::string_view name = member.name.string();
            if (equalsIgnoringCase(name, names[i]) || equalsIgnoringCase(name, names[i].substr(0, 1))) {
                parts.push_back({member.value, member.value.span()});
            }
        }
        if (parts.size() != i + 1) return {};
    }
    return parts;
}

std::optional<Color> readColor(Loader& loader, const Value& value) {
    if (const auto* color = std::get_if<Color>(&value.content)) return *color;
    const JsonValue json = jsonOf(value);
    if (!json && std::holds_alternative<JsonValue>(value.content)) return {};
    const ParsedColor parsed = json ? parseColor(json) : parseColor(textOf(value).value_or(""));
    if (!parsed) loader.error(parsed.code, value.span, parsed.message, parsed.help);
    return parsed.color;
}

std::optional<std::vector<Color>> readColors(Loader& loader, const Key& key, const Value& value) {
    if (const auto* colors = std::get_if<std::span<const Color>>(&value.content)) {
        return std::vector<Color>(colors->begin(), colors->end());
    }
    if (!textOf(value) && !jsonOf(value).is(JsonKind::Array)) {
        reportWrongType(loader, key, value, R"(type a list like ["red", "#0080ff"])");
        return {};
    }
    std::vector<Color> colors;
    bool ok = true;
    const auto add = [&](const Value& item) {
        const auto color = readColor(loader, item);
        if (color) colors.push_back(*color);
        ok = ok && color;
    };
    for (const JsonValue item : jsonOf(value).items()) add({item, item.span()});
    for (const std::string_view word : wordsOf(withoutBrackets(textOf(value).value_or("")))) {
        if (ok) add({word, value.span});
    }
    return ok ? std::optional(colors) : std::nullopt;
}

std::string readData(const Value& value, bool isSaved) {
    if (const JsonValue raw = jsonOf(value)[rawDataName]; raw && isSaved) return fromBase64(raw.string()).value_or("");
    if (std::holds_alternative<JsonValue>(value.content)) return isNull(value) ? "" : jsonOf(value).compact();
    if (const auto* flag = std::get_if<bool>(&value.content)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&value.content)) return jsonNumber(*number);
    const std::string_view text = textOf(value).value_or("");
    const JsonDocument document(text);
    return document.problems().empty() ? document.root().compact() : jsonString(text);
}

std::optional<Opening> readOpening(Loader& loader, const Key& key, const Value& value) {
    const auto heights = readNumbers(loader, key, value);
    if (!heights) return {};
    const Opening opening{static_cast<float>(heights->front()), static_cast<float>(heights->back())};
    if (opening.sill < opening.lintel) return opening;
    loader.error(codes::badValue, value.span, "an opening's lintel must be above its sill",
                 "type the lower height first, like [16, 48]");
    return {};
}

std::optional<Hours> readHours(Loader& loader, const Key& key, const Value& value) {
    const auto ends = readNumbers(loader, key, value);
    if (!ends) return {};
    return Hours{static_cast<float>(ends->front()), static_cast<float>(ends->back())};
}

std::optional<std::vector<std::string>> readStateNames(Loader& loader, const Key& key, const Value& value) {
    std::vector<std::string> names;
    for (const SourceName& name : readWords(loader, key, value)) {
        loader.assembly().expectName(Scope::State, names.emplace_back(trimmed(name.text)), name.span);
    }
    if (!names.empty()) return names;
    loader.error(codes::badValue, value.span, "this names no state, so the zone would never hold",
                 R"(type ["default"] for no state, or leave the key out for all)");
    return {};
}

struct FieldReader {
    Loader& loader;
    const Key& key;
    const Value& value;

    template <typename Target, typename Read>
    static bool keep(Target* target, std::optional<Read> read) {
        if (read) *target = static_cast<Target>(std::move(*read));
        return read.has_value();
    }

    bool operator()(std::monostate /*none*/) const { return true; }
    bool operator()(bool* target) const { return keep(target, readBoolean(loader, key, value)); }
    bool operator()(Color* target) const { return keep(target, readColor(loader, value)); }
    bool operator()(std::optional<Color>* target) const { return keep(target, readColor(loader, value)); }
    bool operator()(std::vector<Color>* target) const { return keep(target, readColors(loader, key, value)); }
    bool operator()(std::vector<Point>* target) const { return keep(target, readPoints(loader, key, value)); }
    bool operator()(std::optional<Opening>* target) const { return keep(target, readOpening(loader, key, value)); }

    bool operator()(std::optional<bool>* target) const { return keep(target, readBoolean(loader, key, value)); }
    bool operator()(std::optional<Hours>* target) const { return keep(target, readHours(loader, key, value)); }
    bool operator()(std::vector<std::string>* target) const { return keep(target, readStateNames(loader, key, value)); }

    template <typename Entry>
    bool operator()(ByName<Entry>* target) const {
        const JsonValue json = jsonOf(value);
        bool ok = json.is(JsonKind::Object);
        if (!ok) reportWrongType(loader, key, value, R"(type {"NAME": ...})");
        for (const JsonMember member : json.members()) {
            if (member.value.is(JsonKind::Null)) continue;
            const std::string_view name = trimmed(member.name.string());
            const auto [entry, isNew] = target->try_emplace(std::string(name));
            if (!isNew) loader.reportSetTwice(name, member.name.span());
            loader.assembly().expectName(key.inner, name, member.name.span());
            Key entryKey = entryKeyOf(key);
            entryKey.name = name;
            Value given{member.value, member.value.span(), member.name.span()};
            if (const auto flag = entryKey.orTrue ? flagOf(given) : std::nullopt) given.content = *flag ? 1.0 : 0.0;
            ok = FieldReader{loader, entryKey, given}(&entry->second) && isNew && ok;
        }
        return ok;
    }

    bool operator()(std::optional<float>* target) const {
        const std::optional<bool> flag = key.orTrue ? flagOf(value) : std::nullopt;
        if (!flag) return (*this)(&target->emplace());
        *target = *flag ? std::optional(HUGE_VALF) : std::nullopt;
        return true;
    }

    bool operator()(SharedOutline* target) const {
        // False switches off a preset's.
        if (flagOf(value) == false) return keep(target, std::optional(SharedOutline()));
        return keep(target, readLightSource(loader, key, value));
    }

    bool operator()(std::string* target) const {
        const bool isSaved = loader.result().level.savedGame.has_value();
        if (key.type == KeyType::Any) return keep(target, std::optional(readData(value, isSaved)));
        // Trim names: a trailing space is invisible, and the game's lookup would fail.
        const std::optional<std::string> name = readString(loader, key, value);
        return name && keep(target, std::optional(isSaved ? std::string_view(*name) : trimmed(*name)));
    }

    template <typename Target>
    bool operator()(Target* target) const {
        if constexpr (std::is_enum_v<Target>) {
            return keep(target, readChoice(loader, key, value));
        } else {
            return keep(target, readNumber(loader, key, value));
        }
    }
};

std::string helpWithRange(const Key& key, double number) {
    if (key.max <= 8 && key.min == 0 && number > key.max && number <= 100) {
        return fmt::format("for {}%, type {}", jsonNumber(number), jsonNumber(static_cast<float>(number / 100)));
    }
    return "type a value in that range";
}

}  // namespace

ParsedColor parseColor(JsonValue json) {
    constexpr std::array<std::string_view, 4> channelNames{"red", "green", "blue", "alpha"};
    if (const auto parts = partsOf(json, channelNames, 3)) {
        std::array<std::optional<double>, 4> channels{{{}, {}, {}, 1}};
        std::ranges::transform(*parts, channels.begin(), [](const Value& part) { return plainNumber(part); });
        if (std::ranges::find(channels, std::optional<double>()) == channels.end()) {
            return colorFromChannels(*channels[0], *channels[1], *channels[2], *channels[3]);
        }
    }
    return parseColor(json.string(json.rawText()));
}

JsonValue jsonOf(const Value& value) {
    const auto* json = std::get_if<JsonValue>(&value.content);
    return json ? *json : JsonValue();
}

std::optional<std::string_view> textOf(const Value& value) {
    if (const auto* text = std::get_if<std::string_view>(&value.content)) return *text;
    if (const JsonValue json = jsonOf(value); json.is(JsonKind::String)) return json.string();
    return {};
}

std::optional<bool> flagOf(const Value& value) {
    if (const auto* flag = std::get_if<bool>(&value.content)) return *flag;
    if (const JsonValue json = jsonOf(value); json.is(JsonKind::Boolean)) return json.boolean();
    const std::string word = lowerCase(trimmed(textOf(value).value_or("")));
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    return {};
}

std::optional<bool> readBoolean(Loader& loader, const Key& key, const Value& value) {
    if (const auto flag = flagOf(value)) return flag;
    if (const auto number = plainNumber(value); number == 0.0 || number == 1.0) return number == 1.0;
    reportWrongType(loader, key, value);
    return {};
}

bool isNull(const Value& value) {
    return jsonOf(value).is(JsonKind::Null);
}

void reportWrongType(Loader& loader, const Key& key, const Value& value, std::string help) {
    const JsonValue json = jsonOf(value);
    if (!json && std::holds_alternative<JsonValue>(value.content)) return;
    std::string message = fmt::format("{} takes {}", inQuotes(key.name), describeType(key));
    if (const auto text = textOf(value)) message += ", not " + inQuotes(*text);
    if (const std::string usual = help.empty() ? defaultOf(key) : ""; !usual.empty()) {
        help = fmt::format("type a value like {}, or leave the key out", usual);
    }
    loader.error(codes::badValue, value.span, std::move(message), help.empty() ? "type " + describeType(key) : help);
}

std::optional<double> readNumber(Loader& loader, const Key& key, const Value& value) {
    const auto written = plainNumber(value, key.unit);
    if (!written || (key.type == KeyType::Integer && *written != std::floor(*written))) {
        reportWrongType(loader, key, value,
                        helpWithNumber(textOf(value).value_or(""), key.unit == "none" ? "" : key.unit));
        return {};
    }
    const double scale = key.unit == "pixels" ? loader.assembly().scale() : 1;
    const double number = *written * scale;
    if (isInRange(key, number)) return number;
    const bool pastLimit = key.isLimit && (number > key.max || (key.min < 0 && number < key.min));
    loader.error(pastLimit ? codes::limitExceeded : codes::badValue, value.span,
                 fmt::format("{}{}{}, and this is {}{}", inQuotes(key.name), pastLimit ? " is limited to " : " takes ",
                             rangeOf(key), jsonNumber(number), scale != 1 ? " after the include's scale" : ""),
                 helpWithRange(key, number));
    return {};
}

std::optional<std::string> readString(Loader& loader, const Key& key, const Value& value) {
    if (const auto text = textOf(value)) return std::string(*text);
    if (const auto* number = std::get_if<double>(&value.content)) return jsonNumber(*number);
    if (const JsonValue json = jsonOf(value); json.is(JsonKind::Number)) return std::string(json.rawText());
    reportWrongType(loader, key, value, "type it in double quotes");
    return {};
}

std::optional<std::size_t> readChoice(Loader& loader, const Key& key, const Value& value) {
    const std::string_view word = trimmed(textOf(value).value_or(""));
    std::string help = "type one of those";
    for (std::size_t i = 0; i < key.choices.size(); ++i) {
        if (equalsIgnoringCase(word, key.choices[i])) return i;
        if (isNearMiss(word, key.choices[i])) help = "type " + inQuotes(key.choices[i]);
    }
    reportWrongType(loader, key, value, help);
    return {};
}

std::optional<std::vector<double>> readNumbers(Loader& loader, const Key& key, const Value& value) {
    auto parts = partsOf(jsonOf(value), key.choices, key.choices.size());
    // A map's property holds them as text.
    if (const auto* text = std::get_if<std::string_view>(&value.content)) {
        parts.emplace();
        for (const std::string_view word : wordsOf(withoutBrackets(*text))) parts->push_back({word, value.span});
    }
    if (!parts || parts->size() != key.choices.size()) {
        reportWrongType(loader, key, value, fmt::format("type {} numbers in brackets", key.choices.size()));
        return {};
    }
    std::vector<double> numbers;
    numbers.reserve(parts->size());
    for (const Value& part : *parts) {
        if (const auto number = readNumber(loader, key, part)) numbers.push_back(*number);
    }
    if (numbers.size() < parts->size()) return {};
    return numbers;
}

std::optional<std::vector<Point>> readPoints(Loader& loader, const Key& key, const Value& value) {
    constexpr std::array<std::string_view, 2> axes{"x", "y"};
    std::vector<Point> points;
    bool ok = true;
    const auto add = [&](const Value& rawX, const Value& rawY) {
        const auto x = readNumber(loader, key, rawX);
        const auto y = readNumber(loader, key, rawY);
        if (x && y) points.push_back({*x, *y});
        ok = ok && x && y;
    };
    const auto refuse = [&](const Value& wrong) {
        reportWrongType(loader, key, wrong, "type each point in its own brackets: [[0, 0], [100, 50]]");
        return std::nullopt;
    };
    if (const auto text = textOf(value)) {
        std::string numbers(*text);
        std::ranges::replace_if(
            numbers, [](char c) { return c == '[' || c == ']' || c == '(' || c == ')'; }, ' ');
        const auto words = wordsOf(numbers);
        if (words.size() % 2 != 0) return refuse(value);
        for (std::size_t i = 0; i < words.size() && ok; i += 2) add({words[i], value.span}, {words[i + 1], value.span});
    } else if (!jsonOf(value).is(JsonKind::Array)) {
        return refuse(value);
    }
    for (const JsonValue item : jsonOf(value).items()) {
        const auto parts = partsOf(item, axes, 2);
        if (!parts) return refuse({item, item.span()});
        add((*parts)[0], (*parts)[1]);
    }
    if (!ok) return {};
    return points;
}

std::vector<SourceName> readWords(Loader& loader, const Key& key, const Value& value) {
    std::vector<SourceName> names;
    if (const auto text = textOf(value)) {
        for (const std::string_view word : wordsOf(withoutBrackets(*text)))
            names.push_back({std::string(word), value.span});
    } else if (!jsonOf(value).is(JsonKind::Array)) {
        reportWrongType(loader, key, value);
    }
    for (const JsonValue item : jsonOf(value).items()) {
        if (auto name = readString(loader, key, {item, item.span()})) names.push_back({std::move(*name), item.span()});
    }
    return names;
}

bool readField(Loader& loader, const Key& key, const Value& value, void* owner, Origin& origin) {
    noteOrigin(origin, key, value);
    if (key.field) return std::visit(FieldReader{loader, key, value}, key.field(owner));
    if (key.name == "ignore") {
        origin.ignoredRules.clear();
        std::vector<SourceName> names = readWords(loader, key, value);
        // They are copied into each light of a preset.
        constexpr std::size_t maxCount = 64;
        if (names.size() > maxCount ||
            std::ranges::any_of(names, [](const SourceName& name) { return name.text.size() > maxCount; })) {
            loader.error(codes::limitExceeded, value.span,
                         R"("ignore" takes at most 64 names, of at most 64 letters each)", "name each rule once");
            return false;
        }
        for (const SourceName& name : names) origin.ignoredRules.push_back(lowerCase(name.text));
    }
    return true;
}

void noteOrigin(Origin& origin, const Key& key, const Value& value) {
    std::erase_if(origin.keys, [&key](const KeyOrigin& old) { return old.key.data() == key.name.data(); });
    origin.keys.push_back({key.name, value.name, value.span});
}

}  // namespace lightbake
