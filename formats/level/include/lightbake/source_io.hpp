#pragma once

#include <filesystem>
#include <lightbake/source.hpp>
#include <string>

/// Text files in and out. Each function throws a `Failure` if it cannot do its job.
namespace lightbake {

/// The bytes of a regular file of at most `limits::textBytes`.
[[nodiscard]] std::string readTextBytes(const std::filesystem::path& path);

/// Bytes that are UTF-8, or UTF-16 with a byte-order mark.
[[nodiscard]] SourceFile decodeSource(std::filesystem::path path, std::string bytes);

[[nodiscard]] SourceFile readSource(const std::filesystem::path& path);

}  // namespace lightbake
