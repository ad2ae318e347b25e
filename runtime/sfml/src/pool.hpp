#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/handle.hpp>
#include <lightbake/text.hpp>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "name_order.hpp"

namespace lightbake::runtime {

/// Entries that keep their index for life, named by handles and, if they like, by ids.
template <typename Thing, typename Entry>
class Pool {
public:
    /// The entry may hold what an earlier one left.
    Handle<Thing> add() {
        if (m_free.empty()) {
            m_free.push_back(static_cast<std::uint32_t>(m_entries.size()));
            m_entries.emplace_back();
            m_generations.push_back(0);
        }
        const std::uint32_t index = m_free.back();
        m_free.pop_back();
        ++m_count;
        return {index, ++m_generations[index]};
    }

    void remove(Handle<Thing> handle) {
        --m_count;
        // An index whose generations have run out is never used again.
        if (++m_generations[handle.index] != 0) m_free.push_back(handle.index);
    }

    [[nodiscard]] bool contains(Handle<Thing> handle) const {
        return handle.index < m_entries.size() && m_generations[handle.index] == handle.generation && inUse(handle);
    }

    [[nodiscard]] std::size_t size() const { return m_count; }
    Entry& operator[](std::uint32_t index) { return m_entries[index]; }
    const Entry& operator[](std::uint32_t index) const { return m_entries[index]; }

    template <typename Visit>
    void forEach(Visit visit) const {
        for (std::uint32_t index = 0; index < m_entries.size(); ++index) {
            const Handle<Thing> handle{index, m_generations[index]};
            if (inUse(handle)) visit(handle);
        }
    }

    [[nodiscard]] std::vector<Handle<Thing>> handles() const {
        std::vector<Handle<Thing>> all;
        all.reserve(m_count);
        forEach([&](Handle<Thing> handle) { all.push_back(handle); });
        return all;
    }

    /// An empty id is none.
    void rename(Handle<Thing> handle, const std::string& from, const std::string& to) {
        if (from == to) return;
        if (!from.empty()) m_ids.erase({from, handle});
        if (!to.empty()) m_ids.insert({to, handle});
    }

    /// The first with this id that comes after `after`.
    [[nodiscard]] Handle<Thing> find(std::string_view id, Handle<Thing> after = {}) const {
        const auto found = m_ids.upper_bound(std::pair(id, after));
        return found != m_ids.end() && equalsIgnoringCase(found->first, id) ? found->second : Handle<Thing>{};
    }

private:
    struct IdOrder : NameOrder {
        template <typename Left, typename Right>
        bool operator()(const Left& left, const Right& right) const {
            return equalsIgnoringCase(left.first, right.first) ? left.second < right.second
                                                               : NameOrder::operator()(left.first, right.first);
        }
    };

    static bool inUse(Handle<Thing> handle) { return handle.generation % 2 == 1; }

    std::vector<Entry> m_entries;
    std::vector<std::uint32_t> m_generations;
    std::vector<std::uint32_t> m_free;
    std::set<std::pair<std::string, Handle<Thing>>, IdOrder> m_ids;
    std::size_t m_count = 0;
};

}  // namespace lightbake::runtime
