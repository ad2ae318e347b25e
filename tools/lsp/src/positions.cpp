#include "lsp/positions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>

namespace lightbake::lsp {

std::string_view nameOf(Units units) {
    return units == Units::Utf8 ? "utf-8" : units == Units::Utf16 ? "utf-16" : "utf-32";
}

std::string withStandIns(std::string text, Units units) {
    constexpr std::string_view mark = "\ufeff";
    std::ranges::replace(text, '\0', '\x01');
    if (text.starts_with(mark)) text.replace(0, mark.size(), units == Units::Utf8 ? mark.size() : 1, ' ');
    return text;
}

std::uint32_t Positions::unitsOf(char byte) const {
    if (m_units == Units::Utf8) return 1;
    if ((byte & 0xc0) == 0x80) return 0;
    return m_units == Units::Utf16 && (byte & 0xf0) == 0xf0 ? 2 : 1;
}

Position Positions::at(std::uint32_t offset) {
    if (m_file.lineStarts.empty()) return {};
    offset = std::min(offset, static_cast<std::uint32_t>(m_file.text.size()));
    const auto start = std::ranges::upper_bound(m_file.lineStarts, offset) - 1;
    if (const auto line = static_cast<std::uint32_t>(start - m_file.lineStarts.begin()); line != m_position.line) {
        m_position = {line, 0};
        m_offset = *start;
    }
    while (m_offset < offset) m_position.character += unitsOf(m_file.text[m_offset++]);
    while (m_offset > offset) m_position.character -= unitsOf(m_file.text[--m_offset]);
    return m_position;
}

std::uint32_t Positions::offsetOf(Position position) const {
    const std::string& text = m_file.text;
    if (position.line >= m_file.lineStarts.size()) return static_cast<std::uint32_t>(text.size());
    std::uint32_t offset = m_file.lineStarts[position.line];
    for (std::uint32_t units = 0; offset < text.size() && text[offset] != '\n' && text[offset] != '\r'; ++offset) {
        if (units >= position.character && (text[offset] & 0xc0) != 0x80) break;
        units += unitsOf(text[offset]);
    }
    return offset;
}

bool isFileUri(std::string_view uri) {
    return equalsIgnoringCase(uri.substr(0, 5), "file:");
}

std::filesystem::path pathOfUri(std::string_view uri) {
    const bool isFile = isFileUri(uri);
    if (isFile) uri.remove_prefix(5);
    for (const std::string_view host : {"//localhost/", "///"}) {
        if (isFile && uri.starts_with(host)) uri.remove_prefix(host.size() - 1);
    }
    std::string text;
    if (!isFile) {
        // A query tells versions of a file apart, and is no part of its name.
        const std::size_t query = std::min(uri.find_first_of("?#"), uri.size());
        text = fmt::format("/unsaved/{}/", std::hash<std::string_view>{}(uri.substr(query)));
        uri = uri.substr(0, query);
    }
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const std::string_view digits = uri.substr(at + 1, 2);
        unsigned char byte = 0;
        const bool isEscape = uri[at] == '%' && digits.size() == 2 &&
                              std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
        text += isEscape ? static_cast<char>(byte) : uri[at];
        at += isEscape ? 2 : 0;
    }
    const bool hasDrive = text.size() > 2 && pathFromText(text.substr(1)).has_root_name();
    return os::normalPath(pathFromText(text.substr(hasDrive ? 1 : 0)));
}

std::string uriOfPath(const std::filesystem::path& path) {
    const std::string text = pathToText(path);
    return (os::isNetworkPath(path) ? "file:" : text.starts_with('/') ? "file://" : "file:///") + percentEncoded(text);
}

}  // namespace lightbake::lsp
