#pragma once

#include <chrono>
#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/shade.hpp>
#include <memory>
#include <vector>

#include "activity.hpp"
#include "pool.hpp"

namespace lightbake::runtime {

/// A light with what has been worked out from it. Whatever is painted from it is good while its revision stays.
struct LightState {
    lighting::Pose pose;
    geometry::Box bounds;  ///< Of the pose.
    double reach = 0;
    double posedAt = 0;               ///< Seconds.
    std::uint64_t revision = 0;       ///< Changes with the pose and the shadows. No two lights share one.
    std::uint64_t shapeRevision = 0;  ///< The same, but for colour and strength.
    bool animated = false;
    bool animatesShape = false;  ///< It moves or turns.
    Activity activity;
    Activity shapeActivity;

    std::unique_ptr<geometry::Coverage> coverage;
    bool isCast = false;               ///< If not, the coverage is at most memory to cast into.
    std::uint64_t coverageUsedAt = 0;  ///< The draw.

    std::uint32_t seed = 0;        ///< Of its flicker. The light's own `flicker.seed` is kept at 0.
    bool followsDefaults = false;  ///< The game made it from the level's `defaults`.
    const lighting::LightImage* image = nullptr;
    Light light;
};

/// The lights of the level and of the game. Each is posed, and its shadows cast, only when somebody looks at it.
class LightStore {
public:
    explicit LightStore(const geometry::Walls& walls) : m_walls(walls) {}

    LightHandle add(const Light& light, const lighting::LightImage* image);

    /// Keeps the light's flicker, unless its id changes or it has a seed.
    void set(LightHandle handle, const Light& light, const lighting::LightImage* image);

    /// As `set`, but leaves no trace of the light that was there.
    void reset(LightHandle handle, const Light& light, const lighting::LightImage* image);

    /// For when the light's picture has been read again.
    void setImage(LightHandle handle, const lighting::LightImage* image);

    /// Changes a field other than the id and the image. The value must be in its key's range. False if the
    /// light would reach too far.
    template <typename Value>
    bool setField(LightHandle handle, Value Light::*field, Value value) {
        if (!contains(handle)) return false;
        Light& light = m_pool[handle.index].light;
        if (light.*field == value) return true;
        std::swap(light.*field, value);
        if (acceptChange(handle.index)) return true;
        light.*field = value;
        return false;
    }

    void remove(LightHandle handle);
    void moveToEnd(LightHandle handle) { m_pool.moveToEnd(handle); }
    void followDefaults(LightHandle handle) { m_pool[handle.index].followsDefaults = true; }

    /// The light, with the seed of its flicker if its id and position no longer give that.
    [[nodiscard]] Light withSeed(LightHandle handle) const;

    [[nodiscard]] bool contains(LightHandle handle) const { return m_pool.contains(handle); }
    [[nodiscard]] const Light& operator[](LightHandle handle) const { return m_pool[handle.index].light; }
    [[nodiscard]] Light posed(LightHandle handle, double seconds) const;
    [[nodiscard]] LightHandle find(std::string_view id) const { return m_pool.find(id); }
    [[nodiscard]] std::vector<LightHandle> handles() const { return m_pool.handles(); }
    [[nodiscard]] std::size_t size() const { return m_pool.size(); }

    template <typename Visit>
    void forEach(Visit visit) const {
        m_pool.forEach(visit);
    }

    /// Replaces `indices` with those of the lights that may shine on `area`, posed at `seconds`.
    void gather(const geometry::Box& area, double seconds, std::vector<std::uint32_t>& indices);

    [[nodiscard]] const LightState& stateOf(std::uint32_t index) const { return m_pool[index]; }

    /// Casts its shadows if they are not at hand. They last until the light or a wall changes, or `trimShadows`.
    [[nodiscard]] lighting::Lamp lampOf(std::uint32_t index);

    /// It is animated, or the game keeps changing it.
    [[nodiscard]] bool isChanging(const LightState& state) const {
        return state.animated || state.activity.isBusy(m_draw);
    }

    /// What keeps changing is more than its colour and strength.
    [[nodiscard]] bool isMoving(const LightState& state) const {
        return state.animatesShape || state.shapeActivity.isBusy(m_draw);
    }

    void setWallLightDepth(float depth);
    void wallsChangedIn(const geometry::Box& area);

    /// Casts the shadows of lights that nobody has looked at yet, until the time is up or all shadows take `bytes`.
    void castAhead(std::chrono::milliseconds time, std::size_t bytes);

    /// Frees shadows that were not used lately, when all of them take more than `bytes`.
    void trimShadows(std::size_t bytes);

    void countDraw() { ++m_draw; }
    [[nodiscard]] std::uint64_t draw() const { return m_draw; }
    [[nodiscard]] std::uint64_t castCount() const { return m_castCount; }
    [[nodiscard]] std::size_t shadowBytes() const { return m_shadowBytes; }

private:
    bool acceptChange(std::uint32_t index);
    void refresh(std::uint32_t index);
    void repose(std::uint32_t index);
    [[nodiscard]] bool keepsShadows(const LightState& state, const lighting::Pose& pose) const;
    void freeShadows(LightState& state);
    void forgetShadows(std::uint32_t index);
    void forgetAllShadows();

    const geometry::Walls& m_walls;
    Pool<Light, LightState> m_pool;
    geometry::BoxIndex m_reaches;
    geometry::BoxIndex m_casts;  ///< What each light's last cast depended on, even if it has been freed since.
    std::vector<std::uint32_t> m_touched;
    std::vector<std::unique_ptr<geometry::Coverage>> m_spareCoverages;  ///< Memory for new lights to cast into.
    double m_seconds = 0;
    float m_wallLightDepth = 0;
    bool m_hasWalls = false;
    std::uint64_t m_revision = 0;
    std::uint64_t m_draw = 0;
    std::uint64_t m_castCount = 0;
    std::size_t m_shadowBytes = 0;
    std::size_t m_shadowBytesAfterTrim = 0;
};

}  // namespace lightbake::runtime
