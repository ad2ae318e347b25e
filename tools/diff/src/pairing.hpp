#pragma once

#include <lightbake/load.hpp>
#include <lightbake/pairing.hpp>
#include <string>
#include <vector>

namespace lightbake::diff {

/// A level's lights, walls, areas or zones, with their source locations.
template <typename Item>
struct Listing {
    const std::vector<Item>& items;
    const std::vector<Origin>& origins;
};

// Each pairs the closest matches first, then the rest by progressively weaker criteria.
[[nodiscard]] Pairing pairUp(const Listing<Light>& before, const Listing<Light>& after);
[[nodiscard]] Pairing pairUp(const Listing<Wall>& before, const Listing<Wall>& after);
[[nodiscard]] Pairing pairUp(const Listing<Area>& before, const Listing<Area>& after);
[[nodiscard]] Pairing pairUp(const Listing<Zone>& before, const Listing<Zone>& after);

/// The rules in `ignore`: lower case, sorted, and without duplicates.
[[nodiscard]] std::string ignoredRulesOf(const Origin& origin);

}  // namespace lightbake::diff
