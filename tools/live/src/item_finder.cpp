#include "item_finder.hpp"

#include <fmt/core.h>

#include <cmath>
#include <lightbake/text.hpp>

#include "live/identity.hpp"

namespace lightbake::live {
namespace {

using List = WrittenItems::List;

std::string idOf(ItemKind kind, const Values& values) {
    return identityOfId(kind, textOfValue(valueIn(values, "id")));
}

std::string describeValues(const List& list, const Values& values, bool ofPosition) {
    std::string text = fmt::format("{} {}\n", nounOf(list.second), list.first);
    for (const auto& [name, value] : values) {
        const Key& key = *findKey(scopeOf(list.second), name);
        if ((key.required || key.isOutline) == ofPosition) text += name + "=" + normalizedValue(key, value) + "\n";
    }
    return text;
}

std::string positionOf(const List& list, const std::string& name, const Values& values) {
    return describeValues(list, values, true) + lowerCase(name);
}

/// All but its position.
std::string lookOf(const List& list, const Values& values) {
    return describeValues(list, values, false);
}

void forEachItem(const WrittenItems& items, ItemKind kind, const auto& visit) {
    for (const std::string& file : items.fileNames()) {
        WrittenItems::Place place{{file, kind}};
        for (const Item item : items.itemsIn(place.list)) {
            const Values values = valuesOf(items.loaded(), item);
            visit(place, values, positionOf(place.list, nameOf(items.loaded().level, item), values),
                  lookOf(place.list, values));
            ++place.index;
        }
    }
}

}  // namespace

void ItemFinder::index(ItemKind kind) {
    if (!m_indexed.insert(kind).second) return;
    forEachItem(m_before, kind,
                [this](const auto&, const Values&, const std::string& position, const std::string& look) {
                    ++m_counts[look].before;
                    ++m_counts[position + look].before;
                });
    forEachItem(
        m_items, kind,
        [this, kind](const auto& place, const Values& values, const std::string& position, const std::string& look) {
            ++m_counts[look].now;
            ++m_counts[position + look].now;
            m_byIdentity.emplace(position, m_candidates.size());
            if (const std::string id = idOf(kind, values); !id.empty()) m_byIdentity.emplace(id, m_candidates.size());
            m_candidates.push_back({place, values});
        });
    m_isTaken.resize(m_candidates.size());
}

/// Whether an item that differs from the edit's, though it is at its position, is more likely a neighbour: the file
/// still has as many that look like the edit's, and it had one that looks like the candidate.
bool ItemFinder::isAnotherItem(const ItemEdit& edit, const Values& candidate) {
    const std::string id = idOf(edit.kind, *edit.was);
    const std::string otherId = idOf(edit.kind, candidate);
    if (!id.empty() && !otherId.empty()) return id != otherId;
    const Key* container = containerOf(edit.kind);
    if (!container || container->type != KeyType::List) return false;
    const List list{edit.file, edit.kind};
    const Count own = m_counts[lookOf(list, *edit.was)];
    const bool wasThere = m_before.fileNames().empty() || m_counts[lookOf(list, candidate)].before > 0;
    return own.now >= std::max<std::size_t>(own.before, 1) && wasThere;
}

const ItemFinder::Found* ItemFinder::find(const ItemEdit& edit) {
    index(edit.kind);
    const Scope scope = scopeOf(edit.kind);
    const List list{edit.file, edit.kind};
    std::optional<std::size_t> best;
    std::tuple<int, std::size_t, double> bestCost;
    const auto search = [&](int rank, const std::string& identity, const Values& wanted, const auto& mayDiffer) {
        for (auto [at, end] = m_byIdentity.equal_range(identity); at != end; ++at) {
            const auto& [place, values] = m_candidates[at->second];
            if (m_isTaken[at->second]) continue;
            const std::size_t differences = changedKeys(scope, wanted, values).size();
            const double distance = std::abs(static_cast<double>(place.index) - static_cast<double>(edit.index));
            const std::tuple cost(rank, differences, distance);
            if ((best && cost >= bestCost) || (differences > 0 && !mayDiffer(values))) continue;
            best = at->second;
            bestCost = cost;
        }
    };
    if (edit.was) {
        search(0, idOf(edit.kind, *edit.was), *edit.was, [](const Values&) { return true; });
        search(1, positionOf(list, edit.name, *edit.was), *edit.was,
               [&](const Values& values) { return !isAnotherItem(edit, values); });
    }
    if (edit.now && !best) {
        const std::string position = positionOf(list, edit.name, *edit.now);
        const Count same = m_counts[position + lookOf(list, *edit.now)];
        if (same.now > same.before) search(2, position, *edit.now, [](const Values&) { return false; });
    }
    return best ? &m_candidates[*best] : nullptr;
}

}  // namespace lightbake::live
