#pragma once

#include <cstdint>
#include <lightbake/geometry/coverage.hpp>
#include <vector>

namespace lightbake::geometry {

/// Remembers fills, for regions that are shaded on every frame while their walls' shadows stay the same. The oldest
/// are overwritten first, so after its first use it allocates nothing.
class RunCache {
public:
    explicit RunCache(std::size_t budgetBytes) : m_budget(budgetBytes) {}

    /// As `Coverage::fill`.
    void fill(const Coverage& coverage, const Region& region, Runs& runs);

    [[nodiscard]] std::size_t bytes() const { return m_ring.size() + m_entries.size() * sizeof(Entry); }

private:
    struct Entry {
        std::uint64_t cast = 0;
        Region region;
        std::uint64_t start = 0;  ///< In all the bytes ever written.
        std::size_t runs = 0;
        int shares = 0;
    };

    void store(Entry entry, const Runs& runs, Entry& place);

    std::size_t m_budget;
    std::vector<Entry> m_entries;
    std::vector<std::byte> m_ring;
    std::uint64_t m_written = 0;
};

}  // namespace lightbake::geometry
