#pragma once

#include <lightbake/source.hpp>
#include <string_view>

namespace lightbake {

/// The text with the edits made, whatever their order and their spans' `file`. Of edits that overlap, the first in the
/// text holds, and a repeated one counts once.
[[nodiscard]] std::string applyEdits(std::string_view text, std::vector<Edit> edits);

/// Makes the edits in the file on disk and gives it as it now is. Its other bytes, its encoding, its permissions and
/// links to it stay. It refuses a map, and a file that has changed since `source` was read, with a `Failure`.
SourceFile saveEdits(const SourceFile& source, std::vector<Edit> edits);

}  // namespace lightbake
