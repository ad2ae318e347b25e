#include <cstring>
#include <lightbake/geometry/run_cache.hpp>
#include <lightbake/hash.hpp>
#include <span>

#include "cell_key.hpp"

namespace lightbake::geometry {

void RunCache::fill(const Coverage& coverage, const Region& region, Runs& runs) {
    constexpr std::size_t ways = 4;
    constexpr std::size_t bytesPerEntry = 1024;
    if (m_entries.empty()) {
        m_entries.resize(m_budget / bytesPerEntry + ways);
        m_ring.resize(m_budget - m_budget / bytesPerEntry * sizeof(Entry));
    }
    const std::uint64_t hash = mixBits(mixBits(coverage.castNumber()) + cellKey(region.x, region.y));
    const std::span set = std::span(m_entries).subspan(hash % (m_entries.size() / ways) * ways, ways);
    for (const Entry& entry : set) {
        if (entry.cast != coverage.castNumber() || entry.region != region || m_written - entry.start > m_ring.size())
            continue;
        const std::byte* const stored = m_ring.data() + entry.start % m_ring.size();
        runs.clear();
        if (entry.runs == 0) return;
        runs.runs.resize(entry.runs);
        std::memcpy(runs.runs.data(), stored, entry.runs * sizeof(Run));
        std::memcpy(runs.takeShares(entry.shares), stored + entry.runs * sizeof(Run), entry.shares * sizeof(float));
        return;
    }
    coverage.fill(region, runs);
    store({coverage.castNumber(), region}, runs, *std::ranges::min_element(set, {}, &Entry::start));
}

void RunCache::store(Entry entry, const Runs& runs, Entry& place) {
    entry.runs = runs.runs.size();
    entry.shares = runs.used - Runs::padding;
    const std::size_t size = entry.runs * sizeof(Run) + entry.shares * sizeof(float);
    if (size >= m_ring.size()) return;
    if (const std::size_t left = m_ring.size() - m_written % m_ring.size(); left < size) m_written += left;
    entry.start = std::exchange(m_written, m_written + size);
    std::byte* const stored = m_ring.data() + entry.start % m_ring.size();
    std::ranges::copy(std::as_bytes(std::span(runs.runs)), stored);
    if (entry.shares > 0)
        std::memcpy(stored + entry.runs * sizeof(Run), &runs.shares[Runs::padding], entry.shares * sizeof(float));
    place = entry;
}

}  // namespace lightbake::geometry
