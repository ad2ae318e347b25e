#pragma once

#include <lightbake/engine/level_loader.hpp>
#include <lightbake/engine/usable.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/light_manager.hpp>
#include <lightbake/text.hpp>
#include <lightbake/transform.hpp>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "image_decoder.hpp"
#include "renderer.hpp"

namespace lightbake {

/// What the files of `LightManager` share. A call converts its arguments to pixels, checks them with the functions that
/// record a refusal, and hands them to the engine.
struct LightManager::Impl {
    using PlacedBy = engine::LightStore::PlacedBy;

    /// Caps the search for a near miss, since a game may look for a missing name on every frame.
    static constexpr std::size_t namesToSearch = 1000;

    engine::World world{runtime::decodeWithSfml};
    engine::Scene& scene = world.scene();
    engine::LightStore& lights = world.lights();
    engine::WallStore& walls = world.walls();
    engine::AreaStore& areas = world.areas();
    engine::CasterStore& casters = world.casters();
    engine::LevelLoader loader{world};
    runtime::Renderer renderer{world};
    std::string lastError;
    Light converted;  ///< Scratch, which keeps its memory from one call to the next.

    // Units.

    [[nodiscard]] Ratio toPixels() const { return {world.pixelsPerUnit(), 1}; }
    [[nodiscard]] Ratio toUnits() const { return {1, world.pixelsPerUnit()}; }
    [[nodiscard]] Point toPixels(sf::Vector2f point) const { return fromSfml(point) * world.pixelsPerUnit(); }
    [[nodiscard]] sf::Vector2f toUnits(Point point) const { return toSfml(toUnits()(point)); }

    /// For a `Light`, a `Wall` or an `Area`.
    template <typename Thing>
    [[nodiscard]] Thing scaled(Thing thing, Ratio ratio) const {
        if (world.pixelsPerUnit() != 1) scaleLengths(thing, ratio);
        return thing;
    }

    // Refusals. Each records the reason for `getLastError` when it gives false or null.

    template <typename Answer = bool>
    Answer refuse(std::string_view reason) {
        lastError = reason;
        return Answer{};
    }

    /// Like `there is no preset "troch"; type "torch"`.
    bool refuseName(std::string_view name, std::span<const std::string_view> known, std::string_view kind,
                    std::string_view plural);
    bool refuseHandle(bool isNull, std::string_view kind);

    bool has(LightHandle light) { return lights.contains(light) || refuseHandle(!light, "light"); }
    bool has(WallHandle wall) { return walls.contains(wall) || refuseHandle(!wall, "wall"); }
    bool has(AreaHandle area) { return areas.contains(area) || refuseHandle(!area, "area"); }
    bool has(CasterHandle caster) { return casters.contains(caster) || refuseHandle(!caster, "caster"); }
    bool has(LevelHandle level) { return world.chunks().contains(level) || refuseHandle(!level, "level"); }

    /// For a `Light`, a `Wall`, an `Area` or `Settings`, in pixels.
    bool accepts(const auto& thing) { return engine::isUsable(thing) || refuse(engine::whyUnusable(thing)); }

    /// For a point in pixels. `name` is that of the argument.
    bool accepts(Point point, std::string_view name);

    /// For a position in pixels, and an angle that may have wound past its range.
    bool acceptsTransform(Point position, float degrees);

    Result resultOf(Diagnostics diagnostics);

    /// The first in the store that has this id. `kind` is as for `refuseName`.
    auto findIn(const auto& store, std::string_view id, std::string_view kind) {
        const auto handle = store.find(id);
        if (!handle) refuseName(id, store.ids(namesToSearch), kind, "ids");
        return handle;
    }

    /// The first of `handles` that is in the store and has this id.
    template <typename Store, typename Thing>
    Handle<Thing> findAmong(const Store& store, const std::vector<Handle<Thing>>& handles, std::string_view id,
                            std::string_view kind) {
        std::vector<std::string_view> others;
        for (const Handle<Thing> handle : handles) {
            if (!store.contains(handle) || store[handle].id.empty()) continue;
            if (equalsIgnoringCase(store[handle].id, id)) return handle;
            if (others.size() < namesToSearch) others.push_back(store[handle].id);
        }
        refuseName(id, others, kind, "ids");
        return {};
    }

    // Lights.

    [[nodiscard]] const Light* findPreset(std::string_view name);

    /// A game's light in pixels, over its preset, and in range. Valid until the next call, and null if it is refused.
    [[nodiscard]] const Light* resolve(const Light& given);
    [[nodiscard]] std::optional<const lighting::LightImage*> imageOf(const Light& light);

    /// The light is in pixels, and usable.
    LightHandle add(const Light& light);
    void replace(LightHandle handle, const Light& light, const lighting::LightImage* image);
    LightHandle addAt(sf::Vector2f position, const Light& model);

    template <typename Value>
    bool setField(LightHandle light, Value Light::*field, Value value, bool isInRange = true);

    /// The same for the position or the angle.
    template <typename Value>
    bool move(LightHandle light, Value Light::*field, Value value, bool isInRange);

    /// A game may never draw, so queries keep the cache within its budget too.
    const engine::Scene& sceneForQuery() {
        world.trimShadows();
        return scene;
    }
};

inline LightManager::Impl& LightManager::impl() const {
    if (!m_impl) m_impl = std::make_unique<Impl>();
    return *m_impl;
}

}  // namespace lightbake
