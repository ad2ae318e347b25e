#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/source_io.hpp>

namespace lightbake {
namespace {

constexpr std::string_view utf8Mark = "\xef\xbb\xbf";
constexpr std::string_view saveAsUtf8 = "save it as UTF-8";

void checkTextSize(const std::filesystem::path& path, std::uint64_t size) {
    if (size <= limits::textBytes) return;
    throw Failure(codes::limitExceeded, path, fmt::format("a text file may be at most {} MiB", limits::textBytes >> 20),
                  "split it into files that the level includes");
}

std::string fromUtf16(const std::filesystem::path& path, std::string_view bytes, bool bigEndian) {
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = static_cast<char16_t>(static_cast<unsigned char>(bytes[2 * i + (bigEndian ? 0 : 1)]) << 8 |
                                         static_cast<unsigned char>(bytes[2 * i + (bigEndian ? 1 : 0)]));
    }
    try {
        if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        throw Failure(codes::encoding, path, "this file starts as UTF-16, but is damaged", std::string(saveAsUtf8));
    }
}

/// Finds the lines, and returns whether the text is plain ASCII without a NUL.
bool indexText(SourceFile& file) {
    const std::string_view text = file.text;
    file.lineStarts = {0};
    for (std::uint32_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && text.substr(at + 1, 1) != "\n")) file.lineStarts.push_back(at + 1);
    }
    std::uint32_t codePoints = 0;
    unsigned char odd = 0;
    for (std::size_t at = 0; at <= text.size(); at += SourceFile::markStep) {
        file.columnMarks.push_back(codePoints);
        for (const char byte : text.substr(at, SourceFile::markStep)) {
            codePoints += (byte & 0xc0) != 0x80 ? 1 : 0;
            odd |= static_cast<unsigned char>(byte | (byte - 1));
        }
    }
    return odd < 0x80;
}

[[noreturn]] void refuseEncoding(SourceFile file, std::uint32_t offset) {
    const bool isBinary = file.text.find('\0') != std::string::npos;
    const SourceFiles files{std::make_shared<SourceFile>(std::move(file))};
    Location where = isBinary ? Location{files[0]->path} : locate(files, {0, offset, offset + 1});
    where.lineText = utf8::replace_invalid(where.lineText);
    where.span = {};
    throw Failure(
        Diagnostic{std::string(codes::encoding), Severity::Error,
                   isBinary ? "this file is not UTF-8 text: it has zero bytes in it" : "this text is not UTF-8",
                   std::string(saveAsUtf8), std::move(where)});
}

}  // namespace

std::string readTextBytes(const std::filesystem::path& path) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (!error && !is_regular_file(status)) {
        throw Failure(codes::cannotRead, path,
                      is_directory(status) ? "this is a folder, not a file" : "this is not a regular file");
    }
    const std::uintmax_t size = error ? 0 : std::filesystem::file_size(path, error);
    if (error) throw Failure(codes::cannotRead, path, "cannot read this file: " + error.message());
    checkTextSize(path, size);
    std::string bytes(size, '\0');
    const os::File stream = os::openFile(path, os::OpenMode::Read);
    if (stream) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
    if (!stream || std::ferror(stream.get()) != 0) {
        throw Failure(codes::cannotRead, path, "cannot read this file: " + std::generic_category().message(errno));
    }
    return bytes;
}

bool isUtf8(std::string_view text) {
    return utf8::is_valid(text);
}

SourceFile decodeSource(std::filesystem::path path, std::string bytes) {
    checkTextSize(path, bytes.size());
    SourceFile file{std::move(path), std::move(bytes)};
    if (file.text.starts_with(utf8Mark)) {
        file.encoding = Encoding::Utf8WithMark;
        file.text.erase(0, utf8Mark.size());
    } else if (const bool bigEndian = file.text.starts_with("\xfe\xff");
               bigEndian || file.text.starts_with("\xff\xfe")) {
        file.encoding = bigEndian ? Encoding::Utf16BigEndian : Encoding::Utf16LittleEndian;
        file.text = fromUtf16(file.path, std::string_view(file.text).substr(2), bigEndian);
    }
    if (indexText(file)) return file;
    const std::size_t bad = std::min(utf8::find_invalid(file.text), file.text.find('\0'));
    if (bad != std::string::npos) refuseEncoding(std::move(file), static_cast<std::uint32_t>(bad));
    return file;
}

SourceFile readSource(const std::filesystem::path& path) {
    return decodeSource(path, readTextBytes(path));
}

}  // namespace lightbake
