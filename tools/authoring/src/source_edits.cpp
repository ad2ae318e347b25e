#include "authoring/source_edits.hpp"

#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/source_io.hpp>

namespace lightbake {
namespace {

std::string encodeSource(const std::string& text, Encoding encoding) {
    if (encoding == Encoding::Utf8) return text;
    if (encoding == Encoding::Utf8WithMark) return "\xef\xbb\xbf" + text;
    std::string bytes;
    for (const char16_t unit : u"\ufeff" + utf8::utf8to16(utf8::replace_invalid(text))) {
        bytes += static_cast<char>(encoding == Encoding::Utf16BigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(encoding == Encoding::Utf16BigEndian ? unit : unit >> 8);
    }
    return bytes;
}

/// For files with hard links, which a rename would break.
void overwriteInPlace(const std::filesystem::path& path, const std::string& old, const std::string& bytes) {
    const auto put = [&path](const std::string& content) {
        os::File stream = os::openFile(path, os::OpenMode::Update);
        if (!stream || std::fwrite(content.data(), 1, content.size(), stream.get()) != content.size() ||
            std::fclose(stream.release()) != 0) {
            return std::error_code(errno, std::generic_category());
        }
        std::error_code error;
        std::filesystem::resize_file(path, content.size(), error);
        return error;
    };
    if (const std::error_code error = put(bytes)) {
        put(old);
        throw Failure(codes::cannotWrite, path, "cannot write this file: " + error.message());
    }
}

}  // namespace

std::string applyEdits(std::string_view text, std::vector<Edit> edits) {
    std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
    std::string edited;
    std::size_t at = 0;
    const Edit* last = nullptr;
    for (const Edit& edit : edits) {
        const bool repeats = last && last->span == edit.span && last->text == edit.text;
        if (repeats || edit.span.begin < at || edit.span.end < edit.span.begin || edit.span.end > text.size()) continue;
        edited.append(text.substr(at, edit.span.begin - at)).append(edit.text);
        at = edit.span.end;
        last = &edit;
    }
    return edited.append(text.substr(at));
}

SourceFile saveEdits(const SourceFile& source, std::vector<Edit> edits) {
    if (source.isMap) {
        throw Failure(codes::cannotWrite, source.path, "a map is never changed",
                      "make this change in the map's editor");
    }
    const std::string old = encodeSource(source.text, source.encoding);
    std::string bytes = encodeSource(applyEdits(source.text, std::move(edits)), source.encoding);
    if (bytes == old) return source;
    SourceFile saved = decodeSource(source.path, bytes);
    OutputFile output(source.path);
    output.write(bytes);
    if (readTextBytes(source.path) != old) {
        throw Failure(codes::cannotWrite, source.path, "this file has changed since it was read, so it is left alone",
                      "load it again, then repeat the change");
    }
    if (os::statusOf(source.path).hardLinks > 1) {
        overwriteInPlace(source.path, old, bytes);
    } else {
        output.commit();
    }
    return saved;
}

}  // namespace lightbake
