#include <fmt/ranges.h>

#include <cmath>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

#include "json_lists.hpp"

namespace lightbake {
namespace {

struct FieldToJson {
    const Key& key;

    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(const bool* value) const { return *value ? "true" : "false"; }
    std::string operator()(const int* value) const { return std::to_string(*value); }
    std::string operator()(const std::uint32_t* value) const { return std::to_string(*value); }
    std::string operator()(const float* value) const { return jsonNumber(*value); }
    std::string operator()(const double* value) const { return jsonNumber(*value); }
    std::string operator()(const std::optional<float>* value) const {
        return !*value ? "" : key.orTrue && std::isinf(**value) ? "true" : jsonNumber(**value);
    }
    std::string operator()(const std::optional<Opening>* value) const {
        return *value ? fmt::format("[{}, {}]", jsonNumber((*value)->sill), jsonNumber((*value)->lintel)) : "";
    }
    std::string operator()(const Color* value) const { return '"' + toHex(*value, true) + '"'; }
    std::string operator()(const std::optional<Color>* value) const { return *value ? (*this)(&**value) : ""; }
    std::string operator()(const std::vector<Point>* points) const { return jsonPoints(*points); }

    std::string operator()(const std::optional<bool>* value) const { return *value ? (*this)(&**value) : ""; }
    std::string operator()(const std::optional<Hours>* value) const {
        return *value ? fmt::format("[{}, {}]", jsonNumber((*value)->from), jsonNumber((*value)->to)) : "";
    }
    std::string operator()(const std::vector<std::string>* names) const {
        return names->empty() ? "" : jsonList(*names, jsonString);
    }

    std::string operator()(ByName<float>* factors) const {
        return jsonTable(*factors, [](float factor) {
            return factor == 0 ? "false" : factor == 1 ? "true" : jsonNumber(factor);
        });
    }

    template <typename Entry>
    std::string operator()(ByName<Entry>* entries) const {
        return jsonTable(*entries, [this](const Entry& entry) { return (*this)(&entry); });
    }

    std::string operator()(const SharedOutline* value) const {
        if (!*value) return {};
        const auto [name, numbers] = jsonOutline(**value);
        return fmt::format(R"({{"{}": {}}})", name, numbers);
    }

    std::string operator()(const std::string* value) const {
        return key.type == KeyType::Any || value->empty() ? *value : jsonString(*value);
    }

    std::string operator()(const std::vector<Color>* colors) const {
        return jsonList(*colors, [this](const Color& color) { return (*this)(&color); });
    }

    template <typename Enumeration>
    requires std::is_enum_v<Enumeration> std::string operator()(Enumeration* value) const {
        const auto index = static_cast<std::size_t>(*value);
        return index < key.choices.size() ? '"' + std::string(key.choices[index]) + '"' : "";
    }
};

std::string describeGroup(const Key& group) {
    std::string names;
    for (const Key& key : keysIn(group)) {
        names += (names.empty() ? "" : ", ") + std::string(key.name.substr(group.name.size() + 1));
    }
    return "{" + names + "}";
}

}  // namespace

std::string valueOf(const Key& key, const void* owner) {
    // The field is only read.
    return key.field ? std::visit(FieldToJson{key}, key.field(const_cast<void*>(owner))) : "";
}

std::string defaultOf(const Key& key) {
    if (key.required || key.scope == Scope::State || key.scope == Scope::Keyframe) return {};
    static const Light light;
    static const Level level{.settings = {.sun = {}}};
    static const Wall wall;
    static const Zone zone;
    static const Area area;
    std::string value = key.scope == Scope::Light   ? valueOf(key, &light)
                        : key.scope == Scope::Level ? valueOf(key, &level)
                        : key.scope == Scope::Wall  ? valueOf(key, &wall)
                        : key.scope == Scope::Zone  ? valueOf(key, &zone)
                                                    : valueOf(key, &area);
    if (key.type == KeyType::Color && value.ends_with("ff\"")) value.erase(value.size() - 3, 2);
    return value;
}

std::string rangeOf(const Key& key) {
    if (!std::isfinite(key.min) || !std::isfinite(key.max)) return {};
    if (key.min == key.max) return jsonNumber(key.min);
    if (key.notZero && key.min == 0) return "above 0, up to " + jsonNumber(key.max);
    return fmt::format("{} to {}{}", jsonNumber(key.min), jsonNumber(key.max), key.notZero ? " but not 0" : "");
}

std::string describeType(const Key& key) {
    switch (key.type) {
        case KeyType::Number:
            return key.orTrue ? "a number, or true" : "a number";
        case KeyType::Integer:
            return "a whole number";
        case KeyType::Boolean:
            return "true or false";
        case KeyType::Text:
            return "text";
        case KeyType::Names:
            return "a name or a list of names";
        case KeyType::Choice:
            return alternatives(key.choices);
        case KeyType::Shape:
            return alternatives(key.choices) + ", or an image's path";
        case KeyType::Path:
            return key.orTrue ? "a path, or true" : "a path";
        case KeyType::Source:
            return "a line, rect, circle or polygon";
        case KeyType::Color:
            return "a colour";
        case KeyType::Colors:
            return "a list of colours";
        case KeyType::Points:
            return "a list of [x, y]";
        case KeyType::Numbers:
            return fmt::format("[{}]", fmt::join(key.choices, ", "));
        case KeyType::Group:
            return describeGroup(key);
        case KeyType::Object:
            return key.orText ? "a path or an object" : "an object";
        case KeyType::List:
            return key.orText ? "a list of names or objects" : "a list of objects";
        case KeyType::Named:
            return key.inner == Scope::Area   ? "a colour for each id"
                   : key.inner == Scope::Wall ? "true or false for each id"
                                              : "true, false or a number for each group";
        case KeyType::Table:
        case KeyType::Rules:
            return "an object of named entries";
        case KeyType::Any:
            break;
    }
    return "any JSON";
}

}  // namespace lightbake
