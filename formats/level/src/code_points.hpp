#pragma once

#include <algorithm>
#include <string_view>

/// UTF-8 helpers.
namespace lightbake {

[[nodiscard]] inline bool startsCodePoint(char byte) {
    return (byte & 0xc0) != 0x80;
}

[[nodiscard]] inline int codePointsIn(std::string_view text) {
    return static_cast<int>(std::ranges::count_if(text, startsCodePoint));
}

}  // namespace lightbake
