#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/engine/bounce_inputs.hpp>
#include <lightbake/engine/pool.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/engine/timeline.hpp>
#include <lightbake/engine/wall_grid.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/wall_owners.hpp>
#include <lightbake/wall.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace lightbake::engine {

/// Owns the walls of the level and of the game, and keeps the scene and the bounce up to date with them. It stores
/// whether each is enabled by itself, which the day and the state lie over.
class WallStore {
public:
    WallStore(Scene& scene, const Timeline& timeline, BounceInputs& bounce)
        : m_scene(scene), m_timeline(timeline), m_bounce(bounce) {}

    /// Whether adding them in place of `replaced` stays within the limit on edges.
    [[nodiscard]] bool hasRoomFor(std::span<const Wall> walls, std::span<const WallHandle> replaced = {}) const;

    /// What to say when there is no room.
    [[nodiscard]] static std::string describeLimit();

    WallHandle add(const Wall& wall);
    void replace(WallHandle handle, const Wall& wall);
    void remove(WallHandle handle);

    /// The game's switch. Where the day or a state sets the wall, it is a hold over that.
    void setEnabled(WallHandle handle, bool enabled);
    void setHold(WallHandle handle, std::optional<Hold> hold);
    [[nodiscard]] std::optional<Hold> holdOf(WallHandle handle) const { return m_pool[handle.index].hold; }
    [[nodiscard]] bool stands(WallHandle handle) const { return m_pool[handle.index].obstacle.has_value(); }

    /// Ends the holds on the state's walls.
    void release(const State& state);

    /// Call when the timeline has a new level.
    void findTimedWalls();

    /// Call when the hour, the state or its fade has changed.
    void followTimeline();

    /// Call when the world gains bounce.
    void tellBounce();

    /// If the grid is past a limit, changes nothing and returns the reason.
    std::optional<std::string> setGrid(const GridLayout& layout,
                                       const std::function<bool(unsigned, unsigned)>& isSolid);

    /// Restores the cells of a saved game, which last until the next `setGrid`.
    void restoreGrid(const std::vector<Rect>& rects) { m_grid.restore(rects); }

    void moveToEnd(WallHandle handle);

    [[nodiscard]] bool contains(WallHandle handle) const { return m_pool.contains(handle); }
    [[nodiscard]] const Wall& operator[](WallHandle handle) const { return m_pool[handle.index].wall; }
    [[nodiscard]] WallHandle find(std::string_view id, WallHandle after = {}) const { return m_pool.find(id, after); }
    [[nodiscard]] std::vector<WallHandle> handles() const { return m_pool.handles(); }
    [[nodiscard]] std::vector<std::string_view> ids(std::size_t count) const { return m_pool.ids(count); }
    [[nodiscard]] std::vector<Rect> gridRects() const { return m_grid.rects(); }

    /// The enabled wall whose outline holds this point of the walls' union. Null for a cell of the grid.
    [[nodiscard]] WallHandle ownerOf(Point point) const;

private:
    struct Entry {
        Wall wall;
        std::optional<geometry::Walls::Id> obstacle;
        std::size_t edges = 0;
        std::optional<Hold> hold;
        /// An index of its edges, made when a ray first hits near it.
        mutable std::unique_ptr<lighting::WallOwners> sides;
    };

    void assign(std::uint32_t index, const Wall& wall);
    void follow(WallHandle handle);
    void addObstacle(Entry& entry, std::uint64_t rank);
    void removeObstacle(Entry& entry);

    Scene& m_scene;
    const Timeline& m_timeline;
    BounceInputs& m_bounce;
    /// For each id that the timeline sets: whether a wall stands if it is enabled, and if it is not.
    ByName<std::array<bool, 2>> m_timed;
    Pool<Wall, Entry> m_pool;
    geometry::BoxIndex m_bounds;    ///< Of the walls that are enabled, by their handles' indices.
    std::uint64_t m_wallEdges = 0;  ///< Includes disabled walls, since a save holds them.
    WallGrid m_grid{m_scene, m_bounce};
};

}  // namespace lightbake::engine
