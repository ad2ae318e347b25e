#include "item_finder.hpp"

#include <fmt/core.h>

#include <cmath>
#include <lightbake/text.hpp>

namespace lightbake::live {
namespace {

/// Empty without one. Walls may share an id, so theirs tells nothing.
std::string idOf(ItemKind kind, const Values& values) {
    const std::string id = lowerCase(textOfValue(valueIn(values, "id")));
    return id.empty() || kind == ItemKind::Wall ? "" : fmt::format("{} #{}", nounOf(kind), id);
}

std::string positionOf(const WrittenItems::List& list, const std::string& name, const Values& values) {
    std::string text = fmt::format("{} {}\n{}", nounOf(list.second), list.first, lowerCase(name));
    for (const Key& key : keysOf(scopeOf(list.second))) {
        if (key.required || key.isOutline) text += "\n" + normalizedValue(key, valueIn(values, key.name));
    }
    return text;
}

}  // namespace

void ItemFinder::index(ItemKind kind) {
    if (!m_indexed.insert(kind).second) return;
    for (const std::string& file : m_items.fileNames()) {
        WrittenItems::Place place{{file, kind}};
        for (const Item item : m_items.itemsIn(place.list)) {
            Values values = valuesOf(m_items.loaded(), item);
            m_byIdentity.emplace(positionOf(place.list, nameOf(m_items.loaded().level, item), values),
                                 m_candidates.size());
            if (std::string id = idOf(kind, values); !id.empty()) m_byIdentity.emplace(id, m_candidates.size());
            m_candidates.push_back({place, std::move(values)});
            ++place.index;
        }
    }
    m_isTaken.resize(m_candidates.size());
}

const ItemFinder::Found* ItemFinder::find(const ItemEdit& edit) {
    index(edit.kind);
    const Values& old = edit.was ? *edit.was : *edit.now;
    const std::string id = idOf(edit.kind, old);
    const WrittenItems::List list{edit.file, edit.kind};
    const std::array identities{id, positionOf(list, edit.name, old),
                                positionOf(list, edit.name, edit.now.value_or(old))};
    std::optional<std::size_t> best;
    std::tuple<std::size_t, std::size_t, double> bestCost;
    for (std::size_t rank = 0; rank < identities.size(); ++rank) {
        for (auto [at, end] = m_byIdentity.equal_range(identities[rank]); at != end; ++at) {
            const auto& [place, values] = m_candidates[at->second];
            const std::string otherId = idOf(edit.kind, values);
            const bool isAnother =
                !id.empty() && !otherId.empty() && otherId != id && otherId != idOf(edit.kind, edit.now.value_or(old));
            const std::size_t differences = changedKeys(scopeOf(edit.kind), old, values).size();
            if (m_isTaken[at->second] || isAnother || (!edit.was && differences > 0)) continue;
            const std::tuple cost(rank, differences,
                                  std::abs(static_cast<double>(place.index) - static_cast<double>(edit.index)));
            if (best && cost >= bestCost) continue;
            best = at->second;
            bestCost = cost;
        }
    }
    return best ? &m_candidates[*best] : nullptr;
}

}  // namespace lightbake::live
