#include <fmt/ranges.h>

#include <algorithm>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>

#include "source_editor.hpp"

namespace lightbake {
namespace {

/// The white space style of a JSON object.
struct Spacing {
    std::string open = " ";
    std::string colon = ": ";
    std::string comma = ", ";
    std::string close = " ";
};

/// Takes each gap from `object` unless it holds a comment. Blanks that only line columns up count as one.
Spacing spacingOf(std::string_view text, JsonValue object) {
    Spacing spacing;
    const auto take = [text](std::string& gap, std::size_t begin, std::size_t end, std::string_view mark) {
        const std::string_view written = text.substr(begin, end - begin);
        if (written.find_first_of("\r\n") != std::string_view::npos) {
            gap = std::string(mark) + lineBreakOf(text) + indentAt(text, end);
        } else if (written.find('/') == std::string_view::npos) {
            gap = std::string(mark) + (written.ends_with(' ') ? " " : "");
        }
    };
    if (!object.is(JsonKind::Object) || object.size() == 0) return spacing;
    std::size_t end = object.span().begin + 1;
    bool isFirst = true;
    for (const JsonMember member : object.members()) {
        take(isFirst ? spacing.open : spacing.comma, end, member.name.span().begin, isFirst ? "" : ",");
        if (isFirst) take(spacing.colon, member.name.span().end, member.value.span().begin, ":");
        end = member.value.span().end;
        isFirst = false;
    }
    take(spacing.close, end, object.span().end - 1, "");
    return spacing;
}

std::string memberText(const KeyText& key, const Spacing& spacing) {
    return jsonString(key.name) + spacing.colon + key.value;
}

std::string objectText(const KeyTexts& keys, const Spacing& spacing) {
    std::string text = "{" + spacing.open;
    for (const KeyText& key : keys) text += (&key == keys.data() ? "" : spacing.comma) + memberText(key, spacing);
    return text + spacing.close + "}";
}

class JsonEditor final : public SourceEditor {
public:
    explicit JsonEditor(std::string_view text) : m_text(text) {}

    [[nodiscard]] std::string formatLike(std::string_view old, const std::string& number) const override {
        return old.starts_with('"') ? jsonString(number) : number;
    }

    void addKeys(const Origin& light, const KeyTexts& keys, std::vector<Edit>& edits) const override {
        const std::size_t begin = light.span.begin;
        const JsonDocument document(m_text.substr(begin, light.span.end - begin));
        const JsonValue object = document.root();
        const Spacing spacing = spacingOf(object.rawText(), object);
        std::vector<std::string> members;
        for (const KeyText& key : keys) {
            // A key that is present but unset must be null.
            if (const JsonValue null = valueNamed(object, Scope::Light, key.name)) {
                edits.push_back(replacing(begin + null.span().begin, begin + null.span().end, key.value));
            } else {
                members.push_back(memberText(key, spacing));
            }
        }
        append(object, begin, members, spacing.comma, edits);
    }

    void addLights(const std::vector<KeyTexts>& lights, std::vector<Edit>& edits) const override {
        const JsonDocument document(m_text);
        const JsonValue root = document.root();
        const JsonValue list = root.is(JsonKind::Array) ? root : valueNamed(root, Scope::Level, "lights");
        JsonValue last = list;
        for (const JsonValue item : list.items()) last = item;
        const Spacing spacing = spacingOf(m_text, last);
        std::vector<std::string> items;
        items.reserve(lights.size());
        for (const KeyTexts& light : lights) items.push_back(objectText(light, spacing));
        if (list.is(JsonKind::Array)) return append(list, 0, items, spacing.comma == "," ? "," : ", ", edits);

        if (list.is(JsonKind::Object)) items.insert(items.begin(), std::string(list.rawText()));
        const std::string indent = root.size() > 0 ? indentAt(m_text, (*root.members().begin()).name.span().begin) : "";
        const std::string lineStart = indent.empty() ? "" : lineBreakOf(m_text) + indent;
        const std::string between = indent.empty() ? ", " : "," + lineStart + indent;
        const std::string made = fmt::format("[{0}{1}{2}{0}]", lineStart, indent, fmt::join(items, between));
        if (list) return edits.push_back(replacing(list.span().begin, list.span().end, made));
        append(root, 0, {"\"lights\": " + made}, ", ", edits);
    }

private:
    static JsonValue valueNamed(JsonValue object, Scope scope, std::string_view name) {
        for (const JsonMember member : object.members()) {
            if (findKey(scope, member.name.string()) == findKey(scope, name)) return member.value;
        }
        return {};
    }

    /// Between a container's last part and its closing bracket.
    struct Tail {
        bool hasComma = false;
        std::size_t lineEnd = std::string_view::npos;  ///< The first line break outside comments, and after any comma.
    };

    [[nodiscard]] Tail tailBetween(std::size_t at, std::size_t end) const {
        Tail tail;
        for (; at < end; ++at) {
            if (m_text.substr(at, 2) == "/*") {
                at = m_text.find("*/", at + 2) + 1;
            } else if (m_text.substr(at, 2) == "//") {
                at = m_text.find_first_of("\r\n", at) - 1;
            } else if (m_text[at] == ',') {
                tail = {true};
            } else if (m_text[at] == '\r' || m_text[at] == '\n') {
                tail.lineEnd = std::min(tail.lineEnd, at);
            }
        }
        return tail;
    }

    /// Adds items or members to a container whose spans count from `base`. Where parts have lines of their own, so do
    /// these, and a comment stays on the line that it is about.
    void append(JsonValue container, std::size_t base, const std::vector<std::string>& parts, const std::string& comma,
                std::vector<Edit>& edits) const {
        if (parts.empty()) return;
        const std::size_t open = base + container.span().begin;
        std::size_t lastBegin = open;
        std::size_t lastEnd = open + 1;
        for (const JsonValue item : container.items()) {
            lastBegin = base + item.span().begin;
            lastEnd = base + item.span().end;
        }
        for (const JsonMember member : container.members()) {
            lastBegin = base + member.name.span().begin;
            lastEnd = base + member.value.span().end;
        }
        const bool isEmpty = container.size() == 0;
        const Tail tail = tailBetween(lastEnd, base + container.span().end - 1);
        const bool hasLines = tail.lineEnd != std::string_view::npos;
        const std::string lineStart = lineBreakOf(m_text) + indentAt(m_text, lastBegin) + (isEmpty ? "  " : "");
        std::string text;
        for (const std::string& part : parts) {
            const bool isFirst = &part == parts.data();
            text += hasLines ? (isFirst ? "" : ",") + lineStart : isFirst && isEmpty ? "" : comma;
            text += part;
        }
        if (!hasLines) return edits.push_back(inserting(lastEnd, text));
        if (!isEmpty && !tail.hasComma) edits.push_back(inserting(lastEnd, ","));
        edits.push_back(inserting(tail.lineEnd, tail.hasComma ? text + "," : text));
    }

    std::string_view m_text;
};

}  // namespace

std::unique_ptr<SourceEditor> jsonEditor(const SourceFile& source) {
    return std::make_unique<JsonEditor>(source.text);
}

}  // namespace lightbake
