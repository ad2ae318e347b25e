#include "panel.hpp"

#include <fmt/core.h>

#include <lightbake/text.hpp>

#include "gui.hpp"

namespace lightbake::viewer {
namespace {

/// One of `count` buttons that share a row.
bool rowButton(const std::string& label, int index, int count, bool isOn = false) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    if (index > 0) ImGui::SameLine();
    const auto left = static_cast<float>(count - index);
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(isOn ? palette::ground : palette::text));
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(part, isOn ? toImGui(palette::accent) : ImGui::GetStyleColorVec4(part));
    const bool isPressed =
        ImGui::Button(label.c_str(), {(ImGui::GetContentRegionAvail().x - gap * (left - 1)) / left, 0});
    ImGui::PopStyleColor(3);
    return isPressed;
}

void showMarksMenu(UiState& state) {
    if (!ImGui::BeginPopup("marks")) return;
    for (const LayerRow& row : layerRows) ImGui::MenuItem(row.name, row.letter, &(state.layers.*row.isShown));
    ImGui::Separator();
    ImGui::MenuItem("lighting", "U", &state.isLit);
    ImGui::MenuItem("paused", "Space", &state.isPaused);
    ImGui::EndPopup();
}

void showCommands(Editor& editor) {
    const live::Draft& draft = editor.draft();
    const auto command = [](const char* label, int index, bool isPossible) {
        ImGui::BeginDisabled(!isPossible);
        const bool isPressed = rowButton(label, index, 5);
        ImGui::EndDisabled();
        return isPressed;
    };
    if (command("Save", 0, draft.unsavedCount() > 0)) editor.save();
    if (command("Undo", 1, draft.canUndo())) editor.undo();
    if (command("Redo", 2, draft.canRedo())) editor.redo();
    if (command("Show", 3, true)) ImGui::OpenPopup("marks");
    UiState& state = editor.state();
    if (rowButton("Keys", 4, 5, state.showsKeys)) state.showsKeys = !state.showsKeys;
    showMarksMenu(state);
}

void showTools(Editor& editor) {
    UiState& state = editor.state();
    int index = 0;
    if (rowButton("select", index++, 5, !state.tool)) editor.takeTool(std::nullopt);
    showTooltip("Esc");
    for (const LayerRow& row : layerRows) {
        if (!row.kind) continue;
        if (rowButton(fmt::format("+ {}", nounOf(*row.kind)), index++, 5, state.tool == row.kind))
            editor.takeTool(row.kind);
        showTooltip(fmt::format("Shift+{}", row.letter));
    }
    const bool draws = state.drawsOutlines();
    for (const Outline& shape : allShapes()) {
        ImGui::BeginDisabled(!draws || !state.toolTakes(shape));
        const std::string name(keysOf(Scope::Source)[shape.index()].name);
        if (rowButton(name, static_cast<int>(shape.index()), 5, draws && shape.index() == state.shape.index()))
            state.shape = shape;
        ImGui::EndDisabled();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    ImGui::DragInt("##grid", &state.grid, 0.1F, 1, 1024, "snap %d", ImGuiSliderFlags_AlwaysClamp);
    showTooltip("Outlines snap to each other's corners, and else to a grid of this many pixels.");
}

void showMoment(Stage& stage) {
    const LightManager& lights = stage.lights();
    const Level& level = lights.getLevel();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    if (!level.states.empty()) {
        const std::string current = lights.getState().empty() ? std::string(noState) : lights.getState();
        ImGui::SetNextItemWidth(level.day.empty() ? -1 : (ImGui::GetContentRegionAvail().x - gap) / 2);
        std::optional<std::string> chosen;
        if (ImGui::BeginCombo("##state", printable(current).c_str())) {
            int id = 0;
            if (textSelectable(id++, noState, current == noState)) chosen = noState;
            for (const State& state : level.states) {
                if (textSelectable(id++, state.name, state.name == current)) chosen = state.name;
            }
            ImGui::EndCombo();
        }
        if (chosen) stage.setState(*chosen);
        if (!level.day.empty()) ImGui::SameLine();
    }
    if (level.day.empty()) return;
    float hour = lights.getHour();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##hour", &hour, 0, 23.99F, "hour %.2f", ImGuiSliderFlags_AlwaysClamp)) stage.setHour(hour);
}

}  // namespace

void showPanel(Editor& editor, Inspector& inspector) {
    if (!editor.state().showsPanel) return;
    const Box& canvas = editor.state().canvas;
    ImGui::SetNextWindowPos(toImGui(Point{canvas.right, 0}));
    ImGui::SetNextWindowSize(toImGui(Point{editor.camera().size().x - canvas.right, canvas.bottom + 1}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("panel", nullptr, fixedWindow);
    ImGui::PopStyleVar();
    showCommands(editor);
    showTools(editor);
    showMoment(editor.stage());
    ImGui::Spacing();
    ImGui::Separator();
    ImGui::Spacing();
    inspector.show();
    ImGui::End();
}

}  // namespace lightbake::viewer
