#include "editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/text.hpp>
#include <utility>

#include "hud.hpp"

namespace lightbake::viewer {

Editor::Editor(live::Session& session, Stage& stage, Camera& camera, double unit)
    : m_session(session), m_stage(stage), m_camera(camera), m_unit(unit) {
    m_state.pointer = camera.size() * 0.5;
    if (const std::size_t count = session.draft().unsaved().size(); count > 0) {
        notify(fmt::format("Took up {} from last time.", counted(count, "unsaved edit")));
    }
}

void Editor::notify(std::string notice, bool isFault) {
    m_state.notice = std::move(notice);
    m_state.noticeIsFault = isFault;
    m_noticeEnd = std::chrono::steady_clock::now() + std::chrono::seconds(isFault ? 8 : 4);
}

bool Editor::update() {
    const bool isReloaded = m_shownRevision != m_session.revision();
    if (isReloaded) {
        const bool hadArea = !m_stage.area().empty();
        showDraft();
        if (!hadArea) m_camera.fit(m_stage.area(), Panel::barHeight * m_unit);
        m_session.keepEdits();
    }
    if (m_state.notice.empty() || std::chrono::steady_clock::now() < m_noticeEnd) return isReloaded;
    m_state.notice.clear();
    return true;
}

void Editor::showDraft() {
    m_shownRevision = m_session.revision();
    ++m_revision;
    m_stage.show(m_session.draft());
    const std::vector<Light>& lights = m_session.draft().level().lights;
    const auto isSelected = [this](const Light& light) {
        return light.id == m_selectedLight.id && (!light.id.empty() || light.position == m_selectedLight.position);
    };
    std::optional<std::size_t>& selected = m_state.selected;
    if (selected && (*selected >= lights.size() || !isSelected(lights[*selected]))) {
        const auto found = std::ranges::find_if(lights, isSelected);
        selected = found == lights.end() ? std::nullopt : std::optional<std::size_t>(found - lights.begin());
    }
    if (selected) m_selectedLight = lights[*selected];
    if (!selected && m_drag && m_drag->lightStart) m_drag.reset();
    m_state.hovered = lightUnderPointer();
}

std::optional<std::size_t> Editor::lightUnderPointer() const {
    if (!m_state.layers.lights) return std::nullopt;
    const std::vector<Light>& lights = m_session.draft().level().lights;
    const Point pointer = pointerInWorld();
    std::optional<std::size_t> nearest;
    double minDistance = 10 * m_unit / m_camera.zoom();
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const double distance = length(lights[index].position - pointer);
        if (distance > minDistance || (distance == minDistance && nearest == m_state.selected)) continue;
        minDistance = distance;
        nearest = index;
    }
    return nearest;
}

void Editor::place(std::size_t light, const Placement& placement) {
    m_session.draft().place(light, placement);
    m_stage.showLight(m_session.draft(), light);
    for (const std::size_t copy : m_session.draft().copiesOf(light)) m_stage.showLight(m_session.draft(), copy);
    m_state.selected = light;
    m_selectedLight = m_session.draft().level().lights[light];
    ++m_revision;
}

void Editor::handle(const sfml::Event& event) {
    try {
        if (event.pointer) movePointer({event.pointer->x + 0.5, event.pointer->y + 0.5});
        if (event.closes) {
            close();
        } else if (event.buttonUp) {
            m_drag.reset();
            m_session.draft().endStep();
        } else if (m_state.asksToClose) {
            if (event.pressed) answerToClose(*event.pressed);
        } else if (event.buttonDown) {
            pressButton(*event.buttonDown);
        } else if (event.wheel != 0) {
            scroll(event.wheel);
        } else if (event.pressed && event.command) {
            pressCommand(*event.pressed, event.shift);
        } else if (event.pressed) {
            pressKey(*event.pressed, event.shift);
        }
    } catch (const Failure& failure) {
        m_drag.reset();
        m_state.asksToClose = false;
        const Diagnostic& fault = failure.diagnostic();
        notify(placeOf(fault) + ": " + fault.message + (fault.help.empty() ? "" : "; " + fault.help), true);
    }
    if (m_shownRevision != m_session.revision()) showDraft();
    if (m_drag) return;
    m_state.hovered = lightUnderPointer();
    if (event.buttonUp || event.buttonDown || event.pressed || event.wheel != 0) m_session.keepEdits();
}

void Editor::movePointer(Point pointer) {
    const Point last = std::exchange(m_state.pointer, pointer);
    if (!m_drag) return;
    if (!m_drag->lightStart) return m_camera.pan(pointer - last);
    const Point moved = pointerInWorld() - m_drag->start;
    // Ignore the small movement of a plain click.
    m_drag->hasMoved = m_drag->hasMoved || length(moved) * m_camera.zoom() > 3;
    if (!m_drag->hasMoved) return;
    // Move by whole pixels, so that coordinates stay as round as they were written.
    const Point position = *m_drag->lightStart + Point{std::round(moved.x), std::round(moved.y)};
    place(*m_state.selected, {position, m_selectedLight.radius});
}

void Editor::pressButton(sf::Mouse::Button button) {
    m_session.draft().endStep();
    if (button == sf::Mouse::Button::Right) return addLight();
    m_drag = Drag{pointerInWorld()};
    if (button != sf::Mouse::Button::Left) return;
    m_state.selected = lightUnderPointer();
    if (!m_state.selected) return;
    m_selectedLight = m_session.draft().level().lights[*m_state.selected];
    m_drag->lightStart = m_selectedLight.position;
}

void Editor::addLight() {
    const Point at = pointerInWorld();
    const std::string preset = m_state.selected ? m_selectedLight.preset : "";
    m_state.selected = m_session.draft().add({std::floor(at.x), std::floor(at.y)}, preset);
    m_selectedLight = m_session.draft().level().lights.back();
    m_state.layers.lights = true;
    showDraft();
}

void Editor::scroll(double notches) {
    // Only resize the selected light, or zooming over many lights would edit one.
    const bool isOnSelected = m_state.selected && (m_drag || lightUnderPointer() == m_state.selected);
    if (!isOnSelected) return m_camera.zoomBy(notches, m_state.pointer);
    const double radius = m_selectedLight.radius;
    // A step down retraces a step up.
    const double base = notches > 0 ? radius : radius - 1;
    const double step = base < 40 ? 2 : base < 200 ? 5 : base < 600 ? 10 : base < 2000 ? 50 : 200;
    const double change = std::copysign(std::max(std::round(step * std::abs(notches)), 1.0), notches);
    place(*m_state.selected, {m_selectedLight.position, static_cast<float>(radius + change)});
}

void Editor::pressArrow(Point direction, bool shift) {
    if (!m_state.selected) return m_camera.pan(direction * (-80 * m_unit));
    place(*m_state.selected, {m_selectedLight.position + direction * (shift ? 10 : 1), m_selectedLight.radius});
}

void Editor::pressKey(Key key, bool shift) {
    overlay::Layers& layers = m_state.layers;
    const std::initializer_list<std::pair<Key, bool*>> switches = {
        {Key::L, &layers.lights}, {Key::R, &layers.radii},        {Key::W, &layers.walls}, {Key::A, &layers.areas},
        {Key::Z, &layers.zones},  {Key::F, &layers.findings},     {Key::G, &layers.grid},  {Key::H, &m_state.showsKeys},
        {Key::U, &m_state.isLit}, {Key::Space, &m_state.isPaused}};
    for (const auto& [switchKey, isOn] : switches) {
        if (key == switchKey) *isOn = !*isOn;
    }
    const auto is = [key](Key one) { return key == one ? 1.0 : 0.0; };
    const Point arrow{is(Key::Right) - is(Key::Left), is(Key::Down) - is(Key::Up)};
    if (arrow != Point{}) pressArrow(arrow, shift);
    const double notches = is(Key::Equal) + is(Key::Add) - is(Key::Hyphen) - is(Key::Subtract);
    if (notches != 0) m_camera.zoomBy(notches, m_camera.size() * 0.5);
    if (key == Key::Num0) m_camera.fit(m_stage.area(), Panel::barHeight * m_unit);
    if (key == Key::Num1) m_camera.setZoom(1, m_state.pointer);
    const auto hours = static_cast<float>(is(Key::Period) - is(Key::Comma));
    if (hours != 0) m_stage.stepHour(shift ? hours : hours / 4);
    if (key == Key::S) m_stage.stepState(shift ? -1 : 1);
    if (hours != 0 || key == Key::S) ++m_revision;
    if (key == Key::N) goToNextFinding();
    if (key == Key::Q) close();
    if (key != Key::Escape) return;
    m_state.selected.reset();
    m_drag.reset();
}

void Editor::pressCommand(Key key, bool shift) {
    if (key == Key::S) save();
    if (key == Key::Q || key == Key::W) close();
    if (key != Key::Z && key != Key::Y) return;
    m_drag.reset();
    const bool undoes = key == Key::Z && !shift;
    live::Draft& draft = m_session.draft();
    if (!(undoes ? draft.undo() : draft.redo())) return notify(undoes ? "Nothing to undo." : "Nothing to redo.");
    showDraft();
}

void Editor::goToNextFinding() {
    const check::Findings& findings = m_session.findings();
    for (std::size_t tried = 0; tried < findings.size(); ++tried) {
        const check::Finding& finding = findings[m_nextFinding++ % findings.size()];
        if (!finding.place) continue;
        m_camera.setZoom(std::max(m_camera.zoom(), 0.5), m_state.pointer);
        m_camera.centerOn(*finding.place);
        m_state.layers.findings = true;
        return notify(placeOf(finding.diagnostic) + ": " + finding.diagnostic.message, true);
    }
    notify("No finding has a place to go to.");
}

void Editor::save() {
    m_drag.reset();
    const std::size_t before = m_session.draft().unsaved().size();
    if (before == 0) return notify("Nothing to save.");
    m_session.save();
    const std::size_t left = m_session.draft().unsaved().size();
    notify(fmt::format("Saved {}{}", counted(before - std::min(left, before), "edit"),
                       left == 0 ? "." : fmt::format(", but not the {} set aside.", left)),
           left > 0);
}

void Editor::close() {
    m_drag.reset();
    const bool isKept = m_session.keepEdits();
    m_isDone = m_session.draft().unsaved().empty() || (m_state.asksToClose && isKept);
    m_state.asksToClose = true;
}

void Editor::answerToClose(Key key) {
    if (key == Key::Escape) m_state.asksToClose = false;
    if (key == Key::S) save();
    if (key == Key::D) {
        m_session.draft().discard();
        m_state.selected.reset();
        showDraft();
    }
    if (key == Key::S || key == Key::D || key == Key::K) close();
}

}  // namespace lightbake::viewer
