#include "pairing.hpp"

#include <algorithm>
#include <lightbake/fields.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "check/fingerprint.hpp"

namespace lightbake::diff {
namespace {

using check::appearanceHashOf;
using check::fingerprintOf;

template <typename Item>
class Matcher {
public:
    Matcher(const Listing<Item>& before, const Listing<Item>& after)
        : pairing{std::vector(after.items.size(), Pairing::unpaired),
                  std::vector(before.items.size(), Pairing::unpaired)},
          m_before(before),
          m_after(after) {}

    /// Pairs the remaining items that have equal hashes, in list order. A hash of 0 matches nothing.
    template <typename Hasher>
    void pairBy(Hasher hashOf) {
        const auto left = [&](const Listing<Item>& listing, const std::vector<std::size_t>& partners) {
            std::vector<std::pair<std::uint64_t, std::size_t>> sorted;
            for (std::size_t index = 0; index < partners.size(); ++index) {
                if (partners[index] != Pairing::unpaired) continue;
                const std::uint64_t hash = hashOf(listing.items[index], listing.origins[index]);
                if (hash != 0) sorted.emplace_back(hash, index);
            }
            std::ranges::sort(sorted);
            return sorted;
        };
        const auto olds = left(m_before, pairing.newOf);
        auto old = olds.begin();
        for (const auto& [hash, index] : left(m_after, pairing.oldOf)) {
            while (old != olds.end() && old->first < hash) ++old;
            if (old == olds.end() || old->first != hash) continue;
            pairing.oldOf[index] = old->second;
            pairing.newOf[old++->second] = index;
        }
    }

    Pairing pairing;

private:
    const Listing<Item>& m_before;
    const Listing<Item>& m_after;
};

template <typename Item>
std::uint64_t hashOfId(const Item& item, const Origin& /*origin*/) {
    return item.id.empty() ? 0 : Hash().addBytes(lowerCase(item.id)).value();
}

/// The walls of one door share an id, so match by id and shape before matching by id alone.
template <typename Item>
Pairing pairOutlined(const Listing<Item>& before, const Listing<Item>& after, Scope scope) {
    Matcher matcher(before, after);
    matcher.pairBy([scope](const Item& item, const Origin& origin) {
        Hash hash;
        for (const Key& key : keysOf(scope)) hash.addBytes(valueOf(key, &item));
        return hash.add(hashOfOutline(item.outline)).addBytes(ignoredRulesOf(origin)).value();
    });
    matcher.pairBy([](const Item& item, const Origin& origin) {
        return item.id.empty() ? 0 : hashOfOutline(item.outline) ^ hashOfId(item, origin);
    });
    matcher.pairBy(hashOfId<Item>);
    matcher.pairBy([](const Item& item, const Origin&) { return hashOfOutline(item.outline); });
    return std::move(matcher.pairing);
}

}  // namespace

Pairing pairUp(const Listing<Light>& before, const Listing<Light>& after) {
    Matcher matcher(before, after);
    matcher.pairBy(hashOfId<Light>);
    matcher.pairBy([](const Light& light, const Origin& origin) {
        const Hash rest = Hash().add(appearanceHashOf(light)).addBytes(light.data).addBytes(ignoredRulesOf(origin));
        return fingerprintOf(light.position, rest.value());
    });
    matcher.pairBy([](const Light& light, const Origin&) { return fingerprintOf(light.position); });
    matcher.pairBy([](const Light& light, const Origin&) { return light.id.empty() ? appearanceHashOf(light) : 0; });
    return std::move(matcher.pairing);
}

Pairing pairUp(const Listing<Wall>& before, const Listing<Wall>& after) {
    return pairOutlined(before, after, Scope::Wall);
}

Pairing pairUp(const Listing<Zone>& before, const Listing<Zone>& after) {
    return pairOutlined(before, after, Scope::Zone);
}

std::string ignoredRulesOf(const Origin& origin) {
    std::set<std::string> names;
    for (const std::string& name : origin.ignoredRules) names.insert(lowerCase(name));
    std::string text;
    for (const std::string& name : names) text.append(text.empty() ? "" : ",").append(name);
    return text;
}

}  // namespace lightbake::diff
