#pragma once

#include <filesystem>

/// The unfinished files to remove if a signal ends the program. Thread-safe.
namespace lightbake::drafts {

void add(const std::filesystem::path& path);
void remove(const std::filesystem::path& path);
void removeOnSignals();

}  // namespace lightbake::drafts
