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

std::string commentOf(const LoadedLevel& loaded, Item item) {
    return std::string(editorFor(loaded, fileOf(loaded, item))->commentOf(item));
}

}  // namespace lightbake
