#include "json_layout.hpp"

#include <algorithm>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

constexpr std::size_t noOffset = std::string_view::npos;

/// What follows a part, up to the next one or the closing bracket.
struct Tail {
    std::size_t comma = noOffset;
    std::size_t lineEnd = noOffset;  ///< The first line break outside comments, and after any comma.
    std::string_view comment;        ///< The first, if it comes before any line break.
};

Tail tailAt(std::string_view text, std::size_t at) {
    Tail tail;
    for (; at < text.size(); ++at) {
        if (text[at] == '/') {
            const bool isBlock = text.substr(at, 2) == "/*";
            const std::size_t end =
                std::min(isBlock ? text.find("*/", at + 2) + 2 : text.find_first_of("\r\n", at), text.size());
            if (tail.comment.empty() && tail.lineEnd == noOffset) tail.comment = text.substr(at, end - at);
            at = end - 1;
        } else if (text[at] == ',') {
            tail.comma = at;
            tail.lineEnd = noOffset;
        } else if (text[at] == '\r' || text[at] == '\n') {
            tail.lineEnd = std::min(tail.lineEnd, at);
        } else if (text[at] != ' ' && text[at] != '\t') {
            break;
        }
    }
    return tail;
}

bool startsLine(std::string_view text, std::size_t at) {
    const std::size_t before = text.substr(0, at).find_last_not_of(" \t");
    return before == noOffset || text[before] == '\n' || text[before] == '\r';
}

std::string withComment(std::string text, const NewPart& part) {
    return part.comment.empty() ? text : text.append("  ").append(part.comment);
}

bool isSameJson(JsonValue old, JsonValue wanted) {
    if (wanted.is(JsonKind::Number)) return parseNumber(old.string(old.rawText())) == wanted.number();
    if (!wanted.is(JsonKind::Array) || !old.is(JsonKind::Array)) return old.compact() == wanted.compact();
    auto other = wanted.items();
    for (const JsonValue item : old.items()) {
        if (other == other.end() || !isSameJson(item, *other)) return false;
        ++other;
    }
    return other == other.end();
}

std::vector<JsonValue> itemsOf(JsonValue array) {
    std::vector<JsonValue> items;
    for (const JsonValue item : array.items()) items.push_back(item);
    return items;
}

void changeArray(std::string_view text, JsonValue old, JsonValue wanted, const Spacing& spacing,
                 std::vector<Edit>& edits) {
    const std::vector<JsonValue> olds = itemsOf(old);
    const std::vector<JsonValue> news = itemsOf(wanted);
    const std::size_t shared = std::min(olds.size(), news.size());
    std::size_t sameAtEnd = 0;
    while (sameAtEnd < shared && isSameJson(olds.rbegin()[sameAtEnd], news.rbegin()[sameAtEnd])) ++sameAtEnd;
    const std::size_t paired = shared - sameAtEnd;
    for (std::size_t i = 0; i < paired; ++i) changeValue(text, olds[i], news[i], spacing, edits);

    std::vector<NewPart> added;
    for (std::size_t i = paired; i < news.size() - sameAtEnd; ++i)
        added.push_back({paired, spacedJson(news[i], spacing)});
    insertParts(text, old, added, spacing, edits);
    std::vector<bool> removed(olds.size());
    for (std::size_t i = paired; i < olds.size() - sameAtEnd; ++i) removed[i] = true;
    removeParts(text, old, removed, edits);
}

}  // namespace

Spacing Spacing::inner() const {
    const bool isTight = comma == ",";
    const auto onOneLine = [](const std::string& gap) { return gap.empty() ? "" : " "; };
    return {onOneLine(open), colon, isTight ? "," : ", ", onOneLine(close)};
}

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
    // With one member, there is no comma to go by.
    if (object.size() == 1 && spacing.open.size() > 1) spacing.comma = "," + spacing.open;
    if (object.size() == 1 && spacing.open.empty() && spacing.colon == ":") spacing.comma = ",";
    return spacing;
}

std::string spacedJson(JsonValue json, const Spacing& spacing) {
    if (json.size() == 0) return json.compact();
    const Spacing inner = spacing.inner();
    std::string parts;
    for (const JsonValue item : json.items()) parts += (parts.empty() ? "" : inner.comma) + spacedJson(item, inner);
    for (const JsonMember member : json.members()) {
        parts += (parts.empty() ? "" : spacing.comma) + std::string(member.name.rawText()) + spacing.colon +
                 spacedJson(member.value, inner);
    }
    return json.is(JsonKind::Array) ? "[" + parts + "]" : "{" + spacing.open + parts + spacing.close + "}";
}

std::vector<Span> partsOf(JsonValue container) {
    std::vector<Span> parts;
    for (const JsonValue item : container.items()) parts.push_back(item.span());
    for (const JsonMember member : container.members())
        parts.push_back({0, member.name.span().begin, member.value.span().end});
    return parts;
}

void insertParts(std::string_view text, JsonValue container, std::span<const NewPart> parts, const Spacing& spacing,
                 std::vector<Edit>& edits) {
    const std::vector<Span> olds = partsOf(container);
    const std::string comma = spacing.inner().comma;
    std::map<std::size_t, std::string> insertions;
    std::vector<const NewPart*> appended;
    for (const NewPart& part : parts) {
        if (part.before >= olds.size()) {
            appended.push_back(&part);
            continue;
        }
        const std::size_t at = olds[part.before].begin;
        if (!startsLine(text, at)) {
            insertions[at] += part.text + comma;
            continue;
        }
        // Above any comments that lead up to the next part.
        const std::size_t gap = part.before > 0 ? olds[part.before - 1].end : container.span().begin + 1;
        const std::string line = lineBreakOf(text) + indentAt(text, at) + withComment(part.text + ",", part);
        insertions[tailAt(text, gap).lineEnd] += line;
    }
    for (auto& [at, inserted] : insertions) edits.push_back(inserting(at, std::move(inserted)));
    if (appended.empty()) return;

    const Span last = olds.empty() ? Span{0, container.span().begin, container.span().begin + 1} : olds.back();
    const Tail tail = tailAt(text, last.end);
    std::string added;
    if (tail.lineEnd == noOffset) {
        const bool hasLines = !olds.empty() && startsLine(text, last.begin);
        const std::string between = hasLines ? "," + lineBreakOf(text) + indentAt(text, last.begin) : comma;
        for (const NewPart* part : appended) added += (added.empty() && olds.empty() ? "" : between) + part->text;
        if (container.rawText() == "{}") added = spacing.open + added + spacing.close;
        return edits.push_back(inserting(last.end, added));
    }
    const std::string lineStart = lineBreakOf(text) + indentAt(text, last.begin) + (olds.empty() ? "  " : "");
    for (const NewPart* part : appended) {
        const bool needsComma = part != appended.back() || tail.comma != noOffset;
        added += lineStart + withComment(part->text + (needsComma ? "," : ""), *part);
    }
    if (!olds.empty() && tail.comma == noOffset) edits.push_back(inserting(last.end, ","));
    edits.push_back(inserting(tail.lineEnd, added));
}

void removeParts(std::string_view text, JsonValue container, const std::vector<bool>& removed,
                 std::vector<Edit>& edits) {
    const std::vector<Span> parts = partsOf(container);
    std::size_t keptEnd = parts.size();  // All from here on are removed.
    while (keptEnd > 0 && removed[keptEnd - 1]) --keptEnd;
    const auto erase = [&edits](std::size_t begin, std::size_t end) { edits.push_back(replacing(begin, end, "")); };
    std::size_t erasedTo = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (!removed[i]) continue;
        const Tail tail = tailAt(text, parts[i].end);
        std::size_t begin = parts[i].begin;
        std::size_t end = tail.comma == noOffset ? parts[i].end : tail.comma + 1;
        if (tail.lineEnd != noOffset && startsLine(text, begin)) {
            begin = lineStartAt(text, begin);
            end = nextLineAt(text, tail.lineEnd);
        } else if (i < keptEnd && tail.lineEnd == noOffset) {
            end = text.find_first_not_of(" \t", end);
        } else {
            begin = text.find_last_not_of(" \t", begin - 1) + 1;
        }
        erase(std::max(begin, erasedTo), end);
        erasedTo = end;
    }
    if (keptEnd == 0 || keptEnd == parts.size() || tailAt(text, parts.back().end).comma != noOffset) return;
    const std::size_t comma = tailAt(text, parts[keptEnd - 1].end).comma;
    erase(comma, comma + 1);
}

std::string_view commentAfter(std::string_view text, Span part) {
    const Tail tail = tailAt(text, part.end);
    return tail.lineEnd == noOffset ? std::string_view() : tail.comment;
}

void changeValue(std::string_view text, JsonValue old, JsonValue wanted, const Spacing& spacing,
                 std::vector<Edit>& edits) {
    if (isSameJson(old, wanted)) return;
    if (old.is(JsonKind::Array) && wanted.is(JsonKind::Array)) return changeArray(text, old, wanted, spacing, edits);
    const bool staysQuoted = old.is(JsonKind::String) && wanted.is(JsonKind::Number) && parseNumber(old.string());
    edits.push_back({old.span(), staysQuoted ? jsonString(wanted.rawText()) : spacedJson(wanted, spacing)});
}

}  // namespace lightbake
