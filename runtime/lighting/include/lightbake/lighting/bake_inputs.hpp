#pragma once

#include <cstdint>
#include <filesystem>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/load.hpp>
#include <map>

/// What a bake depends on. Names, comments, zones, `data` and the art are no part of it.
namespace lightbake::lighting {

[[nodiscard]] bool hasBounce(const Settings& settings);

/// The level as bounce sees it: only the steady light of what neither moves nor has a group, with every door closed,
/// and no ambient.
[[nodiscard]] Level bouncingPartOf(const Level& level);

/// Hashes that are the same on every machine, and wherever the level's files lie. They are stored in bakes, so a
/// newer part of the model is hashed only where it changes the light: other bakes then stay fresh.
class BakeInputs {
public:
    /// `files` gives the bytes of light images.
    explicit BakeInputs(FileSource files);

    /// As it is at time 0, among these walls.
    [[nodiscard]] std::uint64_t hashOf(const Light& light, const geometry::Walls& walls);
    [[nodiscard]] static std::uint64_t hashOf(const Settings& settings);

    /// Of the walls that are enabled, with their colours if the level has bounce.
    [[nodiscard]] static std::uint64_t wallsHashOf(const Level& level);

    [[nodiscard]] std::uint64_t bounceHashOf(const Level& level);

    /// Of all that the light layer depends on but its size and bounce.
    [[nodiscard]] std::uint64_t directHashOf(const Level& level);

private:
    FileSource m_files;
    std::map<std::filesystem::path, std::uint64_t> m_images;
};

}  // namespace lightbake::lighting
