// A burglar in the mansion: lightbake-demo [LEVEL]
// Edit the level while it runs, and the light changes as you save.
#include <SFML/Graphics.hpp>
#include <algorithm>
#include <iostream>
#include <lightbake/light_manager.hpp>
#include <lightbake/sfml_versions.hpp>

#include "actors.hpp"
#include "art.hpp"

namespace demo {
namespace {

using Key = sf::Keyboard::Key;

class Game {
public:
    bool load(const std::filesystem::path& path) {
        const lightbake::Result loaded = m_lights.loadFromFile(path);
        std::cerr << loaded;
        if (!loaded || !m_backdrop.load(m_lights.getLevel().background)) return false;
        m_burglar.position = startOf(m_lights.getLevel());
        m_lantern = createLight(m_burglar.position, "burglar");
        return true;
    }

    void press(Key key) {
        if (key == Key::L) {
            m_lampsAreOn = !m_lampsAreOn;
            m_lights.setGroupEnabled("lamps", m_lampsAreOn);
        } else if (key == Key::F) {
            m_lanternIsLit = !m_lanternIsLit;
            m_lights.setEnabled(m_lantern, m_lanternIsLit);
        } else if (key == Key::E) {
            const lightbake::WallHandle door = doorNear(m_burglar.position, m_lights);
            if (const auto wall = m_lights.getWall(door)) m_lights.setWallEnabled(wall->id, !wall->enabled);
        } else if (key == Key::Space && !m_boomerang) {
            m_boomerang = Boomerang{m_burglar.position, m_burglar.facing * throwSpeed};
            m_glow = createLight(m_burglar.position, "boomerang");
        }
    }

    void update(sf::Time elapsed, sf::Vector2f steering) {
        if (const auto reloaded = m_lights.reloadIfChanged()) std::cerr << *reloaded;
        m_lights.update(elapsed);

        const float seconds = std::min(elapsed.asSeconds(), 0.1F);
        m_burglar.walk(steering, seconds, m_lights);
        m_lights.setPosition(m_lantern, m_burglar.position);

        if (!m_boomerang) return;
        m_boomerang->fly(m_burglar.position, seconds, m_lights);
        m_lights.setPosition(m_glow, m_boomerang->position);
        if (m_boomerang->isCaught) {
            m_lights.removeLight(m_glow);
            m_boomerang.reset();
        }
    }

    void draw(sf::RenderWindow& window) const {
        const sf::Vector2f size(window.getSize());
        const sf::Vector2f corner(sf::Vector2i(m_burglar.position - size / 2.F));  // Whole pixels keep the art sharp.
        window.clear();

        window.setView({corner + size / 2.F, size});
        window.draw(m_backdrop);
        drawDoors(window, m_lights);
        for (const char* id : {"guard-torch", "watchman-torch"}) {
            if (const auto torch = m_lights.getPosedLight(m_lights.findLight(id))) drawGuard(window, *torch);
        }
        drawBurglar(window, m_burglar);
        window.draw(m_lights);

        // What is drawn after the lights is not darkened: things that glow, and the HUD.
        if (m_boomerang) drawBoomerang(window, *m_boomerang);
        window.setView({size / 2.F, size});
        drawMeter(window, m_lights.brightnessAt(m_burglar.position));
    }

private:
    /// A level that lacks the preset gives a plain light.
    lightbake::LightHandle createLight(sf::Vector2f position, const char* preset) {
        const lightbake::LightHandle light = m_lights.createLight(position, preset);
        return light ? light : m_lights.createLight(position);
    }

    lightbake::LightManager m_lights;
    lightbake::LightHandle m_lantern;
    lightbake::LightHandle m_glow;
    Backdrop m_backdrop;
    Burglar m_burglar;
    std::optional<Boomerang> m_boomerang;
    bool m_lampsAreOn = true;
    bool m_lanternIsLit = true;
};

sf::Vector2f steering() {
    const auto held = [](Key a, Key b) {
        return sf::Keyboard::isKeyPressed(a) || sf::Keyboard::isKeyPressed(b) ? 1.F : 0.F;
    };
    return {held(Key::D, Key::Right) - held(Key::A, Key::Left), held(Key::S, Key::Down) - held(Key::W, Key::Up)};
}

}  // namespace
}  // namespace demo

int main(int argc, char** argv) {
    sf::RenderWindow window(lightbake::sfml::videoMode({1280, 800}),
                            "Arrows: walk   Space: throw   E: door   F: lantern   L: lamps   Esc: quit");
    window.setFramerateLimit(60);
    window.setKeyRepeatEnabled(false);

    demo::Game game;
    if (!game.load(argc > 1 ? argv[1] : MANSION)) return 1;

    sf::Clock clock;
    while (true) {
        while (const auto event = lightbake::sfml::pollEvent(window)) {
            if (event->closes || event->pressed == demo::Key::Escape) return 0;
            if (event->pressed) game.press(*event->pressed);
        }
        game.update(clock.restart(), window.hasFocus() ? demo::steering() : sf::Vector2f());
        game.draw(window);
        window.display();
    }
}
