#include "source_editor.hpp"

#include <algorithm>

namespace lightbake {

Edit replacing(std::size_t begin, std::size_t end, std::string text) {
    return {{0, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)}, std::move(text)};
}

Edit inserting(std::size_t at, std::string text) {
    return replacing(at, at, std::move(text));
}

std::string_view textAt(std::string_view text, Span span) {
    return text.substr(span.begin, span.end - span.begin);
}

std::string lineBreakOf(std::string_view text) {
    const std::size_t first = text.find_first_of("\r\n");
    if (first == std::string_view::npos) return "\n";
    return text.substr(first, 2) == "\r\n" ? "\r\n" : std::string(1, text[first]);
}

std::size_t lineStartAt(std::string_view text, std::size_t offset) {
    return text.substr(0, offset).find_last_of("\r\n") + 1;
}

std::size_t nextLineAt(std::string_view text, std::size_t offset) {
    const std::size_t end = text.find_first_of("\r\n", offset);
    return end == std::string_view::npos ? text.size() : end + (text.substr(end, 2) == "\r\n" ? 2 : 1);
}

std::string indentAt(std::string_view text, std::size_t offset) {
    const std::string_view line = text.substr(lineStartAt(text, offset));
    return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

const Key* groupOf(const Key& key) {
    const std::size_t dot = key.name.find('.');
    return dot == std::string_view::npos ? nullptr : findKey(key.scope, key.name.substr(0, dot));
}

bool isFirstOfGroup(const Key& key) {
    const Key* group = groupOf(key);
    return group != nullptr && keysIn(*group).data() == &key;
}

std::vector<const Key*> keysInWritingOrder(Scope scope, const Values& values) {
    std::vector<const Key*> keys;
    for (const Key& key : keysOf(scope)) {
        if (values.contains(key.name)) keys.push_back(&key);
    }
    // What it is comes straight after where it is.
    std::ranges::stable_sort(keys, {}, [](const Key* key) {
        return key->required || key->isOutline ? 0 : key->name == "id" || key->name == "preset" ? 1 : 2;
    });
    return keys;
}

}  // namespace lightbake
