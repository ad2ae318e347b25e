#include <array>
#include <cstdint>
#include <lightbake/reading/base64.hpp>

namespace lightbake {
namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::int8_t base64Invalid = -1;
constexpr std::int8_t base64Skipped = -2;

constexpr std::array<std::int8_t, 256> base64Values() {
    std::array<std::int8_t, 256> values{};
    values.fill(base64Invalid);
    for (std::size_t i = 0; i < base64Digits.size(); ++i) values[base64Digits[i]] = static_cast<std::int8_t>(i);
    for (const char blank : std::string_view(" \t\r\n")) values[blank] = base64Skipped;
    return values;
}

}  // namespace

std::string toBase64(std::string_view bytes) {
    std::string text;
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char byte : bytes) {
        bits = bits << 8 | byte;
        for (held += 8; held >= 6; held -= 6) text += base64Digits[bits >> (held - 6) & 63];
    }
    if (held > 0) text += base64Digits[bits << (6 - held) & 63];
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::optional<std::string> fromBase64(std::string_view text) {
    static constexpr auto values = base64Values();
    text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* out = bytes.data();
    std::uint32_t bits = 0;
    int held = 0;
    for (const unsigned char digit : text) {
        if (values[digit] == base64Skipped) continue;
        if (values[digit] == base64Invalid) return std::nullopt;
        bits = bits << 6 | static_cast<std::uint32_t>(values[digit]);
        held += 6;
        if (held >= 8) {
            held -= 8;
            *out++ = static_cast<char>(bits >> held);
        }
    }
    bytes.resize(static_cast<std::size_t>(out - bytes.data()));
    return bytes;
}

}  // namespace lightbake
