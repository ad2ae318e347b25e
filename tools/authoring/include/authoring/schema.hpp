#pragma once

#include <lightbake/keys.hpp>
#include <string>

namespace lightbake {

/// A draft-07 JSON Schema of the level file, made from the table of keys. It describes the usual spellings: the reader
/// also takes keys in any letter case, and numbers in quotes.
[[nodiscard]] std::string levelSchema();

/// The key's sentence, and then its range, unit and default.
[[nodiscard]] std::string explain(const Key& key);

/// The reference page, in Markdown.
[[nodiscard]] std::string keyReference();

}  // namespace lightbake
