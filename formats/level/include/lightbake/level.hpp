#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/light.hpp>
#include <lightbake/state.hpp>
#include <lightbake/wall.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lightbake {

struct MapArt;

enum class Mode { Multiply, Reveal };

/// How light above the maximum is clipped: keeping its hue, or per channel.
enum class Clip { Hue, Channels };

/// The way that a slope faces where a normal map is greenest: OpenGL's convention, or DirectX's.
enum class NormalGreen { Up, Down };

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size& other) const { return width == other.width && height == other.height; }
};

/// Parallel light from far away.
struct Sun {
    float angle = 45;      ///< The way that shadows point, in degrees clockwise from +x.
    float elevation = 45;  ///< Degrees above the floor. At 0 it lies in the plane, for side view.
    Color color;           ///< Its alpha scales the light.
    float intensity = 1;   ///< 0 to 8.
    float softness = 0;    ///< Its radius in degrees.

    bool operator==(const Sun&) const;
};

/// The level-wide lighting settings.
struct Settings {
    Color ambient{0.2F, 0.2F, 0.2F, 1};
    bool overbright = false;  ///< Light may reach 2.
    Mode mode = Mode::Multiply;
    Color darkness{0, 0, 0, 1};  ///< What `Mode::Reveal` lays over the scene.
    int pixelSize = 1;           ///< Light is sampled at the centre of square blocks of this size.
    float wallLightDepth = 0;    ///< Pixels that light reaches into a solid wall.
    float bounce = 0;            ///< The fraction of light that walls reflect.
    Clip clip = Clip::Hue;
    Sun sun{45, 45, {}, 0};  ///< With an intensity of 0 there is none.
    float wallHeight = 64;   ///< How tall the sun finds a wall that has no height.
    float wallFront = 0;     ///< The front of a wall that has none.
    int bands = 0;           ///< The number of steps in lamplight, or 0 for smooth light.
    bool dither = false;
    bool normals = false;  ///< The art has normal maps.
    float normalStrength = 1;
    NormalGreen normalGreen = NormalGreen::Up;

    bool operator==(const Settings&) const;
};

[[nodiscard]] inline bool hasSun(const Settings& settings) {
    return settings.mode == Mode::Multiply && settings.sun.intensity * settings.sun.color.a > 0;
}

/// Switches off bands, dither and normal maps, which change the picture but not the amount of light.
[[nodiscard]] inline Settings withoutLooks(Settings settings) {
    settings.bands = 0;
    settings.dither = settings.normals = false;
    return settings;
}

/// What it takes to find a level's map art again.
struct MapReference {
    std::filesystem::path file;      ///< Empty without a map.
    std::string level;               ///< Which level of an LDtk project.
    std::vector<std::string> hide;   ///< Layers that are not drawn.
    std::vector<std::string> unlit;  ///< Layers that are drawn in their own colours.
};

/// A light that is fading out. Among the level's lights it has its intensity at the time of the save.
struct SavedFlash {
    std::size_t light = 0;     ///< An index into the level's lights.
    std::int64_t elapsed = 0;  ///< Microseconds, as is `duration`.
    std::int64_t duration = 0;
    float intensity = 0;  ///< At its start.
};

/// A level that the game had added.
struct SavedChunk {
    std::filesystem::path path;  ///< As the game gave it. A load does not open it.
    Point offset;
    std::vector<std::size_t> lights;  ///< Indices into the level's lights, as `walls` are into its walls.
    std::vector<std::size_t> walls;
    std::vector<std::size_t> areas;  ///< Indices into the level's areas.
};

struct SavedCaster {
    Caster caster;
    std::vector<std::size_t> lights;  ///< Those that it owns, as indices into the level's lights.

    bool operator==(const SavedCaster&) const;
};

/// The state that only a saved game has.
struct SavedGame {
    std::int64_t microseconds = 0;  ///< The clock.
    std::vector<Rect> grid;         ///< The cells of `setWallGrid`. They are also the last of the level's walls.
    std::optional<float> pixelsPerUnit;
    std::vector<SavedFlash> flashes;
    std::vector<SavedChunk> chunks;
    /// The bytes of light images, so that the save loads wherever the game is installed.
    std::map<std::filesystem::path, std::shared_ptr<const std::string>> images;
    std::vector<SavedCaster> casters;
    ActiveState state;
    std::map<std::size_t, Hold> heldLights;  ///< By their indices in the level, as are `heldWalls`.
    std::map<std::size_t, Hold> heldWalls;
};

/// A level with its includes, map, presets and defaults resolved. Paths are as the program would open them.
struct Level {
    std::filesystem::path path;
    std::optional<Size> size;  ///< As written, else the map's.
    Point origin;              ///< The top left of the picture, in whole pixels. Only a map moves it from 0,0.
    std::filesystem::path background;
    MapReference map;
    std::shared_ptr<const MapArt> art;  ///< What the map draws, if there is one.
    Settings settings;
    Light defaults;
    std::map<std::string, Light> presets;  ///< Over `defaults`, by their names in lower case.
    std::vector<Light> lights;
    std::vector<Wall> walls;
    std::vector<Zone> zones;
    std::vector<Area> areas;
    std::string data;  ///< The game's own JSON, or empty.
    std::optional<SavedGame> savedGame;
    std::filesystem::path normals;  ///< The normal map of the whole picture, if the level names one.
    std::filesystem::path unlit;    ///< An image that previews lay over the lit picture.
    float hour = 12;                ///< Where in its day it starts.
    std::vector<State> day;         ///< Keyframes, by rising hour.
    std::vector<State> states;
};

/// Only a saved game has any.
[[nodiscard]] const std::vector<SavedCaster>& castersOf(const Level& level);

/// Removes the cells of the saved game's grid from `walls`, and returns them.
std::vector<Rect> takeGridFrom(std::vector<Wall>& walls, const SavedGame& savedGame);

}  // namespace lightbake
