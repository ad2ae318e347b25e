#include <algorithm>
#include <bit>
#include <lightbake/engine/atlas.hpp>
#include <utility>

namespace lightbake::engine {

Atlas::Atlas(Size pageSize, std::size_t budgetBytes) : m_pageSize(pageSize) {
    const std::size_t pages =
        std::max<std::size_t>(1, budgetBytes / (std::size_t{4} * pageSize.width * pageSize.height));
    m_capacity = pages * (pageSize.width / tileSide) * (pageSize.height / tileSide);
    const std::size_t expected = std::min<std::size_t>(m_capacity, 8192);
    m_slots.reserve(expected);
    m_next.reserve(expected);
    for (Ring& ring : m_rings) ring.slots.reserve(expected);
    m_buckets.assign(std::bit_ceil(2 * expected), none);
}

const AtlasSlot* Atlas::find(const SlotKey& key, std::uint64_t signature, std::uint64_t draw) {
    const std::uint32_t index = linkTo(key);
    if (index == none || m_slots[index].signature != signature) return nullptr;
    m_slots[index].usedAt = draw;
    return &m_slots[index];
}

AtlasSlot& Atlas::take(const SlotKey& key, std::uint64_t signature, Lifetime lifetime, std::uint64_t draw) {
    release(key);
    const std::uint32_t index = spareSlot(lifetime, draw);
    AtlasSlot& slot = m_slots[index];
    if (slot.signature != 0) release(slot.key);
    slot.key = key;
    slot.signature = signature;
    slot.usedAt = draw;
    m_next[index] = none;
    linkTo(key) = index;
    return slot;
}

void Atlas::reserve(Lifetime lifetime, std::size_t slots) {
    Ring& ring = m_rings[static_cast<std::size_t>(lifetime)];
    while (ring.slots.size() < slots && m_slotsInRings < m_capacity) addColumn(ring);
}

std::uint32_t& Atlas::linkTo(const SlotKey& key) {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(key.x)} << 32 | static_cast<std::uint32_t>(key.y);
    const std::uint64_t hash = mixed(mixed(key.content, std::bit_cast<std::uint64_t>(key.step)), place);
    std::uint32_t* link = &m_buckets[hash & (m_buckets.size() - 1)];
    while (*link != none && !(m_slots[*link].key == key)) link = &m_next[*link];
    return *link;
}

void Atlas::release(const SlotKey& key) {
    std::uint32_t& link = linkTo(key);
    if (link == none) return;
    m_slots[link].signature = 0;
    link = m_next[link];
}

std::uint32_t Atlas::sweep(Ring& ring, std::uint64_t draw, std::uint64_t draws) {
    for (std::size_t left = ring.slots.size(); left > 0; --left) {
        if (ring.hand == ring.slots.size()) ring.hand = 0;
        const std::uint32_t index = ring.slots[ring.hand++];
        if (m_slots[index].signature == 0 || draw - m_slots[index].usedAt > draws) return index;
    }
    return none;
}

std::uint32_t Atlas::spareSlot(Lifetime lifetime, std::uint64_t draw) {
    Ring& ring = m_rings[static_cast<std::size_t>(lifetime)];
    if (ring.fullAt != draw) {
        const std::uint32_t index = sweep(ring, draw, lifetime == Lifetime::Long ? drawsToKeep : 1);
        if (index != none) return index;
    }
    if (m_slotsInRings >= m_capacity) {
        ring.fullAt = draw;
        for (Ring* any : {&ring, &m_rings[lifetime == Lifetime::Long]}) {
            if (const std::uint32_t index = sweep(*any, draw, 0); index != none) return index;
        }
    }
    ring.hand = ring.slots.size();
    addColumn(ring);
    return ring.slots[ring.hand++];
}

void Atlas::addColumn(Ring& ring) {
    if (m_slotsInRings == m_slots.size()) {
        for (int x = 0; x + tileSide <= m_pageSize.width; x += tileSide) {
            for (int y = 0; y + tileSide <= m_pageSize.height; y += tileSide) m_slots.push_back({{}, m_pages, x, y});
        }
        m_next.resize(m_slots.size());
        ++m_pages;
    }
    for (int row = 0; row < m_pageSize.height / tileSide; ++row)
        ring.slots.push_back(static_cast<std::uint32_t>(m_slotsInRings++));
}

}  // namespace lightbake::engine
