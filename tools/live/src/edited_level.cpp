#include "live/edited_level.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

#include "authoring/item_edits.hpp"

namespace lightbake::live {
namespace {

using Edits = std::span<const ItemEdit* const>;

/// The items of one list after its edits, which `indices` picks out.
std::vector<EditedLevel::Source> orderAfter(std::size_t baseCount, Edits edits, std::vector<std::size_t> indices) {
    std::ranges::stable_sort(indices, {}, [edits](std::size_t index) { return edits[index]->index; });
    std::vector<std::optional<std::size_t>> editOf(baseCount);
    std::vector<std::size_t> added;
    for (const std::size_t index : indices) {
        if (edits[index]->was) {
            editOf[edits[index]->index] = index;
        } else {
            added.push_back(index);
        }
    }
    std::vector<EditedLevel::Source> order;
    auto next = added.begin();
    for (std::size_t index = 0; index < baseCount; ++index) {
        while (next != added.end() && edits[*next]->index <= order.size()) order.push_back({std::nullopt, *next++});
        if (!editOf[index] || edits[*editOf[index]]->now) order.push_back({index, editOf[index]});
    }
    while (next != added.end()) order.push_back({std::nullopt, *next++});
    return order;
}

/// Whether the same bytes were read as the same keys. That is far quicker to tell than the values.
bool isReadAlike(const LoadedLevel& before, Item old, const LoadedLevel& after, Item item) {
    const auto textIn = [](const LoadedLevel& loaded, Span span) {
        return span ? std::string_view(loaded.sources[span.file]->text).substr(span.begin, span.end - span.begin) : "";
    };
    return std::ranges::equal(
        originOf(before, old).keys, originOf(after, item).keys, [&](const KeyOrigin& left, const KeyOrigin& right) {
            return left.key == right.key && textIn(before, left.value) == textIn(after, right.value);
        });
}

}  // namespace

EditedLevel::EditedLevel(const WrittenItems& base, Edits edits, LoadOptions options) : m_items(base) {
    write(base, edits);
    if (m_texts.empty()) return;
    // The rest is as it was read too, whatever is on the disk by now.
    std::map<std::filesystem::path, const std::string*> texts;
    const SourceFiles& sources = base.loaded().sources;
    for (std::uint32_t file = 0; file < sources.size(); ++file)
        texts[sources[file]->path] = m_texts.contains(file) ? &m_texts.at(file) : &sources[file]->text;
    options.files = [&texts](const std::filesystem::path& path) {
        const auto found = texts.find(path);
        return found == texts.end() ? std::nullopt : std::optional(*found->second);
    };
    auto loaded = std::make_shared<const LoadedLevel>(loadLevel(sources.front()->path, options));
    const auto error = std::ranges::find(loaded->diagnostics, Severity::Error, &Diagnostic::severity);
    if (error != loaded->diagnostics.end()) throw Failure(*error);
    m_items = WrittenItems(std::move(loaded));
    verify(base, edits);
}

void EditedLevel::write(const WrittenItems& base, Edits edits) {
    std::map<WrittenItems::List, std::vector<std::size_t>> editsByList;
    for (std::size_t index = 0; index < edits.size(); ++index) {
        const ItemEdit* edit = edits[index];
        if (edit && (edit->was || edit->now)) editsByList[{edit->file, edit->kind}].push_back(index);
    }
    std::map<std::uint32_t, std::pair<std::vector<ItemChange>, std::vector<NewItem>>> byFile;
    for (const auto& [list, indices] : editsByList) {
        const auto name = std::ranges::find(base.fileNames(), list.first);
        const auto file = static_cast<std::uint32_t>(name - base.fileNames().begin());
        if (name == base.fileNames().end() || (file > 0 && base.loaded().sources[file]->isMap))
            throw Failure(codes::cannotWrite, pathFromText(list.first), "the saved level does not include this file",
                          "save first");
        const std::span<const Item> items = base.itemsIn(list);
        for (const std::size_t index : indices) {
            const ItemEdit& edit = *edits[index];
            if (edit.was && edit.isUnsaved()) byFile[file].first.push_back({items[edit.index], edit.now});
        }
        const std::vector<Source>& order = m_sources[list] = orderAfter(items.size(), edits, indices);
        for (std::size_t index = 0, kept = 0; index < order.size(); ++index) {
            const auto& [baseIndex, edit] = order[index];
            if (edit) m_places[*edit] = {list, index};
            if (baseIndex) {
                ++kept;
            } else {
                const ItemEdit& added = *edits[*edit];
                byFile[file].second.push_back({added.kind, added.name, *added.now, kept, added.model});
            }
        }
    }
    for (const auto& [file, changes] : byFile) {
        std::string text = editedText(base.loaded(), file, changes.first, changes.second);
        if (text != base.loaded().sources[file]->text) m_texts[file] = std::move(text);
    }
}

void EditedLevel::verify(const WrittenItems& base, Edits edits) const {
    for (const auto& [list, order] : m_sources) {
        const std::span<const Item> items = m_items.itemsIn(list);
        // A file whose edits are all saved may be taken out of the level.
        const auto isUnsaved = [&list = list](const ItemEdit* edit) {
            return edit && edit->file == list.first && edit->isUnsaved();
        };
        if (std::ranges::count(m_items.fileNames(), list.first) == 0 && std::ranges::none_of(edits, isUnsaved))
            continue;
        const std::span<const Item> baseItems = base.itemsIn(list);
        bool isRight = items.size() == order.size();
        for (std::size_t index = 0; index < order.size() && isRight; ++index) {
            const auto& [baseIndex, edit] = order[index];
            const bool isKept = baseIndex && !(edit && edits[*edit]->isUnsaved());
            if (isKept && isReadAlike(base.loaded(), baseItems[*baseIndex], m_items.loaded(), items[index])) continue;
            const Values wanted = edit ? *edits[*edit]->now : valuesOf(base.loaded(), baseItems[*baseIndex]);
            std::vector<const Key*> wrong =
                changedKeys(scopeOf(list.second), wanted, valuesOf(m_items.loaded(), items[index]));
            // A new row of a list may fill its other columns.
            if (!baseIndex) std::erase_if(wrong, [&wanted](const Key* key) { return !wanted.contains(key->name); });
            isRight = wrong.empty();
        }
        if (isRight) continue;
        throw Failure(codes::cannotWrite, pathFromText(list.first),
                      "as this file is laid out, it would not read back with this edit", "type it in your text editor");
    }
}

EditedLevel::Source EditedLevel::sourceOf(const WrittenItems::Place& place) const {
    const auto found = m_sources.find(place.list);
    return found == m_sources.end() ? Source{place.index} : found->second[place.index];
}

std::optional<WrittenItems::Place> EditedLevel::placeOfEdit(std::size_t edit) const {
    const auto found = m_places.find(edit);
    if (found == m_places.end() || m_items.itemsIn(found->second.list).empty()) return std::nullopt;
    return found->second;
}

}  // namespace lightbake::live
