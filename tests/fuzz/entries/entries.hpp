#pragma once

#include <map>
#include <string>
#include <string_view>

namespace lightbake::fuzz {

/// Feeds bytes to one parser, and what it makes to the stages that follow. True if the input was accepted. It throws
/// only if the product broke a promise.
using Entry = bool (*)(std::string_view bytes);

/// By the names of their folders in tests/fuzz/inputs.
[[nodiscard]] const std::map<std::string, Entry>& entries();

}  // namespace lightbake::fuzz
