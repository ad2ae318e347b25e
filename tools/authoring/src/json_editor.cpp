#include <algorithm>
#include <set>

#include "authoring/source_edits.hpp"
#include "json_layout.hpp"

namespace lightbake {
namespace {

struct Member {
    std::size_t index = 0;
    JsonValue value;
};

/// Inside a group's object, a key is named without the group.
std::optional<Member> memberFor(JsonValue object, const Key& key, const Key* group = nullptr) {
    const std::string prefix = group ? std::string(group->name) + "." : "";
    std::size_t index = 0;
    for (const JsonMember member : object.members()) {
        if (findKey(key.scope, prefix + std::string(member.name.string())) == &key) return Member{index, member.value};
        ++index;
    }
    return std::nullopt;
}

std::string nameJson(const Key& key, const Key* group) {
    return jsonString(key.name.substr(group ? group->name.size() + 1 : 0));
}

/// The edits to one object that set or unset one key.
class KeyEdit {
public:
    KeyEdit(std::string_view text, JsonValue object, const Key& key, std::string_view value) : m_text(text) {
        m_spacing = spacingOf(text, object).inner();
        const Key* group = memberFor(object, key) ? nullptr : groupOf(key);
        if (!group) {
            set(object, key, nullptr, value);
            return;
        }
        const JsonValue old = memberFor(object, *group).value_or(Member{}).value;
        const Key& first = keysIn(*group).front();
        if (old.is(JsonKind::Object) && (!value.empty() || old.size() > 1)) {
            set(old, key, group, value);
        } else if (value.empty() || &key == &first) {
            set(object, *group, nullptr, value);
        } else {
            const bool isPlain = old && !old.is(JsonKind::Null);
            const std::string kept =
                isPlain ? nameJson(first, group) + ":" + firstValueOfGroup(first, old.compact()) + "," : "";
            set(object, *group, nullptr, "{" + kept + nameJson(key, group) + ":" + std::string(value) + "}");
        }
    }

    [[nodiscard]] std::string result() const { return applyEdits(m_text, m_edits); }

private:
    void set(JsonValue object, const Key& key, const Key* group, std::string_view value) {
        const std::optional<Member> old = memberFor(object, key, group);
        const JsonDocument wanted(value);
        if (value.empty()) {
            std::vector<bool> removed(object.size());
            if (old) removed[old->index] = true;
            removeParts(m_text, object, removed, m_edits);
        } else if (old) {
            changeValue(m_text, old->value, wanted.root(), m_spacing, m_edits);
        } else {
            const NewPart member{placeFor(object, key),
                                 nameJson(key, group) + m_spacing.colon + spacedJson(wanted.root(), m_spacing)};
            insertParts(m_text, object, {&member, 1}, m_spacing, m_edits);
        }
    }

    /// A level's settings go above its lists, and all else goes last.
    static std::size_t placeFor(JsonValue object, const Key& key) {
        std::size_t index = 0;
        for (const JsonMember member : object.members()) {
            const Key* other = findKey(key.scope, member.name.string());
            if (other && other > &key && kindHeldBy(*other)) break;
            ++index;
        }
        return index;
    }

    std::string_view m_text;
    Spacing m_spacing;
    std::vector<Edit> m_edits;
};

/// `text` is one object, with whatever comments surround it.
std::string withValues(std::string text, Scope scope, const Values& old, const Values& values) {
    std::vector<const Key*> keys = changedKeys(scope, old, values);
    // Unset last, or a group would go with its last key.
    std::stable_partition(keys.begin(), keys.end(), [&values](const Key* key) { return values.contains(key->name); });
    for (const Key* key : keys) {
        const JsonDocument document(text);
        text = KeyEdit(text, document.root(), *key, valueIn(values, key->name)).result();
    }
    return text;
}

std::string objectText(const NewItem& item, const Spacing& spacing) {
    const Scope scope = scopeOf(item.kind);
    if (const JsonDocument model(item.model.text); model.problems().empty() && model.root().is(JsonKind::Object))
        return withValues(item.model.text, scope, item.model.values, item.values);
    std::string text = "{}";
    for (const Key* key : keysInWritingOrder(scope, item.values)) {
        const JsonDocument document(text);
        text = KeyEdit(text, document.root(), *key, valueIn(item.values, key->name)).result();
    }
    return spacedJson(JsonDocument(text).root(), spacing);
}

JsonValue containerIn(JsonValue root, ItemKind kind) {
    if (root.is(JsonKind::Array)) return kind == ItemKind::Light ? root : JsonValue();
    return memberFor(root, *containerOf(kind)).value_or(Member{}).value;
}

JsonValue lastPartOf(JsonValue container) {
    JsonValue last;
    for (const JsonValue item : container.items()) last = item;
    for (const JsonMember member : container.members()) last = member.value;
    return last;
}

/// A file that is only a list of lights needs an object round it to hold anything else.
std::string asObject(const std::string& text) {
    const JsonDocument document(text);
    const Span root = document.root().span();
    if (!document.root().is(JsonKind::Array)) return text;
    return applyEdits(text, {inserting(root.begin, "{ \"lights\": "), inserting(root.end, " }")});
}

/// All of `items` are of one kind.
std::string withItems(const std::string& text, const std::vector<const NewItem*>& items) {
    const ItemKind kind = items.front()->kind;
    const Key& key = *containerOf(kind);
    const JsonDocument document(text);
    const JsonValue root = document.root();
    const JsonValue container = containerIn(root, kind);
    const JsonValue model = lastPartOf(container.size() > 0 ? container : containerIn(root, ItemKind::Light));
    const Spacing spacing =
        container.size() > 0 || kind == ItemKind::Light ? spacingOf(text, model) : spacingOf(text, model).inner();
    std::vector<NewPart> parts;
    for (const NewItem* item : items) {
        const std::string name = key.type == KeyType::Table ? jsonString(item->name) + spacing.colon : "";
        parts.push_back({item->before, name + objectText(*item, spacing), item->model.comment});
    }
    std::vector<Edit> edits;
    const bool hasContent = container.rawText().find_first_not_of("[]{}nul ") != std::string_view::npos;
    if (hasContent || root.is(JsonKind::Array)) {
        insertParts(text, container, parts, spacing, edits);
        return applyEdits(text, edits);
    }

    // Make the container, with a line for each item if the level has one for each key.
    const std::string indent = root.size() > 0 ? indentAt(text, partsOf(root).front().begin) : "";
    const std::string lineStart = indent.empty() ? "" : lineBreakOf(text) + indent;
    std::string made;
    for (const NewPart& part : parts) {
        made += lineStart + indent + part.text + (&part == &parts.back() ? "" : indent.empty() ? ", " : ",");
        if (!indent.empty() && !part.comment.empty()) made += "  " + part.comment;
    }
    made = key.type == KeyType::Object  ? parts.front().text
           : key.type == KeyType::Table ? "{" + made + lineStart + "}"
                                        : "[" + made + lineStart + "]";
    if (container) return applyEdits(text, {{container.span(), made}});
    const NewPart member{SIZE_MAX, jsonString(key.name) + ": " + made};
    insertParts(text, root, {&member, 1}, {}, edits);
    return applyEdits(text, edits);
}

class JsonEditor final : public SourceEditor {
public:
    JsonEditor(const LoadedLevel& loaded, std::uint32_t file) : m_loaded(loaded), m_text(loaded.sources[file]->text) {}

    /// One edit, of all from the first byte that changes to the last.
    void change(Item item, const Values& values, std::vector<Edit>& edits) const override {
        const Span span = originOf(m_loaded, item).span;
        const std::string old(textAt(m_text, span));
        const std::string text = withValues(asObject(old), scopeOf(item.kind), valuesOf(m_loaded, item), values);
        if (text == old) return;
        const auto [oldBegin, begin] = std::mismatch(old.begin(), old.end(), text.begin(), text.end());
        const auto [oldEnd, end] =
            std::mismatch(old.rbegin(), std::reverse_iterator(oldBegin), text.rbegin(), std::reverse_iterator(begin));
        // Widen it to whole words, so that it splits no character.
        const auto isInWord = [](char letter) {
            return std::string_view(" \t\r\n:,[]{}").find(letter) == std::string::npos;
        };
        std::size_t before = oldBegin - old.begin();
        std::size_t after = oldEnd - old.rbegin();
        while (before > 0 && isInWord(old[before - 1])) --before;
        while (after > 0 && isInWord(old[old.size() - after])) --after;
        edits.push_back(
            replacing(span.begin + before, span.end - after, text.substr(before, text.size() - before - after)));
    }

    [[nodiscard]] std::string editedText(std::span<const ItemChange> changes,
                                         std::span<const NewItem> added) const override {
        std::vector<Edit> edits;
        std::set<std::uint32_t> removed;
        const ItemChange* ofLevel = nullptr;
        for (const ItemChange& each : changes) {
            if (each.item.kind == ItemKind::Level) {
                ofLevel = &each;
            } else if (each.values) {
                change(each.item, *each.values, edits);
            } else {
                removed.insert(originOf(m_loaded, each.item).span.end);
            }
        }
        if (!removed.empty()) remove(removed, edits);
        std::string text = applyEdits(m_text, std::move(edits));
        if (ofLevel)
            text = withValues(asObject(text), Scope::Level, valuesOf(m_loaded, ofLevel->item), *ofLevel->values);
        for (const ItemKind kind : itemKinds) {
            std::vector<const NewItem*> items;
            for (const NewItem& item : added) {
                if (item.kind == kind) items.push_back(&item);
            }
            if (!items.empty()) text = withItems(kind == ItemKind::Light ? text : asObject(text), items);
        }
        return text;
    }

    [[nodiscard]] std::pair<std::string_view, std::string_view> textAndCommentOf(Span item) const override {
        return {textAt(m_text, item), commentAfter(m_text, item)};
    }

private:
    /// Removes the items that end at these offsets.
    void remove(const std::set<std::uint32_t>& ends, std::vector<Edit>& edits) const {
        const JsonDocument document(m_text);
        for (const ItemKind kind : itemKinds) {
            if (kind == ItemKind::Level) continue;
            const JsonValue container =
                kind == ItemKind::Defaults ? document.root() : containerIn(document.root(), kind);
            if (kind == ItemKind::Defaults && container.is(JsonKind::Array)) continue;
            std::vector<bool> removed;
            for (const Span part : partsOf(container)) removed.push_back(ends.contains(part.end));
            removeParts(m_text, container, removed, edits);
        }
    }

    const LoadedLevel& m_loaded;
    std::string_view m_text;
};

}  // namespace

std::unique_ptr<SourceEditor> jsonEditor(const LoadedLevel& loaded, std::uint32_t file) {
    return std::make_unique<JsonEditor>(loaded, file);
}

}  // namespace lightbake
