#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <lightbake/hash.hpp>
#include <lightbake/level.hpp>
#include <lightbake/region.hpp>
#include <vector>

namespace lightbake::engine {

/// Cells along the side of a tile of the world. A sprite is cut into pieces along the same lines.
inline constexpr int tileSide = 128;

/// A slot used within this many draws may belong to another view of the same frame.
inline constexpr std::uint64_t drawsToKeep = 8;

/// Each page of the atlas has a texture for each of these that is in use, and a slot has the same place in all.
enum class Plane { Light, Glow, DirectionX, DirectionY };
inline constexpr std::size_t planeCount = 4;

/// The planes that are in use besides the light.
struct Planes {
    bool glow = false;
    bool direction = false;

    bool operator==(const Planes&) const = default;
    [[nodiscard]] std::size_t count() const { return 1 + (glow ? 1 : 0) + (direction ? 2 : 0); }
};

struct SlotKey {
    static constexpr std::uint32_t tile = UINT32_MAX;
    static constexpr std::uint32_t subtracted = UINT32_MAX - 1;
    static constexpr std::uint32_t live = UINT32_MAX - 2;  ///< A key of its own, so the still tile stays cached.

    std::uint32_t content = tile;  ///< One of those, or the index of the light for a piece of a sprite.
    int x = 0;                     ///< In tiles.
    int y = 0;
    double step = 0;

    bool operator==(const SlotKey&) const = default;
};

/// One tile-sized area of the atlas.
struct AtlasSlot {
    SlotKey key;
    std::size_t page = 0;
    int left = 0;  ///< In the page, as is `top`.
    int top = 0;
    std::uint64_t signature = 0;  ///< Hash of the inputs that it was painted from, or 0 if it is free.
    Region painted;               ///< The cells that start at `left`, `top`.
    Region lit;                   ///< Those of them that need drawing.
    std::uint64_t usedAt = 0;     ///< The last draw that used it, or 0.
    bool hasGlow = false;
};

/// Mixes one more value into a hash.
[[nodiscard]] inline std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
    return mixBits(hash * 0x9e3779b97f4a7c15 + value + 1);
}

/// How long what is painted is likely to last.
enum class Lifetime { Long, OneFrame };

/// A cache of slots in texture pages. All slots are one size, so there is no packing or fragmentation.
///
/// Whatever is painted goes to the next slot of a ring that can be spared (the clock algorithm), even if it had one
/// before. So the slots that a frame paints lie below each other, and go to the GPU in a few calls. Each `Lifetime` has
/// a ring of its own, made of whole columns, or what lasts would break up the runs of what does not.
class Atlas {
public:
    Atlas(Size pageSize, std::size_t budgetBytes);

    /// Null unless the key has a slot with this signature. A slot's address is valid until the next `take` or
    /// `reserve`.
    [[nodiscard]] const AtlasSlot* find(const SlotKey& key, std::uint64_t signature, std::uint64_t draw);

    /// Gives the key a slot to paint. Never evicts another key's that this draw has used.
    AtlasSlot& take(const SlotKey& key, std::uint64_t signature, Lifetime lifetime, std::uint64_t draw);

    /// Grows a ring to this many slots, as far as the budget allows.
    void reserve(Lifetime lifetime, std::size_t slots);

    [[nodiscard]] std::size_t pages() const { return m_pages; }

    /// How many slots the budget allows.
    [[nodiscard]] std::size_t capacity() const { return m_capacity; }
    [[nodiscard]] std::size_t bytes() const { return m_slots.size() * tileSide * tileSide * 4; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Ring {
        std::vector<std::uint32_t> slots;
        std::size_t hand = 0;
        std::uint64_t fullAt = 0;  ///< The last draw in which it had nothing to spare.
    };

    /// The link of a hash chain that leads to the key's slot, or else ends the chain.
    [[nodiscard]] std::uint32_t& linkTo(const SlotKey& key);
    void release(const SlotKey& key);

    /// The next slot that has not been used for more than `draws`, or `none`.
    [[nodiscard]] std::uint32_t sweep(Ring& ring, std::uint64_t draw, std::uint64_t draws);
    [[nodiscard]] std::uint32_t spareSlot(Lifetime lifetime, std::uint64_t draw);
    void addColumn(Ring& ring);

    Size m_pageSize;
    std::size_t m_capacity = 0;
    std::size_t m_pages = 0;
    std::vector<AtlasSlot> m_slots;
    std::size_t m_slotsInRings = 0;
    std::array<Ring, 2> m_rings;

    // The driver flushes the CPU's caches between frames, which makes node-based standard containers slow.
    std::vector<std::uint32_t> m_buckets;
    std::vector<std::uint32_t> m_next;
};

}  // namespace lightbake::engine
