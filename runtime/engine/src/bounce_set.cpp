#include <lightbake/engine/bounce_set.hpp>
#include <lightbake/hash.hpp>
#include <utility>

namespace lightbake::engine {

void BounceSet::set(std::uint32_t id, std::shared_ptr<lighting::BakedBounce> bake, Point offset) {
    if (id >= m_entries.size()) m_entries.resize(id + 1);
    Entry& entry = m_entries[id];
    if (entry.bake == bake) return;
    m_count -= entry.bake ? 1 : 0;
    m_bytes -= entry.bytes;
    entry = {std::move(bake), ++m_lastRevision};
    if (!entry.bake) return m_bounds.remove(id);
    ++m_count;
    entry.bake->setOffset(offset);
    entry.bake->setMemoryBudget(m_budget);
    recount(entry);
    m_bounds.set(id, entry.bake->bounds().moved(offset).grown(1));
}

void BounceSet::setMemoryBudget(std::size_t bytes) {
    m_budget = bytes;
    for (Entry& entry : m_entries) {
        if (!entry.bake) continue;
        entry.bake->setMemoryBudget(bytes);
        recount(entry);
    }
    trim(m_clock);
}

void BounceSet::addTo(const Region& region, lighting::LightRows& rows) const {
    thread_local std::vector<std::uint32_t> found;
    m_bounds.find(region.box(), found);
    if (found.empty()) return;
    const std::scoped_lock lock(m_mutex);
    ++m_clock;
    for (const std::uint32_t id : found) {
        Entry& entry = m_entries[id];
        entry.bake->addTo(region, rows);
        entry.usedAt = m_clock;
        recount(entry);
    }
    trim(m_clock);
}

std::uint64_t BounceSet::revisionIn(const Region& region) const {
    thread_local std::vector<std::uint32_t> found;
    m_bounds.find(region.box(), found);
    std::uint64_t revision = 0;
    for (const std::uint32_t id : found) {
        if (m_entries[id].bake->reaches(region)) revision = mixBits(revision + m_entries[id].revision) | 1;
    }
    return revision;
}

void BounceSet::recount(Entry& entry) const {
    m_bytes -= std::exchange(entry.bytes, entry.bake->bytes());
    m_bytes += entry.bytes;
}

void BounceSet::trim(std::uint64_t since) const {
    while (m_bytes > m_budget) {
        Entry* oldest = nullptr;
        for (Entry& entry : m_entries) {
            if (entry.bytes > 0 && entry.usedAt < (oldest ? oldest->usedAt : since)) oldest = &entry;
        }
        if (!oldest) return;
        oldest->bake->dropTiles();
        recount(*oldest);
    }
}

}  // namespace lightbake::engine
