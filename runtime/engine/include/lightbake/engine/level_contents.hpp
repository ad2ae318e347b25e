#pragma once

#include <lightbake/engine/area_store.hpp>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/engine/image_cache.hpp>
#include <lightbake/engine/light_store.hpp>
#include <lightbake/engine/wall_store.hpp>
#include <lightbake/level.hpp>
#include <map>
#include <utility>
#include <vector>

namespace lightbake::engine {

/// A level as it was loaded, and the lights, walls, areas and casters that were made from it, by its indices. Those
/// that the game has removed have stale handles.
class LevelContents {
public:
    LevelContents() = default;
    explicit LevelContents(std::uint64_t areaLayer) : m_areaLayer(areaLayer) {}

    /// Takes over what already exists.
    LevelContents(Level level, std::vector<LightHandle> lights, std::vector<WallHandle> walls,
                  std::vector<AreaHandle> areas, std::vector<CasterHandle> casters = {})
        : m_level(std::move(level)),
          m_lights(std::move(lights)),
          m_walls(std::move(walls)),
          m_areas(std::move(areas)),
          m_casters(std::move(casters)) {}

    /// Replaces the last level's contents. Unchanged ones keep their cached shadows and light. A reload applies
    /// only the edited values. Returns the lights whose `enabled` now comes from the file.
    std::vector<LightHandle> replace(Level level, bool isReload, LightStore& lights, WallStore& walls,
                                     CasterStore& casters, AreaStore& areas, ImageCache& images);

    /// Removes what is left of its lights, walls and areas.
    void removeFrom(LightStore& lights, WallStore& walls, AreaStore& areas);

    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] const std::vector<LightHandle>& lights() const { return m_lights; }
    [[nodiscard]] const std::vector<WallHandle>& walls() const { return m_walls; }
    [[nodiscard]] const std::vector<AreaHandle>& areas() const { return m_areas; }
    [[nodiscard]] const std::vector<CasterHandle>& casters() const { return m_casters; }

private:
    void setWalls(WallStore& store, const Level& level, bool isReload);
    std::vector<LightHandle> setLights(LightStore& store, ImageCache& images, const Level& level, bool isReload);
    void setAreas(AreaStore& store, const Level& level, bool isReload);
    void setCasters(CasterStore& store, const Level& level, bool isReload);

    /// The owner that `level` gives each of its lights, for those that it gives one.
    [[nodiscard]] std::map<LightHandle, CasterHandle> ownersIn(const Level& level) const;

    Level m_level;
    std::vector<LightHandle> m_lights;
    std::vector<WallHandle> m_walls;
    std::vector<AreaHandle> m_areas;
    std::vector<CasterHandle> m_casters;
    std::uint64_t m_areaLayer = AreaStore::mainLayer;
};

}  // namespace lightbake::engine
