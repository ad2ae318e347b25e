#include "live/identity.hpp"

#include <fmt/core.h>

#include <lightbake/fields.hpp>
#include <lightbake/text.hpp>
#include <set>
#include <unordered_map>

#include "authoring/geometry.hpp"

namespace lightbake::live {
namespace {

std::string identityIn(const Level& level, Item item) {
    const Key* key = namingKeyOf(item.kind);
    const std::string id = key ? textOfValue(valueOf(*key, ownerOf(level, item))) : "";
    std::string identity = identityOfId(item.kind, nameOf(level, item) + id);
    if (!identity.empty()) return identity;
    const std::optional<Geometry> geometry = geometryOf(level, item);
    const auto* outline = geometry ? std::get_if<Outline>(&*geometry) : nullptr;
    return fmt::format("{} at {}", nounOf(item.kind),
                       outline    ? std::to_string(hashOfOutline(*outline))
                       : geometry ? formatShort(std::get<LightGeometry>(*geometry).position)
                                  : "");
}

}  // namespace

std::string identityOfId(ItemKind kind, std::string_view id) {
    return id.empty() || kind == ItemKind::Wall ? "" : fmt::format("{} #{}", nounOf(kind), lowerCase(id));
}

std::vector<Item> findAgain(std::span<const Item> items, const LoadedLevel& before, const LoadedLevel& now) {
    std::set<Item> found;
    std::unordered_map<std::string, std::size_t> lost;
    std::set<ItemKind> lostKinds;
    for (const Item item : items) {
        const std::string identity = identityIn(before.level, item);
        if (item.index < countOf(now, item.kind) && identityIn(now.level, item) == identity) {
            found.insert(item);
        } else {
            ++lost[identity];
            lostKinds.insert(item.kind);
        }
    }
    for (const ItemKind kind : lostKinds) {
        for (Item item{kind}; item.index < countOf(now, kind); ++item.index) {
            const auto wanted = lost.find(identityIn(now.level, item));
            if (wanted != lost.end() && wanted->second > 0 && found.insert(item).second) --wanted->second;
        }
    }
    return {found.begin(), found.end()};
}

}  // namespace lightbake::live
