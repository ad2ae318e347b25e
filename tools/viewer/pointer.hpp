#pragma once

#include "editor.hpp"
#include "gui.hpp"
#include "live/handles.hpp"

namespace lightbake::viewer {

/// What the mouse does on the picture: it selects, drags, draws, pans and zooms.
class Pointer {
public:
    explicit Pointer(Editor& editor) : m_editor(editor) {}

    void move(Point pixel, Modifiers modifiers);
    void press(sf::Mouse::Button button, Modifiers modifiers);
    void release(sf::Mouse::Button button);
    void scroll(double notches);

    /// Gives up a drag whose level has changed, and an outline whose tool was put down.
    void update();

    /// Ends a drag or an outline without effect. False if there was none.
    bool cancel();
    void finishOutline();

    /// False if no outline is being drawn.
    bool removeLastCorner();

    [[nodiscard]] bool isDragging() const { return m_drag.has_value(); }
    [[nodiscard]] std::optional<Item> hovered() const;

    /// Those of the one selected item.
    [[nodiscard]] std::vector<live::Handle> handles() const;
    [[nodiscard]] std::optional<live::Handle> handleUnder() const;

    /// The corners so far of the outline being drawn, and then the pointer's. Empty if the tool draws none.
    [[nodiscard]] std::vector<Point> sketch() const;
    [[nodiscard]] std::optional<Box> selectionBox() const;

private:
    struct Drag {
        enum class Kind { Pan, Move, Handle, SelectBox };

        Kind kind = Kind::Pan;
        sf::Mouse::Button button{};
        Point start;               ///< The pointer, in the world.
        std::optional<Item> held;  ///< What a move was started on.
        live::Handle handle;
        Reshaping original;
        Reshaping dragged;
        bool hasMoved = false;
        int revision = 0;
    };

    [[nodiscard]] Point inWorld() const;

    /// How near the pointer must be to a thing, in the level's pixels.
    [[nodiscard]] double reach() const;
    [[nodiscard]] Point snapped(Point point, std::span<const Item> ignored = {}) const;
    [[nodiscard]] Point offsetOfMove(const Drag& drag) const;
    void startSelecting(Drag& drag);
    void dragItems(Drag& drag);
    void selectInBox(const Box& box);
    void pressRight();
    void addLight();
    void addCorner();

    Editor& m_editor;
    Modifiers m_modifiers;
    std::optional<Drag> m_drag;
    std::vector<Point> m_corners;
    Point m_lastClick;  ///< In the window.
};

}  // namespace lightbake::viewer
