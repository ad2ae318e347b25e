#include "window.hpp"

#include <fmt/core.h>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/System/Clock.hpp>
#include <algorithm>
#include <thread>

#include "hud.hpp"

namespace lightbake::viewer {
namespace {

/// SFML does not report DPI, so estimate the UI scale from the desktop's height.
double unitOfDesktop() {
    return std::clamp(std::floor(sfml::sizeOf(sf::VideoMode::getDesktopMode()).y / 270.0) / 4, 1.0, 3.0);
}

sf::Vector2u firstSize(double unit) {
    const sf::Vector2u desktop = sfml::sizeOf(sf::VideoMode::getDesktopMode());
    return {std::min(static_cast<unsigned>(1280 * unit), desktop.x),
            std::min(static_cast<unsigned>(800 * unit), desktop.y)};
}

class Window {
public:
    Window(live::Session& session, std::string name, const Moment& moment)
        : m_session(session),
          m_name(std::move(name)),
          m_window(sfml::videoMode(firstSize(m_unit)), "lightbake"),
          m_camera(sizeOfWindow()),
          m_stage(moment),
          m_hud(m_unit),
          m_editor(session, m_stage, m_camera, m_unit) {}

    /// A frame is drawn only when something has changed, so a still level costs next to nothing.
    void run() {
        constexpr int microsecondsAFrame = 1'000'000 / 60;
        sf::Clock sinceUpdate;
        sf::Clock sinceFrame;
        for (bool isStale = true; !m_editor.isDone();) {
            isStale |= takeInput();
            const sf::Time elapsed = sinceUpdate.restart();
            isStale |= m_stage.update(m_camera, m_editor.state().isPaused ? std::nullopt : std::optional(elapsed));
            const sf::Time early = sf::microseconds(microsecondsAFrame) - sinceFrame.getElapsedTime();
            if (isStale && early <= sf::Time::Zero) {
                sinceFrame.restart();
                draw();
                isStale = false;
            } else {
                const std::chrono::microseconds rest = live::pollInterval;
                std::this_thread::sleep_for(isStale ? std::min(rest, std::chrono::microseconds(early.asMicroseconds()))
                                                    : rest);
            }
            // Nothing tells SFML when a window that was covered must be drawn again.
            isStale |= sinceFrame.getElapsedTime() > sf::seconds(1);
        }
        m_window.close();
    }

private:
    /// All that the marks depend on.
    struct MarksKey {
        overlay::Viewport viewport;
        overlay::Layers layers;
        std::vector<std::size_t> highlighted;
        std::vector<Box> reserved;
        int revision = 0;

        bool operator==(const MarksKey&) const = default;
    };

    [[nodiscard]] Point sizeOfWindow() const {
        return {std::max(1.0 * m_window.getSize().x, 1.0), std::max(1.0 * m_window.getSize().y, 1.0)};
    }

    bool takeInput() {
        bool changed = m_session.poll();
        if (changed) m_marksKey.reset();
        changed |= m_editor.update();
        while (const auto event = sfml::pollEvent(m_window)) {
            if (!m_editor.isDone()) m_editor.handle(*event);
            changed = true;
        }
        m_camera.resize(sizeOfWindow());
        return changed;
    }

    void updateMarks() {
        const UiState& state = m_editor.state();
        MarksKey key{m_camera.viewport(), state.layers, {}, m_hud.boxes(), m_editor.revision()};
        if (state.selected) key.highlighted.push_back(*state.selected);
        if (state.hovered && state.hovered != state.selected) key.highlighted.push_back(*state.hovered);
        if (key == m_marksKey) return;
        overlay::Drawing drawing(static_cast<int>(m_camera.size().x), static_cast<int>(m_camera.size().y));
        const Level& level = m_session.draft().level();
        const std::optional<Level> plain =
            hasMoments(level) ? std::optional(levelAt(level, m_stage.moment())) : std::nullopt;
        drawMarks(plain ? *plain : level,
                  {key.viewport, m_unit, key.layers, m_session.findings(), std::nullopt, key.highlighted, key.reserved},
                  drawing);
        m_marks.set(drawing);
        m_marksKey = std::move(key);
    }

    void updateTitle() {
        const bool hasFaults = hasErrors(m_session.faults()) || hasErrors(m_stage.faults());
        const std::string title =
            fmt::format("{}{}{} - lightbake", m_name, m_session.draft().unsaved().empty() ? "" : " (unsaved)",
                        hasFaults ? " (errors)" : "");
        if (title == m_title) return;
        m_title = title;
        m_window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
    }

    void draw() {
        m_hud.update(m_session, m_stage, m_camera, m_editor.state());
        updateMarks();
        m_stage.draw(m_window, m_camera, m_editor.state().isLit);
        m_marks.draw(m_window);
        m_hud.draw(m_window);
        m_window.display();
        updateTitle();
    }

    live::Session& m_session;
    std::string m_name;
    std::string m_title;
    double m_unit = unitOfDesktop();
    sf::RenderWindow m_window;
    Camera m_camera;
    Stage m_stage;
    Sheet m_marks;
    std::optional<MarksKey> m_marksKey;
    Hud m_hud;
    Editor m_editor;
};

}  // namespace

void showWindow(live::Session& session, const std::string& name, const Moment& moment) {
    Window(session, name, moment).run();
}

}  // namespace lightbake::viewer
