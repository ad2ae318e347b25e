#pragma once

#include <lightbake/engine/activity.hpp>
#include <lightbake/engine/bounce_inputs.hpp>
#include <lightbake/engine/pool.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/engine/timeline.hpp>
#include <lightbake/engine/usable.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace lightbake::engine {

/// A fade to nothing, in microseconds.
struct Flash {
    std::int64_t elapsed = 0;
    std::int64_t duration = 0;
};

/// Owns the lights of the level and of the game, names them by handles, and keeps the scene and the bounce up to date
/// with them. A handle's index is the light's index in those. It stores each light's own values, which the day and the
/// state lie over.
class LightStore {
public:
    LightStore(Scene& scene, const Timeline& timeline, BounceInputs& bounce)
        : m_scene(scene), m_timeline(timeline), m_bounce(bounce) {}

    /// What to say when there are too many.
    [[nodiscard]] static std::string describeLimit();

    /// Who last put a light where it is. With `bounces` unset, only those that a level placed bounce.
    enum class PlacedBy { Level, Game };

    LightHandle add(const Light& light, const lighting::LightImage* image, PlacedBy placedBy);

    /// Keeps the light's flicker, unless its id changes or it has a seed.
    void set(LightHandle handle, const Light& light, const lighting::LightImage* image);

    /// As `set`, but for a load: the light starts afresh, though the game's switch and `PlacedBy` stay.
    void reset(LightHandle handle, const Light& light, const lighting::LightImage* image);

    /// Call when the light's picture has been read again.
    void setImage(LightHandle handle, const lighting::LightImage* image);

    /// Call when a load places the light, or the game moves or turns it.
    void setPlacedBy(LightHandle handle, PlacedBy placedBy);

    // Switches. Where the day or a state sets the light's group, they are holds over that.

    /// A light that is switched off stays off. One that is switched on goes with its group, if that is on.
    void switchAlone(LightHandle handle, bool enabled);
    void switchWithGroup(LightHandle handle, bool enabled);
    void setHold(LightHandle handle, std::optional<Hold> hold);
    [[nodiscard]] std::optional<Hold> holdOf(LightHandle handle) const { return m_pool[handle.index].hold; }
    [[nodiscard]] bool isOn(LightHandle handle) const { return m_pool[handle.index].factor > 0; }

    /// Ends the holds on the state's groups, with the fade that has just begun.
    void release(const State& state);

    /// Call before another fade begins, so that a hold that is fading out does not jump.
    void interruptFade();

    /// Call when the timeline has a new level.
    void findTimedLights();

    /// Call when the hour, the state or its fade has changed.
    void followTimeline();

    /// Call when the world gains bounce.
    void tellBounce();

    /// Changes a field other than the id, the group and the image. The value must be in its key's range. False if the
    /// light would reach too far.
    template <typename Value>
    bool setField(LightHandle handle, Value Light::*field, Value value) {
        if (!contains(handle)) return false;
        Entry& entry = m_pool[handle.index];
        if (entry.light.*field == value) return true;
        std::swap(entry.light.*field, value);
        const bool isAccepted = isWithinReachLimit(entry.light);
        if (isAccepted) {
            noteChange(handle.index);
        } else {
            entry.light.*field = value;
        }
        return isAccepted;
    }

    /// Makes the light fade with the clock, or with nullopt stops that. Its `intensity` stays that of the start.
    void setFlash(LightHandle handle, std::optional<Flash> flash);
    [[nodiscard]] std::optional<Flash> flashOf(LightHandle handle) const;

    /// The light must be a flash.
    [[nodiscard]] float fadedIntensityOf(LightHandle handle) const;

    /// Fades the flashes, and removes those that the clock has left, at either end.
    void advanceFlashes(std::int64_t from, std::int64_t to);

    void remove(LightHandle handle);
    void moveToEnd(LightHandle handle) { m_pool.moveToEnd(handle); }

    /// The game made the light from the level's `defaults`.
    [[nodiscard]] bool& followsDefaults(LightHandle handle) { return m_pool[handle.index].followsDefaults; }

    /// The light, with the seed of its flicker if its id and position no longer give that.
    [[nodiscard]] Light withSeed(LightHandle handle) const;

    /// The same, with `bounces` set to false if it does not bounce, since a load places every light.
    [[nodiscard]] Light toSave(LightHandle handle) const;

    [[nodiscard]] bool contains(LightHandle handle) const { return m_pool.contains(handle); }
    [[nodiscard]] const Light& operator[](LightHandle handle) const { return m_pool[handle.index].light; }
    [[nodiscard]] LightHandle find(std::string_view id) const { return m_pool.find(id); }
    [[nodiscard]] std::vector<LightHandle> handles() const { return m_pool.handles(); }
    [[nodiscard]] LightHandle handleAt(std::uint32_t index) const { return m_pool.handleAt(index); }
    [[nodiscard]] std::vector<std::string_view> ids(std::size_t count) const { return m_pool.ids(count); }
    [[nodiscard]] std::size_t size() const { return m_pool.size(); }

    template <typename Visit>
    void forEach(Visit visit) const {
        m_pool.forEach(visit);
    }

    /// Whether the game keeps changing the light. `isShapeBusy` ignores changes of colour and strength.
    [[nodiscard]] bool isBusy(std::uint32_t index) const {
        return m_activities[index].isFlash || m_activities[index].any.isBusy(m_scene.draw());
    }
    [[nodiscard]] bool isShapeBusy(std::uint32_t index) const {
        return m_activities[index].shape.isBusy(m_scene.draw());
    }

private:
    /// A group that the timeline sets.
    struct TimedGroup {
        std::set<std::uint32_t> members;
        std::array<float, 3>
            seen{};  ///< Its factors on a light that is on and on one that is off, and the fade's share.
    };

    struct Entry {
        Light light;  ///< Its `flicker.seed` is kept at 0.
        std::uint32_t seed = 0;
        const lighting::LightImage* image = nullptr;
        bool followsDefaults = false;
        PlacedBy placedBy = PlacedBy::Level;
        std::optional<Hold> hold;
        TimedGroup* group = nullptr;
        float factor = 1;  ///< As `Conditions::factorOf`.
    };

    /// For a light that the scene shows dimmer or brighter than it is stored.
    struct Fade {
        Flash flash;
        Light shown;
        bool isListed = false;  ///< Its index is in `m_flashes`.
    };

    struct Activities {
        Activity any;
        Activity shape;
        bool isFlash = false;
    };

    void assign(LightHandle handle, const Light& light, const lighting::LightImage* image);
    void joinGroup(std::uint32_t index, std::string_view name);
    [[nodiscard]] float factorOf(const Entry& entry) const;
    [[nodiscard]] bool mayBounce(std::uint32_t index) const;
    [[nodiscard]] Fade& fadeOf(std::uint32_t index);
    void tellScene(std::uint32_t index);
    void noteChange(std::uint32_t index);

    Scene& m_scene;
    const Timeline& m_timeline;
    BounceInputs& m_bounce;
    ByName<TimedGroup> m_groups;
    Pool<Light, Entry> m_pool;
    std::vector<Activities> m_activities;        ///< Apart from the entries, since each frame reads them.
    std::vector<std::unique_ptr<Fade>> m_fades;  ///< Apart too, so that other lights stay small. Kept for reuse.
    std::vector<std::uint32_t> m_flashes;        ///< May include slots whose flash has gone.
};

}  // namespace lightbake::engine
