// Besides draft-07 this uses what VS Code reads: allowComments, allowTrailingCommas, defaultSnippets, doNotSuggest and
// the color-hex format. Other validators ignore them.

#include "authoring/schema.hpp"

#include <array>
#include <cmath>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/parse_color.hpp>
#include <nlohmann/json.hpp>

namespace lightbake {
namespace {

using Schema = nlohmann::ordered_json;

constexpr auto definitionNames =
    std::to_array<std::string_view>({"light", "level", "wall", "zone", "area", "state", "keyframe", "include", "map",
                                     "mapLights", "mapWalls", "mapZones", "mapAreas", "mapField", "source"});

Schema reference(std::string_view name) {
    return {{"$ref", "#/definitions/" + std::string(name)}};
}

Schema ofType(const char* type) {
    return {{"type", type}};
}

Schema anyOf(std::initializer_list<Schema> choices) {
    return {{"anyOf", std::vector<Schema>(choices)}};
}

Schema listOf(Schema item) {
    return {{"type", "array"}, {"items", std::move(item)}};
}

Schema tupleOf(Schema item, std::size_t minItems, std::size_t maxItems) {
    Schema tuple = listOf(std::move(item));
    tuple["minItems"] = minItems;
    tuple["maxItems"] = maxItems;
    return tuple;
}

Schema tableOf(Schema entry) {
    return {{"type", "object"}, {"additionalProperties", std::move(entry)}};
}

Schema numberSchema(const Key& key) {
    Schema schema = ofType(key.type == KeyType::Integer || key.name == "size" ? "integer" : "number");
    if (std::isfinite(key.min)) {
        schema[key.notZero && key.min == 0 ? "exclusiveMinimum" : "minimum"] = Schema::parse(jsonNumber(key.min));
        schema["maximum"] = Schema::parse(jsonNumber(key.max));
    }
    if (key.notZero && key.min < 0) schema["not"] = {{"const", 0}};
    return schema;
}

Schema numbersSchema(const Key& key) {
    Schema parts = Schema::array();
    for (const std::string_view name : key.choices) {
        Schema& part = parts.emplace_back(numberSchema(key));
        part["title"] = name;
        if (name != "x" && name != "y" && key.min < 0) part["minimum"] = 0;
    }
    return tupleOf(parts, parts.size(), parts.size());
}

Schema colorSchema() {
    Schema schema = Schema::parse(R"json({"anyOf": [
        {"type": "string", "format": "color-hex", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"},
        {"type": "string", "title": "A temperature", "pattern": "^([1-9][0-9]{3}|[1-3][0-9]{4}|40000) ?[Kk]$",
         "examples": ["1900K", "2700K", "6500K"]},
        {"type": "string", "title": "CSS rgb()", "pattern": "^rgba?\\( *[0-9.]+%?([ ,/]+[0-9.]+%?){2,3} *\\)$"}]})json");
    Schema names = Schema::array({"transparent"});
    for (const NamedColor& color : namedColors()) names.push_back(color.name);
    const Schema channel{{"type", "number"}, {"minimum", 0}, {"maximum", 255}};
    schema["anyOf"].push_back({{"enum", names}});
    schema["anyOf"].push_back(tupleOf(channel, 3, 4));
    schema["anyOf"].push_back({{"type", "object"},
                               {"properties", {{"r", channel}, {"g", channel}, {"b", channel}, {"a", channel}}},
                               {"required", {"r", "g", "b"}},
                               {"additionalProperties", false}});
    return schema;
}

Schema rulesSchema() {
    const Schema severity{{"enum", {"off", "warning", "error"}}};
    Schema settings = tableOf(ofType("number"));
    settings["properties"]["severity"] = severity;
    return tableOf(anyOf({severity, settings}));
}

Schema objectSchema(std::span<const Key> keys, std::size_t prefixSize = 0);

/// A preset or `defaults` may leave out what a light must have, and a filter's `defaults` have no outline.
Schema innerSchema(const Key& key) {
    if (innerKeysOf(key).size() < keysOf(key.inner).size()) return objectSchema(innerKeysOf(key));
    const bool isPartOfLight = key.inner == Scope::Light && key.type != KeyType::List;
    const Schema inner = reference(isPartOfLight ? "lightKeys" : definitionNames[static_cast<std::size_t>(key.inner)]);
    return key.orText ? anyOf({ofType("string"), inner}) : inner;
}

Schema valueSchema(const Key& key) {
    Schema name{{"type", key.name == "values" ? Schema{"string", "integer"} : Schema("string")}};
    switch (key.type) {
        case KeyType::Number:
        case KeyType::Integer:
            return key.orTrue ? anyOf({numberSchema(key), ofType("boolean")}) : numberSchema(key);
        case KeyType::Boolean:
            return ofType("boolean");
        case KeyType::Text:
        case KeyType::Path:
            return key.orTrue ? anyOf({name, ofType("boolean")}) : name;
        case KeyType::Source:
            return anyOf({reference("source"), {{"const", false}}});
        case KeyType::Names:
            return anyOf({name, listOf(name)});
        case KeyType::Choice:
            return {{"enum", key.choices}};
        case KeyType::Shape:
            return anyOf(
                {{{"enum", key.choices}}, {{"type", "string"}, {"title", "An image"}, {"pattern", R"([./\\])"}}});
        case KeyType::Color:
            return {{"allOf", Schema::array({reference("color")})}};
        case KeyType::Colors:
            return listOf(reference("color"));
        case KeyType::Points: {
            Schema points = listOf(tupleOf(numberSchema(key), 2, 2));
            if (key.scope != Scope::Light) points["minItems"] = key.name == "polygon" ? 3 : 2;
            return points;
        }
        case KeyType::Numbers:
            return numbersSchema(key);
        case KeyType::Group:
            return anyOf({objectSchema(keysIn(key), key.name.size() + 1), valueSchema(keysIn(key).front()),
                          key.scope != Scope::Light ? ofType("boolean") : Schema{{"const", false}}});
        case KeyType::Object:
            return {{"allOf", Schema::array({innerSchema(key)})}};
        case KeyType::List:
            return key.orText ? anyOf({listOf(innerSchema(key)), innerSchema(key)}) : listOf(innerSchema(key));
        case KeyType::Table:
            if (key.inner == Scope::MapField) return tableOf(anyOf({innerSchema(key), listOf(innerSchema(key))}));
            return tableOf(innerSchema(key));
        case KeyType::Named:
            return tableOf(valueSchema(entryKeyOf(key)));
        case KeyType::Rules:
            return rulesSchema();
        case KeyType::Any:
            break;
    }
    return Schema::object();
}

Schema objectSchema(std::span<const Key> keys, std::size_t prefixSize) {
    Schema properties;
    for (const Key& key : keys) {
        const std::string name(key.name.substr(prefixSize));
        if (name.find('.') != std::string::npos) continue;
        Schema property{{"description", explain(key)}};
        if (const std::string usual = defaultOf(key); !usual.empty()) property["default"] = Schema::parse(usual);
        property.update(valueSchema(key));
        properties[name] = property;
        if (name.starts_with("color")) {
            property["doNotSuggest"] = true;
            properties["colour" + name.substr(5)] = property;
        }
    }
    return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

Schema eachRequired(std::initializer_list<const char*> names) {
    Schema choices = Schema::array();
    for (const char* name : names) choices.push_back({{"required", Schema::array({name})}});
    return choices;
}

Schema definitions() {
    Schema all{{"color", colorSchema()}, {"lightKeys", objectSchema(keysOf(Scope::Light))}};
    for (std::size_t i = 0; i < definitionNames.size(); ++i) {
        const auto scope = static_cast<Scope>(i);
        if (scope == Scope::Level) continue;
        Schema schema = scope == Scope::Light ? Schema{{"allOf", Schema::array({reference("lightKeys")})}}
                                              : objectSchema(keysOf(scope));
        for (const Key& key : keysOf(scope)) {
            if (key.required) schema["required"].push_back(key.name);
        }
        if (scope == Scope::Wall || scope == Scope::Zone || scope == Scope::Source)
            schema["oneOf"] = eachRequired({"rect", "circle", "polygon", "line"});
        if (scope == Scope::Area) schema["oneOf"] = eachRequired({"rect", "circle", "polygon"});
        if (scope == Scope::Wall) schema["oneOf"][0] = {{"anyOf", eachRequired({"rect", "mask"})}};
        if (scope == Scope::Zone) schema["anyOf"] = eachRequired({"min", "max"});
        all[std::string(definitionNames[i])] = schema;
    }
    all["light"]["defaultSnippets"] = Schema::parse(R"([{"label": "A light",
        "body": {"x": "^${1:0}", "y": "^${2:0}", "color": "${3:#ffd9a0}", "radius": "^${4:128}"}}])");
    return all;
}

}  // namespace

std::string levelSchema() {
    Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                  {"title", "lightbake level"},
                  {"description", "The lighting of a 2D level, or a bare list of lights."},
                  {"allowComments", true},
                  {"allowTrailingCommas", true}};
    schema.update(objectSchema(keysOf(Scope::Level)));
    schema["type"] = {"object", "array"};
    schema["items"] = reference("light");
    schema["definitions"] = definitions();
    return schema.dump(2) + "\n";
}

}  // namespace lightbake
