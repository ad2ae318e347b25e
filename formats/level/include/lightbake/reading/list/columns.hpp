#pragma once

#include <lightbake/reading/loader.hpp>
#include <lightbake/reading/values.hpp>
#include <span>

namespace lightbake {

/// A light key, a colour channel, or neither for a column to skip.
struct Column {
    const Key* key = nullptr;
    int channel = -1;  ///< 0 to 3 for r, g, b and a.
    Span nearMiss;     ///< Its name, if that is only close to the key's.

    bool operator==(const Column&) const = default;
};

/// Returns nullopt for an unknown name. A name may be followed by its unit: "radius (px)".
[[nodiscard]] std::optional<Column> columnNamed(std::string_view name);

/// Withdraws the fixes of misspelled columns. For when cells go unread, so the fixes cannot be checked.
void withdrawFixes(Loader& loader, std::span<Column> columns);

/// The columns that a header names. Reports an error and returns nullopt if they are unusable.
[[nodiscard]] std::optional<std::vector<Column>> readColumns(Loader& loader, const std::vector<SourceName>& names);

}  // namespace lightbake
