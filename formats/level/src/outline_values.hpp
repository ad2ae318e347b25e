#pragma once

#include <lightbake/reading/values.hpp>

namespace lightbake {

/// The value of a `rect`, `circle`, `polygon` or `line`.
[[nodiscard]] std::optional<Outline> readOutline(Loader& loader, const Key& key, const Value& value);

/// An object with one of those keys, or text like "line 0,0 120,0".
[[nodiscard]] std::optional<SharedOutline> readLightSource(Loader& loader, const Key& key, const Value& value);

}  // namespace lightbake
