#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lightbake {

[[nodiscard]] std::string toBase64(std::string_view bytes);

/// Skips white space and padding. Returns nullopt for any other character outside the alphabet.
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

}  // namespace lightbake
