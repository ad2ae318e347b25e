#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/engine/light_bounds.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/region.hpp>
#include <vector>

namespace lightbake::engine {

/// Cells along the side of a tile of the world. A sprite is cut into pieces along the same lines.
inline constexpr int tileSide = 128;

/// A slot used within this many draws may belong to another view of the same frame.
inline constexpr std::uint64_t drawsToKeep = 8;

struct SlotKey {
    static constexpr std::uint32_t tile = UINT32_MAX;
    static constexpr std::uint32_t subtracted = UINT32_MAX - 1;

    std::uint32_t content = tile;  ///< `tile`, `subtracted`, or the index of the light for a piece of a sprite.
    int x = 0;                     ///< In tiles.
    int y = 0;
    double step = 0;

    bool operator==(const SlotKey&) const = default;
};

/// One tile-sized area of the atlas.
struct AtlasSlot {
    SlotKey key;
    std::size_t page = 0;
    unsigned left = 0;  ///< In the page, as is `top`.
    unsigned top = 0;
    std::uint64_t signature = 0;  ///< Hash of the inputs that it was painted from, or 0 if it is unpainted.
    Region painted;               ///< The cells that start at `left`, `top`.
    Region lit;                   ///< Those of them that need drawing.
    std::uint64_t usedAt = 0;     ///< The last draw that used it, or 0.

    /// Bounds on a tile's still lights and bounce. They survive repainting, and have their own signature.
    LightBounds stillBounds;
    std::uint64_t stillBoundsSignature = 0;
};

/// Mixes one more value into a hash.
[[nodiscard]] inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    return mixBits(hash * 0x9e3779b97f4a7c15 + value + 1);
}

/// An LRU cache of slots in texture pages. All slots are one size, so there is no packing or fragmentation.
class Atlas {
public:
    Atlas(unsigned pageSide, std::size_t budgetBytes);

    /// Returns the key's slot, or else evicts the least recently used one. Never evicts a slot that this draw has used.
    /// The reference is valid until the next call.
    AtlasSlot& use(const SlotKey& key, std::uint64_t draw);

    /// Adds pages for this many slots, as far as the budget allows.
    void reserve(std::size_t slots);

    [[nodiscard]] std::size_t pages() const { return m_pages; }

    /// How many slots the budget allows.
    [[nodiscard]] std::size_t capacity() const { return m_capacity; }
    [[nodiscard]] std::size_t bytes() const { return m_slots.size() * tileSide * tileSide * 4; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// Intrusive links for the circular LRU list and the hash chain. The driver flushes the CPU's caches between
    /// frames, which makes node-based standard containers slow.
    struct Links {
        std::uint32_t older = 0;
        std::uint32_t newer = 0;
        std::uint32_t next = none;
    };

    [[nodiscard]] std::uint32_t& bucketOf(const SlotKey& key);
    [[nodiscard]] std::uint32_t evictFor(const SlotKey& key, std::uint64_t draw);
    void insertBeforeOldest(std::uint32_t index);
    void addPage();

    unsigned m_pageSide;
    std::size_t m_capacity = 0;
    std::size_t m_pages = 0;
    std::vector<AtlasSlot> m_slots;
    std::vector<Links> m_links;
    std::vector<std::uint32_t> m_buckets;
    std::uint32_t m_oldest = 0;
};

}  // namespace lightbake::engine
