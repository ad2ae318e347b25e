#pragma once

#include <cstdint>
#include <lightbake/geometry/box.hpp>
#include <unordered_map>
#include <vector>

namespace lightbake::geometry {

/// Finds the boxes that touch an area. It is a stack of loose grids, each four times as coarse as the last, and a box
/// sits in one cell of one grid, so adding, moving and removing take constant time whatever its size.
class BoxIndex {
public:
    // Places point into cells, which a move keeps and a copy would not.
    BoxIndex() = default;
    BoxIndex(BoxIndex&&) = default;
    BoxIndex& operator=(BoxIndex&&) = default;

    /// Adds or moves a box. Ids should be small, as an array's indices are. An empty box is never found.
    void set(std::uint32_t id, const Box& box);
    void remove(std::uint32_t id);

    /// Replaces `ids` with those of the boxes that touch `area`, in rising order.
    void find(const Box& area, std::vector<std::uint32_t>& ids) const;

private:
    struct Entry {
        Box box;
        std::uint32_t id;
    };
    struct Place {
        std::vector<Entry>* cell = nullptr;
        std::uint32_t position = 0;
        std::uint32_t grid = 0;
        std::uint64_t key = 0;
    };
    struct Grid {
        std::unordered_map<std::uint64_t, std::vector<Entry>> cells;
        std::size_t emptied = 0;  ///< How often a cell has been emptied since the empty ones were last dropped.
    };

    std::vector<Grid> m_grids;
    std::vector<Place> m_places;
};

}  // namespace lightbake::geometry
