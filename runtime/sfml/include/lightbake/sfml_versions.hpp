#pragma once

// All that differs between SFML 2.5, 2.6 and 3.

#include <SFML/Config.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <SFML/Graphics/View.hpp>
#include <SFML/Window/Event.hpp>
#include <SFML/Window/VideoMode.hpp>
#include <SFML/Window/Window.hpp>
#include <cstdint>
#include <optional>

namespace lightbake::sfml {

/// What the sample game and the viewer need to know of an event.
struct Event {
    bool closes = false;
    std::optional<sf::Keyboard::Key> pressed;
    bool command = false;  ///< Ctrl, or the Mac's Command key, is held with `pressed`.
    bool shift = false;
    std::optional<sf::Vector2i> pointer;  ///< Where the mouse is, for its events.
    std::optional<sf::Mouse::Button> buttonDown;
    std::optional<sf::Mouse::Button> buttonUp;
    float wheel = 0;  ///< Notches away from the user.
    std::optional<sf::Keyboard::Key> released;
    char32_t typed = 0;
    bool losesFocus = false;
};

[[nodiscard]] inline bool isSrgb(const sf::RenderTarget& target) {
#if SFML_VERSION_MAJOR == 2 && SFML_VERSION_MINOR < 6
    const auto* window = dynamic_cast<const sf::Window*>(&target);
    return window != nullptr && window->getSettings().sRgbCapable;
#else
    return target.isSrgb();
#endif
}

/// The game may have made a new window, and so a new context, since the target last set its OpenGL state.
inline void followNewContext(sf::RenderTarget& target) {
#if SFML_VERSION_MAJOR == 2 && SFML_VERSION_MINOR < 6
    target.resetGLStates();
#else
    // A reset here would make the next draw skip its switch of sRGB conversion. Once the target is inactive, SFML takes
    // the context for a new one, and that draw does both.
    if (target.setActive(true)) static_cast<void>(target.setActive(false));
#endif
}

inline void countTexturesInPixels([[maybe_unused]] sf::RenderStates& states) {
#if SFML_VERSION_MAJOR >= 3
    states.coordinateType = sf::CoordinateType::Pixels;
#endif
}

#if SFML_VERSION_MAJOR >= 3

template <typename Surface>
[[nodiscard]] bool create(Surface& surface, sf::Vector2u size) {
    return surface.resize(size);
}

[[nodiscard]] inline bool load(sf::Texture& texture, const sf::Image& image, const sf::IntRect& area) {
    return texture.loadFromImage(image, false, area);
}

inline void upload(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u at) {
    texture.update(pixels, size, at);
}

[[nodiscard]] inline float degreesOf(const sf::View& view) {
    return view.getRotation().asDegrees();
}

inline void setDegrees(sf::View& view, float degrees) {
    view.setRotation(sf::degrees(degrees));
}

template <typename Number>
[[nodiscard]] sf::Vector2<Number> positionOf(const sf::Rect<Number>& rect) {
    return rect.position;
}

template <typename Number>
[[nodiscard]] sf::Vector2<Number> sizeOf(const sf::Rect<Number>& rect) {
    return rect.size;
}

[[nodiscard]] inline sf::VideoMode videoMode(sf::Vector2u size) {
    return sf::VideoMode(size);
}

[[nodiscard]] inline sf::Vector2u sizeOf(const sf::VideoMode& mode) {
    return mode.size;
}

[[nodiscard]] inline std::optional<Event> pollEvent(sf::Window& window) {
    const std::optional<sf::Event> event = window.pollEvent();
    if (!event) return std::nullopt;
    Event plain{event->is<sf::Event::Closed>(), {}};
    if (const auto* key = event->getIf<sf::Event::KeyPressed>()) {
        plain.pressed = key->code;
        plain.command = key->control || key->system;
        plain.shift = key->shift;
    } else if (const auto* released = event->getIf<sf::Event::KeyReleased>()) {
        plain.released = released->code;
    } else if (const auto* text = event->getIf<sf::Event::TextEntered>()) {
        plain.typed = text->unicode;
    } else if (event->is<sf::Event::FocusLost>()) {
        plain.losesFocus = true;
    } else if (const auto* move = event->getIf<sf::Event::MouseMoved>()) {
        plain.pointer = move->position;
    } else if (const auto* down = event->getIf<sf::Event::MouseButtonPressed>()) {
        plain.pointer = down->position;
        plain.buttonDown = down->button;
    } else if (const auto* up = event->getIf<sf::Event::MouseButtonReleased>()) {
        plain.pointer = up->position;
        plain.buttonUp = up->button;
    } else if (const auto* scroll = event->getIf<sf::Event::MouseWheelScrolled>()) {
        plain.pointer = scroll->position;
        if (scroll->wheel == sf::Mouse::Wheel::Vertical) plain.wheel = scroll->delta;
    }
    return plain;
}

#else

template <typename Surface>
[[nodiscard]] bool create(Surface& surface, sf::Vector2u size) {
    return surface.create(size.x, size.y);
}

[[nodiscard]] inline bool load(sf::Texture& texture, const sf::Image& image, const sf::IntRect& area) {
    return texture.loadFromImage(image, area);
}

inline void upload(sf::Texture& texture, const std::uint8_t* pixels, sf::Vector2u size, sf::Vector2u at) {
    texture.update(pixels, size.x, size.y, at.x, at.y);
}

[[nodiscard]] inline float degreesOf(const sf::View& view) {
    return view.getRotation();
}

inline void setDegrees(sf::View& view, float degrees) {
    view.setRotation(degrees);
}

template <typename Number>
[[nodiscard]] sf::Vector2<Number> positionOf(const sf::Rect<Number>& rect) {
    return {rect.left, rect.top};
}

template <typename Number>
[[nodiscard]] sf::Vector2<Number> sizeOf(const sf::Rect<Number>& rect) {
    return {rect.width, rect.height};
}

[[nodiscard]] inline sf::VideoMode videoMode(sf::Vector2u size) {
    return {size.x, size.y};
}

[[nodiscard]] inline sf::Vector2u sizeOf(const sf::VideoMode& mode) {
    return {mode.width, mode.height};
}

[[nodiscard]] inline std::optional<Event> pollEvent(sf::Window& window) {
    sf::Event event{};
    if (!window.pollEvent(event)) return std::nullopt;
    Event plain{event.type == sf::Event::Closed, {}};
    if (event.type == sf::Event::KeyPressed) {
        plain.pressed = event.key.code;
        plain.command = event.key.control || event.key.system;
        plain.shift = event.key.shift;
    } else if (event.type == sf::Event::KeyReleased) {
        plain.released = event.key.code;
    } else if (event.type == sf::Event::TextEntered) {
        plain.typed = event.text.unicode;
    } else if (event.type == sf::Event::LostFocus) {
        plain.losesFocus = true;
    } else if (event.type == sf::Event::MouseMoved) {
        plain.pointer = {event.mouseMove.x, event.mouseMove.y};
    } else if (event.type == sf::Event::MouseButtonPressed || event.type == sf::Event::MouseButtonReleased) {
        plain.pointer = {event.mouseButton.x, event.mouseButton.y};
        (event.type == sf::Event::MouseButtonPressed ? plain.buttonDown : plain.buttonUp) = event.mouseButton.button;
    } else if (event.type == sf::Event::MouseWheelScrolled) {
        plain.pointer = {event.mouseWheelScroll.x, event.mouseWheelScroll.y};
        if (event.mouseWheelScroll.wheel == sf::Mouse::VerticalWheel) plain.wheel = event.mouseWheelScroll.delta;
    }
    return plain;
}

#endif

}  // namespace lightbake::sfml
