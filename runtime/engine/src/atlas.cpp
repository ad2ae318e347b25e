#include <algorithm>
#include <bit>
#include <cassert>
#include <lightbake/engine/atlas.hpp>
#include <utility>

namespace lightbake::engine {

Atlas::Atlas(unsigned pageSide, std::size_t budgetBytes) : m_pageSide(pageSide) {
    const std::size_t pages = std::max<std::size_t>(1, budgetBytes / (std::size_t{4} * pageSide * pageSide));
    m_capacity = pages * (pageSide / tileSide) * (pageSide / tileSide);
    const std::size_t expected = std::min<std::size_t>(m_capacity, 8192);
    m_slots.reserve(expected);
    m_links.reserve(expected);
    m_buckets.assign(std::bit_ceil(2 * expected), none);
    addPage();
}

AtlasSlot& Atlas::use(const SlotKey& key, std::uint64_t draw) {
    std::uint32_t index = bucketOf(key);
    while (index != none && !(m_slots[index].key == key)) index = m_links[index].next;
    if (index == none) index = evictFor(key, draw);
    if (index == m_oldest) {
        m_oldest = m_links[index].newer;
    } else {
        const Links links = m_links[index];
        m_links[links.older].newer = links.newer;
        m_links[links.newer].older = links.older;
        insertBeforeOldest(index);
    }
    m_slots[index].usedAt = draw;
    return m_slots[index];
}

void Atlas::reserve(std::size_t slots) {
    while (m_slots.size() < std::min(slots, m_capacity)) addPage();
}

std::uint32_t& Atlas::bucketOf(const SlotKey& key) {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(key.x)} << 32 | static_cast<std::uint32_t>(key.y);
    return m_buckets[mixed(mixed(key.content, std::bit_cast<std::uint64_t>(key.step)), place) & (m_buckets.size() - 1)];
}

std::uint32_t Atlas::evictFor(const SlotKey& key, std::uint64_t draw) {
    const std::uint64_t usedAt = m_slots[m_oldest].usedAt;
    const bool isWanted = usedAt != 0 && draw - usedAt <= drawsToKeep;
    if (usedAt == draw || (isWanted && m_slots.size() < m_capacity)) addPage();

    assert(m_slots[m_oldest].usedAt == 0 || m_slots[m_oldest].usedAt != draw);
    AtlasSlot& slot = m_slots[m_oldest];
    if (slot.usedAt != 0) {
        std::uint32_t* link = &bucketOf(slot.key);
        while (*link != m_oldest) link = &m_links[*link].next;
        *link = m_links[m_oldest].next;
    }
    slot.key = key;
    slot.signature = slot.stillBoundsSignature = 0;
    m_links[m_oldest].next = std::exchange(bucketOf(key), m_oldest);
    return m_oldest;
}

void Atlas::insertBeforeOldest(std::uint32_t index) {
    const std::uint32_t newest = m_links[m_oldest].older;
    m_links[index].older = newest;
    m_links[index].newer = m_oldest;
    m_links[newest].newer = m_links[m_oldest].older = index;
}

void Atlas::addPage() {
    const auto first = static_cast<std::uint32_t>(m_slots.size());
    for (unsigned y = 0; y + tileSide <= m_pageSide; y += tileSide) {
        for (unsigned x = 0; x + tileSide <= m_pageSide; x += tileSide) {
            m_slots.push_back({{}, m_pages, x, y});
            m_links.emplace_back();
            insertBeforeOldest(static_cast<std::uint32_t>(m_links.size() - 1));
        }
    }
    m_oldest = first;
    ++m_pages;
}

}  // namespace lightbake::engine
