#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lightbake {

[[nodiscard]] std::string toBase64(std::string_view bytes);

/// White space and padding are skipped. Nothing if any other character is not a digit.
[[nodiscard]] std::optional<std::string> fromBase64(std::string_view text);

}  // namespace lightbake
