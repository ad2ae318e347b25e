#pragma once

#include <cstdint>
#include <lightbake/engine/activity.hpp>
#include <lightbake/engine/pool.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/engine/timeline.hpp>
#include <lightbake/wall.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake::engine {

/// Owns the areas of the levels and of the game, and keeps the scene's sky up to date with them.
///
/// Each level has a layer, as has each area that the game adds, so a reload never lifts a level's areas over others.
class AreaStore {
public:
    using Rank = lighting::Sky::Rank;

    static constexpr std::uint64_t mainLayer = 0;

    /// `settings` are the level's own.
    AreaStore(Scene& scene, const Timeline& timeline, const Settings& settings)
        : m_scene(scene), m_timeline(timeline), m_settings(settings) {}

    /// Whether adding them in place of `replaced` stays within the limits.
    [[nodiscard]] bool hasRoomFor(std::span<const Area> areas, std::span<const AreaHandle> replaced = {}) const;

    /// What to say when there is no room.
    [[nodiscard]] static std::string describeLimit();

    /// A layer over all others.
    [[nodiscard]] std::uint64_t newLayer() { return ++m_lastLayer; }

    AreaHandle add(const Area& area, Rank rank);
    void replace(AreaHandle handle, const Area& area);
    void setAmbient(AreaHandle handle, Color ambient);
    void setRank(AreaHandle handle, Rank rank) { m_scene.editSky().setRank(handle.index, rank); }
    void remove(AreaHandle handle);

    /// Call when the timeline has a new level.
    void findTimedAreas();

    /// Call when the hour, the state, its fade or the level's ambient has changed.
    void followTimeline();

    [[nodiscard]] bool contains(AreaHandle handle) const { return m_pool.contains(handle); }
    [[nodiscard]] const Area& operator[](AreaHandle handle) const { return m_pool[handle.index].area; }
    [[nodiscard]] AreaHandle find(std::string_view id) const { return m_pool.find(id); }
    [[nodiscard]] std::vector<std::string_view> ids(std::size_t count) const { return m_pool.ids(count); }

    /// From the bottom up.
    [[nodiscard]] std::vector<AreaHandle> handles() const;

    /// The game keeps changing its ambient.
    [[nodiscard]] bool isBusy(lighting::Sky::AreaId id) const { return m_pool[id].activity.isBusy(m_scene.draw()); }

private:
    struct Entry {
        Area area;
        Activity activity;
        std::optional<Color> shown;  ///< Its ambient, with the day and the state.
    };

    void follow(AreaHandle handle);

    Scene& m_scene;
    const Timeline& m_timeline;
    const Settings& m_settings;
    Pool<Area, Entry> m_pool;
    std::uint64_t m_edges = 0;
    std::uint64_t m_lastLayer = mainLayer;
};

}  // namespace lightbake::engine
