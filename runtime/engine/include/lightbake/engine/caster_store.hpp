#pragma once

#include <cstddef>
#include <lightbake/engine/light_store.hpp>
#include <lightbake/engine/pool.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/level.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake::engine {

/// Owns the game's casters, names them by handles, and keeps the scene up to date with them. A handle's index is the
/// caster's id in the scene.
class CasterStore {
public:
    CasterStore(Scene& scene, const LightStore& lights) : m_scene(scene), m_lights(lights) {}

    /// What to say when there are too many.
    [[nodiscard]] static std::string describeLimit();

    CasterHandle add(const Caster& caster);

    /// Keeps the lights that it owns.
    void replace(CasterHandle handle, const Caster& caster);
    void setTransform(CasterHandle handle, Point position, float angle);
    void setEnabled(CasterHandle handle, bool enabled);
    void remove(CasterHandle handle);
    void moveToEnd(CasterHandle handle) { m_pool.moveToEnd(handle); }

    /// With a null `owner`, the light has none.
    void setOwner(LightHandle light, CasterHandle owner);
    [[nodiscard]] CasterHandle ownerOf(LightHandle light) const;

    /// `Scene::noCaster` for a stale or null handle.
    [[nodiscard]] Scene::CasterId sceneIdOf(CasterHandle handle) const {
        return contains(handle) ? handle.index : Scene::noCaster;
    }

    [[nodiscard]] bool contains(CasterHandle handle) const { return m_pool.contains(handle); }
    [[nodiscard]] const Caster& operator[](CasterHandle handle) const { return m_pool[handle.index].caster; }
    [[nodiscard]] CasterHandle find(std::string_view id) const { return m_pool.find(id); }
    [[nodiscard]] std::vector<CasterHandle> handles() const { return m_pool.handles(); }
    [[nodiscard]] std::vector<std::string_view> ids(std::size_t count) const { return m_pool.ids(count); }
    [[nodiscard]] std::size_t size() const { return m_pool.size(); }

private:
    struct Entry {
        Caster caster{.wall = {.enabled = false}};  ///< The scene has it while it is enabled.

        /// Every light that it owns. Some may repeat, or have been removed or given away since.
        std::vector<LightHandle> lights;
    };

    /// Drops from the list all but the lights that the caster owns now.
    void prune(std::vector<LightHandle>& lights, CasterHandle owner) const;
    void tellScene(CasterHandle handle, bool wasEnabled);

    Scene& m_scene;
    const LightStore& m_lights;
    Pool<Caster, Entry> m_pool;
};

/// Puts the casters of a saved game into a scene that was made from it.
void addSavedCasters(Scene& scene);

}  // namespace lightbake::engine
