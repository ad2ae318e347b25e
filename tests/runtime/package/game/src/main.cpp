#include <SFML/Graphics.hpp>
#include <iostream>
#include <set>

// A game that includes <windows.h> has these. The standard library and SFML have been read by now.
#define near
#define far

#include <lightbake/light_manager.hpp>
#include <lightbake/sfml_versions.hpp>

static_assert(__cplusplus == 201703L, "linking lightbake raised the game's standard");

// Many games keep it as a global, which outlives main.
lightbake::LightManager lights;

int main() {
    if (auto loaded = lights.loadFromFile("level.json"); !loaded) {
        std::cerr << loaded;
        return 1;
    }
    const std::set<lightbake::LightHandle> torches{lights.createLight({-900, 0}), lights.createLight({-900, 9})};
    if (torches.size() != 2 || lightbake::Light() != lightbake::Light()) return 1;

    sf::RenderTexture screen;
    if (!lightbake::sfml::create(screen, {100, 100})) return 1;
    screen.clear(sf::Color::White);
    screen.draw(lights);
    screen.display();

    const sf::Image frame = screen.getTexture().copyToImage();
    const auto redAt = [&](int x, int y) { return frame.getPixelsPtr()[4 * (y * 100 + x)]; };
    if (redAt(50, 50) > 220 && redAt(90, 50) == 0) return 0;
    std::cerr << "the light or its shadow is missing\n";
    return 1;
}
