#pragma once

#include <algorithm>
#include <cstdint>
#include <lightbake/hash.hpp>
#include <lightbake/text.hpp>
#include <optional>
#include <vector>

namespace lightbake {

/// Which old item each new one was, and the other way round.
struct Pairing {
    using Partners = std::vector<std::optional<std::size_t>>;

    Pairing(std::size_t oldCount, std::size_t newCount) : oldOf(newCount), newOf(oldCount) {}

    /// Ids match in any letter case, and an empty one matches nothing.
    static std::uint64_t hashOfId(std::string_view id) {
        return id.empty() ? 0 : Hash().addBytes(lowerCase(id)).value();
    }

    /// Pairs the remaining items that have equal hashes, in list order. A hash of 0 matches nothing.
    template <typename HashOfOld, typename HashOfNew>
    void pairBy(HashOfOld hashOfOld, HashOfNew hashOfNew) {
        const auto unpaired = [](const Partners& partners, auto hashOf) {
            std::vector<std::pair<std::uint64_t, std::size_t>> sorted;
            for (std::size_t index = 0; index < partners.size(); ++index) {
                if (const std::uint64_t hash = partners[index] ? 0 : hashOf(index)) sorted.emplace_back(hash, index);
            }
            std::ranges::sort(sorted);
            return sorted;
        };
        const auto olds = unpaired(newOf, hashOfOld);
        if (olds.empty()) return;
        auto old = olds.begin();
        for (const auto& [hash, index] : unpaired(oldOf, hashOfNew)) {
            while (old != olds.end() && old->first < hash) ++old;
            if (old == olds.end() || old->first != hash) continue;
            oldOf[index] = old->second;
            newOf[old++->second] = index;
        }
    }

    Partners oldOf;
    Partners newOf;
};

}  // namespace lightbake
