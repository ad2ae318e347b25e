// A burglar in the mansion: lightbake-demo [LEVEL]
// Edit the level while it runs, and the light changes as you save.
#include <SFML/Graphics.hpp>
#include <algorithm>
#include <iostream>
#include <lightbake/light_manager.hpp>
#include <lightbake/sfml_versions.hpp>
#include <optional>
#include <vector>

#include "actors.hpp"
#include "art.hpp"
#include "guard.hpp"
#include "props.hpp"
#include "vectors.hpp"

namespace demo {
namespace {

using Key = sf::Keyboard::Key;

class Game {
public:
    bool load(const std::filesystem::path& path, sf::Vector2f viewSize) {
        const lightbake::Result loaded = m_lights.loadFromFile(path);
        std::cerr << loaded;
        if (!loaded || !m_backdrop.load(m_lights.getLevel().background)) return false;
        m_burglar.position = startOf(m_lights.getLevel());
        m_lantern = createLight(m_burglar.position, "burglar");
        m_burglar.body = m_lights.addCaster({shouldersOutline()});
        m_lights.setOwner(m_lantern, m_burglar.body);
        for (const char* id : {"guard-torch", "watchman-torch"}) {
            if (const lightbake::LightHandle torch = m_lights.findLight(id)) m_guards.emplace_back(m_lights, torch);
        }
        m_props.hangDoors();
        for (const sf::Vector2f offset : {sf::Vector2f(-70, -10), {110, 30}, {170, 50}, {-110, -560}, {130, -620}}) {
            m_props.addCrate(m_burglar.position + offset);
        }
        update(sf::Time::Zero, {});
        m_lights.prepare({m_burglar.position - viewSize / 2.F, viewSize});  // So that the first frame is not late.
        return true;
    }

    void press(Key key) {
        if (key == Key::L) {
            m_lights.setState(m_lights.getState().empty() ? "power-cut" : "", sf::seconds(0.3F));
        } else if (key == Key::F) {
            m_lanternIsLit = !m_lanternIsLit;
            m_lights.setEnabled(m_lantern, m_lanternIsLit);
        } else if (key == Key::E) {
            m_props.useDoor(m_burglar.position);
        } else if (key == Key::Space && !m_boomerang) {
            m_boomerang = Boomerang{m_burglar.position, m_burglar.facing * throwSpeed};
            m_glow = createLight(m_burglar.position, "boomerang");
        }
    }

    void update(sf::Time elapsed, sf::Vector2f steering) {
        if (const auto reloaded = m_lights.reloadIfChanged()) {
            std::cerr << *reloaded;
            m_props.hangDoors();
        }
        m_lights.update(elapsed);

        const float seconds = std::min(elapsed.asSeconds(), 0.1F);
        m_props.swingDoors(seconds);
        m_burglar.walk(steering, seconds, m_props);
        m_lights.setTransform(m_burglar.body, m_burglar.position, degreesOf(m_burglar.facing));
        m_lights.setPosition(m_lantern, m_burglar.position);
        for (Guard& guard : m_guards) guard.update(m_lights, m_burglar, seconds);

        if (!m_boomerang) return;
        if (m_boomerang->fly(m_burglar.position, seconds, m_lights)) {
            m_lights.createFlash(
                {.position = lightbake::fromSfml(m_boomerang->position), .color = {0.3F, 0.6F, 0.7F}, .radius = 260},
                sf::seconds(0.25F));
        }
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
        for (const Door& door : m_props.doors()) drawDoor(window, door);
        for (const Crate& crate : m_props.crates()) drawCrate(window, crate);
        for (const Guard& guard : m_guards) drawGuard(window, guard);
        drawBurglar(window, m_burglar);
        window.draw(m_lights);

        // What is drawn after the lights is not darkened: things that glow, and the HUD.
        for (const Guard& guard : m_guards) drawAlertness(window, guard);
        if (m_boomerang) drawBoomerang(window, *m_boomerang);
        window.setView({size / 2.F, size});
        drawMeter(window, m_lights.brightnessAt(m_burglar.position, m_burglar.body));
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
    Props m_props{m_lights};
    std::vector<Guard> m_guards;
    Burglar m_burglar;
    std::optional<Boomerang> m_boomerang;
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
    const std::string_view level = argc > 1 ? argv[1] : MANSION;
    if (!game.load(std::u8string(level.begin(), level.end()), sf::Vector2f(window.getSize()))) return 1;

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
