#include "live/item_edit.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <lightbake/text.hpp>

namespace lightbake::live {
namespace {

std::string describeKeys(const std::vector<const Key*>& keys, const Values& values) {
    constexpr std::size_t maxLength = 32;
    std::vector<std::string> parts;
    for (const Key* key : keys) {
        const std::string text = textOfValue(valueIn(values, key->name));
        parts.push_back(text.empty()              ? fmt::format("no {}", key->name)
                        : text.size() > maxLength ? fmt::format("a new {}", key->name)
                                                  : fmt::format("{} {}", key->name, text));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::string describe(const ItemEdit& edit) {
    const Scope scope = scopeOf(edit.kind);
    const Values values = edit.was.value_or(edit.now.value_or(Values{}));
    const std::string name = edit.name.empty() ? textOfValue(valueIn(values, "id")) : edit.name;
    std::string text = fmt::format("{} {}", edit.was ? "the" : "a new", nounOf(edit.kind));
    if (!name.empty()) {
        text += " " + inQuotes(name);
    } else if (values.contains("x") && values.contains("y")) {
        text += fmt::format(" at {},{}", textOfValue(values.at("x")), textOfValue(values.at("y")));
    }
    if (!edit.was) return text;
    return text + (edit.now ? " given " + describeKeys(changedKeys(scope, values, *edit.now), *edit.now) : " deleted");
}

bool mergeWithFile(ItemEdit& edit, const Values& inFile) {
    const Scope scope = scopeOf(edit.kind);
    const std::vector<const Key*> theirs = changedKeys(scope, *edit.was, inFile);
    if (!edit.now && !theirs.empty()) return false;
    if (edit.now) {
        const std::vector<const Key*> differing = changedKeys(scope, *edit.now, inFile);
        Values merged = inFile;
        for (const Key* key : changedKeys(scope, *edit.was, *edit.now)) {
            if (std::ranges::count(differing, key) == 0) continue;
            if (std::ranges::count(theirs, key) > 0) return false;
            setValue(merged, key->name, valueIn(*edit.now, key->name));
        }
        edit.now = std::move(merged);
    }
    edit.was = inFile;
    return true;
}

}  // namespace lightbake::live
