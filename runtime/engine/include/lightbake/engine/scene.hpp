#pragma once

#include <array>
#include <chrono>
#include <lightbake/bounce/solver.hpp>
#include <lightbake/engine/activity.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/light_image.hpp>
#include <lightbake/lighting/shadows.hpp>
#include <mutex>
#include <queue>

namespace lightbake::engine {

/// A light at the scene's time. Whatever is painted from it stays valid while its revision does.
struct PosedLight {
    const Light* light = nullptr;
    lighting::Pose pose;
    Box bounds;
    double reach = 0;
    std::uint64_t revision = 0;       ///< Changes with the pose and the shadows. No two lights share one.
    std::uint64_t shapeRevision = 0;  ///< The same, but not for colour and strength.
    std::uint32_t seed = 0;           ///< Of its flicker.
    bool isAnimated = false;
};

/// The one pipeline from lights to pixels: pose, shadows, shade. The game and every command use it.
///
/// A light is posed, and its shadows are cast, only when something looks at it. The const functions may run on several
/// threads at once.
class Scene final : public bounce::DirectLight {
public:
    using CasterId = geometry::Casters::Id;
    static constexpr CasterId noCaster = geometry::Casters::none;

    struct Contribution {
        std::size_t light = 0;
        Color color;  ///< As `lighting::contributionOf`.
    };

    /// Starts at time 0, with no bounce. The level must outlive the scene, and its lights keep their indices. Throws a
    /// `limit-exceeded` `Failure` if the walls cross too often.
    Scene(const Level& level, lighting::ImageLoader loader);

    // Changes.

    void setTime(double seconds) { m_seconds = seconds; }
    void setSettings(const Settings& settings);
    /// Null for none. The level's share of bounce is already in it.
    void setBounce(std::shared_ptr<const lighting::Bounce> bounce) { m_bounce = std::move(bounce); }

    /// Adds a light, or takes note that it has changed. It must stay at its address until it is removed.
    void setLight(std::uint32_t index, const Light& light, std::uint32_t seed, const lighting::LightImage* image);
    void removeLight(std::uint32_t index);

    [[nodiscard]] geometry::Walls::Id addWall(const Wall& wall);
    void removeWall(geometry::Walls::Id id);

    /// Call `wallsChangedIn` after each change.
    [[nodiscard]] geometry::Walls& editWalls();
    void wallsChangedIn(const Box& area);
    void setFloor(const Box& floor);

    /// For its areas. Its ambient and sun follow the settings.
    [[nodiscard]] lighting::Sky& editSky() { return m_sky; }

    /// As `geometry::Casters::set`.
    void setCaster(CasterId id, const Wall& wall, Point position, double degrees);

    /// Its lights keep it as their owner, so end that before the id is used again.
    void removeCaster(CasterId id) { m_casters->remove(id); }

    /// A caster does not shadow the lights that it owns. Removing a light ends that.
    void setOwner(std::uint32_t light, CasterId caster) { m_entries[light].owner = caster; }

    // The state.

    [[nodiscard]] const Level& level() const override { return m_level; }
    [[nodiscard]] const geometry::Walls& walls() const override { return m_walls; }
    [[nodiscard]] const Settings& settings() const { return m_settings; }
    [[nodiscard]] const lighting::Sky& sky() const { return m_sky; }
    [[nodiscard]] const lighting::Bounce* bounce() const { return m_bounce.get(); }
    [[nodiscard]] std::uint64_t shapeRevisionOf(std::uint32_t index) const {
        return m_entries[index].posed.shapeRevision;
    }
    [[nodiscard]] lighting::ShadeParams shadeParams() const;

    /// True from the first time that any light has a glow.
    [[nodiscard]] bool mayGlow() const { return m_mayGlow; }
    [[nodiscard]] bool hasCasters() const { return !m_casters->empty(); }
    [[nodiscard]] const geometry::Casters& casters() const { return *m_casters; }
    [[nodiscard]] CasterId ownerOf(std::uint32_t light) const { return m_entries[light].owner; }

    /// The game keeps moving it.
    [[nodiscard]] bool isCasterBusy(CasterId id) const { return m_casterActivities[id].isBusy(m_draw); }

    // The pipeline.

    [[nodiscard]] const PosedLight& posed(std::uint32_t index) const;

    /// Replaces `indices` with those of the lights that may shine on `area`, in rising order.
    void lightsOn(const Box& area, std::vector<std::uint32_t>& indices) const;

    [[nodiscard]] lighting::Lamp lampOf(std::uint32_t index) const;
    void lampsOn(const Box& area, std::vector<lighting::Lamp>& lamps) const override;

    /// Use the level's pixel size as the region's step to see it as the game does.
    void shade(const Region& region, lighting::LightRows& rows, lighting::LookRows* looks = nullptr) const;

    // Queries, of the pixel or block of pixels that holds `point`. Under a raised wall they are of the floor.

    [[nodiscard]] Color lightAt(Point point, CasterId leftOut = noCaster) const {
        return lightAt(point, shadeParams(), leftOut);
    }
    [[nodiscard]] float brightnessAt(Point point, CasterId leftOut = noCaster) const;
    [[nodiscard]] std::vector<Contribution> contributionsAt(Point point, CasterId leftOut = noCaster) const;

    /// What the sun gives, before clipping.
    [[nodiscard]] Color sunlightAt(Point point, CasterId leftOut = noCaster) const;

    void checkLimits(const Region& region, double times) const override;
    void checkLimits(const Region& region) const { checkLimits(region, 1); }

    // The cache of shadows.

    /// Casts shadows that nothing has needed yet, until the time is up or all of them take `bytes`.
    void castAhead(std::chrono::milliseconds time, std::size_t bytes);

    /// If the shadows take more than `bytes`, frees those that the last two draws did not use.
    void trimShadows(std::size_t bytes);

    void releaseAbove(double y) const override;
    void countDraw() { ++m_draw; }
    [[nodiscard]] std::uint64_t draw() const { return m_draw; }
    [[nodiscard]] std::uint64_t castCount() const { return m_castCount; }
    [[nodiscard]] std::size_t shadowBytes() const { return m_shadowBytes; }

private:
    struct Entry {
        PosedLight posed;
        double posedAt = 0;  ///< Seconds.
        lighting::Shadows shadows;
        std::uint64_t usedAt = 0;  ///< The last draw that used the shadows.
        CasterId owner = noCaster;
    };

    /// Kept on the heap, since mutexes would make the scene immovable.
    struct Sync {
        std::array<std::mutex, 64> poses;    ///< Each guards every 64th pose, which thus never waits for a cast.
        std::array<std::mutex, 64> entries;  ///< The same for the rest of an entry.
        std::mutex cache;                    ///< Guards the members from `m_casts` on. Taken after an entry's.
    };

    using Ending = std::pair<double, std::uint32_t>;

    [[nodiscard]] std::mutex& mutexOf(std::uint32_t index) const { return m_sync->entries[index % 64]; }
    void repose(Entry& entry, const lighting::LightImage* image) const;

    /// Without `wait`, gives nothing if another thread may be casting it.
    [[nodiscard]] std::optional<lighting::Lamp> tryLampOf(std::uint32_t index, bool wait) const;
    [[nodiscard]] lighting::Lamp withCasters(lighting::Lamp lamp, std::uint32_t index) const;
    [[nodiscard]] lighting::Lamp cast(std::uint32_t index) const;
    void shadeWith(const lighting::ShadeParams& params, const Region& region, lighting::LightRows& rows) const;
    [[nodiscard]] Color lightAt(Point point, lighting::ShadeParams params, CasterId leftOut) const;
    void invalidateShadows(Entry& entry);
    void freeShadows(Entry& entry);

    void checkLightPixels(const Region& region, const std::vector<std::uint32_t>& lights, double times) const;
    void checkLightEdgePairs(const std::vector<std::uint32_t>& lights, double times) const;

    const Level& m_level;
    Settings m_settings;
    double m_seconds = 0;
    std::uint64_t m_draw = 0;
    lighting::LightImages m_images;
    geometry::Walls m_walls;
    std::shared_ptr<geometry::Casters> m_casters = std::make_shared<geometry::Casters>();
    lighting::Sky m_sky;
    std::vector<Activity> m_casterActivities;
    bool m_areWallsEdited = false;
    bool m_mayGlow = false;
    std::shared_ptr<const lighting::Bounce> m_bounce;
    geometry::BoxIndex m_reaches;  ///< The lights that shine, by all that they ever reach.
    std::unique_ptr<Sync> m_sync = std::make_unique<Sync>();
    mutable std::vector<Entry> m_entries;

    mutable geometry::BoxIndex m_casts;  ///< With edited walls, what each light's last cast depended on.
    mutable std::priority_queue<Ending, std::vector<Ending>, std::greater<>>
        m_endings;                                          ///< Otherwise, the bottom of each cast.
    mutable std::vector<lighting::Shadows> m_spareShadows;  ///< Memory for new lights to cast into.
    mutable std::uint64_t m_castCount = 0;
    mutable std::size_t m_shadowBytes = 0;
    std::size_t m_shadowBytesAfterTrim = 0;
};

/// Works out the level's bounce as it is asked for. It keeps its own copy of the level.
[[nodiscard]] std::shared_ptr<bounce::Solver> solveBounce(const Level& level, lighting::ImageLoader loader);

/// From 0,0 to the farthest that a light, a wall or an area reaches: the size of a level that has no other.
[[nodiscard]] Size sizeByReach(const Level& level);

}  // namespace lightbake::engine
