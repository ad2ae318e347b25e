#include "gui.hpp"

#include <imgui_impl_opengl2.h>

#include <SFML/Window/Clipboard.hpp>
#include <array>
#include <lightbake/diagnostic.hpp>

extern "C" const unsigned char lightbakeFont[];
extern "C" const int lightbakeFontSize;

namespace lightbake::viewer {
namespace {

using Button = sf::Mouse::Button;

/// Those that text fields use.
constexpr std::array<std::pair<KeyCode, ImGuiKey>, 17> editingKeys{{{KeyCode::Tab, ImGuiKey_Tab},
                                                                    {KeyCode::Left, ImGuiKey_LeftArrow},
                                                                    {KeyCode::Right, ImGuiKey_RightArrow},
                                                                    {KeyCode::Up, ImGuiKey_UpArrow},
                                                                    {KeyCode::Down, ImGuiKey_DownArrow},
                                                                    {KeyCode::Home, ImGuiKey_Home},
                                                                    {KeyCode::End, ImGuiKey_End},
                                                                    {KeyCode::Delete, ImGuiKey_Delete},
                                                                    {KeyCode::Backspace, ImGuiKey_Backspace},
                                                                    {KeyCode::Enter, ImGuiKey_Enter},
                                                                    {KeyCode::Escape, ImGuiKey_Escape},
                                                                    {KeyCode::A, ImGuiKey_A},
                                                                    {KeyCode::C, ImGuiKey_C},
                                                                    {KeyCode::V, ImGuiKey_V},
                                                                    {KeyCode::X, ImGuiKey_X},
                                                                    {KeyCode::Y, ImGuiKey_Y},
                                                                    {KeyCode::Z, ImGuiKey_Z}}};

const char* readClipboard() {
    static std::string text;
    const auto utf8 = sf::Clipboard::getString().toUtf8();
    text.assign(utf8.begin(), utf8.end());
    return text.c_str();
}

void writeClipboard(std::string_view text) {
    sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
}

// All that differs between versions of Dear ImGui.
#if IMGUI_VERSION_NUM >= 18900

void setKeys(const std::set<KeyCode>& held, Modifiers modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigInputTrickleEventQueue = false;
    io.ConfigMacOSXBehaviors = false;
    io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.command);
    io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
    for (const auto& [code, key] : editingKeys) io.AddKeyEvent(key, held.contains(code));
}

void setMouse(const sfml::Event& event, std::optional<int> button) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddMousePosEvent(static_cast<float>(event.pointer->x), static_cast<float>(event.pointer->y));
    if (button) io.AddMouseButtonEvent(*button, event.buttonDown.has_value());
    io.AddMouseWheelEvent(0, event.wheel);
}

#else

void setKeys(const std::set<KeyCode>& held, Modifiers modifiers) {
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = modifiers.command;
    io.KeyShift = modifiers.shift;
    for (const auto& [code, key] : editingKeys) {
        io.KeyMap[key] = static_cast<int>(code);
        io.KeysDown[static_cast<int>(code)] = held.contains(code);
    }
}

void setMouse(const sfml::Event& event, std::optional<int> button) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {static_cast<float>(event.pointer->x), static_cast<float>(event.pointer->y)};
    if (button) io.MouseDown[*button] = event.buttonDown.has_value();
    io.MouseWheel += event.wheel;
}

#endif

void useSystemClipboard() {
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext*) { return readClipboard(); };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* text) { writeClipboard(text); };
#else
    ImGui::GetIO().GetClipboardTextFn = [](void*) { return readClipboard(); };
    ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) { writeClipboard(text); };
#endif
}

void setStyle(double unit) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 5;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowPadding = {10, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.ScrollbarSize = 10;
    style.WindowMinSize = {1, 1};
    style.ScaleAllSizes(static_cast<float>(unit));
    const auto paint = [&style](std::initializer_list<ImGuiCol> parts, Color color) {
        for (const ImGuiCol part : parts) style.Colors[part] = toImGui(color);
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg}, palette::ground);
    paint({ImGuiCol_Text}, palette::text);
    paint({ImGuiCol_TextDisabled}, palette::dim);
    paint({ImGuiCol_FrameBg}, overlay::rgb(0x20242e));
    paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered}, overlay::rgb(0x2c3240));
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgActive},
          overlay::rgb(0x3c4456));
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, overlay::rgb(0x56607a));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, palette::accent);
}

void loadFont(double unit) {
    // Latin, Greek, Cyrillic, punctuation and an arrow.
    static constexpr std::array<ImWchar, 9> ranges{0x20, 0x24f, 0x370, 0x4ff, 0x2010, 0x203a, 0x2194, 0x2194, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(lightbakeFont), lightbakeFontSize,
                                               static_cast<float>(std::round(15 * unit)), &config, ranges.data());
}

/// Draws the text over the widget that was added last, which has no label.
void labelLastItem(const std::string& text, ImVec2 padding) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y}, ImGui::GetColorU32(ImGuiCol_Text),
                                        text.c_str());
}

}  // namespace

Gui::Gui(double unit) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    useSystemClipboard();
    setStyle(unit);
    loadFont(unit);
    ImGui_ImplOpenGL2_Init();
}

Gui::~Gui() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui::DestroyContext();
}

Modifiers Gui::modifiers() const {
    const auto holdsEither = [this](KeyCode left, KeyCode right) {
        return m_held.contains(left) || m_held.contains(right);
    };
    return {holdsEither(KeyCode::LShift, KeyCode::RShift),
            holdsEither(KeyCode::LControl, KeyCode::RControl) || holdsEither(KeyCode::LSystem, KeyCode::RSystem)};
}

void Gui::feed(const sfml::Event& event) {
    if (event.pressed) m_held.insert(*event.pressed);
    if (event.released) m_held.erase(*event.released);
    if (event.losesFocus) m_held.clear();
    // On Windows, AltGr comes with a press of Ctrl, and ImGui would drop the bracket that it types.
    const bool typesWithAltGr = m_held.contains(KeyCode::RAlt);
    setKeys(m_held, {modifiers().shift, modifiers().command && !typesWithAltGr});
    if (event.typed != 0) ImGui::GetIO().AddInputCharacter(event.typed);
    const std::optional<Button> button = event.buttonDown ? event.buttonDown : event.buttonUp;
    // The two libraries number the first three buttons alike.
    const bool isKnown = button && *button <= Button::Middle;
    if (event.pointer) setMouse(event, isKnown ? std::optional(static_cast<int>(*button)) : std::nullopt);
}

void Gui::beginFrame(Point size) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = toImGui(size);
    // A slow frame must not pass for a key that is held down.
    io.DeltaTime = std::clamp(m_sinceFrame.restart().asSeconds(), 1e-5F, 0.05F);
    ImGui_ImplOpenGL2_NewFrame();
    ImGui::NewFrame();
}

void Gui::draw(sf::RenderTarget& target) {
    target.resetGLStates();
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    target.resetGLStates();
}

ImVec2 toImGui(Point point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

ImVec4 toImGui(Color color) {
    return {color.r, color.g, color.b, color.a};
}

void showText(std::string_view text, Color color) {
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(color));
    ImGui::TextUnformatted(printable(text).c_str());
    ImGui::PopStyleColor();
}

bool wantsTooltip() {
    return ImGui::IsItemHovered() && !ImGui::IsItemActive();
}

void showTooltip(std::string_view text) {
    if (!wantsTooltip()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22);
    showText(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool textButton(int id, std::string_view text) {
    const std::string label = printable(text);
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushID(id);
    const bool isPressed = ImGui::Button("##button", {ImGui::CalcTextSize(label.c_str()).x + 2 * padding.x, 0});
    labelLastItem(label, padding);
    ImGui::PopID();
    return isPressed;
}

bool textSelectable(int id, std::string_view text, bool isSelected) {
    const std::string label = printable(text);
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    ImGui::PushID(id);
    const float width = std::max(ImGui::CalcTextSize(label.c_str()).x, 8 * ImGui::GetFontSize());
    const bool isPressed = ImGui::Selectable("##entry", isSelected, 0, {width, 0});
    labelLastItem(label, {spacing.x / 2, spacing.y / 2});
    ImGui::PopID();
    return isPressed;
}

}  // namespace lightbake::viewer
