#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/inequality.hpp>
#include <memory>
#include <string>
#include <vector>

namespace lightbake {

enum class Encoding { Utf8, Utf8WithMark, Utf16LittleEndian, Utf16BigEndian };

/// A text file as it was read.
struct SourceFile {
    static constexpr std::uint32_t markStep = 4096;

    std::filesystem::path path;
    std::string text;  ///< UTF-8 with no byte-order mark, and with its line ends as they were.
    Encoding encoding = Encoding::Utf8;
    std::vector<std::uint32_t> lineStarts;   ///< Byte offsets into `text`.
    std::vector<std::uint32_t> columnMarks;  ///< Code points before every `markStep`th byte, for very long lines.
    bool isMap = false;                      ///< Another editor's file, which we never change.
};

using SourceFiles = std::vector<std::shared_ptr<const SourceFile>>;

/// A source range: bytes `begin` to `end` of a file's text.
struct Span {
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    std::uint32_t file = nowhere;  ///< An index into the level's `SourceFiles`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    explicit operator bool() const { return file != nowhere; }
    bool operator==(const Span& other) const { return file == other.file && begin == other.begin && end == other.end; }
};

/// Replaces the text of a span.
struct Edit {
    Span span;
    std::string text;
};

}  // namespace lightbake
