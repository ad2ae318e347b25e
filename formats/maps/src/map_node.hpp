#pragma once

#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/reading/loader.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pugi {
struct xml_node_struct;
struct xml_attribute_struct;
}  // namespace pugi

namespace lightbake::maps {

/// Aborts the reading of a map. Editors generate these files, so there is no list of typos worth collecting.
struct MapError {
    Span span;
    std::string message;  ///< Empty if the loader has reported the error already.
    std::string help;
    std::string_view code = codes::badMap;
};

struct XmlFile;

/// A JSON value, or an XML element or attribute, so that one reader serves both spellings of a format. A missing or
/// null node gives the fallback, and one of the wrong type throws a `MapError`.
class Node {
public:
    Node() = default;
    explicit Node(JsonValue value) : m_json(value) {}
    Node(const XmlFile* file, pugi::xml_node_struct* element, pugi::xml_attribute_struct* attribute = nullptr)
        : m_file(file), m_element(element), m_attribute(attribute) {}

    explicit operator bool() const { return m_element || (m_json && !m_json.is(JsonKind::Null)); }
    [[nodiscard]] bool isXml() const { return m_element != nullptr; }
    [[nodiscard]] JsonValue json() const { return m_json; }

    /// Of an element, its opening tag.
    [[nodiscard]] Span span() const;

    /// An element's tag, or an object's "type".
    [[nodiscard]] std::string_view kind() const;

    /// A member, or else an attribute, or else a child element.
    [[nodiscard]] Node operator[](const char* name) const;
    [[nodiscard]] Node required(const char* name) const;

    /// The child elements with this tag, or all if it is null, or the items of this member.
    [[nodiscard]] std::vector<Node> list(const char* tag, const char* member) const;
    [[nodiscard]] std::vector<Node> list(const char* member) const { return list(member, member); }

    [[nodiscard]] std::string_view text(std::string_view fallback = {}) const;
    [[nodiscard]] bool flag(bool fallback = false) const;
    [[nodiscard]] double number(double fallback = 0, double min = -limits::coordinate,
                                double max = limits::coordinate) const;
    [[nodiscard]] int integer(int fallback = 0, double min = -limits::coordinate,
                              double max = limits::coordinate) const;
    [[nodiscard]] std::uint32_t id(std::uint32_t fallback = 0) const;

    /// Six or eight hex digits, with or without a #, and alpha first. Nullopt if it is missing or empty.
    [[nodiscard]] std::optional<Color> color() const;

    /// Throws a `MapError` saying that `expected` was expected here.
    [[noreturn]] void refuse(std::string_view expected) const;

private:
    JsonValue m_json;
    const XmlFile* m_file = nullptr;
    pugi::xml_node_struct* m_element = nullptr;
    pugi::xml_attribute_struct* m_attribute = nullptr;
};

/// A map's files, each parsed once. Nodes, and views of their text, last as long as this does.
class MapFiles {
public:
    explicit MapFiles(Loader& loader) : m_loader(loader) {}

    /// The root of a file that has been read, as XML if it starts like it, and else as JSON.
    [[nodiscard]] Node parse(std::uint32_t file);
    [[nodiscard]] Node open(std::string_view path, Span where);
    [[nodiscard]] Node open(const Node& path) { return open(path.text(), path.span()); }

private:
    Loader& m_loader;
    std::map<std::uint32_t, Node> m_roots;
    std::map<std::pair<std::uint32_t, std::string>, Node> m_named;  ///< By the file that names it, and how.
    std::vector<JsonDocument> m_json;
    std::vector<std::shared_ptr<XmlFile>> m_xml;
};

}  // namespace lightbake::maps
