#include <algorithm>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/list/rows.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

class RowSplitter {
public:
    RowSplitter(std::string_view text, std::size_t at, Separator separator)
        : m_text(text),
          m_at(at),
          m_separator(separator),
          m_blanksSplit(separator == Separator::Spaces || separator == Separator::Any) {}

    void split(ListRow& row, bool mayStartWithColor) {
        row.cells.clear();
        row.begin = m_at;
        skipBlanks();
        const bool isComment = peek() == '#' && !(mayStartWithColor && atHexColor()) && !atSpreadsheetError();
        while (!isComment && !atLineEnd() && !atComment()) {
            const std::string_view cell = takeCell();
            if (!cell.empty() || !m_blanksSplit) row.cells.push_back(cell);
            if (!atLineEnd() && isMark(peek())) ++m_at;
            skipBlanks();
        }
        const std::size_t stop = m_at;
        while (!atLineEnd()) ++m_at;
        row.comment = m_text.substr(stop, m_at - stop);
        row.next = std::min(m_at + (m_text.substr(m_at, 2) == "\r\n" ? 2 : 1), m_text.size());
        row.rawCellCount = row.cells.size();
        while (!row.cells.empty() && (row.cells.back().empty() || row.cells.back() == "\"\"")) row.cells.pop_back();
        // A spreadsheet puts a comment in quotes.
        if (!row.cells.empty() && (row.cells[0].starts_with("\"# ") || row.cells[0].starts_with("\"//")))
            row.cells.clear();
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : '\n';
    }
    [[nodiscard]] bool atLineEnd() const { return peek() == '\n' || peek() == '\r'; }

    /// Whether the character is a separator other than white space.
    [[nodiscard]] bool isMark(char letter) const {
        if (m_separator == Separator::Any) return letter == ',' || letter == ';';
        return !m_blanksSplit && letter == static_cast<char>(m_separator);
    }

    [[nodiscard]] std::size_t blankHere() const {
        if ((peek() > ' ' && peek() < 0x7f) || atLineEnd() || isMark(peek())) return 0;
        constexpr char endOfFileInDos = 0x1a;
        return peek() == endOfFileInDos ? 1 : blankLength(m_text.substr(m_at));
    }

    void skipBlanks() {
        while (const std::size_t length = blankHere()) m_at += length;
    }

    [[nodiscard]] bool atComment() const {
        if (peek() == '#') return peek(1) == '\n' || blankLength(m_text.substr(m_at + 1)) > 0;
        return peek() == '/' && peek(1) == '/' && (m_at == 0 || blankLength(m_text.substr(m_at - 1, 1)) > 0);
    }

    [[nodiscard]] bool atHexColor() const {
        const std::string_view start = m_text.substr(m_at, 10);
        return static_cast<bool>(parseColor(start.substr(0, start.find_first_of(" \t,;"))));
    }

    /// Treating `#REF!` as a comment would silently drop its light.
    [[nodiscard]] bool atSpreadsheetError() const {
        const std::string_view start = m_text.substr(m_at, 10);
        const std::string_view word = start.substr(0, start.find_first_of(" \t,;\r\n"));
        return word.size() < start.size() &&
               word.find_first_not_of("#/0!?ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string_view::npos &&
               (word == "#N/A" || word.ends_with('!') || word.ends_with('?')) && start[word.size()] != ' ';
    }

    /// An unclosed quote is an ordinary character. A spreadsheet's cell may hold line breaks.
    void skipQuoted() {
        bool crossedLine = false;
        for (std::size_t at = m_at + 1; at < m_text.size(); ++at) {
            crossedLine = crossedLine || m_text[at] == '\n' || m_text[at] == '\r';
            if (crossedLine && m_blanksSplit) break;
            if (m_text[at] != '"') continue;
            const char after = ++at < m_text.size() ? m_text[at] : '\n';
            if (after == '"') continue;
            if (crossedLine && after != '\n' && after != '\r' && !isMark(after)) break;
            m_at = at;
            return;
        }
        ++m_at;
    }

    /// A bracket that its line does not close is an ordinary character.
    void skipBrackets() {
        const std::size_t open = m_at;
        int depth = 0;
        for (bool inText = false; m_bracketsClose && !atLineEnd();) {
            const char letter = m_text[m_at++];
            if (letter == '"') inText = !inText;
            if (!inText && (letter == '(' || letter == '[' || letter == '{')) ++depth;
            if (!inText && (letter == ')' || letter == ']' || letter == '}') && --depth == 0) return;
        }
        m_bracketsClose = false;
        m_at = open + 1;
    }

    std::string_view takeCell() {
        const std::size_t begin = m_at;
        std::size_t end = m_at;
        while (!atLineEnd() && !isMark(peek()) && !atComment()) {
            const char letter = peek();
            const char last = end > begin ? m_text[end - 1] : '=';
            if (blankHere() > 0) {
                skipBlanks();
                // Do not split `radius = 220` or `255, 160, 64`.
                if (m_blanksSplit && last != '=' && last != ',' && peek() != '=') break;
                continue;
            }
            if (letter == '"' && last == '=') {
                skipQuoted();
            } else if (letter == '(' || letter == '[' || letter == '{') {
                skipBrackets();
            } else {
                ++m_at;
            }
            end = m_at;
        }
        return m_text.substr(begin, end - begin);
    }

    std::string_view m_text;
    std::size_t m_at;
    Separator m_separator;
    bool m_blanksSplit;
    bool m_bracketsClose = true;
};

}  // namespace

void splitRow(std::string_view text, std::size_t at, Separator separator, ListRow& row, bool mayStartWithColor) {
    RowSplitter(text, at, separator).split(row, mayStartWithColor);
}

std::string_view unquoted(std::string_view cell, std::string& storage) {
    if (cell.size() < 2 || cell.front() != cell.back() || (cell.front() != '"' && cell.front() != '\'')) return cell;
    cell = trimmed(cell.substr(1, cell.size() - 2));
    if (cell.find("\"\"") == std::string_view::npos) return cell;
    storage.clear();
    for (std::size_t at = 0; at < cell.size(); at += cell.substr(at, 2) == "\"\"" ? 2 : 1) storage += cell[at];
    return storage;
}

std::string_view nameInCell(std::string_view cell) {
    const std::size_t equals = cell.find('=');
    if (equals == std::string_view::npos) return {};
    const std::string_view name = trimmed(cell.substr(0, equals));
    return name.find_first_of(" \t\"'([{#") == std::string_view::npos ? name : std::string_view();
}

void splitNamedCells(ListRow& row) {
    const auto mayHoldMore = [](std::string_view cell) { return cell.find('=') != std::string_view::npos; };
    if (std::ranges::none_of(row.cells, mayHoldMore)) return;
    std::vector<std::string_view> cells;
    ListRow words;
    for (std::string_view cell : row.cells) {
        // A spreadsheet may have put a whole `key=value` in quotes.
        if (cell.size() > 2 && cell.starts_with('"') && cell.ends_with('"') && isNamedCell(cell.substr(1))) {
            cell = cell.substr(1, cell.size() - 2);
        }
        words.cells.clear();
        if (mayHoldMore(cell)) splitRow(cell, 0, Separator::Spaces, words, true);

        if (words.cells.size() > 1 && isNamedCell(words.cells.back())) {
            cells.insert(cells.end(), words.cells.begin(), words.cells.end());
        } else {
            cells.push_back(cell);
        }
    }
    row.cells = std::move(cells);
}

}  // namespace lightbake
