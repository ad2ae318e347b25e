#include "handle_marks.hpp"

#include <fmt/core.h>

#include <lightbake/text.hpp>

namespace lightbake::viewer {
namespace {

using Role = live::Handle::Role;

/// Draws in the level's pixels. Each mark has a dark edge, to show on any art.
class Painter {
public:
    explicit Painter(const Editor& editor)
        : m_list(*ImGui::GetBackgroundDrawList()),
          m_viewport(editor.camera().viewport()),
          m_sight(editor.camera().sight()),
          m_unit(static_cast<float>(editor.unit())) {}

    void line(Point from, Point to, Color color) {
        if (!Box::between(from, to).touches(m_sight) || !hasRoom()) return;
        m_list.AddLine(pixelOf(from), pixelOf(to), packed(overlay::faded(palette::ground, 0.7 * color.a)), 4 * m_unit);
        m_list.AddLine(pixelOf(from), pixelOf(to), packed(color), 2 * m_unit);
    }

    void outline(const Outline& outline, Color color) {
        std::vector<Point> corners = live::cornersOfOutline(outline);
        if (const auto* circle = std::get_if<Circle>(&outline)) {
            corners.clear();
            for (int degrees = 0; degrees < 360; degrees += 5)
                corners.push_back(circle->center + headingOf(degrees) * circle->radius);
        }
        if (!std::holds_alternative<Line>(outline)) corners.push_back(corners.front());
        for (std::size_t i = 1; i < corners.size(); ++i) line(corners[i - 1], corners[i], color);
    }

    /// A regular polygon. With 4 `sides` it is a diamond.
    void knob(Point at, float radius, int sides, Color color) {
        if (!Box::around(at, 0).touches(m_sight) || !hasRoom()) return;
        m_list.AddNgonFilled(pixelOf(at), (radius + 1.8F) * m_unit, packed(palette::ground), sides);
        m_list.AddNgonFilled(pixelOf(at), radius * m_unit, packed(color), sides);
    }

    void ring(Point at, Color color) {
        if (Box::around(at, 0).touches(m_sight) && hasRoom())
            m_list.AddCircle(pixelOf(at), 9 * m_unit, packed(color), 16, 2 * m_unit);
    }

    void label(Point at, const std::string& text) {
        const ImVec2 corner = toImGui(m_viewport.toPicture(at) + Point{14, 10} * m_unit);
        const ImVec2 size = ImGui::CalcTextSize(text.c_str());
        m_list.AddRectFilled({corner.x - 4, corner.y - 2}, {corner.x + size.x + 4, corner.y + size.y + 2},
                             packed(overlay::faded(palette::ground, 0.85)), 3);
        m_list.AddText(corner, packed(palette::text), text.c_str());
    }

private:
    /// ImGui's indices have 16 bits. The picture's own marks still show what is left out.
    [[nodiscard]] bool hasRoom() const { return m_list.VtxBuffer.size() < 60'000; }
    [[nodiscard]] ImVec2 pixelOf(Point world) const { return toImGui(m_viewport.toPicture(world)); }
    static ImU32 packed(Color color) { return ImGui::ColorConvertFloat4ToU32(toImGui(color)); }

    ImDrawList& m_list;
    overlay::Viewport m_viewport;
    Box m_sight;
    float m_unit;
};

std::string labelOf(const live::Handle& handle, const Geometry& geometry) {
    const auto* light = std::get_if<LightGeometry>(&geometry);
    if (!light) return formatShort(handle.position);
    return handle.role == Role::Radius  ? "radius " + formatShort(light->radius)
           : handle.role == Role::Angle ? "angle " + formatShort(light->angle)
                                        : "spread " + formatShort(light->spread);
}

void drawKnobs(Painter& painter, const Editor& editor, const Pointer& pointer) {
    const std::vector<live::Handle> handles = pointer.handles();
    if (handles.empty()) return;
    const Geometry geometry = editor.selectedGeometry().front().second;
    const auto* light = std::get_if<LightGeometry>(&geometry);
    const std::optional<live::Handle> under = pointer.handleUnder();
    for (const live::Handle& handle : handles) {
        if (light && (handle.role == Role::Angle || (handle.role == Role::Spread && light->spread < 360)))
            painter.line(light->position, handle.position, overlay::faded(palette::accent, 0.35));
    }
    for (const live::Handle& handle : handles) {
        const bool isDiamond = handle.role == Role::Side || handle.role == Role::Spread;
        const Color color =
            handle.role == Role::Radius || handle.role == Role::Corner ? palette::text : palette::accent;
        painter.knob(handle.position, handle == under ? 6.5F : 4.5F, isDiamond ? 4 : 12, color);
    }
    if (under) painter.label(under->position, labelOf(*under, geometry));
}

void drawSketch(Painter& painter, const Outline& shape, const std::vector<Point>& points) {
    if (points.empty()) return;
    const std::optional<Outline> outline = live::outlineThrough(shape, points);
    if (outline) painter.outline(*outline, palette::accent);
    if (!outline && points.size() > 1) painter.line(points.front(), points.back(), palette::accent);
    for (const Point point : points) painter.knob(point, 3.5F, 12, palette::accent);
    const auto* rect = outline ? std::get_if<Rect>(&*outline) : nullptr;
    painter.label(points.back(), rect ? fmt::format("{} \u00d7 {}", formatShort(rect->width), formatShort(rect->height))
                                      : formatShort(points.back()));
}

}  // namespace

void drawHandles(const Editor& editor, const Pointer& pointer, std::optional<Item> hovered) {
    Painter painter(editor);
    if (hovered && hovered->kind != ItemKind::Light)
        painter.outline(std::get<Outline>(*geometryOf(editor.level(), *hovered)), palette::text);
    for (const auto& [item, geometry] : editor.selectedGeometry()) {
        if (const auto* light = std::get_if<LightGeometry>(&geometry)) {
            painter.ring(light->position, palette::accent);
        } else {
            painter.outline(std::get<Outline>(geometry), palette::accent);
        }
    }
    drawKnobs(painter, editor, pointer);
    if (!ImGui::GetIO().WantCaptureMouse) drawSketch(painter, editor.state().shape, pointer.sketch());
    if (const std::optional<Box> box = pointer.selectionBox())
        painter.outline(Rect{box->left, box->top, box->width(), box->height()}, overlay::faded(palette::text, 0.7));
}

}  // namespace lightbake::viewer
