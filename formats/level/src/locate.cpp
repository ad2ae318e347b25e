#include <algorithm>
#include <lightbake/diagnostic.hpp>

#include "code_points.hpp"

namespace lightbake {
namespace {

int codePointsBefore(const SourceFile& file, std::uint32_t offset) {
    const std::uint32_t mark = offset / SourceFile::markStep;
    return static_cast<int>(file.columnMarks[mark]) +
           codePointsIn(std::string_view(file.text).substr(mark * SourceFile::markStep, offset % SourceFile::markStep));
}

int lineAt(const SourceFile& file, std::uint32_t offset) {
    return static_cast<int>(std::ranges::upper_bound(file.lineStarts, offset) - file.lineStarts.begin());
}

int columnAt(const SourceFile& file, int line, std::uint32_t offset) {
    const std::uint32_t start = file.lineStarts[line - 1];
    if (offset - start > SourceFile::markStep && offset / SourceFile::markStep < file.columnMarks.size()) {
        return codePointsBefore(file, offset) - codePointsBefore(file, start) + 1;
    }
    return codePointsIn(std::string_view(file.text).substr(start, offset - start)) + 1;
}

}  // namespace

Location locate(const SourceFiles& files, Span span) {
    if (files.empty()) return {};
    if (span.file >= files.size()) return {files.front()->path};
    const SourceFile& file = *files[span.file];
    Location where{.file = file.path, .span = span};
    if (file.lineStarts.empty()) return where;
    const std::string_view text = file.text;
    const std::uint32_t end = std::min(std::max(span.begin, span.end), static_cast<std::uint32_t>(text.size()));
    const std::uint32_t begin = std::min(span.begin, end);
    where.line = lineAt(file, begin);
    where.column = columnAt(file, where.line, begin);
    where.endLine = lineAt(file, end);
    where.endColumn = columnAt(file, where.endLine, end);

    constexpr std::uint32_t maxBefore = 120;
    constexpr std::uint32_t maxShown = 200;
    std::uint32_t first = file.lineStarts[where.line - 1];
    if (begin - first > maxBefore) first = begin - maxBefore / 3;
    while (first < begin && !startsCodePoint(text[first])) ++first;
    std::size_t last = std::min<std::size_t>(first + maxShown, text.size());
    while (last < text.size() && !startsCodePoint(text[last])) ++last;
    const std::string_view shown = text.substr(first, last - first);
    where.lineText = shown.substr(0, shown.find_first_of("\r\n"));
    where.lineTextColumn = columnAt(file, where.line, first);
    return where;
}

}  // namespace lightbake
