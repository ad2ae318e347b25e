#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

namespace lightbake::os {

/// For sh, or on Windows for cmd.exe.
[[nodiscard]] std::string quotedForShell(std::string_view text);

/// As one word of a command that a message offers. It is quoted only if it must be.
[[nodiscard]] inline std::string asShellWord(std::string_view text) {
    const auto isPlain = [](char letter) {
        return (letter & 0x80) != 0 || std::isalnum(letter) != 0 ||
               std::string_view("-_./:").find(letter) != std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, isPlain) ? std::string(text) : quotedForShell(text);
}

}  // namespace lightbake::os
