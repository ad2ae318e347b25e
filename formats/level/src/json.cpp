#include <array>
#include <charconv>
#include <cmath>

#include "json_tree.hpp"

namespace lightbake {
namespace {

void appendCompact(std::string& text, JsonValue value) {
    const bool isObject = value.is(JsonKind::Object);
    if (!isObject && !value.is(JsonKind::Array)) {
        text += value ? value.rawText() : "null";
        return;
    }
    text += isObject ? '{' : '[';
    for (const JsonMember member : value.members()) {
        text.append(member.name.rawText()) += ':';
        appendCompact(text, member.value);
        text += ',';
    }
    for (const JsonValue item : value.items()) {
        appendCompact(text, item);
        text += ',';
    }
    if (value.size() > 0) text.pop_back();
    text += isObject ? '}' : ']';
}

template <typename Number>
std::string shortestText(Number number) {
    if (!std::isfinite(number)) return "null";
    if (number == 0) return "0";
    std::array<char, 64> digits{};
    const bool isPlain = std::abs(number) >= 1e-6 && std::abs(number) < 1e15;
    const auto format = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr};
}

}  // namespace

JsonKind JsonValue::kind() const {
    return m_tree ? m_tree->nodes[m_index].kind : JsonKind::Missing;
}

Span JsonValue::span() const {
    if (!m_tree) return {};
    const JsonNode& node = m_tree->nodes[m_index];
    return {m_tree->file, node.begin, node.end};
}

std::string_view JsonValue::rawText() const {
    const Span where = span();
    return m_tree ? m_tree->text.substr(where.begin, where.end - where.begin) : std::string_view();
}

bool JsonValue::boolean(bool fallback) const {
    return is(JsonKind::Boolean) ? m_tree->nodes[m_index].number != 0 : fallback;
}

double JsonValue::number(double fallback) const {
    return is(JsonKind::Number) ? m_tree->nodes[m_index].number : fallback;
}

std::string_view JsonValue::string(std::string_view fallback) const {
    if (!is(JsonKind::String)) return fallback;
    const JsonNode& node = m_tree->nodes[m_index];
    if (node.decoded > 0) return m_tree->decoded[node.decoded - 1];
    return m_tree->text.substr(node.begin + 1, node.end - node.begin - 2);
}

std::size_t JsonValue::size() const {
    return is(JsonKind::Array) || is(JsonKind::Object) ? m_tree->nodes[m_index].counts.children : 0;
}

JsonRange<JsonValue> JsonValue::items() const {
    return {{m_tree, m_index + 1}, is(JsonKind::Array) ? size() : 0};
}

JsonRange<JsonMember> JsonValue::members() const {
    return {{m_tree, m_index + 1}, is(JsonKind::Object) ? size() : 0};
}

JsonValue JsonValue::operator[](std::string_view name) const {
    for (const JsonMember member : members()) {
        if (member.name.string() == name) return member.value;
    }
    return {};
}

std::string JsonValue::compact() const {
    std::string text;
    appendCompact(text, *this);
    return text;
}

JsonValue JsonValue::next() const {
    const JsonNode& node = m_tree->nodes[m_index];
    return {m_tree, node.kind == JsonKind::Array || node.kind == JsonKind::Object ? node.counts.after : m_index + 1};
}

JsonDocument::JsonDocument(std::string_view text, std::uint32_t file) {
    auto tree = std::make_shared<JsonTree>(JsonTree{text.substr(0, JsonNode::offsetMask), file});
    parseJsonTree(*tree);
    m_tree = std::move(tree);
}

JsonValue JsonDocument::root() const {
    return {m_tree.get(), 0};
}

const std::vector<JsonProblem>& JsonDocument::problems() const {
    return m_tree->problems;
}

bool JsonDocument::isWellNested() const {
    return m_tree->wellNested;
}

std::string jsonNumber(double number) {
    return shortestText(number);
}

std::string jsonNumber(float number) {
    return shortestText(number);
}

}  // namespace lightbake
