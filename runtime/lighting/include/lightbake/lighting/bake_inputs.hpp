#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/load.hpp>
#include <map>

/// The inputs of a bake. Names, comments, zones, `data` and art are not among them.
namespace lightbake::lighting {

[[nodiscard]] bool hasBounce(const Settings& settings);

/// The light as it bounces, if it does: steady, at its dimmest, and with nothing that only the picture shows.
[[nodiscard]] std::optional<Light> bouncingLightOf(const Light& light);

/// With no sky and no looks.
[[nodiscard]] Settings bouncingSettingsOf(const Settings& settings);

/// The input of bounce: those lights and settings, and the walls that are enabled. The level has no day or states.
[[nodiscard]] Level bouncingPartOf(const Level& level);

/// Hashes that depend on neither the machine nor the level's location. They are stored in bakes, so a newer feature is
/// hashed only where it changes the light, which keeps other bakes valid.
class BakeInputs {
public:
    /// `files` gives the bytes of light images.
    explicit BakeInputs(FileSource files);

    /// Hashes the light as posed at time 0 among these walls.
    [[nodiscard]] std::uint64_t hashOf(const Light& light, const geometry::Walls& walls);
    [[nodiscard]] static std::uint64_t hashOf(const Settings& settings);
    [[nodiscard]] static std::uint64_t hashOf(const Wall& wall);  ///< Without its colour, which only bounce shows.

    [[nodiscard]] static std::uint64_t hashOf(const Area& area);

    /// Hashes the enabled walls, with their colours if the level has bounce.
    [[nodiscard]] static std::uint64_t wallsHashOf(const Level& level);

    /// `model` is as `Manifest::bounceModel`.
    [[nodiscard]] std::uint64_t bounceHashOf(const Level& level, int model = 2);

    /// Hashes all inputs of the light layer except its size and bounce.
    [[nodiscard]] std::uint64_t directHashOf(const Level& level);

private:
    FileSource m_files;
    std::map<std::filesystem::path, std::uint64_t> m_images;
};

}  // namespace lightbake::lighting
