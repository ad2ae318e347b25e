#include <lightbake/codes.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/os/shell.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>

#include "level_reader.hpp"
#include "list/list_reader.hpp"

namespace lightbake {
namespace {

void readAnyFile(Loader& loader, const std::filesystem::path& path, MapReader readMap) {
    const auto file = loader.readText(path, {}, kindOfFile(path) == FileKind::Map);
    if (kindOfFile(path) == FileKind::Image) {
        Diagnostics& diagnostics = loader.result().diagnostics;
        std::erase_if(diagnostics, [](const Diagnostic& found) { return found.code != codes::cannotRead; });
        if (!diagnostics.empty()) return;
        loader.error(codes::usage, {}, "this is an image, not a level",
                     loader.advice(R"(name it as a level's "background")",
                                   "start a level for it with: lightbake init " + os::asShellWord(pathToText(path))));
        return;
    }
    if (!file) return;
    const FileKind kind = kindOfFile(path, loader.source(*file).text);
    if (kind == FileKind::Map) return readMap(loader, {.file = *file});
    if (kind == FileKind::List) return readLightList(loader, *file, {});
    const auto document = loader.parseJson(*file);
    if (!document) return;
    if (!isMapJson(document->root())) return readLevel(loader, document->root(), readMap);
    if (loader.readText(path, {}, true) && document->problems().empty()) {
        readMap(loader, {.file = *file, .root = document->root()});
    }
}

}  // namespace

FileSource filesOf(const LoadOptions& options) {
    return [own = options.files, useDisk = options.useDisk](const std::filesystem::path& path) {
        std::optional<std::string> bytes = own ? own(path) : std::nullopt;
        try {
            if (!bytes && useDisk) bytes = readTextBytes(path);
        } catch (const Failure&) {
            // An unreadable file counts as missing, which the caller reports.
        }
        return bytes;
    };
}

LoadedLevel loadLevel(const std::filesystem::path& path, const LoadOptions& options, MapReader readMap,
                      const ParsedFile* parsed) {
    Loader loader(path, options, parsed);
    try {
        readAnyFile(loader, path, readMap);
    } catch (const Failure& failure) {
        loader.result().diagnostics.push_back(failure.diagnostic());
    }
    return loader.finish();
}

}  // namespace lightbake
