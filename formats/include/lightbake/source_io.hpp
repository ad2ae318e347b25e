#pragma once

#include <filesystem>
#include <lightbake/source.hpp>
#include <span>
#include <string>
#include <vector>

/// Text files in and out. Each function throws a `Failure` if it cannot do its job.
namespace lightbake {

/// The bytes of a regular file of at most `limits::textBytes`.
[[nodiscard]] std::string readTextBytes(const std::filesystem::path& path);

/// Bytes that are UTF-8, or UTF-16 with a byte-order mark.
[[nodiscard]] SourceFile decodeSource(std::filesystem::path path, std::string bytes);

[[nodiscard]] SourceFile readSource(const std::filesystem::path& path);

/// The text with the edits made, whatever their order and their spans' `file`. Of edits that overlap, the first in the
/// text holds, and a repeated one counts once.
[[nodiscard]] std::string applyEdits(std::string_view text, std::vector<Edit> edits);

/// Makes the edits in the file on disk and gives it as it now is. Its other bytes, its encoding, its permissions and
/// links to it stay. It refuses a map, and a file that has changed since `source` was read.
SourceFile saveEdits(const SourceFile& source, std::vector<Edit> edits);

}  // namespace lightbake
