#include "map_node.hpp"

#include <fmt/core.h>

#include <cmath>
#include <lightbake/text.hpp>
#include <pugixml.hpp>

#include "map_model.hpp"

namespace lightbake::maps {

/// Parsed in place in a copy of the text, so that the address of a name or a value gives its source offset.
struct XmlFile {
    std::uint32_t index = 0;
    std::string_view text;
    std::string buffer;
    pugi::xml_document document;

    [[nodiscard]] std::size_t offsetOf(const char* place) const {
        return static_cast<std::size_t>(place - buffer.data());
    }
    [[nodiscard]] Span spanOf(std::size_t begin, std::size_t end) const {
        const auto clamp = [&](std::size_t at) { return static_cast<std::uint32_t>(std::min(at, text.size())); };
        return {index, clamp(begin), clamp(end)};
    }
    /// Just past the quote that closes the one at `quote`.
    [[nodiscard]] std::size_t pastQuoted(std::size_t quote) const {
        return std::min(text.find(text[quote], quote + 1), text.size() - 1) + 1;
    }
};

namespace {

struct DepthCheck : pugi::xml_tree_walker {
    pugi::xml_node tooDeep;

    bool for_each(pugi::xml_node& node) override {
        if (depth() >= limits::nesting && node.type() == pugi::node_element) tooDeep = node;
        return !tooDeep;
    }
};

Node parseXml(XmlFile& file) {
    file.buffer = file.text;
    // The terminator is passed too, since pugixml overwrites the last byte that it is given.
    const pugi::xml_parse_result parsed = file.document.load_buffer_inplace(file.buffer.data(), file.buffer.size() + 1,
                                                                            pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
        const auto at = static_cast<std::size_t>(parsed.offset);
        const bool cutOff = file.text.find('>', at + 1) == std::string_view::npos;
        throw MapError{file.spanOf(at, at + 1),
                       cutOff ? "the file ends in the middle of its XML: it looks cut off"
                              : "this is not valid XML: " + lowerCase(parsed.description()),
                       "save it again from its editor, or restore it from version control", codes::syntax};
    }
    DepthCheck check;
    if (!file.document.traverse(check)) {
        throw MapError{Node(&file, check.tooDeep.internal_object()).span(),
                       fmt::format("XML is nested more than {} deep", limits::nesting), "", codes::limitExceeded};
    }
    return {&file, file.document.document_element().internal_object()};
}

}  // namespace

Span Node::span() const {
    if (!isXml()) return m_json ? m_json.span() : Span{};
    const std::string_view text = m_file->text;
    if (m_attribute) {
        const std::size_t quote = text.find_first_of("\"'", m_file->offsetOf(pugi::xml_attribute(m_attribute).name()));
        return m_file->spanOf(quote, m_file->pastQuoted(quote));
    }
    const std::size_t begin = m_file->offsetOf(pugi::xml_node(m_element).name()) - 1;
    std::size_t end = begin;
    while (end < text.size() && text[end] != '>') {
        end = text[end] == '"' || text[end] == '\'' ? m_file->pastQuoted(end) : end + 1;
    }
    return m_file->spanOf(begin, end + 1);
}

std::string_view Node::kind() const {
    return isXml() ? pugi::xml_node(m_element).name() : m_json["type"].string();
}

Node Node::operator[](const char* name) const {
    if (!isXml()) {
        if (*this && !m_json.is(JsonKind::Object)) refuse("an object");
        return Node(m_json[name]);
    }
    if (m_attribute) return {};
    const pugi::xml_node element(m_element);
    if (const pugi::xml_attribute attribute = element.attribute(name)) {
        return {m_file, m_element, attribute.internal_object()};
    }
    return {m_file, element.child(name).internal_object()};
}

Node Node::required(const char* name) const {
    const Node found = (*this)[name];
    if (found) return found;
    throw MapError{span(), inQuotes(name) + " is missing here", "save the file again from its editor"};
}

std::vector<Node> Node::list(const char* tag, const char* member) const {
    std::vector<Node> nodes;
    if (isXml()) {
        for (const pugi::xml_node child : pugi::xml_node(m_element)) {
            if (child.type() == pugi::node_element && (!tag || std::string_view(tag) == child.name())) {
                nodes.emplace_back(m_file, child.internal_object());
            }
        }
        return nodes;
    }
    const Node array = member ? (*this)[member] : *this;
    if (array && !array.m_json.is(JsonKind::Array)) array.refuse("a list");
    nodes.reserve(array.m_json.size());
    for (const JsonValue item : array.m_json.items()) nodes.emplace_back(item);
    return nodes;
}

std::string_view Node::text(std::string_view fallback) const {
    if (!*this) return fallback;
    if (m_attribute) return pugi::xml_attribute(m_attribute).value();
    if (isXml()) return pugi::xml_node(m_element).child_value();
    if (!m_json.is(JsonKind::String)) refuse("text");
    return m_json.string();
}

bool Node::flag(bool fallback) const {
    if (!*this) return fallback;
    if (m_json.is(JsonKind::Boolean)) return m_json.boolean();
    const std::string_view word = isXml() || m_json.is(JsonKind::String) ? text() : m_json.rawText();
    if (word != "true" && word != "1" && word != "false" && word != "0") refuse("true or false");
    return word == "true" || word == "1";
}

double Node::number(double fallback, double min, double max) const {
    if (!*this) return fallback;
    std::optional<double> value;
    if (m_json.is(JsonKind::Number)) {
        value = m_json.number();
    } else if (isXml() || m_json.is(JsonKind::String)) {
        value = parseNumber(text());
    }
    if (!value) refuse("a number");
    if (std::abs(*value) < 1e-9) value = 0;  // So that no ratio of two numbers overflows.
    if (*value >= min && *value <= max) return *value;
    const double passed = std::abs(*value < min ? min : max);
    const bool isLimit = passed == limits::coordinate || passed == limits::side;
    throw MapError{
        span(),
        fmt::format("{} is outside the range of {} to {}", jsonNumber(*value), jsonNumber(min), jsonNumber(max)), "",
        isLimit ? codes::limitExceeded : codes::badMap};
}

int Node::integer(int fallback, double min, double max) const {
    const double value = number(fallback, min, max);
    if (value != std::floor(value)) refuse("a whole number");
    return static_cast<int>(value);
}

std::uint32_t Node::id(std::uint32_t fallback) const {
    const double value = number(fallback, 0, UINT32_MAX);
    if (value != std::floor(value)) refuse("a whole number");
    return static_cast<std::uint32_t>(value);
}

std::optional<Color> Node::color() const {
    if (text().empty()) return std::nullopt;
    const std::optional<Color> value = hexColor(text(), true);
    if (!value) refuse("a colour as #RRGGBB or #AARRGGBB");
    return value;
}

void Node::refuse(std::string_view expected) const {
    throw MapError{span(), fmt::format("expected {} here", expected), "save the file again from its editor"};
}

Node MapFiles::parse(std::uint32_t file) {
    if (const auto known = m_roots.find(file); known != m_roots.end()) return known->second;
    const std::string_view text = m_loader.source(file).text;
    if (trimmed(text).starts_with('<')) {
        XmlFile& xml = *m_xml.emplace_back(std::make_shared<XmlFile>());
        xml.index = file;
        xml.text = text;
        return m_roots[file] = parseXml(xml);
    }
    std::optional<JsonDocument> document = m_loader.parseJson(file);
    if (!document) throw MapError{};
    const Node root(m_json.emplace_back(std::move(*document)).root());
    if (!root.json().is(JsonKind::Object) && !root.json().is(JsonKind::Array)) {
        throw MapError{Span{file}, "this file holds no JSON object or XML element"};
    }
    return m_roots[file] = root;
}

Node MapFiles::open(std::string_view path, Span where) {
    Node& root = m_named[{where.file, std::string(path)}];
    if (root) return root;
    const auto resolved = m_loader.resolve(path, where);
    const auto file = resolved ? m_loader.readText(*resolved, where, true) : std::nullopt;
    if (!file) throw MapError{};
    return root = parse(*file);
}

}  // namespace lightbake::maps
