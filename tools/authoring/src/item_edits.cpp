#include "authoring/item_edits.hpp"

#include <lightbake/file_kind.hpp>

#include "source_editor.hpp"

namespace lightbake {
namespace {

std::unique_ptr<SourceEditor> editorFor(const LoadedLevel& loaded, std::uint32_t file) {
    const SourceFile& source = *loaded.sources[file];
    return kindOfFile(source.path, source.text) == FileKind::List ? listEditor(loaded, file) : jsonEditor(loaded, file);
}

}  // namespace

std::vector<Edit> editsToChange(const LoadedLevel& loaded, Item item, const Values& values) {
    static_cast<void>(editableSourceOf(loaded, item));
    const std::uint32_t file = fileOf(loaded, item);
    std::vector<Edit> edits;
    editorFor(loaded, file)->change(item, values, edits);
    for (Edit& edit : edits) edit.span.file = file;
    return edits;
}

std::string editedText(const LoadedLevel& loaded, std::uint32_t file, std::span<const ItemChange> changes,
                       std::span<const NewItem> added) {
    if (file == 0) static_cast<void>(editableSourceOf(loaded, Item{ItemKind::Level}));
    return editorFor(loaded, file)->editedText(changes, added);
}

std::vector<ItemText> textsOf(const LoadedLevel& loaded, std::span<const Item> items) {
    std::vector<std::unique_ptr<SourceEditor>> editors(loaded.sources.size());
    std::vector<ItemText> texts;
    for (const Item item : items) {
        Values values = valuesOf(loaded, item);
        std::unique_ptr<SourceEditor>& editor = editors[fileOf(loaded, item)];
        if (!editor) editor = editorFor(loaded, fileOf(loaded, item));
        const auto [text, comment] = editor->textAndCommentOf(originOf(loaded, item).span);
        texts.push_back({std::string(text), std::move(values), std::string(comment)});
    }
    return texts;
}

}  // namespace lightbake
