#pragma once

#include <filesystem>
#include <lightbake/light.hpp>
#include <lightbake/wall.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace lightbake {

struct MapArt;

enum class Mode { Multiply, Reveal };

struct Size {
    int width = 0;
    int height = 0;

    bool operator==(const Size&) const = default;
};

/// What holds for the whole of a level's light.
struct Settings {
    Color ambient{0.2F, 0.2F, 0.2F, 1};
    bool overbright = false;  ///< Light may reach 2.
    Mode mode = Mode::Multiply;
    Color darkness{0, 0, 0, 1};  ///< What `Mode::Reveal` lays over the scene.
    int pixelSize = 1;           ///< Light is taken at the centre of blocks of this many pixels a side.
    float wallLightDepth = 0;    ///< Pixels that light reaches into a solid wall.
    float bounce = 0;            ///< The share of light that walls throw back.

    bool operator==(const Settings&) const = default;
};

/// What it takes to find a level's map art again.
struct MapReference {
    std::filesystem::path file;     ///< Empty without a map.
    std::string level;              ///< Which level of an LDtk project.
    std::vector<std::string> hide;  ///< Layers that are not drawn.
};

/// A level with its includes, map, presets and defaults resolved. Paths are as the program would open them.
struct Level {
    std::filesystem::path path;
    std::optional<Size> size;  ///< As typed, else the map's.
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
    std::string data;  ///< The game's own JSON, or empty.
};

}  // namespace lightbake
