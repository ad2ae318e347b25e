#pragma once

#include <SFML/Graphics/Texture.hpp>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <lightbake/light_manager.hpp>
#include <numbers>
#include <vector>

namespace lightbake {

/// A file of the folder that LIGHTBAKE_SCENE names, as make_scene.py wrote it.
inline std::filesystem::path sceneFile(const char* name) {
    const char* folder = std::getenv("LIGHTBAKE_SCENE");
    return std::filesystem::path(folder ? folder : ".") / name;
}

/// Xvfb restarts when its last client leaves, so one stays.
inline void keepDisplayOpen() {
    [[maybe_unused]] static const auto* const resource = new sf::Texture;
}

inline std::vector<CasterHandle> addBodies(LightManager& lights, int count) {
    std::vector<CasterHandle> bodies(count);
    for (CasterHandle& body : bodies) body = lights.addCaster({Circle{{}, 12}});
    return bodies;
}

/// Each index circles a place of its own in the view, once in 60 frames.
inline sf::Vector2f circling(const sf::View& view, int index, int frame) {
    const auto angle = static_cast<float>(index + 2 * std::numbers::pi * frame / 60);
    const sf::Vector2f home(sf::Vector2i((index * 733 + 850) % 1800 - 900, (index * 401 + 620) % 1000 - 500));
    return view.getCenter() + home * (view.getSize().x / 1920) + sf::Vector2f(std::cos(angle), std::sin(angle)) * 50.F;
}

}  // namespace lightbake
