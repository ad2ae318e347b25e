#pragma once

#include <string>

namespace lightbake {

/// A draft-07 JSON Schema of the level file, made from the table of keys. It describes the usual spellings: the reader
/// also takes keys in any letter case, and numbers in quotes.
[[nodiscard]] std::string levelSchema();

}  // namespace lightbake
