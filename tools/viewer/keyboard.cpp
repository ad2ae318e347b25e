#include "keyboard.hpp"

namespace lightbake::viewer {
namespace {

void answerToClose(KeyCode key, Editor& editor) {
    if (key == KeyCode::Escape) editor.state().asksToClose = false;
    if (key == KeyCode::S) editor.close(Editor::OnClose::Save);
    if (key == KeyCode::K) editor.close(Editor::OnClose::Keep);
    if (key == KeyCode::D) editor.close(Editor::OnClose::Discard);
}

void pressCommand(KeyCode key, bool shift, Editor& editor, Pointer& pointer) {
    const bool undoes = key == KeyCode::Z && !shift;
    if (undoes && !pointer.removeLastCorner() && !pointer.cancel()) editor.undo();
    if (key == KeyCode::Y || (key == KeyCode::Z && shift)) editor.redo();
    if (key == KeyCode::S) editor.save();
    if (key == KeyCode::A && !pointer.isDragging()) editor.select(editor.movableItems());
    if (key == KeyCode::D) editor.duplicateSelection();
    if (key == KeyCode::F) editor.state().showsPanel = editor.state().wantsToFindKey = true;
    if (key == KeyCode::Q || key == KeyCode::W) editor.close();
}

void pressArrow(Point direction, bool shift, Editor& editor) {
    Reshaping moved = editor.selectedGeometry();
    if (moved.empty()) return editor.camera().pan(direction * (-80 * editor.unit()));
    for (auto& [item, geometry] : moved) geometry = live::movedBy(geometry, direction * (shift ? 10 : 1));
    editor.reshape(moved);
}

void pressEscape(Editor& editor, Pointer& pointer) {
    if (pointer.cancel()) return;
    if (!editor.state().tool) editor.select({});
    editor.takeTool(std::nullopt);
}

void pressViewKey(KeyCode key, bool shift, Editor& editor) {
    UiState& state = editor.state();
    const auto is = [key](KeyCode one) { return key == one ? 1.0 : 0.0; };
    for (const LayerRow& row : layerRows) {
        if (key == row.key && !shift) state.layers.*row.isShown = !(state.layers.*row.isShown);
    }
    const std::initializer_list<std::pair<KeyCode, bool*>> switches = {{KeyCode::H, &state.showsKeys},
                                                                       {KeyCode::I, &state.showsPanel},
                                                                       {KeyCode::U, &state.isLit},
                                                                       {KeyCode::Space, &state.isPaused}};
    for (const auto& [switchKey, isOn] : switches) {
        if (key == switchKey) *isOn = !*isOn;
    }
    const double notches = is(KeyCode::Equal) + is(KeyCode::Add) - is(KeyCode::Hyphen) - is(KeyCode::Subtract);
    if (notches != 0) editor.camera().zoomBy(notches, state.canvas.middle());
    if (key == KeyCode::Num0) editor.showWholeMap();
    if (key == KeyCode::Num1) editor.camera().setZoom(1, state.pointer);
    const auto hours = static_cast<float>(is(KeyCode::Period) - is(KeyCode::Comma));
    if (hours != 0) editor.stage().setHour(editor.stage().lights().getHour() + (shift ? hours : hours / 4));
    if (key == KeyCode::S) editor.stage().stepState(shift ? -1 : 1);
    if (key == KeyCode::N) editor.goToNextFinding();
    const Point arrow{is(KeyCode::Right) - is(KeyCode::Left), is(KeyCode::Down) - is(KeyCode::Up)};
    if (arrow != Point{}) pressArrow(arrow, shift, editor);
}

void pressToolKey(KeyCode key, bool shift, Editor& editor, Pointer& pointer) {
    UiState& state = editor.state();
    for (const LayerRow& row : layerRows) {
        if (key == row.key && shift && row.kind) editor.takeTool(row.kind);
    }
    if (key == KeyCode::O) {
        do {
            state.shape = allShapes()[(state.shape.index() + 1) % allShapes().size()];
        } while (!state.toolTakes(state.shape));
    }
    if (key == KeyCode::Enter) pointer.finishOutline();
    const bool deletes = key == KeyCode::Delete || key == KeyCode::Backspace;
    // While drawing, one Backspace too many must not take the outline before.
    const bool isDrawing = key == KeyCode::Backspace && state.tool;
    if (deletes && !pointer.removeLastCorner() && !isDrawing) editor.deleteSelection();
    if (key == KeyCode::Escape) pressEscape(editor, pointer);
}

}  // namespace

void pressKey(const sfml::Event& event, Editor& editor, Pointer& pointer) {
    const KeyCode key = *event.pressed;
    if (editor.state().asksToClose) return answerToClose(key, editor);
    if (event.command) return pressCommand(key, event.shift, editor, pointer);
    if (key == KeyCode::Q) return editor.close();
    pressViewKey(key, event.shift, editor);
    pressToolKey(key, event.shift, editor, pointer);
}

void showKeys(Editor& editor) {
    constexpr auto rows =
        std::to_array<std::pair<const char*, const char*>>({{"Click, drag", "select and move, or pan"},
                                                            {"Shift+click, drag", "select several; Ctrl+A takes all"},
                                                            {"Right click", "add a light, or remove a corner"},
                                                            {"Wheel", "zoom, or resize the selected light"},
                                                            {"Shift+L, W, A, Z", "add lights, walls, areas, zones"},
                                                            {"O", "the next kind of outline"},
                                                            {"Enter, Esc", "finish an outline, give up"},
                                                            {"Ctrl+drag", "outlines move freely, lights snap"},
                                                            {"Arrows", "nudge, or pan"},
                                                            {"Del, Ctrl+D", "delete, duplicate"},
                                                            {"Ctrl+F", "find a key in the inspector"},
                                                            {"Ctrl+Z, Y, S", "undo, redo, save"},
                                                            {"L W A Z R F G", "show or hide marks"},
                                                            {"0, 1, N", "whole map, 100%, next finding"},
                                                            {"S , .", "next state, earlier, later"},
                                                            {"U, Space", "unlit, pause"},
                                                            {"I, H, Q", "panel, these keys, close"}});
    if (!editor.state().showsKeys) return;
    const double margin = 10 * editor.unit();
    ImGui::SetNextWindowPos(toImGui(Point{editor.state().canvas.right - margin, 3 * margin}), ImGuiCond_Always, {1, 0});
    ImGui::Begin("keys", nullptr, floatingWindow | ImGuiWindowFlags_NoInputs);
    for (const auto& [keys, effect] : rows) {
        showText(keys, palette::accent);
        ImGui::SameLine(9 * ImGui::GetFontSize());
        showText(effect);
    }
    ImGui::End();
}

}  // namespace lightbake::viewer
