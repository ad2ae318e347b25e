#include "pairing.hpp"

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

/// Pairs by each hash in turn.
template <typename Item, typename... Hashers>
Pairing pairInTurn(const Listing<Item>& before, const Listing<Item>& after, Hashers... hashOf) {
    Pairing pairing(before.items.size(), after.items.size());
    (pairing.pairBy([&](std::size_t index) { return hashOf(before.items[index], before.origins[index]); },
                    [&](std::size_t index) { return hashOf(after.items[index], after.origins[index]); }),
     ...);
    return pairing;
}

template <typename Item>
std::uint64_t hashOfId(const Item& item, const Origin& /*origin*/) {
    return Pairing::hashOfId(item.id);
}

/// The walls of one door share an id, so match by id and shape before matching by id alone.
template <typename Item>
Pairing pairOutlined(const Listing<Item>& before, const Listing<Item>& after, Scope scope) {
    const auto all = [scope](const Item& item, const Origin& origin) {
        Hash hash;
        for (const Key& key : keysOf(scope)) hash.addBytes(valueOf(key, &item));
        return hash.add(hashOfOutline(item.outline)).addBytes(ignoredRulesOf(origin)).value();
    };
    const auto idAndOutline = [](const Item& item, const Origin& origin) {
        return item.id.empty() ? 0 : hashOfOutline(item.outline) ^ hashOfId(item, origin);
    };
    const auto outline = [](const Item& item, const Origin&) { return hashOfOutline(item.outline); };
    return pairInTurn(before, after, all, idAndOutline, hashOfId<Item>, outline);
}

}  // namespace

Pairing pairUp(const Listing<Light>& before, const Listing<Light>& after) {
    const auto all = [](const Light& light, const Origin& origin) {
        const Hash rest = Hash().add(appearanceHashOf(light)).addBytes(light.data).addBytes(ignoredRulesOf(origin));
        return fingerprintOf(light.position, rest.value());
    };
    const auto position = [](const Light& light, const Origin&) { return fingerprintOf(light.position); };
    const auto look = [](const Light& light, const Origin&) { return light.id.empty() ? appearanceHashOf(light) : 0; };
    return pairInTurn(before, after, hashOfId<Light>, all, position, look);
}

Pairing pairUp(const Listing<Wall>& before, const Listing<Wall>& after) {
    return pairOutlined(before, after, Scope::Wall);
}

Pairing pairUp(const Listing<Area>& before, const Listing<Area>& after) {
    return pairOutlined(before, after, Scope::Area);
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
