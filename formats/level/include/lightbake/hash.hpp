#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lightbake {

/// The finaliser of SplitMix64: every bit of the result depends on every bit of the input.
[[nodiscard]] inline std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/// A non-cryptographic 64-bit hash that is the same on every machine.
class Hash {
public:
    template <std::integral Whole>
    Hash& add(Whole value) {
        m_state = mixBits((m_state ^ static_cast<std::uint64_t>(value)) + 0x9e3779b97f4a7c15);
        return *this;
    }

    Hash& addBytes(std::string_view bytes);

    /// Rounded to 1/65,536, since maths libraries differ in the last bit of a sine or a colour temperature.
    Hash& addNumber(double number);

    [[nodiscard]] std::uint64_t value() const { return m_state; }

private:
    std::uint64_t m_state = 0;
};

/// Sixteen hexadecimal digits, and back.
[[nodiscard]] std::string hashToText(std::uint64_t hash);
[[nodiscard]] std::optional<std::uint64_t> hashFromText(std::string_view text);

}  // namespace lightbake
