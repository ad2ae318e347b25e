#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/System/Clock.hpp>
#include <lightbake/sfml_versions.hpp>
#include <set>
#include <string_view>

#include "overlay/drawing.hpp"

namespace lightbake::viewer {

namespace palette = overlay::palette;
using KeyCode = sf::Keyboard::Key;

inline constexpr ImGuiWindowFlags fixedWindow =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;
inline constexpr ImGuiWindowFlags floatingWindow = fixedWindow | ImGuiWindowFlags_AlwaysAutoResize;

/// The keys that are held, as of the last event.
struct Modifiers {
    bool shift = false;
    bool command = false;
};

/// Dear ImGui on an SFML window, which must outlive it.
class Gui {
public:
    explicit Gui(double unit);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Run a frame after each button or key, or a quick click would be missed.
    void feed(const sfml::Event& event);
    [[nodiscard]] Modifiers modifiers() const;
    [[nodiscard]] bool holds(KeyCode key) const { return m_held.contains(key); }

    void beginFrame(Point size);

    /// Draws the last frame that was ended with `ImGui::Render`.
    static void draw(sf::RenderTarget& target);

private:
    std::set<KeyCode> m_held;
    sf::Clock m_sinceFrame;
};

[[nodiscard]] ImVec2 toImGui(Point point);
[[nodiscard]] ImVec4 toImGui(Color color);

/// Text from a level is shown as it is, never read as a format or a label.
void showText(std::string_view text, Color color = palette::text);
/// Both are about the widget that was added last.
[[nodiscard]] bool wantsTooltip();
void showTooltip(std::string_view text);

/// A button or a list's entry with such text. `id` tells it from the others in its window.
bool textButton(int id, std::string_view text);
bool textSelectable(int id, std::string_view text, bool isSelected);

}  // namespace lightbake::viewer
