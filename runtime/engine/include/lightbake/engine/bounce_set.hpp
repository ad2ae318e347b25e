#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <memory>
#include <mutex>
#include <vector>

namespace lightbake::engine {

/// The sum of several bakes, each at its own offset, whose decoded tiles share one memory budget.
class BounceSet final : public lighting::Bounce {
public:
    /// Adds or replaces a bake, or with null removes it. Ids should be small, as an array's indices are.
    void set(std::uint32_t id, std::shared_ptr<lighting::BakedBounce> bake, Point offset = {});
    [[nodiscard]] bool empty() const { return m_count == 0; }

    void setMemoryBudget(std::size_t bytes);

    void addTo(const Region& region, lighting::LightRows& rows) const override;
    [[nodiscard]] bool reaches(const Region& region) const override { return revisionIn(region) != 0; }
    [[nodiscard]] std::uint64_t revisionIn(const Region& region) const override;

private:
    struct Entry {
        std::shared_ptr<lighting::BakedBounce> bake;
        std::uint64_t revision = 0;
        std::uint64_t usedAt = 0;
        std::size_t bytes = 0;
    };

    void recount(Entry& entry) const;

    /// Empties the least recently used bakes, but none that was used at or after `since`.
    void trim(std::uint64_t since) const;

    geometry::BoxIndex m_bounds;
    std::size_t m_count = 0;
    std::size_t m_budget = 0;
    std::uint64_t m_lastRevision = 0;

    mutable std::mutex m_mutex;  ///< Guards the use and the sizes of the entries.
    mutable std::vector<Entry> m_entries;
    mutable std::size_t m_bytes = 0;
    mutable std::uint64_t m_clock = 0;
};

}  // namespace lightbake::engine
