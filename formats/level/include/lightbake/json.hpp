#pragma once

#include <cstdint>
#include <lightbake/source.hpp>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake {

/// `Missing` is an absent member, or a value that a syntax error left unread.
enum class JsonKind : std::uint8_t { Missing, Null, Boolean, Number, String, Array, Object };

struct JsonTree;
struct JsonMember;

template <typename Item>
class JsonRange;

/// A value and its source span: a small handle, valid while its `JsonDocument` lives. An accessor of the wrong type
/// returns the fallback, or an empty range.
class JsonValue {
public:
    JsonValue() = default;
    JsonValue(const JsonTree* tree, std::uint32_t index) : m_tree(tree), m_index(index) {}

    [[nodiscard]] JsonKind kind() const;
    [[nodiscard]] bool is(JsonKind wanted) const { return kind() == wanted; }
    explicit operator bool() const { return !is(JsonKind::Missing); }

    /// With its quotes or brackets.
    [[nodiscard]] Span span() const;
    /// The source text of `span`.
    [[nodiscard]] std::string_view rawText() const;

    [[nodiscard]] bool boolean(bool fallback = false) const;
    [[nodiscard]] double number(double fallback = 0) const;
    [[nodiscard]] std::string_view string(std::string_view fallback = {}) const;

    /// How many items or members.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] JsonRange<JsonValue> items() const;
    /// In source order, including duplicate names.
    [[nodiscard]] JsonRange<JsonMember> members() const;

    /// The first member of exactly this name, by a linear search.
    [[nodiscard]] JsonValue operator[](std::string_view name) const;

    /// Strict JSON on one line: names, strings and numbers as written, without comments and trailing commas.
    [[nodiscard]] std::string compact() const;

private:
    template <typename Item>
    friend class JsonRange;

    /// The node after this value and its descendants.
    [[nodiscard]] JsonValue next() const;

    const JsonTree* m_tree = nullptr;
    std::uint32_t m_index = 0;
};

struct JsonMember {
    JsonValue name;
    JsonValue value;
};

/// The items of an array or the members of an object. It is its own iterator.
template <typename Item>
class JsonRange {
public:
    JsonRange() = default;
    JsonRange(JsonValue first, std::size_t count) : m_at(first), m_left(count) {}

    [[nodiscard]] JsonRange begin() const { return *this; }
    [[nodiscard]] JsonRange end() const { return {}; }
    bool operator==(const JsonRange& other) const { return m_left == other.m_left; }

    Item operator*() const {
        if constexpr (std::is_same_v<Item, JsonMember>) {
            return {m_at, m_at.next()};
        } else {
            return m_at;
        }
    }

    JsonRange& operator++() {
        m_at = std::is_same_v<Item, JsonMember> ? m_at.next().next() : m_at.next();
        --m_left;
        return *this;
    }

private:
    JsonValue m_at;
    std::size_t m_left = 0;
};

struct JsonProblem {
    std::string_view code;  ///< `syntax`, or `limit-exceeded` for nesting.
    Span span;
    std::string message;
    std::string help;
};

/// JSON with comments and trailing commas. The parser recovers from syntax errors where it can, so that one run finds
/// every problem and incomplete text still has a tree.
class JsonDocument {
public:
    /// `text` must outlive the document. `file` goes into every span.
    explicit JsonDocument(std::string_view text, std::uint32_t file = 0);

    [[nodiscard]] JsonValue root() const;
    [[nodiscard]] const std::vector<JsonProblem>& problems() const;

    /// False if a bracket or a quote is out of place, so that values may have landed in the wrong parent.
    [[nodiscard]] bool isWellNested() const;

private:
    std::shared_ptr<const JsonTree> m_tree;
};

/// The text as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string jsonString(std::string_view text);

/// The shortest text that reads back as the same number.
[[nodiscard]] std::string jsonNumber(double number);
[[nodiscard]] std::string jsonNumber(float number);

}  // namespace lightbake
