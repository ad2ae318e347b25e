#pragma once

#include <array>
#include <lightbake/sfml_versions.hpp>

#include "authoring/items.hpp"
#include "overlay/marks.hpp"

namespace lightbake::viewer {

/// The user's view settings, tool and pending prompt.
struct UiState {
    overlay::Layers layers{.radii = false, .walls = false, .areas = false, .zones = false, .grid = false};
    bool showsPanel = true;
    bool showsKeys = false;
    bool isLit = true;
    bool isPaused = false;
    bool asksToClose = false;
    bool wantsToFindKey = false;
    std::optional<ItemKind> tool;  ///< What a click adds. With none, it selects.
    Outline shape;                 ///< Its kind is the one that the tool draws.
    int grid = 8;                  ///< What outlines snap to, in pixels.
    Box canvas;                    ///< The part of the window that the panel and the status bar leave free.
    Point pointer;
    std::string notice;  ///< Feedback on the last action.
    bool noticeIsFault = false;

    [[nodiscard]] bool drawsOutlines() const { return tool && tool != ItemKind::Light; }
    [[nodiscard]] bool toolTakes(const Outline& kind) const {
        return tool != ItemKind::Area || !std::holds_alternative<Line>(kind);
    }
    [[nodiscard]] bool shapeTakesTwoPoints() const {
        return std::holds_alternative<Rect>(shape) || std::holds_alternative<Circle>(shape);
    }
};

struct LayerRow {
    sf::Keyboard::Key key;
    const char* letter;
    const char* name;
    bool overlay::Layers::*isShown;
    std::optional<ItemKind> kind;  ///< What it marks. With Shift, its key takes the tool for that.
};

inline constexpr std::array<LayerRow, 7> layerRows{
    {{sf::Keyboard::Key::L, "L", "lights", &overlay::Layers::lights, ItemKind::Light},
     {sf::Keyboard::Key::W, "W", "walls", &overlay::Layers::walls, ItemKind::Wall},
     {sf::Keyboard::Key::A, "A", "areas", &overlay::Layers::areas, ItemKind::Area},
     {sf::Keyboard::Key::Z, "Z", "zones", &overlay::Layers::zones, ItemKind::Zone},
     {sf::Keyboard::Key::R, "R", "radii", &overlay::Layers::radii, std::nullopt},
     {sf::Keyboard::Key::F, "F", "findings", &overlay::Layers::findings, std::nullopt},
     {sf::Keyboard::Key::G, "G", "grid", &overlay::Layers::grid, std::nullopt}}};

/// One outline of each kind, in the order of the variant and of the key table.
[[nodiscard]] inline std::array<Outline, 4> allShapes() {
    return {Rect{}, Circle{}, Polygon{}, Line{}};
}

}  // namespace lightbake::viewer
