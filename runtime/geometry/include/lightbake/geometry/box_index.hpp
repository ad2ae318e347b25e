#pragma once

#include <cstdint>
#include <lightbake/box.hpp>
#include <vector>

namespace lightbake::geometry {

/// A spatial index of boxes: a hierarchy of loose grids, each four times as coarse as the last. A box sits in one cell
/// of one grid, so adding, moving and removing take constant time whatever its size. Cells are chains in one hash
/// table, so moving a box never allocates.
class BoxIndex {
public:
    BoxIndex() = default;

    /// Smaller cells suit point queries among many small boxes.
    explicit BoxIndex(double finestCell) : m_finestCell(finestCell) {}

    /// Adds or moves a box. Ids should be small, as an array's indices are. An empty box is never found.
    void set(std::uint32_t id, const Box& box);
    void remove(std::uint32_t id);

    /// Replaces `ids` with those of the boxes that touch `area`, in ascending order.
    void find(const Box& area, std::vector<std::uint32_t>& ids) const;
    [[nodiscard]] bool touches(const Box& area) const;

private:
    /// Visits the ids of the boxes that touch `area`, until `visit` returns true. Returns whether it did.
    template <typename Visit>
    bool visitUntil(const Box& area, const Visit& visit) const;

    static constexpr std::uint32_t none = UINT32_MAX;

    struct Entry {
        Box box;
        std::uint64_t cell = 0;
        std::uint32_t grid = none;
        std::uint32_t position = 0;  ///< Among the grid's ids.
        std::uint32_t next = none;   ///< In its chain.
        std::uint32_t previous = none;
    };

    [[nodiscard]] double cellSideOf(std::uint32_t grid) const;
    [[nodiscard]] std::size_t bucketOf(std::uint32_t grid, std::uint64_t cell) const;
    void link(std::uint32_t id);
    void makeRoomFor(std::uint32_t id);

    double m_finestCell = 64;
    std::vector<Entry> m_entries;
    std::vector<std::uint32_t> m_buckets;  ///< The head of each hash chain. The size is a power of two.
    std::vector<std::vector<std::uint32_t>> m_grids;
};

}  // namespace lightbake::geometry
