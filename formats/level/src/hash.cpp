#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <lightbake/hash.hpp>

namespace lightbake {

Hash& Hash::addBytes(std::string_view bytes) {
    static_assert(std::endian::native == std::endian::little);
    add(bytes.size());
    // Four independent lanes keep the multiplier busy.
    std::array<Hash, 4> lanes;
    const auto addWords = [&lanes](const char* start, std::size_t size) {
        std::array<std::uint64_t, 4> words{};
        std::memcpy(words.data(), start, size);
        for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i].add(words[i]);
    };
    for (; bytes.size() >= sizeof(lanes); bytes.remove_prefix(sizeof(lanes))) addWords(bytes.data(), sizeof(lanes));
    if (!bytes.empty()) addWords(bytes.data(), bytes.size());
    for (const Hash& lane : lanes) add(lane.value());
    return *this;
}

Hash& Hash::addNumber(double number) {
    return add(std::bit_cast<std::uint64_t>(std::rint(number * 65'536) + 0.0));
}

std::string hashToText(std::uint64_t hash) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); hash != 0; ++digit, hash /= 16) *digit = "0123456789abcdef"[hash % 16];
    return text;
}

std::optional<std::uint64_t> hashFromText(std::string_view text) {
    std::uint64_t hash = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, hash, 16).ptr != end) return std::nullopt;
    return hash;
}

}  // namespace lightbake
