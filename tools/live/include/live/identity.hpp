#pragma once

#include <span>

#include "authoring/items.hpp"

namespace lightbake::live {

/// What an id tells of which item this is, in any letter case. Empty without one, and for a wall, as walls share ids.
[[nodiscard]] std::string identityOfId(ItemKind kind, std::string_view id);

/// Those of `before`'s items that `now` still has, as it numbers them. Each is known by its id or name, else by where
/// it is. Unlike an edit's item, it may be a map's, or one of several that come from one text.
[[nodiscard]] std::vector<Item> findAgain(std::span<const Item> items, const LoadedLevel& before,
                                          const LoadedLevel& now);

}  // namespace lightbake::live
