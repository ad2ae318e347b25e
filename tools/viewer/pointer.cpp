#include "pointer.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/json.hpp>
#include <lightbake/outline_points.hpp>
#include <utility>

namespace lightbake::viewer {
namespace {

/// The movement of a plain click, in the window's pixels.
constexpr double clickSlack = 3;

}  // namespace

Point Pointer::inWorld() const {
    return m_editor.camera().viewport().toWorld(m_editor.state().pointer);
}

double Pointer::reach() const {
    return 8 * m_editor.unit() / m_editor.camera().zoom();
}

Point Pointer::snapped(Point point, std::span<const Item> ignored) const {
    const bool isFree = m_modifiers.command;
    // The pointer is at the middle of a pixel, which is to round down.
    return live::snapped(point - Point{1e-6, 1e-6}, m_editor.draft().level(), ignored, isFree ? -1 : reach(),
                         isFree ? 1 : m_editor.state().grid);
}

std::optional<Item> Pointer::hovered() const {
    if (m_drag || m_editor.state().drawsOutlines()) return m_drag ? m_drag->held : std::nullopt;
    std::optional<Item> nearest;
    double minDistance = 1.25 * reach();
    for (const Item item : m_editor.markedItems()) {
        // A light's dot lies over any outline.
        if (nearest && nearest->kind == ItemKind::Light && item.kind != ItemKind::Light) break;
        const double distance = live::distanceTo(*geometryOf(m_editor.level(), item), inWorld());
        if (distance > minDistance || (distance == minDistance && nearest && m_editor.isSelected(*nearest))) continue;
        minDistance = distance;
        nearest = item;
    }
    return nearest;
}

std::vector<live::Handle> Pointer::handles() const {
    if (m_editor.selection().size() != 1 || m_editor.state().tool) return {};
    const Item item = m_editor.selection().front();
    const std::optional<Geometry> geometry = geometryOf(m_editor.level(), item);
    if (!geometry || !m_editor.isMovable(item)) return {};
    return live::handlesOf(*geometry, 3 * reach());
}

std::optional<live::Handle> Pointer::handleUnder() const {
    std::optional<live::Handle> nearest;
    double minDistance = reach();
    // A small light's handles must not keep it from being moved.
    for (const auto& [item, geometry] : m_editor.selection().size() == 1 ? m_editor.selectedGeometry() : Reshaping{}) {
        if (item.kind == ItemKind::Light) minDistance = std::min(minDistance, live::distanceTo(geometry, inWorld()));
    }
    for (const live::Handle& handle : handles()) {
        if (length(handle.position - inWorld()) >= minDistance) continue;
        minDistance = length(handle.position - inWorld());
        nearest = handle;
    }
    return nearest;
}

std::vector<Point> Pointer::sketch() const {
    if (!m_editor.state().drawsOutlines()) return {};
    std::vector<Point> points = m_corners;
    const bool closes = points.size() >= 3 && length(inWorld() - points.front()) <= reach();
    points.push_back(closes ? points.front() : snapped(inWorld()));
    return points;
}

std::optional<Box> Pointer::selectionBox() const {
    if (!m_drag || m_drag->kind != Drag::Kind::SelectBox) return std::nullopt;
    return Box::between(m_drag->start, inWorld());
}

Point Pointer::offsetOfMove(const Drag& drag) const {
    const Point moved = inWorld() - drag.start;
    const Geometry held = *geometryOf(m_editor.draft().level(), *drag.held);
    if (const auto* light = std::get_if<LightGeometry>(&held)) {
        // By whole pixels, so that coordinates stay as round as they were written.
        if (!m_modifiers.command) return {std::round(moved.x), std::round(moved.y)};
        return live::snapped(light->position + moved, {}, {}, 0, m_editor.state().grid) - light->position;
    }
    const Point corner = std::ranges::min(live::cornersOfOutline(std::get<Outline>(held)), {},
                                          [&drag](Point point) { return length(point - drag.start); });
    return snapped(corner + moved, m_editor.selection()) - corner;
}

void Pointer::dragItems(Drag& drag) {
    drag.dragged = drag.original;
    if (drag.kind == Drag::Kind::Handle) {
        auto& [item, geometry] = drag.dragged.front();
        const Point to = inWorld() + (drag.handle.position - drag.start);
        geometry = live::withHandleAt(geometry, drag.handle,
                                      item.kind == ItemKind::Light ? to : snapped(to, m_editor.selection()),
                                      m_modifiers.command ? 15 : 1);
    } else {
        const Point offset = offsetOfMove(drag);
        for (auto& [item, geometry] : drag.dragged) geometry = live::movedBy(geometry, offset);
    }
    if (!m_editor.preview(drag.dragged)) m_drag.reset();
}

void Pointer::move(Point pixel, Modifiers modifiers) {
    update();
    m_modifiers = modifiers;
    const Point last = std::exchange(m_editor.state().pointer, pixel);
    if (!m_drag || pixel == last) return;
    m_drag->hasMoved = m_drag->hasMoved || length(pixel - m_lastClick) > clickSlack;
    if (m_drag->kind == Drag::Kind::Pan) {
        m_editor.camera().pan(pixel - last);
    } else if (m_drag->kind != Drag::Kind::SelectBox && m_drag->hasMoved) {
        dragItems(*m_drag);
    }
}

void Pointer::startSelecting(Drag& drag) {
    const std::optional<live::Handle> handle = m_modifiers.shift ? std::nullopt : handleUnder();
    drag.held = handle ? m_editor.selection().front() : hovered();
    if (m_modifiers.shift) {
        drag.kind = Drag::Kind::SelectBox;
    } else if (drag.held) {
        if (!m_editor.isSelected(*drag.held)) m_editor.select({*drag.held});
        drag.kind = handle ? Drag::Kind::Handle : Drag::Kind::Move;
        drag.handle = handle.value_or(live::Handle{});
        drag.original = m_editor.selectedGeometry();
    }
}

void Pointer::press(sf::Mouse::Button button, Modifiers modifiers) {
    if (m_drag) return;
    m_modifiers = modifiers;
    m_editor.draft().endStep();
    const UiState& state = m_editor.state();
    const bool repeats = length(state.pointer - std::exchange(m_lastClick, state.pointer)) <= clickSlack;
    if (button == sf::Mouse::Button::Right) return pressRight();
    if (button == sf::Mouse::Button::Left && state.tool == ItemKind::Light) return addLight();
    if (button == sf::Mouse::Button::Left && state.tool)
        return repeats && !m_corners.empty() ? finishOutline() : addCorner();
    Drag drag{.button = button, .start = inWorld(), .revision = m_editor.draft().revision()};
    if (button == sf::Mouse::Button::Left) startSelecting(drag);
    m_drag = std::move(drag);
}

void Pointer::release(sf::Mouse::Button button) {
    update();
    const bool isLeft = button == sf::Mouse::Button::Left;
    const bool hasMoved = length(m_editor.state().pointer - m_lastClick) > clickSlack;
    if (isLeft && m_corners.size() == 1 && hasMoved) addCorner();
    if (!m_drag || m_drag->button != button) return;
    const Drag drag = *std::exchange(m_drag, std::nullopt);
    m_editor.endPreview();
    if (!drag.dragged.empty()) {
        m_editor.reshape(drag.dragged);
        m_editor.draft().endStep();
    } else if (drag.kind == Drag::Kind::SelectBox && drag.hasMoved) {
        selectInBox(Box::between(drag.start, inWorld()));
    } else if (drag.kind == Drag::Kind::SelectBox && drag.held) {
        std::vector<Item> items = m_editor.selection();
        if (std::erase(items, *drag.held) == 0) items.push_back(*drag.held);
        m_editor.select(std::move(items));
    } else if (isLeft && !drag.hasMoved && drag.kind != Drag::Kind::SelectBox) {
        m_editor.select(drag.held ? std::vector{*drag.held} : std::vector<Item>{});
    }
}

void Pointer::selectInBox(const Box& box) {
    std::vector<Item> items = m_editor.selection();
    for (const Item item : m_editor.movableItems()) {
        if (box.joined(live::extentOfGeometry(*geometryOf(m_editor.level(), item))) == box) items.push_back(item);
    }
    m_editor.select(std::move(items));
}

void Pointer::pressRight() {
    if (m_editor.state().drawsOutlines()) return finishOutline();
    const std::optional<live::Handle> handle = handleUnder();
    if (!handle || handle->role != live::Handle::Role::Corner) return addLight();
    const auto [item, geometry] = m_editor.selectedGeometry().front();
    const std::optional<Geometry> fewer = live::withoutCorner(geometry, handle->index);
    if (!fewer) return m_editor.notify("This outline cannot lose a corner.");
    m_editor.reshape({{item, *fewer}});
    m_editor.draft().endStep();
}

void Pointer::addLight() {
    const Point at = inWorld();
    NewItem light{ItemKind::Light, "", valuesAt(Point{std::floor(at.x), std::floor(at.y)})};
    const Level& level = m_editor.level();
    for (const Item item : m_editor.selection()) {
        const std::string preset = item.kind == ItemKind::Light ? level.lights[item.index].preset : nameOf(level, item);
        if (item.kind != ItemKind::State && !preset.empty() && preset != level.defaults.preset)
            setValue(light.values, "preset", jsonString(preset));
    }
    m_editor.add(light);
}

void Pointer::addCorner() {
    m_corners = sketch();
    const bool isClosed = m_corners.size() > 3 && m_corners.back() == m_corners.front();
    if (isClosed || (m_corners.size() == 2 && m_editor.state().shapeTakesTwoPoints())) finishOutline();
}

void Pointer::finishOutline() {
    const UiState& state = m_editor.state();
    const auto outline = live::outlineThrough(state.shape, std::exchange(m_corners, {}));
    if (!outline || !state.tool) return;
    NewItem item{*state.tool, "", valuesAt(*outline)};
    // A zone must promise something.
    if (item.kind == ItemKind::Zone) setValue(item.values, "min", "0.3");
    m_editor.add(item);
}

bool Pointer::removeLastCorner() {
    if (m_corners.empty()) return false;
    m_corners.pop_back();
    return true;
}

bool Pointer::cancel() {
    const bool wasBusy = m_drag || !m_corners.empty();
    m_drag.reset();
    m_corners.clear();
    m_editor.endPreview();
    return wasBusy;
}

void Pointer::update() {
    if (!m_editor.state().drawsOutlines()) m_corners.clear();
    if (m_editor.state().shapeTakesTwoPoints() && m_corners.size() > 1) m_corners.resize(1);
    const bool isStale = m_drag && (m_drag->revision != m_editor.draft().revision() ||
                                    (!m_drag->original.empty() && m_editor.selection().empty()));
    if (isStale && m_drag->kind != Drag::Kind::Pan) cancel();
}

void Pointer::scroll(double notches) {
    // Only resize a selected light, or zooming over many lights would edit one.
    const std::optional<Item> item = m_drag ? std::nullopt : hovered();
    if (!item || item->kind != ItemKind::Light || !m_editor.isSelected(*item))
        return m_editor.camera().zoomBy(notches, m_editor.state().pointer);
    auto light = std::get<LightGeometry>(*geometryOf(m_editor.level(), *item));
    // A step down retraces a step up.
    const double base = notches > 0 ? light.radius : light.radius - 1;
    const double step = base < 40 ? 2 : base < 200 ? 5 : base < 600 ? 10 : base < 2000 ? 50 : 200;
    const double change = std::copysign(std::max(std::round(step * std::abs(notches)), 1.0), notches);
    light.radius = static_cast<float>(std::max(light.radius + change, 1.0));
    m_editor.reshape({{*item, light}});
}

}  // namespace lightbake::viewer
