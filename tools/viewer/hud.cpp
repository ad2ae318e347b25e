#include "hud.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/text.hpp>

namespace lightbake::viewer {
namespace {

namespace palette = overlay::palette;

Rows keyRows(const UiState& state) {
    const auto layer = [](const char* key, const char* name, bool isOn) {
        return Row{key, name, isOn ? palette::accent : palette::dim, isOn ? palette::text : palette::dim};
    };
    const overlay::Layers& layers = state.layers;
    return {{"Drag", "move a light, or pan"},
            {"Wheel", "zoom"},
            {"Click, wheel", "a light's radius"},
            {"Right click", "add a light"},
            {"Arrows", "nudge, or pan"},
            {"Ctrl+Z, Y", "undo, redo"},
            {"Ctrl+S", "save"},
            {"0, 1", "whole map, 100%"},
            {"N", "next finding"},
            {"Space", state.isPaused ? "play" : "pause"},
            {"S", "next state"},
            {", .", "earlier, later"},
            layer("L", "lights", layers.lights),
            layer("R", "radii", layers.radii),
            layer("W", "walls", layers.walls),
            layer("A", "areas", layers.areas),
            layer("Z", "zones", layers.zones),
            layer("F", "findings", layers.findings),
            layer("G", "grid", layers.grid),
            layer("U", "unlit", !state.isLit),
            {"H", "hide these keys"},
            {"Q", "close"}};
}

Row lightRow(const live::Draft& draft, std::size_t index) {
    const Light& light = draft.level().lights[index];
    const LoadedLevel& base = draft.base();
    std::string place = "new";
    if (index < base.origins.lights.size()) {
        const Span span = base.origins.lights[index].span;
        place = placeOf({.location = locate(base.sources, span)});
        if (!span || base.sources[span.file]->isMap) place += ", a map: not editable";
    }
    const std::string name = !light.id.empty() ? light.id : !light.preset.empty() ? light.preset : "light";
    return {name, fmt::format("at {}, {}  radius {}  ({})", formatShort(light.position.x),
                              formatShort(light.position.y), formatShort(light.radius), place)};
}

Rows statusRows(const live::Draft& draft, const Stage& stage, const Camera& camera, const UiState& state) {
    const Point at = camera.viewport().toWorld(state.pointer);
    const Point pixel{std::floor(at.x), std::floor(at.y)};
    const float brightness = stage.lights().brightnessAt(toSfml(Point{pixel.x + 0.5, pixel.y + 0.5}));
    Rows rows{{"x", formatShort(pixel.x), palette::dim},
              {"y", formatShort(pixel.y), palette::dim},
              {"brightness", withDecimals(brightness, 2), palette::dim},
              {"zoom", withDecimals(camera.zoom() * 100, camera.zoom() < 0.1 ? 1 : 0) + "%", palette::dim}};
    const LightManager& lights = stage.lights();
    if (!lights.getLevel().states.empty())
        rows.push_back({"state", lights.getState().empty() ? std::string(noState) : lights.getState(), palette::dim});
    if (!lights.getLevel().day.empty()) rows.push_back({"hour", formatShort(lights.getHour()), palette::dim});
    if (state.isPaused && stage.isAnimated()) {
        rows.push_back({"paused at", withDecimals(stage.lights().getTime().asSeconds(), 2) + " s", palette::dim});
    }
    if (const std::size_t count = draft.unsaved().size(); count > 0) {
        rows.push_back({"", counted(count, "unsaved edit"), {}, palette::warning});
    }
    if (!state.showsKeys) rows.push_back({"H", "keys"});
    if (const auto light = state.hovered ? state.hovered : state.selected) rows.push_back(lightRow(draft, *light));
    if (stage.isLoading()) rows.push_back({"", "reading the art\u2026", {}, palette::dim});
    return rows;
}

/// Lists the edits that are set aside, then errors with their help or, if there are none, the findings.
Rows problemRows(const live::Session& session, const Stage& stage, const UiState& state) {
    Diagnostics problems = session.faults();
    std::ranges::move(stage.faults(), std::back_inserter(problems));
    const bool hasFaults = hasErrors(problems);
    if (!hasFaults) problems.clear();
    for (const check::Finding& finding : session.findings()) {
        if (hasFaults || !state.layers.findings || finding.diagnostic.severity == Severity::Note) continue;
        problems.push_back(finding.diagnostic);
    }
    std::ranges::stable_sort(problems, std::greater{}, &Diagnostic::severity);

    constexpr std::size_t maxListed = 3;
    Rows rows;
    const auto noteRest = [&rows](std::size_t count, const std::string& where) {
        if (count > maxListed)
            rows.push_back({"", fmt::format("and {} more: {}", count - maxListed, where), {}, palette::dim});
    };
    const std::vector<live::LightEdit> aside = session.draft().setAside();
    for (const live::LightEdit& edit : std::span(aside).first(std::min(aside.size(), maxListed))) {
        rows.push_back({"set aside", fmt::format("{}, since {} has changed there too", describe(edit), edit.file),
                        palette::warning});
    }
    noteRest(aside.size(), "see " + pathToText(session.journalPath().filename()));
    for (const Diagnostic& problem : std::span(problems).first(std::min(problems.size(), maxListed))) {
        rows.push_back({placeOf(problem), problem.message, overlay::colorOf(problem.severity)});
        if (hasFaults && !problem.help.empty()) rows.push_back({"", problem.help, {}, palette::dim});
    }
    noteRest(problems.size(), "see lightbake validate");
    return rows;
}

Rows noticeRows(const live::Session& session, const UiState& state) {
    if (state.asksToClose) {
        return {{"", counted(session.draft().unsaved().size(), "unsaved edit"), {}, palette::warning},
                {"S", "save, and close"},
                {"K", "keep for next time, and close"},
                {"D", "discard, and close"},
                {"Esc", "go back"}};
    }
    if (state.notice.empty()) return {};
    return {{"", state.notice, {}, state.noticeIsFault ? palette::warning : palette::text}};
}

}  // namespace

Hud::Hud(double unit)
    : m_unit(unit),
      m_status(Panel::Flow::Across, unit),
      m_keys(Panel::Flow::Down, unit),
      m_problems(Panel::Flow::Down, unit),
      m_notice(Panel::Flow::Down, unit) {}

void Hud::update(const live::Session& session, const Stage& stage, const Camera& camera, const UiState& state) {
    const Point size = camera.size();
    const double margin = 10 * m_unit;
    const double rulers = state.layers.grid ? 18 * m_unit : 0;
    m_status.set(statusRows(session.draft(), stage, camera, state), size.x);
    m_status.moveTo({0, size.y}, {0, 1});
    m_keys.set(state.showsKeys ? keyRows(state) : Rows{}, 400 * m_unit);
    m_keys.moveTo({size.x - margin, margin + rulers}, {1, 0});
    const double widest = std::clamp(size.x - 8 * margin, 200 * m_unit, 760 * m_unit);
    m_problems.set(problemRows(session, stage, state), widest);
    m_problems.moveTo({margin + 2 * rulers, m_status.box().top - margin}, {0, 1});
    m_notice.set(noticeRows(session, state), std::min(widest, 640 * m_unit));
    m_notice.moveTo({size.x / 2, state.asksToClose ? size.y * 0.4 : margin + rulers}, {0.5, 0});
}

void Hud::draw(sf::RenderTarget& target) const {
    for (const Panel* panel : {&m_keys, &m_problems, &m_status, &m_notice}) panel->draw(target);
}

std::vector<Box> Hud::boxes() const {
    return {m_keys.box(), m_problems.box(), m_status.box(), m_notice.box()};
}

std::string placeOf(const Diagnostic& diagnostic) {
    const Location& at = diagnostic.location;
    return (at.file.empty() ? "level" : pathToText(at.file.filename())) +
           (at.line > 0 ? ":" + std::to_string(at.line) : "");
}

}  // namespace lightbake::viewer
