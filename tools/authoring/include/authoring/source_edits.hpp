#pragma once

#include <lightbake/source.hpp>
#include <string_view>

namespace lightbake {

/// Applies the edits in any order, ignoring their spans' `file`. Of overlapping edits the first in the text wins, and a
/// duplicate is applied once.
[[nodiscard]] std::string applyEdits(std::string_view text, std::vector<Edit> edits);

/// Applies the edits to the file on disk, and returns its new contents. Other bytes, the encoding, permissions and
/// links are preserved. Throws a `Failure` for a map, or a file that has changed since `source` was read.
SourceFile saveEdits(const SourceFile& source, std::vector<Edit> edits);

}  // namespace lightbake
