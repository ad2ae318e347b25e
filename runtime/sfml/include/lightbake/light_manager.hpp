#pragma once

#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Drawable.hpp>
#include <SFML/Graphics/Rect.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/View.hpp>
#include <SFML/System/Time.hpp>
#include <SFML/System/Vector2.hpp>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <lightbake/draw_statistics.hpp>
#include <lightbake/handle.hpp>
#include <lightbake/load.hpp>
#include <lightbake/sfml_conversions.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake {

/// How a load or a save went. True unless there are errors; print it to see them, and any warnings.
struct Result {
    Diagnostics diagnostics;

    explicit operator bool() const { return !hasErrors(diagnostics); }
};

std::ostream& operator<<(std::ostream& stream, const Result& result);

/// How `addLevel` went. It can stand for its handle, which is null if there are errors.
struct AddLevelResult : Result {
    LevelHandle handle;

    operator LevelHandle() const { return handle; }  // NOLINT(google-explicit-constructor)
};

/// A level that `addLevel` put beside the main one.
struct AddedLevel {
    LevelHandle handle;
    std::filesystem::path path;  ///< As it was given.
    sf::Vector2f offset;
};

/// Where a ray meets a wall.
struct RayHit {
    sf::Vector2f point;
    sf::Vector2f normal;  ///< A unit vector, on the side that the ray came from.
    WallHandle wall;      ///< Null for a cell of `setWallGrid`.
};

/// What one light gives at a point.
struct LightSample {
    LightHandle light;
    Color color;             ///< After falloff and shadows, and before clipping.
    sf::Vector2f direction;  ///< A unit vector from the point to the light, or 0,0 at the light itself.
};

/// What a buffer of normals is cleared to.
inline const sf::Color flatNormal(128, 128, 255);

/// The light of a level, and the lights that a game adds to it. Draw it after the world and before the HUD.
///
/// Positions and lengths are in world units, which are pixels until `setPixelsPerUnit`. Nothing needs a display before
/// the first draw. Drawing and const queries fill caches, so use a manager from one thread at a time.
///
/// A function that returns a `bool` or a handle returns a false one, and changes nothing, if its handle is stale, its
/// name is unknown, its image cannot be read, or a value is outside its key's range. `getLastError` then says
/// why. Names are case-insensitive.
class LightManager : public sf::Drawable {
public:
    LightManager();
    LightManager(LightManager&&) noexcept;
    LightManager& operator=(LightManager&&) noexcept;
    ~LightManager() override;

    /// Why the last refused call was refused, or empty. A call that succeeds leaves it as it is.
    [[nodiscard]] const std::string& getLastError() const;

    /// Sets the unit of views, and of every position and length in a call, those in a `Light`, a `Wall`, an `Area`
    /// and a `Caster` included. Files, `Level` and `Settings` stay in pixels. What already exists keeps its size in
    /// pixels.
    bool setPixelsPerUnit(float pixels);
    [[nodiscard]] float getPixelsPerUnit() const;

    // Levels. A load replaces what the last load brought, and keeps all that the game added.
    // One that fails changes nothing.

    /// Reads a level file, a light list or a map.
    [[nodiscard]] Result loadFromFile(const std::filesystem::path& path, const LoadOptions& options = {});

    /// Never reads the disk: `files` gives whatever the level names. The extension of `name` tells the format.
    /// `files` is kept until the next load, and asked for a bake's tiles as they come into view.
    [[nodiscard]] Result loadFromMemory(std::string_view text, const std::filesystem::path& name = "level.json",
                                        FileSource files = {});

    /// Takes a level that was already read, or built in code. `options` say where its light images are.
    [[nodiscard]] Result loadFromLevel(Level level, const LoadOptions& options = {});

    /// Reloads each level whose file, or one that it names, has changed. Returns nullopt if none has. Values that were
    /// not edited, and the switches of groups and doors, stay as the game left them. Cheap enough to call every frame.
    std::optional<Result> reloadIfChanged();

    /// Writes `getSnapshot()` as a level file. It replaces only an empty file, or an unedited save or export.
    [[nodiscard]] Result saveToFile(const std::filesystem::path& path);

    /// The same text, for `loadFromMemory`.
    [[nodiscard]] std::string saveToMemory() const;

    /// Removes the level and all that the game made.
    void clear();

    /// The level as it was loaded, with its zones, presets and `data`.
    [[nodiscard]] const Level& getLevel() const;

    /// The level as it is now, with all that the game has made and changed.
    [[nodiscard]] Level getSnapshot() const;

    // A streamed world.

    /// Adds a level's lights, walls and areas, moved by `offset`. Its settings, day and states are ignored.
    [[nodiscard]] AddLevelResult addLevel(const std::filesystem::path& path, sf::Vector2f offset = {},
                                          const LoadOptions& options = {});

    /// The same without the disk, as `loadFromMemory`. `files` is kept until the level is removed.
    [[nodiscard]] AddLevelResult addLevelFromMemory(std::string_view text, sf::Vector2f offset = {},
                                                    const std::filesystem::path& name = "level.json",
                                                    FileSource files = {});

    /// Removes all that it brought, wherever the game has moved it since.
    bool removeLevel(LevelHandle level);

    /// In the order in which they were added. After a save is loaded, this has the new handles of its levels.
    [[nodiscard]] std::vector<AddedLevel> getAddedLevels() const;

    // Lights.

    /// Makes a light from the level's `defaults`.
    LightHandle createLight(sf::Vector2f position);
    LightHandle createLight(sf::Vector2f position, std::string_view preset);

    /// Members left at their defaults come from the light's `preset`, if it names one. Otherwise the default `radius`
    /// is 128 pixels, whatever the unit. A light that lightbake returned is taken as it is.
    /// A template only so that `createLight({x, y})` means a position.
    template <typename = void>
    LightHandle createLight(const Light& light) {
        return addLight(light);
    }

    /// Makes a light that fades linearly as the clock runs, and is removed when `duration` is over.
    LightHandle createFlash(const Light& light, sf::Time duration);

    bool removeLight(LightHandle light);

    /// The handle of a level's light stays valid across loads for as long as its id exists.
    [[nodiscard]] LightHandle findLight(std::string_view id) const;

    /// Looks only among the lights of an added level.
    [[nodiscard]] LightHandle findLight(std::string_view id, LevelHandle level) const;

    /// The light that was made from `getLevel().lights[index]`.
    [[nodiscard]] LightHandle findLevelLight(std::size_t index) const;

    /// In the order in which they were loaded or made.
    [[nodiscard]] std::vector<LightHandle> getLights() const;
    [[nodiscard]] std::size_t getLightCount() const;
    [[nodiscard]] bool contains(LightHandle light) const;

    /// A copy to change and hand to `setLight`. Its `enabled` says whether it is on now.
    [[nodiscard]] std::optional<Light> getLight(LightHandle light) const;
    bool setLight(LightHandle light, const Light& given);

    /// The light where its animation has it now, with that angle, colour and intensity, and no animation of its own.
    [[nodiscard]] std::optional<Light> getPosedLight(LightHandle light) const;

    bool setPosition(LightHandle light, sf::Vector2f position);
    bool setColor(LightHandle light, sf::Color color);
    bool setIntensity(LightHandle light, float intensity);
    bool setRadius(LightHandle light, float radius);
    bool setAngle(LightHandle light, float degrees);

    /// A light that is switched off stays off, whatever the day and the state. One that is switched on goes with them.
    bool setEnabled(LightHandle light, bool enabled);

    /// Switches every light that is in the group now. That holds until a state that sets the group begins or ends.
    bool setGroupEnabled(std::string_view group, bool enabled);

    // Walls.

    /// As in `addWall({Rect{x, y, width, height}})`.
    WallHandle addWall(const Wall& wall);
    bool removeWall(WallHandle wall);
    [[nodiscard]] WallHandle findWall(std::string_view id) const;
    [[nodiscard]] WallHandle findWall(std::string_view id, LevelHandle level) const;
    [[nodiscard]] std::optional<Wall> getWall(WallHandle wall) const;
    bool setWallEnabled(WallHandle wall, bool enabled);

    /// Switches every wall with this id. An open door is a wall that is not enabled. That holds until a state that sets
    /// it begins or ends.
    bool setWallEnabled(std::string_view id, bool enabled);

    /// Makes walls of a tile map's solid cells, in place of the last grid's. Call it again when cells change: only the
    /// lights near those cells are cast again.
    bool setWallGrid(sf::Vector2u cellCount, sf::Vector2f cellSize,
                     const std::function<bool(unsigned column, unsigned row)>& isSolid, sf::Vector2f origin = {});

    // Areas: parts of the world with an ambient or a roof of their own.

    /// As in `addArea({Rect{x, y, width, height}, Color{0.1F, 0.1F, 0.2F}})`. It lies over all that there are.
    AreaHandle addArea(const Area& area);
    bool removeArea(AreaHandle area);
    [[nodiscard]] AreaHandle findArea(std::string_view id) const;
    [[nodiscard]] AreaHandle findArea(std::string_view id, LevelHandle level) const;

    /// From the bottom up.
    [[nodiscard]] std::vector<AreaHandle> getAreas() const;

    /// A copy to change and hand to `setArea`, which leaves it at its place among the others.
    [[nodiscard]] std::optional<Area> getArea(AreaHandle area) const;
    bool setArea(AreaHandle area, const Area& given);

    /// Cheap to call every frame.
    bool setAmbient(AreaHandle area, sf::Color color);

    // Casters: bodies that cast shadows and are cheap to move. They do not stop sight, and are not solid.

    /// The outline lies about 0,0, as in `addCaster({Circle{{0, 0}, 12}})`. It stands on the floor: `height` and
    /// `transmit` count, and `base`, `opening` and `front` do not.
    CasterHandle addCaster(const Wall& wall, sf::Vector2f position = {}, float degrees = 0);

    /// The lights that it owned stay, with no owner.
    bool removeCaster(CasterHandle caster);
    [[nodiscard]] CasterHandle findCaster(std::string_view id) const;

    /// In the order in which they were loaded or added.
    [[nodiscard]] std::vector<CasterHandle> getCasters() const;
    [[nodiscard]] bool contains(CasterHandle caster) const;
    [[nodiscard]] std::optional<Caster> getCaster(CasterHandle caster) const;

    /// Turns the outline clockwise about 0,0, and moves it to `position`. Costs nothing if neither has changed.
    bool setTransform(CasterHandle caster, sf::Vector2f position, float degrees = 0);
    bool setEnabled(CasterHandle caster, bool enabled);

    /// A caster does not shadow a light that it owns. It does not move it either. A null `owner` ends that.
    bool setOwner(LightHandle light, CasterHandle owner);

    /// Null if it has none.
    [[nodiscard]] CasterHandle getOwner(LightHandle light) const;

    // Level-wide settings. These are the level's own, which its day and its state lie over.

    void setAmbient(sf::Color color);

    /// Cheap to call every frame, unless its `elevation` is 0. An `intensity` of 0 takes it away.
    bool setSun(const Sun& sun);
    [[nodiscard]] const Sun& getSun() const;

    [[nodiscard]] const Settings& getSettings() const;
    bool setSettings(const Settings& settings);

    /// The settings as the hour and the state have them now.
    [[nodiscard]] const Settings& getPosedSettings() const;

    // The day, states and bounce.

    /// Cheap to call every frame. It wraps round, so 25 is 1.
    bool setHour(float hour);
    [[nodiscard]] float getHour() const;

    /// Fades to one of the level's states as the clock runs, or with "" to none. Walls switch at once.
    bool setState(std::string_view state, sf::Time fade = sf::Time::Zero);
    [[nodiscard]] const std::string& getState() const;

    /// Ends the fade to a state, and finishes the bounce of the last view. Until the next change, any other view's is
    /// finished as it is drawn.
    void settle();

    /// How long each draw may work on bounce: 5 ms by default. With more `threads`, it starts helpers for that time.
    bool setBounceBudget(sf::Time time, unsigned threads = 1);

    /// Advances the animation and the fade. To pause them, skip this call.
    void update(sf::Time elapsed);
    void setTime(sf::Time time);
    [[nodiscard]] sf::Time getTime() const;

    // Queries. The shadow of `leftOut` is ignored, so that a body does not hide in its own. A stale handle leaves
    // none out. Under a wall with a `base` they answer for the floor.

    /// What the scene is multiplied by at a point. Channels run to 1, or to 2 with `overbright`.
    [[nodiscard]] Color lightAt(sf::Vector2f point, CasterHandle leftOut = {}) const;

    /// From 0 in the dark to 1 in full light.
    [[nodiscard]] float brightnessAt(sf::Vector2f point, CasterHandle leftOut = {}) const;

    /// What the sun gives at a point, before clipping: black in its shadow.
    [[nodiscard]] Color sunlightAt(sf::Vector2f point, CasterHandle leftOut = {}) const;

    /// Whether a point is inside an enabled wall that is solid and opaque at the floor.
    [[nodiscard]] bool isSolidAt(sf::Vector2f point) const;

    /// The lights that add light at a point, brightest first.
    [[nodiscard]] std::vector<LightSample> lightsAt(sf::Vector2f point, CasterHandle leftOut = {}) const;

    // Sight runs along the floor, so only walls that are opaque there stop it. An eye on or inside one looks from the
    // nearest open point.

    /// True for a point on the near side of a wall, and false for one inside it.
    [[nodiscard]] bool canSee(sf::Vector2f from, sf::Vector2f to) const;

    /// The first wall on the way, or nullopt if `canSee`.
    [[nodiscard]] std::optional<RayHit> castRay(sf::Vector2f from, sf::Vector2f to) const;

    /// A triangle fan of what is seen within `range`: the eye, and then the outline, clockwise. With a `spread` below
    /// 360 degrees it is a cone about `direction`; otherwise the outline ends where it began. Empty if nothing is seen.
    [[nodiscard]] std::vector<sf::Vector2f> visibleArea(sf::Vector2f eye, float range, float direction = 0,
                                                        float spread = 360) const;

    // Drawing.

    /// Does now what the first draws of this area would have to, bounce included. It needs no display, so a loading
    /// thread may call it. `zoom` is how many pixels of the world the views will show in one of the screen.
    bool prepare(const sf::FloatRect& area, float zoom = 1);

    /// The light alone over the view, for a game's own shaders: what `lightAt` gives, halved with `overbright`. With no
    /// `size` it has a texel for each pixel of the world. Valid until the next call, and null if it cannot be made.
    [[nodiscard]] const sf::Texture* getLightTexture(const sf::View& view, sf::Vector2u size = {}) const;

    /// Lights later draws with the game's normals: a texture that covers the target, drawn with the same view over
    /// `flatNormal`. It must last until another, or null, is set. False if there are no shaders, and light stays flat.
    bool setNormals(const sf::Texture* normals);

    /// Draws a sprite's normals into such a buffer, flipped and turned as the sprite is, and cut out by its alpha.
    /// `normalMap` is laid out as the sprite's texture, or null for flat art. False if there are no shaders.
    bool drawNormals(sf::RenderTarget& target, const sf::Sprite& sprite, const sf::Texture* normalMap,
                     const sf::RenderStates& states = sf::RenderStates::Default) const;

    /// The limit on cached light: 128 MiB by default. The tiles in view are kept even over budget.
    void setMemoryBudget(std::size_t bytes);

    /// Makes no texture wider or higher than this, whatever the GPU allows. At least 1024.
    void setMaximumTextureSize(unsigned pixels);

    /// What the last draw did.
    [[nodiscard]] const DrawStatistics& getStatistics() const;

private:
    LightHandle addLight(const Light& given);
    void draw(sf::RenderTarget& target, sf::RenderStates states) const override;

    struct Impl;
    [[nodiscard]] inline Impl& impl() const;
    mutable std::unique_ptr<Impl> m_impl;  ///< Null after a move, until the next use.
};

}  // namespace lightbake
