// Every member is empty by default. An object inherits its class's defaults, so any other value would override its
// shape, its preset and the level's `defaults`. Tiled's numbers and booleans cannot be empty, but text and enums can.
#include "authoring/tiled_types.hpp"

#include <algorithm>
#include <array>
#include <lightbake/keys.hpp>
#include <nlohmann/json.hpp>

namespace lightbake {
namespace {

struct TiledClass {
    Scope scope;
    const char* name;
    const char* color;
};

constexpr std::array<TiledClass, 4> tiledClasses{{{Scope::Light, "light", "#ffffd866"},
                                                  {Scope::Wall, "wall", "#ff58d0ff"},
                                                  {Scope::Area, "area", "#ffd09cff"},
                                                  {Scope::Zone, "zone", "#ff70f098"}}};

/// The object itself gives its position, outline and id, and its other properties are its `data`.
bool isTiledMember(const Key& key) {
    if (key.required || key.name == "id" || key.type == KeyType::Group || key.type == KeyType::Any) return false;
    return key.field != nullptr || key.scope == Scope::Light;
}

class TiledTypesWriter {
public:
    std::string write() {
        for (const TiledClass& type : tiledClasses) addClass(type);
        return m_types.dump(2) + '\n';
    }

private:
    using Json = nlohmann::ordered_json;

    void addClass(const TiledClass& type) {
        Json members = Json::array();
        Json properties = Json::array();
        for (const Key& key : keysOf(type.scope)) {
            if (!isTiledMember(key)) continue;
            members.push_back(memberOf(key, "propertyType"));
            properties.push_back(memberOf(key, "propertytype"));
        }
        // Tiled 1.8 gives objects no classes. It imports the same file as object types, and reads `properties`.
        add("class", type.name)
            .update({{"color", type.color},
                     {"drawFill", type.scope == Scope::Wall},
                     {"useAs", Json::array({"object", "tile"})},
                     {"members", members},
                     {"properties", properties}});
    }

    Json memberOf(const Key& key, const char* enumField) {
        std::string name(key.name);
        std::ranges::replace(name, '.', '_');
        Json member{{"name", name}, {"type", key.type == KeyType::Color ? "color" : "string"}, {"value", ""}};
        if (key.type == KeyType::Boolean || key.type == KeyType::Source) {
            constexpr std::array<std::string_view, 2> flags{"true", "false"};
            member[enumField] = enumOf("switch", flags);
        } else if (key.type == KeyType::Choice || key.type == KeyType::Shape) {
            member[enumField] = enumOf(name, key.choices);
        }
        return member;
    }

    /// Adds it if it is new, and gives its name.
    std::string enumOf(const std::string& word, std::span<const std::string_view> choices) {
        std::string name = "lightbake_" + word;
        if (std::ranges::any_of(m_types, [&name](const Json& type) { return type["name"] == name; })) return name;
        std::vector<std::string> values{""};
        for (const std::string_view choice : choices) values.emplace_back(choice);
        add("enum", name).update({{"storageType", "string"}, {"values", values}, {"valuesAsFlags", false}});
        return name;
    }

    Json& add(const char* kind, const std::string& name) {
        return m_types.emplace_back(Json{{"id", m_types.size() + 1}, {"name", name}, {"type", kind}});
    }

    Json m_types = Json::array();
};

}  // namespace

std::string tiledTypes() {
    return TiledTypesWriter().write();
}

}  // namespace lightbake
