#pragma once

#include <map>
#include <string>

#include "authoring/items.hpp"

namespace lightbake {

/// The keys that an item sets itself, by their names in the key table. Each value is compact JSON, in its file's units.
/// A group is there as its inner keys, and a level is without the keys that hold other items.
using Values = std::map<std::string, std::string, std::less<>>;

/// The item must be editable.
[[nodiscard]] Values valuesOf(const LoadedLevel& loaded, Item item);

/// Empty if the key is not set.
[[nodiscard]] std::string_view valueIn(const Values& values, std::string_view key);

/// An empty value unsets the key.
void setValue(Values& values, std::string_view key, std::string_view value);

/// The same for all spellings of one number or colour.
[[nodiscard]] std::string normalizedValue(const Key& key, std::string_view value);

/// The keys whose values differ by more than their spelling, in the table's order.
[[nodiscard]] std::vector<const Key*> changedKeys(Scope scope, const Values& left, const Values& right);

/// The value for text as it is typed into a cell or a field, where quotes and outer brackets may be left out.
[[nodiscard]] std::string valueFromText(const Key& key, std::string_view text);

/// The other way round.
[[nodiscard]] std::string textOfValue(std::string_view value);

}  // namespace lightbake
