#include "live/draft.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <set>
#include <utility>

#include "authoring/source_edits.hpp"
#include "item_finder.hpp"

namespace lightbake::live {
namespace {

/// Takes back only the keys that a step changed, and that no file has changed again since.
void revertKeys(Scope scope, const Values& before, const Values& after, Values& values) {
    const std::vector<const Key*> newer = changedKeys(scope, after, values);
    for (const Key* key : changedKeys(scope, before, after)) {
        if (std::ranges::count(newer, key) == 0) setValue(values, key->name, valueIn(before, key->name));
    }
}

/// Replaces each item with the one from the same text whose file is included at its offset.
void chooseCopies(const LoadedLevel& loaded, std::span<const Point> offsets, std::vector<Item>& items) {
    const auto textOf = [&loaded](Item item) {
        const Span span = originOf(loaded, item).span;
        return std::pair(span.file, span.begin);
    };
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> wanted;
    std::set<ItemKind> kinds;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (originOf(loaded, items[i]).offset == offsets[i]) continue;
        wanted.emplace(textOf(items[i]), i);
        kinds.insert(items[i].kind);
    }
    for (const ItemKind kind : kinds) {
        for (Item item{kind}; item.index < countOf(loaded, kind); ++item.index) {
            const auto found = wanted.find(textOf(item));
            if (found == wanted.end() || originOf(loaded, item).offset != offsets[found->second]) continue;
            items[found->second] = item;
            wanted.erase(found);
        }
    }
}

}  // namespace

Draft::Draft(LoadOptions options, std::vector<ItemEdit> edits) : m_options(std::move(options)) {
    for (ItemEdit& edit : edits) m_entries.push_back({std::move(edit)});
}

/// Null for those that are set aside.
std::vector<const ItemEdit*> Draft::editsIn(const std::vector<Entry>& entries) {
    std::vector<const ItemEdit*> edits;
    edits.reserve(entries.size());
    for (const Entry& entry : entries) edits.push_back(entry.isSetAside ? nullptr : &entry.edit);
    return edits;
}

EditedLevel Draft::apply(const std::vector<Entry>& entries) const {
    return {m_base, editsIn(entries), m_options};
}

void Draft::matchEntries(const WrittenItems& before) {
    // An item goes to the edit that had it last, and to a new item's edit only if no other is about it.
    std::vector<Entry*> entries;
    for (Entry& entry : m_entries) entries.push_back(&entry);
    std::ranges::stable_sort(entries, {},
                             [](const Entry* entry) { return std::pair(!entry->edit.was, entry->isSetAside); });
    ItemFinder finder(m_base, before);
    for (Entry* entry : entries) {
        ItemEdit& edit = entry->edit;
        const ItemFinder::Found* found = edit.was || edit.now ? finder.find(edit) : nullptr;
        if (found && !edit.was) edit.was = edit.now;
        entry->isSetAside = edit.was && !(found && mergeWithFile(edit, found->values));
        if (!found || entry->isSetAside) continue;
        finder.take(*found);
        edit.file = found->place.list.first;
        edit.index = found->place.index;
    }
}

/// Takes in all of these entries that the level loads with, by bisection.
void Draft::admit(std::span<const std::size_t> entries) {
    for (const std::size_t entry : entries) m_entries[entry].isSetAside = false;
    try {
        m_edited = apply(m_entries);
    } catch (const Failure&) {
        for (const std::size_t entry : entries) m_entries[entry].isSetAside = true;
        if (entries.size() <= 1) return;
        admit(entries.first(entries.size() / 2));
        admit(entries.subspan(entries.size() / 2));
    }
}

void Draft::rebase(std::shared_ptr<const LoadedLevel> base) {
    matchEntries(std::exchange(m_base, WrittenItems(std::move(base))));
    std::vector<std::size_t> unsaved;
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        Entry& entry = m_entries[index];
        if (entry.edit.isUnsaved() && !std::exchange(entry.isSetAside, true)) unsaved.push_back(index);
    }
    m_edited = apply(m_entries);
    if (!unsaved.empty()) admit(unsaved);
    ++m_revision;
}

std::vector<Item> Draft::commit(std::vector<Entry> entries, const Step& step) {
    if (m_base.fileNames().empty()) throw Failure(codes::cannotWrite, {}, "the level has errors", "fix them first");
    m_edited = apply(entries);
    m_entries = std::move(entries);
    ++m_revision;
    std::vector<Item> items;
    for (const auto& [entry, change] : step) {
        const auto place = m_edited.placeOfEdit(entry);
        if (!place) continue;
        items.push_back(m_edited.items().itemsIn(place->list)[place->index]);
        // As the file will have it, with the columns that a list fills in.
        if (ItemEdit& edit = m_entries[entry].edit; !edit.was) edit.now = valuesOf(loaded(), items.back());
    }
    return items;
}

void Draft::record(const Step& step) {
    m_undone.clear();
    if (!std::exchange(m_stepIsOpen, true) || m_done.empty()) m_done.emplace_back();
    for (const auto& [entry, change] : step)
        m_done.back().try_emplace(entry, change).first->second.after = change.after;
}

void Draft::keepTexts(const std::map<std::size_t, Item>& deleted, std::vector<Entry>& entries) const {
    std::vector<Item> items;
    items.reserve(deleted.size());
    for (const auto& [entry, item] : deleted) items.push_back(item);
    std::vector<ItemText> texts = textsOf(loaded(), items);
    auto text = texts.begin();
    for (const auto& [entry, item] : deleted) entries[entry].edit.model = std::move(*text++);
}

std::vector<Item> Draft::change(std::span<const ItemChange> changes) {
    std::vector<Entry> entries = m_entries;
    std::map<WrittenItems::Place, std::size_t> entryAt;
    std::map<std::size_t, Item> deleted;
    Step step;
    for (const auto& [item, values] : changes) {
        const WrittenItems::Place place = m_edited.items().placeOf(item);
        const Values old = valuesOf(loaded(), item);
        if (values ? changedKeys(scopeOf(item.kind), old, *values).empty() : item.kind == ItemKind::Level) continue;
        const auto [baseIndex, known] = m_edited.sourceOf(place);
        const std::size_t entry = entryAt.try_emplace(place, known.value_or(entries.size())).first->second;
        if (entry == entries.size())
            entries.push_back({{item.kind, place.list.first, nameOf(level(), item), *baseIndex, old}, false});
        ItemEdit& edit = entries[entry].edit;
        edit.now = values;
        if (values && edit.was && changedKeys(scopeOf(item.kind), *edit.was, *values).empty()) edit.now = edit.was;
        if (!values) deleted.emplace(entry, item);
        step[entry] = {old, edit.now};
    }
    if (step.empty()) return {};
    keepTexts(deleted, entries);
    std::vector<Item> items = commit(std::move(entries), step);
    record(step);
    return items;
}

std::vector<Item> Draft::addEdits(std::vector<ItemEdit> edits) {
    if (edits.empty()) return {};
    std::vector<Entry> entries = m_entries;
    Step step;
    for (ItemEdit& edit : edits) {
        step[entries.size()] = {std::nullopt, edit.now};
        entries.push_back({std::move(edit), false});
    }
    std::vector<Item> items = commit(std::move(entries), step);
    endStep();
    record(step);
    endStep();
    return items;
}

std::vector<Item> Draft::add(std::span<const NewItem> items) {
    const std::string file = m_base.fileNames().empty() ? "" : m_base.fileNames().front();
    std::vector<ItemEdit> edits;
    for (const NewItem& item : items)
        edits.push_back({item.kind, file, item.name, SIZE_MAX, std::nullopt, item.values});
    return addEdits(std::move(edits));
}

std::vector<Item> Draft::duplicate(std::span<const ItemChange> copies) {
    std::vector<ItemEdit> edits;
    std::vector<Item> originals;
    std::vector<Point> offsets;
    std::set<WrittenItems::Place> places;
    for (auto [item, values] : copies) {
        const WrittenItems::Place place = m_edited.items().placeOf(item);
        if (!values || !places.insert(place).second) continue;
        values->erase("id");
        edits.push_back({item.kind, place.list.first, "", SIZE_MAX, std::nullopt, std::move(values)});
        originals.push_back(item);
        offsets.push_back(originOf(loaded(), item).offset);
    }
    std::vector<ItemText> texts = textsOf(loaded(), originals);
    for (std::size_t i = 0; i < edits.size(); ++i)
        edits[i].model = {std::move(texts[i].text), std::move(texts[i].values)};
    std::vector<Item> made = addEdits(std::move(edits));
    chooseCopies(loaded(), offsets, made);
    return made;
}

std::optional<std::vector<Item>> Draft::takeStep(std::vector<Step>& from, std::vector<Step>& to) {
    endStep();
    if (from.empty()) return std::nullopt;
    // A step that the files no longer allow is dropped, so that it does not block those before it.
    Step step = std::move(from.back());
    from.pop_back();
    std::vector<Entry> entries = m_entries;
    std::map<std::size_t, Item> deleted;
    for (auto& [entry, change] : step) {
        ItemEdit& edit = entries[entry].edit;
        if (change.before && change.after) {
            if (edit.now) revertKeys(scopeOf(edit.kind), *change.before, *change.after, *edit.now);
        } else {
            const auto place = m_edited.placeOfEdit(entry);
            if (place && !change.before) deleted.emplace(entry, m_edited.items().itemsIn(place->list)[place->index]);
            change.after = std::exchange(edit.now, change.before);
        }
        std::swap(change.before, change.after);
    }
    keepTexts(deleted, entries);
    std::vector<Item> items = commit(std::move(entries), step);
    to.push_back(std::move(step));
    return items;
}

std::vector<ItemEdit> Draft::unsaved() const {
    std::vector<ItemEdit> edits;
    for (const Entry& entry : m_entries) {
        if (entry.edit.isUnsaved()) edits.push_back(entry.edit);
    }
    return edits;
}

std::size_t Draft::unsavedCount() const {
    return std::ranges::count_if(m_entries, &ItemEdit::isUnsaved, &Entry::edit);
}

std::vector<ItemEdit> Draft::setAside() const {
    std::vector<ItemEdit> edits;
    for (const Entry& entry : m_entries) {
        if (entry.isSetAside && entry.edit.isUnsaved() && m_revision > 0) edits.push_back(entry.edit);
    }
    return edits;
}

void Draft::dropSetAside() {
    for (auto& [edit, isSetAside] : m_entries) {
        if (isSetAside) edit.now = edit.was;
    }
}

void Draft::discard() {
    m_entries.clear();
    m_history = SaveHistory();
    m_done.clear();
    m_undone.clear();
    if (m_revision > 0) rebase(m_base.shared());
}

void Draft::save() {
    endStep();
    for (const auto& [file, text] : m_history.textsToSave(m_base, editsIn(m_entries), m_edited, m_options)) {
        const SourceFile& source = *m_base.loaded().sources[file];
        saveEdits(source, {{{file, 0, static_cast<std::uint32_t>(source.text.size())}, text}});
        for (std::size_t index = 0; index < m_entries.size(); ++index) {
            auto& [edit, isSetAside] = m_entries[index];
            if (isSetAside || edit.file != m_base.fileNames()[file]) continue;
            edit.was = edit.now;
            if (const auto place = m_edited.placeOfEdit(index)) edit.index = place->index;
        }
    }
}

}  // namespace lightbake::live
