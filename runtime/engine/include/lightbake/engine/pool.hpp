#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <lightbake/handle.hpp>
#include <lightbake/name_order.hpp>
#include <lightbake/text.hpp>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lightbake::engine {

/// The generation after `previous`. Pools on any thread reserve them in blocks, so that no two handles are equal.
[[nodiscard]] inline std::uint64_t nextGeneration(std::uint64_t previous) {
    constexpr std::uint64_t block = 1024;
    static std::atomic<std::uint64_t> reserved = 0;
    return (previous % block == 0 ? reserved.fetch_add(block, std::memory_order_relaxed) : previous) + 1;
}

/// A slot map with generational handles and optional ids. An entry's index and address are stable.
template <typename Thing, typename Entry>
class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;  // A copy would give out the same generations.
    Pool& operator=(const Pool&) = delete;

    /// A reused entry keeps its old contents.
    Handle<Thing> add() {
        if (m_free.empty()) {
            m_free.push_back(static_cast<std::uint32_t>(m_entries.size()));
            m_entries.push_back(std::make_unique<Entry>());
            m_slots.emplace_back();
        }
        const std::uint32_t index = m_free.back();
        m_free.pop_back();
        m_lastGeneration = nextGeneration(m_lastGeneration);
        m_slots[index] = {m_lastGeneration, ++m_lastRank};
        return {m_lastGeneration, index};
    }

    void remove(Handle<Thing> handle) {
        assert(contains(handle));
        m_slots[handle.index] = {};
        m_free.push_back(handle.index);
    }

    /// Lists it as if it had just been added.
    void moveToEnd(Handle<Thing> handle) { m_slots[handle.index].rank = ++m_lastRank; }

    /// Rises in the order of `handles`.
    [[nodiscard]] std::uint64_t rankOf(Handle<Thing> handle) const { return m_slots[handle.index].rank; }

    [[nodiscard]] bool contains(Handle<Thing> handle) const {
        return handle && handle.index < m_slots.size() && m_slots[handle.index].generation == handle.generation;
    }

    [[nodiscard]] std::size_t size() const { return m_slots.size() - m_free.size(); }
    Entry& operator[](std::uint32_t index) { return *m_entries[index]; }
    const Entry& operator[](std::uint32_t index) const { return *m_entries[index]; }

    /// Null if the slot is free.
    [[nodiscard]] Handle<Thing> handleAt(std::uint32_t index) const { return {m_slots[index].generation, index}; }

    /// In index order.
    template <typename Visit>
    void forEach(Visit visit) const {
        for (std::uint32_t index = 0; index < m_slots.size(); ++index) {
            if (const Handle<Thing> handle = handleAt(index)) visit(handle);
        }
    }

    /// In insertion order, which a save preserves, unlike the indices.
    [[nodiscard]] std::vector<Handle<Thing>> handles() const {
        std::vector<Handle<Thing>> all;
        all.reserve(size());
        forEach([&](Handle<Thing> handle) { all.push_back(handle); });
        std::ranges::sort(all, {}, [this](Handle<Thing> handle) { return m_slots[handle.index].rank; });
        return all;
    }

    /// Empty ids are not indexed.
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

    /// The first `count` ids, in order and without repeats.
    [[nodiscard]] std::vector<std::string_view> ids(std::size_t count) const {
        std::vector<std::string_view> names;
        for (auto id = m_ids.begin(); id != m_ids.end() && count > 0; ++id, --count) {
            if (names.empty() || !equalsIgnoringCase(names.back(), id->first)) names.push_back(id->first);
        }
        return names;
    }

private:
    struct IdOrder : NameOrder {
        template <typename Left, typename Right>
        bool operator()(const Left& left, const Right& right) const {
            return equalsIgnoringCase(left.first, right.first) ? left.second < right.second
                                                               : NameOrder::operator()(left.first, right.first);
        }
    };

    struct Slot {
        std::uint64_t generation = 0;  ///< 0 if it is free.
        std::uint64_t rank = 0;
    };

    std::vector<std::unique_ptr<Entry>> m_entries;
    std::vector<Slot> m_slots;
    std::vector<std::uint32_t> m_free;
    std::set<std::pair<std::string, Handle<Thing>>, IdOrder> m_ids;
    std::uint64_t m_lastGeneration = 0;
    std::uint64_t m_lastRank = 0;
};

}  // namespace lightbake::engine
