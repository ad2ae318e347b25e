#include "window.hpp"

#include <fmt/core.h>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/System/Clock.hpp>
#include <algorithm>
#include <thread>
#include <utility>

#include "handle_marks.hpp"
#include "hud.hpp"
#include "keyboard.hpp"
#include "panel.hpp"
#include "sheet.hpp"

namespace lightbake::viewer {
namespace {

/// SFML does not report DPI, so estimate the UI scale from the desktop's height.
double unitOfDesktop() {
    return std::clamp(std::floor(sfml::sizeOf(sf::VideoMode::getDesktopMode()).y / 270.0) / 4, 1.0, 3.0);
}

sf::Vector2u firstSize(double unit) {
    const sf::Vector2u desktop = sfml::sizeOf(sf::VideoMode::getDesktopMode());
    // Leave room for a title bar and a task bar.
    return {std::min(static_cast<unsigned>(1280 * unit), desktop.x),
            std::min(static_cast<unsigned>(800 * unit), desktop.y * 9 / 10)};
}

class Window {
public:
    Window(live::Session& session, std::string name, const Moment& moment)
        : m_session(session),
          m_name(std::move(name)),
          m_window(sfml::videoMode(firstSize(m_unit)), "lightbake"),
          m_camera(sizeOfWindow()),
          m_stage(moment),
          m_gui(m_unit),
          m_editor(session, m_stage, m_camera, m_unit) {
        layOut();
    }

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
    }

private:
    /// All that the marks depend on.
    struct MarksKey {
        overlay::Viewport viewport;
        overlay::Layers layers;
        std::vector<std::size_t> highlighted;
        std::vector<Box> reserved;
        Moment moment;
        int revision = 0;

        bool operator==(const MarksKey&) const = default;
    };

    [[nodiscard]] Point sizeOfWindow() const {
        return {std::max(1.0 * m_window.getSize().x, 1.0), std::max(1.0 * m_window.getSize().y, 1.0)};
    }

    void layOut() {
        m_camera.resize(sizeOfWindow());
        UiState& state = m_editor.state();
        const Point covered = Point{state.showsPanel ? panelWidth : 0, statusBarHeight} * m_unit;
        const Point size = m_camera.size() - Point{std::round(covered.x), std::round(covered.y)};
        state.canvas = {0, 0, std::max(size.x, 1.0), std::max(size.y, 1.0)};
    }

    /// Runs the widgets once, without drawing them.
    void runGui() {
        layOut();
        m_gui.beginFrame(m_camera.size());
        if (std::exchange(m_leavesField, false)) ImGui::SetWindowFocus(nullptr);
        m_editor.dropHiddenSelection();
        showPanel(m_editor, m_inspector);
        m_inspector.finishFrame(m_gui.holds(KeyCode::Escape));
        m_pointer.update();
        m_hovered = ImGui::GetIO().WantCaptureMouse ? std::nullopt : m_pointer.hovered();
        drawHandles(m_editor, m_pointer, m_hovered);
        showKeys(m_editor);
        m_covered = showHud(m_editor, m_hovered);
        m_covered.push_back(Box::between({m_editor.state().canvas.right, 0}, m_camera.size()));
        ImGui::Render();
    }

    /// Focus takes a frame or two to move, and the next event may depend on it.
    void settleGui() {
        for (int frame = 0; frame < 3; ++frame) runGui();
    }

    void movePointer(const sfml::Event& event) {
        m_gui.feed({.pointer = event.pointer});
        m_pointer.move({event.pointer->x + 0.5, event.pointer->y + 0.5}, m_gui.modifiers());
        runGui();
    }

    void handle(const sfml::Event& event) {
        if (event.pointer) movePointer(event);
        const bool isOnGui = ImGui::GetIO().WantCaptureMouse;
        const KeyCode key = event.pressed.value_or(KeyCode::Unknown);
        const bool isAlwaysOurs = event.command && (key == KeyCode::S || key == KeyCode::F);
        const bool closesPopup = key == KeyCode::Escape && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
        const bool isForGui = (ImGui::GetIO().WantTextInput || closesPopup) && !isAlwaysOurs;
        // What is half typed in a field is to be saved too.
        m_leavesField = isAlwaysOurs || event.closes;
        m_gui.feed(event);
        settleGui();
        const bool isFree = !isOnGui && !m_editor.state().asksToClose;
        if (event.closes) m_editor.close();
        if (event.losesFocus && m_pointer.isDragging()) m_pointer.cancel();
        if (event.buttonUp) m_pointer.release(*event.buttonUp);
        if (event.buttonDown && isFree) m_pointer.press(*event.buttonDown, m_gui.modifiers());
        if (event.wheel != 0 && isFree) m_pointer.scroll(event.wheel);
        if (event.pressed && !isForGui) pressKey(event, m_editor, m_pointer);
        if (m_editor.state().wantsToFindKey) settleGui();
    }

    bool takeInput() {
        bool changed = m_session.poll();
        if (changed) m_marksKey.reset();
        changed |= m_editor.update();
        m_pointer.update();
        std::optional<sfml::Event> lastMove;  // Only the last of a run of moves counts.
        for (std::optional<sfml::Event> event; !m_editor.isDone() && (event = sfml::pollEvent(m_window));) {
            changed = true;
            if (event->pointer && !event->buttonDown && !event->buttonUp && event->wheel == 0) {
                lastMove = event;
                continue;
            }
            if (lastMove) movePointer(*std::exchange(lastMove, std::nullopt));
            handle(*event);
        }
        if (lastMove) movePointer(*lastMove);
        // A field's cursor blinks, and its keys repeat.
        return changed || ImGui::IsAnyItemActive();
    }

    void updateMarks() {
        MarksKey key{m_camera.viewport(), m_editor.state().layers, {},
                     m_covered,           m_stage.moment(),        m_editor.revision()};
        const std::vector<Item>& selection = m_editor.selection();
        if (selection.size() == 1 && selection[0].kind == ItemKind::Light)
            key.highlighted.push_back(selection[0].index);
        if (m_hovered && m_hovered->kind == ItemKind::Light &&
            std::ranges::count(key.highlighted, m_hovered->index) == 0)
            key.highlighted.push_back(m_hovered->index);
        if (key == m_marksKey) return;
        overlay::Drawing drawing(static_cast<int>(m_camera.size().x), static_cast<int>(m_camera.size().y));
        const Level& level = m_editor.level();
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
            fmt::format("{}{}{} - lightbake", m_name, m_session.draft().unsavedCount() == 0 ? "" : " (unsaved)",
                        hasFaults ? " (errors)" : "");
        if (title == m_title) return;
        m_title = title;
        m_window.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
    }

    void draw() {
        // A window takes its size in one frame, and its place in the next.
        settleGui();
        m_editor.update();
        updateMarks();
        m_stage.draw(m_window, m_camera, m_editor.state().isLit);
        m_marks.draw(m_window);
        Gui::draw(m_window);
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
    Gui m_gui;
    Editor m_editor;
    Pointer m_pointer{m_editor};
    Inspector m_inspector{m_editor};
    std::optional<Item> m_hovered;
    std::vector<Box> m_covered;
    bool m_leavesField = false;
};

}  // namespace

void showWindow(live::Session& session, const std::string& name, const Moment& moment) {
    Window(session, name, moment).run();
}

}  // namespace lightbake::viewer
