#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/engine/pool.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/wall_owners.hpp>
#include <lightbake/wall.hpp>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lightbake::engine {

struct GridLayout {
    unsigned columns = 0;
    unsigned rows = 0;
    Point cellSize;
    Point origin;

    bool operator==(const GridLayout&) const = default;
};

/// Owns the walls of the level and of the game, and keeps the scene up to date with them.
class WallStore {
public:
    explicit WallStore(Scene& scene) : m_scene(scene) {}

    /// Whether adding them in place of `replaced` stays within the limit on edges.
    [[nodiscard]] bool hasRoomFor(std::span<const Wall> walls, std::span<const WallHandle> replaced = {}) const;

    /// What to say when there is no room.
    [[nodiscard]] static std::string describeEdgeLimit();

    WallHandle add(const Wall& wall);
    void replace(WallHandle handle, const Wall& wall);
    void setEnabled(WallHandle handle, bool enabled);
    void remove(WallHandle handle);

    /// If the grid is past a limit, changes nothing and returns the reason.
    std::optional<std::string> setGrid(const GridLayout& layout,
                                       const std::function<bool(unsigned, unsigned)>& isSolid);

    /// Restores the cells of a saved game, which last until the next `setGrid`.
    void restoreGrid(const std::vector<Rect>& rects);

    void moveToEnd(WallHandle handle) { m_pool.moveToEnd(handle); }

    [[nodiscard]] bool contains(WallHandle handle) const { return m_pool.contains(handle); }
    [[nodiscard]] const Wall& operator[](WallHandle handle) const { return m_pool[handle.index].wall; }
    [[nodiscard]] WallHandle find(std::string_view id, WallHandle after = {}) const { return m_pool.find(id, after); }
    [[nodiscard]] std::vector<WallHandle> handles() const { return m_pool.handles(); }
    [[nodiscard]] std::vector<std::string_view> ids(std::size_t count) const { return m_pool.ids(count); }
    [[nodiscard]] std::vector<Rect> gridRects() const;

    /// The enabled wall whose outline holds this point of the walls' union. Null for a cell of the grid.
    [[nodiscard]] WallHandle ownerOf(Point point) const;

private:
    struct Entry {
        Wall wall;
        std::optional<geometry::Walls::Id> obstacle;
        std::size_t edges = 0;
        mutable std::unique_ptr<lighting::WallOwners>
            sides;  ///< An index of its edges, made when a ray first hits near.
    };

    /// A bit for each of up to 32 cells of one row of the grid.
    using Strip = std::uint32_t;

    void assign(std::uint32_t index, const Wall& wall);
    void addObstacle(Entry& entry);
    void removeObstacle(Entry& entry);
    void setStrip(std::size_t index, Strip cells);
    [[nodiscard]] std::vector<Rect> runsOf(std::size_t index, Strip cells) const;

    Scene& m_scene;
    Pool<Wall, Entry> m_pool;
    geometry::BoxIndex m_bounds;  ///< Of the walls that are enabled, by their handles' indices.
    GridLayout m_layout;
    std::vector<Strip> m_strips;
    std::multimap<std::size_t, geometry::Walls::Id> m_stripObstacles;
    std::vector<Entry> m_restoredGrid;
    std::uint64_t m_wallEdges = 0;  ///< Includes disabled walls, since a save holds them.
    std::uint64_t m_gridEdges = 0;
};

}  // namespace lightbake::engine
