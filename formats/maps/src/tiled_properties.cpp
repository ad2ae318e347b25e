#include "tiled_properties.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/text.hpp>

#include "outlined.hpp"

namespace lightbake::maps {
namespace {

/// Object types spell it "default", and XML holds text of several lines inside the element.
Node propertyValue(const Node& property) {
    if (const Node value = property["value"]) return value;
    if (const Node value = property["default"]) return value;
    return property.isXml() ? property : Node();
}

MapProperty::Content propertyContent(const Node& property) {
    const std::string_view type = property["type"].text();
    const Node value = propertyValue(property);
    if (type == "class" || !value) return {};
    if (type == "color") {
        const std::optional<Color> color = value.color();
        return color ? MapProperty::Content(*color) : MapProperty::Content();
    }
    if (!value.isXml()) return contentOfJson(value.json());
    if (type == "bool") return value.text() == "true" || value.text() == "1";
    const bool isNumber = type == "int" || type == "float" || type == "object";
    if (const auto number = isNumber ? parseNumber(value.text()) : std::nullopt) return *number;
    return value.text();
}

/// In JSON each item of a list comes wrapped with its type, at any depth.
std::string withoutItemTypes(JsonValue value) {
    std::string json;
    for (const JsonValue item : value.items()) {
        json += (json.empty() ? "" : ",") + withoutItemTypes(item["value"] ? item["value"] : item);
    }
    for (const JsonMember member : value.members()) {
        json += (json.empty() ? "" : ",") + jsonString(member.name.string()) + ':' + withoutItemTypes(member.value);
    }
    if (value.is(JsonKind::Array)) return '[' + json + ']';
    return value.is(JsonKind::Object) ? '{' + json + '}' : value.compact();
}

std::string propertyJson(const Node& property) {
    const std::string_view type = property["type"].text();
    const Node value = propertyValue(property);
    if (!property.isXml()) return value ? withoutItemTypes(value.json()) : "null";
    std::string json;
    if (type == "list") {
        for (const Node& item : property.list("item")) json += (json.empty() ? "" : ",") + propertyJson(item);
        return '[' + json + ']';
    }
    if (type == "class") {
        for (const Node& member : property["properties"].list("property", nullptr)) {
            json += (json.empty() ? "" : ",") + jsonString(member["name"].text()) + ':' + propertyJson(member);
        }
        return '{' + json + '}';
    }
    const MapProperty::Content content = propertyContent(property);
    if (const auto* flag = std::get_if<bool>(&content)) return *flag ? "true" : "false";
    if (const auto* number = std::get_if<double>(&content)) return jsonNumber(*number);
    return jsonString(value.text());
}

/// Each member's name repeats its outer name, so a small file could otherwise use a lot of memory.
constexpr std::size_t maxOuterNameLength = 100;

/// Whether the level's settings name this property, or one that holds it or that it holds.
bool isNamedInSettings(const MapSettings& settings, std::string_view name) {
    const auto mentions = [part = '.' + lowerCase(name) + '.'](const SourceName& written) {
        return ('.' + lowerCase(written.text) + '.').find(part) != std::string::npos;
    };
    const auto filtersBy = [&](const Selector* selector) { return std::ranges::any_of(selector->has, mentions); };
    return std::ranges::any_of(settings.fields, mentions, &FieldRule::from) ||
           std::ranges::any_of(settings.allFilters(), filtersBy);
}

/// Whether it is an empty member that offers a key to fill in, like those of `lightbake generate tiled-types`.
bool isBlankKey(const MapProperty& member, std::string_view className) {
    if (member.json != R"("")") return false;
    if (isLightClass(className)) return keyOfProperty(member.name) != nullptr;
    return std::ranges::any_of(outlinedKinds, [&](const OutlinedKind& kind) {
        return normalizedName(className) == kind.noun && keyOfProperty(member.name, kind.scope) != nullptr;
    });
}

}  // namespace

std::shared_ptr<const PropertyList> TiledProperties::read(const Node& properties) {
    if (!properties) return nullptr;
    auto list = std::make_shared<PropertyList>();
    if (properties.json().is(JsonKind::Object)) {
        appendUntyped(*list, properties.json(), "");
    } else {
        append(*list, properties.list("property", nullptr), "");
    }
    return list;
}

void TiledProperties::append(PropertyList& list, const std::vector<Node>& properties, const std::string& outer) {
    for (const Node& property : properties) {
        const Node name = property.required("name");
        const Node value = propertyValue(property);
        const std::string_view type = property["type"].text();
        list.push_back(
            {.name = outer + std::string(name.text()),
             .content = type == "list" ? m_import.keepList(propertyJson(property)) : propertyContent(property),
             .json = outer.empty() ? propertyJson(property) : "",
             .nameSpan = name.span(),
             .span = value ? value.span() : property.span(),
             .alphaFirst = true});
        if (type != "class" || list.back().name.size() > maxOuterNameLength) continue;

        const std::size_t owner = list.size() - 1;
        if (property.isXml()) {
            append(list, property["properties"].list("property", nullptr), list[owner].name + '.');
        } else {
            appendUntyped(list, value.json(), list[owner].name + '.');
        }
        appendUnsavedMembers(list, owner, property);
    }
}

/// The members of a class in JSON have no types, and nor had any property before Tiled 1.2.
void TiledProperties::appendUntyped(PropertyList& list, JsonValue members, const std::string& outer) {
    for (const JsonMember member : members.members()) {
        const std::string name = outer + std::string(member.name.string());
        const bool isList = member.value.is(JsonKind::Array);
        list.push_back(
            {.name = name,
             .content = isList ? m_import.keepList(withoutItemTypes(member.value)) : contentOfJson(member.value),
             .json = outer.empty() ? member.value.compact() : "",
             .nameSpan = member.name.span(),
             .span = member.value.span(),
             .alphaFirst = true});
        if (name.size() <= maxOuterNameLength) appendUntyped(list, member.value, name + '.');
    }
}

/// Tiled saves only the members that were set. Of the rest, only those that are keys or that the level names matter.
void TiledProperties::appendUnsavedMembers(PropertyList& list, std::size_t owner, const Node& property) {
    const auto matters = [&](std::string_view name) {
        const Key* ofLevel = keyOfProperty(name, Scope::Level);
        return keyOfProperty(name) || (ofLevel && isInGroup(*ofLevel)) || isNamedInSettings(m_import.settings(), name);
    };
    const std::string_view name = property["name"].text();
    if (!matters(name) && !isLightClass(name)) return;
    const Node type = property["propertytype"] ? property["propertytype"] : property["propertyType"];
    const auto defaults = ofClass(type.text(), ClassUse::Property);
    if (!defaults) return;
    for (const MapProperty& member : *defaults) {
        const std::string fullName = list[owner].name + '.' + member.name;
        const auto isIt = [&](const MapProperty& saved) { return saved.name == fullName; };
        if (!matters(fullName) || std::any_of(list.begin() + owner, list.end(), isIt)) continue;
        list.push_back({.name = fullName,
                        .content = member.content,
                        .nameSpan = member.nameSpan,
                        .span = member.span,
                        .alphaFirst = true});
    }
}

std::shared_ptr<const PropertyList> TiledProperties::ofClass(std::string_view name, ClassUse use) {
    const std::vector<Node>* members = m_classes.membersOf(name, use);
    if (!members || members->empty()) return nullptr;
    const auto [entry, isNew] = m_defaults.try_emplace(members);
    if (!isNew) return entry->second;
    if (++m_classDepth > limits::nesting) {
        throw MapError{members->front().span(),
                       fmt::format("classes hold each other more than {} deep", limits::nesting), "",
                       codes::limitExceeded};
    }
    auto defaults = std::make_shared<PropertyList>();
    append(*defaults, *members, "");
    // They would reach the game as `data`, and make it need the project.
    std::erase_if(*defaults, [name](const MapProperty& member) { return isBlankKey(member, name); });
    --m_classDepth;
    return entry->second = std::move(defaults);
}

void TiledProperties::inheritFromClass(MapObject& object, ClassUse use) {
    if (auto defaults = ofClass(object.className, use)) object.properties.push_back(std::move(defaults));
}

}  // namespace lightbake::maps
