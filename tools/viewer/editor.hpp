#pragma once

#include <chrono>
#include <lightbake/sfml_versions.hpp>

#include "live/session.hpp"
#include "stage.hpp"

namespace lightbake::viewer {

/// The user's view settings, selection and pending prompt.
struct UiState {
    overlay::Layers layers{.radii = false, .walls = false, .areas = false, .zones = false, .grid = false};
    bool showsKeys = true;
    bool isLit = true;
    bool isPaused = false;
    bool asksToClose = false;
    std::optional<std::size_t> selected;
    std::optional<std::size_t> hovered;
    Point pointer;
    std::string notice;  ///< Feedback on the last action.
    bool noticeIsFault = false;
};

/// Turns keys and the mouse into changes of the camera and the level.
class Editor {
public:
    Editor(live::Session& session, Stage& stage, Camera& camera, double unit);

    void handle(const sfml::Event& event);

    /// Shows what the session has loaded, and drops an old notice. True if anything has changed.
    bool update();

    [[nodiscard]] const UiState& state() const { return m_state; }
    [[nodiscard]] bool isDone() const { return m_isDone; }

    /// Incremented whenever a light changes.
    [[nodiscard]] int revision() const { return m_revision; }

private:
    using Key = sf::Keyboard::Key;

    struct Drag {
        Point start;                      ///< The pointer, in the world.
        std::optional<Point> lightStart;  ///< Nullopt when panning.
        bool hasMoved = false;
    };

    [[nodiscard]] Point pointerInWorld() const { return m_camera.viewport().toWorld(m_state.pointer); }
    [[nodiscard]] std::optional<std::size_t> lightUnderPointer() const;
    void notify(std::string notice, bool isFault = false);
    void showDraft();
    void place(std::size_t light, const Placement& placement);

    void movePointer(Point pointer);
    void pressButton(sf::Mouse::Button button);
    void scroll(double notches);
    void pressKey(Key key, bool shift);
    void pressCommand(Key key, bool shift);
    void pressArrow(Point direction, bool shift);
    void answerToClose(Key key);

    void addLight();
    void goToNextFinding();
    void save();
    void close();

    live::Session& m_session;
    Stage& m_stage;
    Camera& m_camera;
    double m_unit;
    UiState m_state;
    std::optional<Drag> m_drag;
    Light m_selectedLight;  ///< A copy, to find it again when the lights are renumbered.
    std::chrono::steady_clock::time_point m_noticeEnd;
    std::size_t m_nextFinding = 0;
    int m_shownRevision = 0;
    int m_revision = 0;
    bool m_isDone = false;
};

}  // namespace lightbake::viewer
