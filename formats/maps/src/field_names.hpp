#pragma once

#include <lightbake/keys.hpp>
#include <optional>
#include <string_view>

namespace lightbake::maps {

enum class Likeness {
    Misspelling,
    Synonym,
    Disputed,  ///< Games disagree on its meaning or its unit.
};

/// The light key that a property with another name is probably meant for.
struct LikelyKey {
    const Key* key = nullptr;
    Likeness likeness = Likeness::Synonym;
    double factor = 1;  ///< Converts its value to the key's. -1 for an inverted boolean.
};

/// For a name that is no key's own.
[[nodiscard]] std::optional<LikelyKey> likelyKeyOf(std::string_view name);

}  // namespace lightbake::maps
