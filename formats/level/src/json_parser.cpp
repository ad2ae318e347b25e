// nlohmann_json's lexer validates and decodes every string, number and literal. Its parser stops at the first error and
// supports neither positions nor trailing commas, so the structure between those tokens is parsed here.

#include <fmt/core.h>

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>
#include <optional>

#include "json_tree.hpp"
#include "number_help.hpp"

namespace lightbake {
namespace {

/// Feeds the lexer one token, and then the end of its input.
struct TokenInput {
    using char_type = char;

    std::string_view* rest;

    int get_character() {  // NOLINT(readability-identifier-naming): the library's name.
        if (rest->empty()) return std::char_traits<char>::eof();
        const int letter = std::char_traits<char>::to_int_type(rest->front());
        rest->remove_prefix(1);
        return letter;
    }
};

using Lexer = nlohmann::detail::lexer<nlohmann::json, TokenInput>;
using Token = Lexer::token_type;

bool endsWord(char letter) {
    return static_cast<unsigned char>(letter) <= ' ' || letter == ',' || letter == ':' || letter == ']' ||
           letter == '}' || letter == '[' || letter == '{' || letter == '"' || letter == '=';
}

std::string_view withoutOddQuotes(std::string_view word) {
    for (const std::string_view quote : {"\"", "'", "\u201c", "\u201d", "\u201e", "\u2018", "\u2019"}) {
        if (word.starts_with(quote)) word.remove_prefix(quote.size());
        if (word.ends_with(quote)) word.remove_suffix(quote.size());
    }
    return word;
}

std::string helpWithWord(std::string_view word) {
    if (word.starts_with('"')) {
        return word.find('\\') == std::string_view::npos ? "type a tab as \\t" : R"(type a backslash as \\, or use /)";
    }
    if (const auto number = parseNumber(word)) return "type " + jsonNumber(*number);
    if (equalsIgnoringCase(word, "true") || equalsIgnoringCase(word, "false")) return "type " + lowerCase(word);
    if (trimmed(word).empty()) return "this is an invisible character: delete it";
    if (word.starts_with("<<<<<<<")) return "finish the merge first";
    for (const std::string_view nothing : {"null", "none", "nil", "undefined"}) {
        if (equalsIgnoringCase(word, nothing)) return "type null, or leave the key out";
    }
    std::string asText = "text goes in straight double quotes: " + inQuotes(withoutOddQuotes(word));
    if (withoutOddQuotes(word) != word || isUnitWord(word)) return asText;
    const std::string_view suffix = suffixOfNumber(word);
    // Keys take these units as text, and 2700K is a colour.
    for (const std::string_view unit : {"px", "deg", "\u00b0", "s", "%", "K", "k"}) {
        if (suffix == unit) return "type the number alone, or with its unit in double quotes: " + inQuotes(word);
    }
    const std::string asNumber = helpWithNumber(word);
    if (asNumber.empty()) return asText;
    return suffix.empty() || isUnitWord(suffix) || equalsIgnoringCase(suffix, "f") ? asNumber
                                                                                   : asNumber + "; " + asText;
}

class JsonParser {
public:
    explicit JsonParser(JsonTree& tree) : m_tree(tree), m_text(tree.text) { m_lexer.emplace(TokenInput{&m_token}); }

    void parse() {
        m_tree.nodes.reserve(m_text.size() / 5 + 1);
        if (!skipBlanks()) unsound(0, 0, "this file has no JSON in it", R"(the smallest level is {"lights": []})");
        value(JsonKind::Missing, 1);
        if (skipBlanks()) {
            unsound(m_at, m_at + 1, "there is more text after the JSON has ended", "look for a bracket too many above");
        }
    }

private:
    /// Once brackets are unbalanced, later errors would only be cascades.
    void problem(std::size_t begin, std::size_t end, std::string message, std::string help,
                 std::string_view code = codes::syntax) {
        if (!m_tree.wellNested) return;
        const Span span{m_tree.file, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
        m_tree.problems.push_back({code, span, std::move(message), std::move(help)});
        m_tree.wellNested = m_tree.problems.size() < 100'000;
    }

    void unsound(std::size_t begin, std::size_t end, std::string message, std::string help) {
        problem(begin, end, std::move(message), std::move(help));
        m_tree.wellNested = false;
    }

    [[nodiscard]] std::size_t lineEnd() const { return std::min(m_text.find_first_of("\r\n", m_at), m_text.size()); }

    /// False at the end of the text.
    bool skipBlanks() {
        while (m_at < m_text.size()) {
            const char letter = m_text[m_at];
            if (letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r') {
                ++m_at;
            } else if (letter > '/' || letter == '"' || letter == ',' || !skipComment()) {
                return true;
            }
        }
        return false;
    }

    bool skipComment() {
        const std::string_view start = m_text.substr(m_at, 2);
        if (start == "# ") problem(m_at, m_at + 1, "a comment in JSON does not start with #", "type //");
        if (start == "//" || start == "# ") {
            m_at = lineEnd();
            return true;
        }
        if (start != "/*") return false;
        const std::size_t close = m_text.find("*/", m_at + 2);
        if (close == std::string_view::npos) unsound(m_at, m_at + 2, "this comment is never closed", "end it with */");
        m_at = close == std::string_view::npos ? m_text.size() : close + 2;
        return true;
    }

    bool nextIs(char letter) { return skipBlanks() && m_text[m_at] == letter; }

    JsonNode& add(JsonKind kind, std::size_t begin, std::size_t end) {
        m_lastEnd = end;
        return m_tree.nodes.emplace_back(
            JsonNode{static_cast<std::uint32_t>(begin) & JsonNode::offsetMask, kind, static_cast<std::uint32_t>(end)});
    }

    void addDecoded(std::size_t begin, std::string text) {
        m_tree.decoded.push_back(std::move(text));
        add(JsonKind::String, begin, m_at).decoded = m_tree.decoded.size();
    }

    /// False for a string that its line does not close.
    bool skipToken() {
        const char first = m_text[m_at++];
        if (first != '"' && first != '\'') {
            while (m_at < m_text.size() && !endsWord(m_text[m_at]) &&
                   (m_text[m_at] != '/' || !(m_text.substr(m_at, 2) == "//" || m_text.substr(m_at, 2) == "/*"))) {
                ++m_at;
            }
            return true;
        }
        for (bool escaped = false; m_at < m_text.size() && m_text[m_at] != '\n' && m_text[m_at] != '\r';) {
            const char letter = m_text[m_at++];
            if (letter == first && !escaped) return true;
            escaped = letter == '\\' && !escaped;
        }
        return false;
    }

    /// False if the lexer does not take the whole word as one value.
    bool addToken(std::size_t begin, std::string_view word) {
        m_token = word;
        const Token token = m_lexer->scan();
        if (token == Token::value_string) {
            if (m_lexer->get_string().size() + 2 == word.size()) {
                add(JsonKind::String, begin, m_at).decoded = 0;
            } else {
                addDecoded(begin, m_lexer->get_string());
            }
            return true;
        }
        double number = token == Token::literal_true ? 1 : 0;
        JsonKind kind = JsonKind::Number;
        if (token == Token::value_unsigned) {
            number = static_cast<double>(m_lexer->get_number_unsigned());
        } else if (token == Token::value_integer) {
            number = static_cast<double>(m_lexer->get_number_integer());
        } else if (token == Token::value_float) {
            number = m_lexer->get_number_float();
        } else if (token == Token::literal_true || token == Token::literal_false || token == Token::literal_null) {
            kind = token == Token::literal_null ? JsonKind::Null : JsonKind::Boolean;
        } else {
            return false;
        }
        if (m_lexer->scan() != Token::end_of_input) return false;
        if (!std::isfinite(number)) problem(begin, m_at, "this number is too large", "type a smaller one");
        add(std::isfinite(number) ? kind : JsonKind::Missing, begin, m_at).number = number;
        return true;
    }

    /// Makes one word of `16 * 4` or `12 tiles`, which would otherwise read as values that lack their commas.
    void skipRestOfPhrase(std::size_t begin) {
        constexpr std::size_t longest = 80;
        std::string_view rest = m_text.substr(m_at, longest);
        const std::size_t end = std::min({rest.find_first_of(",]}[{\":=\r\n"), rest.find("//"), rest.find("/*")});
        if (end == std::string_view::npos || std::string_view(",]}/\r\n").find(rest[end]) == std::string_view::npos)
            return;
        rest = trimmed(rest.substr(0, end));
        // In [1 -2] only a comma is missing.
        if (rest.empty() || (parseNumber(rest) && parseNumber(m_text.substr(begin, m_at - begin)))) return;
        const auto phraseEnd = static_cast<std::size_t>(rest.data() + rest.size() - m_text.data());
        const std::string_view phrase = m_text.substr(begin, phraseEnd - begin);
        if (isArithmetic(phrase) || isUnitWord(suffixOfNumber(phrase))) m_at = phraseEnd;
    }

    void scalar(bool isName) {
        const std::size_t begin = m_at;
        const bool closed = skipToken();
        if (!isName && m_at < m_text.size() && m_text[m_at] == ' ' && m_text[begin] != '"') skipRestOfPhrase(begin);
        const std::string_view word = m_text.substr(begin, m_at - begin);
        if (closed && (!isName || word.front() == '"') && addToken(begin, word)) return;
        m_lexer.emplace(TokenInput{&m_token});  // It may hold a lookahead character.
        if (!closed) {
            unsound(begin, m_at, "this text has no closing quote on its line", "end it with \"");
        } else if (word.front() == '"') {
            problem(begin, m_at, "this text has a backslash or a control character that JSON does not allow",
                    helpWithWord(word));
        } else if (m_tree.wellNested) {
            problem(begin, m_at, inQuotes(word) + (isName ? " is not a key in double quotes" : " is not a JSON value"),
                    isName ? "type " + inQuotes(withoutOddQuotes(word)) : helpWithWord(word));
        }
        if (isName) return addDecoded(begin, std::string(withoutOddQuotes(word)));
        add(JsonKind::Missing, begin, m_at);
    }

    void missingValue() {
        problem(m_lastEnd - std::min<std::size_t>(m_lastEnd, 1), m_lastEnd, "a value is missing here", "type one");
        add(JsonKind::Missing, m_lastEnd, m_lastEnd);
    }

    void value(JsonKind parent, int depth) {
        const char letter = skipBlanks() ? m_text[m_at] : ',';
        if (letter == ',' || letter == '}' || letter == ']') return missingValue();
        if (letter != '{' && letter != '[') return scalar(false);
        if (depth > limits::nesting) {
            problem(m_at, m_at + 1, fmt::format("JSON may nest at most {} deep", limits::nesting), "flatten this value",
                    codes::limitExceeded);
            m_tree.wellNested = false;
            m_at = m_text.size();
            return missingValue();
        }
        container(letter == '{' ? JsonKind::Object : JsonKind::Array, parent, depth);
    }

    /// Backtracks over the last value if a colon shows it to be the name of the next member.
    bool wasName(std::size_t index, std::size_t endBefore) {
        if (m_tree.nodes[index].kind != JsonKind::String || !nextIs(':')) return false;
        m_at = m_tree.nodes[index].begin;
        m_lastEnd = endBefore;
        m_tree.nodes.pop_back();
        return true;
    }

    void member(int depth) {
        const std::size_t begin = m_at;
        if (m_text[m_at] == '{' || m_text[m_at] == '[') {
            unsound(m_at, m_at + 1, "a key is missing before this", "look for a bracket too many or too few");
            add(JsonKind::Missing, m_at, m_at);
        } else {
            scalar(true);
            if (nextIs(':')) {
                m_lastEnd = ++m_at;
            } else {
                problem(begin, m_lastEnd, "a colon is missing after this key", R"(type "key": value)");
                if (nextIs('=')) m_lastEnd = ++m_at;
                if (!skipBlanks() || m_text[m_at] == ',' || m_text[m_at] == '}' || m_text[m_at] == ']') {
                    add(JsonKind::Missing, m_lastEnd, m_lastEnd);
                    return;
                }
            }
        }
        const std::size_t index = m_tree.nodes.size();
        const std::size_t endBefore = m_lastEnd;
        value(JsonKind::Object, depth + 1);
        if (wasName(index, endBefore)) missingValue();
    }

    /// False if what comes next shows that the container was left open.
    bool child(JsonKind kind, JsonKind parent, int depth) {
        if (kind == JsonKind::Object) {
            if (m_text[m_at] == '{' && parent == JsonKind::Array) return false;
            member(depth);
            return true;
        }
        const std::size_t index = m_tree.nodes.size();
        const std::size_t endBefore = m_lastEnd;
        value(kind, depth + 1);
        return parent != JsonKind::Object || !wasName(index, endBefore);
    }

    void container(JsonKind kind, JsonKind parent, int depth) {
        const std::size_t index = m_tree.nodes.size();
        const std::size_t open = m_at++;
        add(kind, open, m_at);
        const char closer = kind == JsonKind::Object ? '}' : ']';
        std::uint32_t children = 0;
        bool needsComma = false;
        while (skipBlanks() && m_text[m_at] != '}' && m_text[m_at] != ']') {
            if (m_text[m_at] == ',') {
                if (!needsComma) problem(m_at, m_at + 1, "there is nothing before this comma", "delete it");
                needsComma = false;
                m_lastEnd = ++m_at;
                continue;
            }
            if (needsComma) problem(m_lastEnd - 1, m_lastEnd, "a comma is missing after this", "type , here");
            if (!child(kind, parent, depth)) break;
            ++children;
            needsComma = m_tree.nodes.back().begin != m_tree.nodes.back().end;
        }
        if (nextIs(closer)) {
            ++m_at;
        } else {
            unsound(open, open + 1, fmt::format("this {} is never closed", m_text[open]),
                    fmt::format("add the {} that ends it", closer));
        }
        m_lastEnd = m_at;
        m_tree.nodes[index].end = static_cast<std::uint32_t>(m_at);
        m_tree.nodes[index].counts = {children, static_cast<std::uint32_t>(m_tree.nodes.size())};
    }

    JsonTree& m_tree;
    std::string_view m_text;
    std::size_t m_at = 0;
    std::size_t m_lastEnd = 0;  ///< Of the last token.
    std::string_view m_token;
    std::optional<Lexer> m_lexer;
};

}  // namespace

void parseJsonTree(JsonTree& tree) {
    JsonParser(tree).parse();
}

std::string jsonString(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace lightbake
