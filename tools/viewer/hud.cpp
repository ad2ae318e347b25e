#include "hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/text.hpp>

#include "authoring/brief.hpp"
#include "gui.hpp"
#include "inspector.hpp"

namespace lightbake::viewer {
namespace {

constexpr std::size_t maxProblemsShown = 3;

/// Ends the current window, and returns what it covers.
Box endWindow() {
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::End();
    return {corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

void showStatus(std::string_view name, const std::string& value, Color color = palette::text) {
    if (!name.empty()) {
        showText(name, palette::dim);
        ImGui::SameLine();
    }
    // Room for a few digits, so that the rest stands still as a number changes.
    const float end = ImGui::GetCursorPosX() + 3.4F * ImGui::GetFontSize();
    showText(value, color);
    ImGui::SameLine(0, ImGui::GetFontSize());
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), end));
}

std::string hintFor(const UiState& state) {
    if (state.tool == ItemKind::Light) return "Click to add a light. Esc selects again.";
    if (!state.tool) return state.showsKeys ? "" : "H lists the keys.";
    return state.shapeTakesTwoPoints() ? "Drag to draw. Esc selects again."
                                       : "Click each corner, then Enter. Esc selects again.";
}

Box showStatusBar(const Editor& editor, std::optional<Item> hovered) {
    const UiState& state = editor.state();
    const Camera& camera = editor.camera();
    const Stage& stage = editor.stage();
    ImGui::SetNextWindowPos(toImGui(Point{0, state.canvas.bottom}));
    ImGui::SetNextWindowSize(toImGui(Point{camera.size().x, camera.size().y - state.canvas.bottom}));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("status", nullptr, fixedWindow);
    ImGui::PopStyleVar();
    const Point at = camera.viewport().toWorld(state.pointer);
    const Point pixel{std::floor(at.x), std::floor(at.y)};
    const LightManager& lights = stage.lights();
    showStatus("x", formatShort(pixel.x));
    showStatus("y", formatShort(pixel.y));
    showStatus("brightness", withDecimals(lights.brightnessAt(toSfml(pixel + Point{0.5, 0.5})), 2));
    showStatus("zoom", withDecimals(camera.zoom() * 100, camera.zoom() < 0.1 ? 1 : 0) + "%");
    if (!state.showsPanel && !lights.getState().empty()) showStatus("state", lights.getState());
    if (!state.showsPanel && !lights.getLevel().day.empty()) showStatus("hour", formatShort(lights.getHour()));
    if (state.isPaused && stage.isAnimated())
        showStatus("paused at", withDecimals(lights.getTime().asSeconds(), 2) + " s");
    if (const std::size_t count = editor.draft().unsavedCount(); count > 0)
        showStatus("", counted(count, "unsaved edit"), palette::warning);
    if (stage.isLoading()) showStatus("", "reading the art\u2026", palette::dim);
    if (hovered) showStatus(titleOf(editor.level(), *hovered), placeOfItem(editor.draft().loaded(), *hovered));
    showText(hovered ? "" : hintFor(state), palette::dim);
    return endWindow();
}

/// The errors or, if there are none, the findings.
Diagnostics problemsOf(const Editor& editor) {
    Diagnostics problems = editor.session().faults();
    std::ranges::move(editor.stage().faults(), std::back_inserter(problems));
    if (!hasErrors(problems)) {
        problems.clear();
        for (const check::Finding& finding : editor.session().findings()) {
            if (!editor.state().layers.findings || finding.diagnostic.severity == Severity::Note) continue;
            problems.push_back(finding.diagnostic);
            problems.back().help.clear();
        }
    }
    std::ranges::stable_sort(problems, std::greater{}, &Diagnostic::severity);
    return problems;
}

void showProblem(std::string_view heading, Color color, std::string_view text) {
    showText(heading, color);
    ImGui::SameLine();
    showText(text);
}

void noteRest(std::size_t count, std::string_view where) {
    if (count > maxProblemsShown)
        showText(fmt::format("and {} more: see {}", count - maxProblemsShown, where), palette::dim);
}

/// Text wraps before the edge of the picture.
void beginOverPicture(const char* name, const Editor& editor, Point at, ImVec2 anchor, bool takesClicks) {
    ImGui::SetNextWindowPos(toImGui(at), ImGuiCond_Always, anchor);
    ImGui::SetNextWindowBgAlpha(0.9F);
    ImGui::Begin(name, nullptr, floatingWindow | (takesClicks ? 0 : ImGuiWindowFlags_NoInputs));
    const double unit = editor.unit();
    ImGui::PushTextWrapPos(
        static_cast<float>(std::clamp(editor.state().canvas.width() - 80 * unit, 200 * unit, 760 * unit)));
}

Box endOverPicture() {
    ImGui::PopTextWrapPos();
    return endWindow();
}

Box showProblems(Editor& editor) {
    const std::vector<live::ItemEdit> aside = editor.draft().setAside();
    const Diagnostics problems = problemsOf(editor);
    if (aside.empty() && problems.empty()) return {};
    const double margin = 10 * editor.unit();
    const Point corner{editor.state().layers.grid ? 4.6 * margin : margin, editor.state().canvas.bottom - margin};
    beginOverPicture("problems", editor, corner, {0, 1}, !aside.empty());
    for (const live::ItemEdit& edit : std::span(aside).first(std::min(aside.size(), maxProblemsShown)))
        showProblem("set aside", palette::warning, fmt::format("{}, since {} has changed", describe(edit), edit.file));
    noteRest(aside.size(), pathToText(editor.session().journalPath().filename()));
    if (!aside.empty() && ImGui::Button("Drop what is set aside")) {
        editor.draft().dropSetAside();
        editor.session().keepEdits();
    }
    for (const Diagnostic& problem : std::span(problems).first(std::min(problems.size(), maxProblemsShown))) {
        showProblem(briefPlaceOf(problem.location), overlay::colorOf(problem.severity), problem.message);
        if (!problem.help.empty()) showText(problem.help, palette::dim);
    }
    noteRest(problems.size(), "lightbake validate");
    return endOverPicture();
}

Box showNotice(const Editor& editor) {
    const UiState& state = editor.state();
    if (state.notice.empty()) return {};
    beginOverPicture("notice", editor, {state.canvas.middle().x, 28 * editor.unit()}, {0.5F, 0}, false);
    showText(state.notice, state.noticeIsFault ? palette::warning : palette::text);
    return endOverPicture();
}

Box askToClose(Editor& editor) {
    UiState& state = editor.state();
    if (!state.asksToClose) return {};
    beginOverPicture("close", editor, state.canvas.middle(), {0.5F, 0.5F}, true);
    showText(counted(editor.draft().unsavedCount(), "unsaved edit"), palette::warning);
    const ImVec2 size{18 * ImGui::GetFontSize(), 0};
    if (ImGui::Button("Save, and close (S)", size)) editor.close(Editor::OnClose::Save);
    if (ImGui::Button("Keep for next time, and close (K)", size)) editor.close(Editor::OnClose::Keep);
    if (ImGui::Button("Discard, and close (D)", size)) editor.close(Editor::OnClose::Discard);
    if (ImGui::Button("Go back (Esc)", size)) state.asksToClose = false;
    return endOverPicture();
}

}  // namespace

std::vector<Box> showHud(Editor& editor, std::optional<Item> hovered) {
    return {showStatusBar(editor, hovered), showProblems(editor), showNotice(editor), askToClose(editor)};
}

}  // namespace lightbake::viewer
