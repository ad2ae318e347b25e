#include "overlay/marks.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/pose.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <numbers>
#include <set>
#include <unordered_set>

#include "mark_outlines.hpp"
#include "overlay/labels.hpp"
#include "wall_marks.hpp"

namespace lightbake::overlay {
namespace {

/// The light's hue at full brightness, a little paler.
Color markColorOf(const Light& light) {
    const Color color = light.cycle.colors.empty() ? light.color : light.cycle.colors.front();
    const float largest = std::max({color.r, color.g, color.b});
    if (!light.enabled || largest == 0) return palette::dim;
    const auto lifted = [largest](float channel) { return 0.25F + 0.75F * channel / largest; };
    return {lifted(color.r), lifted(color.g), lifted(color.b), 1};
}

std::string thresholdsOf(const Zone& zone) {
    if (zone.min && zone.max) return fmt::format("{} to {}", formatShort(*zone.min), formatShort(*zone.max));
    if (zone.min) return "\u2265 " + formatShort(*zone.min);
    return zone.max ? "\u2264 " + formatShort(*zone.max) : "";
}

/// The smallest of 1, 2, 5, 10, 20 ... that is at least `minStep`.
double roundStep(double minStep) {
    const double power = std::pow(10, std::floor(std::log10(std::max(minStep, 1.0))));
    for (const double factor : {1, 2, 5}) {
        if (power * factor >= minStep) return power * factor;
    }
    return power * 10;
}

/// Thins out marks by admitting one per grid square.
class MarkThinner {
public:
    explicit MarkThinner(double side) : m_side(side) {}

    bool admits(Point point) {
        const auto square = [this](double at) { return static_cast<std::int64_t>(std::floor(at / m_side)); };
        return m_taken.insert(square(point.y) * (std::int64_t{1} << 32) + square(point.x)).second;
    }

private:
    double m_side;
    std::unordered_set<std::int64_t> m_taken;
};

class Marker {
public:
    Marker(const Level& level, const Marks& marks, Drawing& drawing)
        : m_level(level), m_marks(marks), m_drawing(drawing), m_labels(drawing.bounds(), marks.unit) {
        for (const Box& box : marks.reserved) m_labels.reserve(box);
    }

    /// Draws shapes back to front, then labels in order of importance.
    void draw() {
        const Layers& layers = m_marks.layers;
        if (layers.grid) drawGrid();
        if (layers.walls) drawWalls();
        if (layers.areas) drawAreas();
        if (layers.zones) drawZones();
        if (layers.radii) drawRadii();
        if (layers.lights) drawLights();
        for (const std::size_t light : m_marks.highlighted) highlight(m_level.lights[light]);
        if (layers.findings) drawFindings();
        for (const Box& dot : m_dots) m_labels.reserve(dot);
        for (const Tag& tag : m_zoneTags) labelArea(tag);
        labelLights(true);
        for (const Tag& tag : m_areaTags) labelArea(tag);
        for (const Tag& tag : m_wallTags) labelArea(tag);
        labelLights(false);
        if (layers.grid) labelCrossings();
        m_labels.drawOn(m_drawing);
    }

private:
    struct Tag {
        Box box;
        Label label;
    };

    [[nodiscard]] double px(double size) const { return size * m_marks.unit; }
    [[nodiscard]] const Viewport& view() const { return m_marks.viewport; }
    [[nodiscard]] bool isInSight(const Box& box) const { return box.grown(px(8)).touches(m_drawing.bounds()); }
    [[nodiscard]] Box world() const {
        return Box::between(view().corner, view().toWorld({m_drawing.bounds().right, m_drawing.bounds().bottom}));
    }
    [[nodiscard]] double gridStep() const { return roundStep(px(90) / view().zoom); }

    static std::vector<double> multiplesOf(double step, double low, double high) {
        std::vector<double> multiples;
        for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step < high; ++i) {
            multiples.push_back(static_cast<double>(i) * step);
        }
        return multiples;
    }

    void drawGrid() {
        const Box picture = m_drawing.bounds();
        const Pen pen{rgb(0xb4bccc, 0.26), 1};
        for (const double x : multiplesOf(gridStep(), world().left, world().right)) {
            const double at = std::floor(view().toPicture(Point{x, 0}).x) + 0.5;
            m_drawing.stroke({{at, 0}, {at, picture.bottom}}, pen);
            m_labels.placeAt({at, px(2)}, {0.5, 0}, {"", formatShort(x)});
        }
        for (const double y : multiplesOf(gridStep(), world().top, world().bottom)) {
            const double at = std::floor(view().toPicture(Point{0, y}).y) + 0.5;
            m_drawing.stroke({{0, at}, {picture.right, at}}, pen);
            m_labels.placeAt({px(2), at}, {0, 0.5}, {"", formatShort(y)});
        }
    }

    /// Labels grid crossings in a large picture, whose edge rulers are off screen when viewing its middle.
    void labelCrossings() {
        if (std::max(m_drawing.width(), m_drawing.height()) < px(1600)) return;
        for (const double y : multiplesOf(5 * gridStep(), world().top, world().bottom)) {
            for (const double x : multiplesOf(5 * gridStep(), world().left, world().right)) {
                const Point at = view().toPicture(Point{x, y});
                if (!m_labels.placeAt(at + Point{px(3), px(3)}, {}, {"", formatShort(x) + ", " + formatShort(y)}))
                    continue;
                m_drawing.dot(at, px(2), palette::text);
            }
        }
    }

    /// Returns its box in the picture, which is empty if nothing was drawn.
    Box drawOutline(const Outline& outline, Pen pen, double fillAlpha, MarkThinner& specks) {
        geometry::Obstacle shape = lighting::obstacleOf(outline);
        for (Point& point : shape.points) point = view().toPicture(point);
        const Box box = Box::holding(shape.points);
        if (!isInSight(box)) return {};
        const double size = std::max(box.width(), box.height());
        if (size < px(4)) {
            if (specks.admits(box.middle())) m_drawing.dot(box.middle(), px(1), faded(pen.color, 0.6));
            return box;
        }
        if (shape.solid) {
            if (fillAlpha > 0) m_drawing.fill(shape.points, faded(pen.color, fillAlpha));
            shape.points.push_back(shape.points.front());
        }
        // A thin shape's two sides would run together.
        if (shape.solid && std::min(box.width(), box.height()) < px(8)) pen = {pen.color, px(1), pen.dash};
        m_drawing.stroke(std::move(shape.points), pen);
        return box;
    }

    void drawWalls() {
        WallMarks walls(m_marks.unit);
        MarkThinner specks(px(2));
        for (const Wall& wall : m_level.walls) {
            geometry::Obstacle shape = lighting::obstacleOf(wall.outline);
            const Box inWorld = Box::holding(shape.points);
            const Box box = Box::between(view().toPicture({inWorld.left, inWorld.top}),
                                         view().toPicture({inWorld.right, inWorld.bottom}));
            if (inWorld.empty() || !isInSight(box)) continue;
            const std::string heights = heightsOf(wall);
            const Color color = heights.empty() ? palette::wall : palette::passableWall;
            const double size = std::max(box.width(), box.height());
            if (size >= px(4)) {
                walls.add(std::move(shape), {wall.id, heights, wall.enabled}, color);
            } else if (specks.admits(box.middle())) {
                walls.addSpeck(box.middle(), color);
            }
            if (size < px(40)) continue;
            // A forest needs only one label for each kind of tree.
            if (wall.id.empty() && (heights.empty() || !m_labelledHeights.insert(heights).second)) continue;
            m_wallTags.push_back({box, {wall.id, wall.enabled ? heights : "open", color}});
        }
        walls.drawOn(m_drawing, view());
    }

    static std::string heightsOf(const Wall& wall) {
        std::vector<std::string> parts;
        if (wall.base > 0) parts.push_back("base " + formatShort(wall.base));
        if (wall.height) parts.push_back("height " + formatShort(*wall.height));
        if (wall.opening)
            parts.push_back(
                fmt::format("opening {} to {}", formatShort(wall.opening->sill), formatShort(wall.opening->lintel)));
        if (wall.transmit) parts.push_back("glass " + toHex(*wall.transmit));
        return fmt::format("{}", fmt::join(parts, ", "));
    }

    /// Not filled, which would hide the ambient.
    void drawAreas() {
        MarkThinner specks(px(2));
        for (const Area& area : m_level.areas) {
            Box box;
            for (const Outline& border : bordersOf(area.outline))
                box = box.joined(drawOutline(border, {palette::area, px(1.4), px(10), true}, 0, specks));
            if (std::max(box.width(), box.height()) < px(40)) continue;
            const std::string ambient = area.ambient ? toHex(*area.ambient) : "no ambient";
            m_areaTags.push_back({box, {area.id, area.roof ? ambient + ", roof" : ambient, palette::area}});
        }
    }

    void drawZones() {
        MarkThinner specks(px(2));
        for (const Zone& zone : m_level.zones) {
            const Box box = drawOutline(zone.outline, {palette::zone, px(1.6), px(6), true}, 0.1, specks);
            if (!box.empty()) m_zoneTags.push_back({box, {zone.id, thresholdsOf(zone), palette::zone}});
        }
    }

    void labelArea(const Tag& tag) {
        const Box seen = tag.box.clipped(m_drawing.bounds());
        if (seen.empty()) return;
        const double middle = seen.left + seen.width() / 2;
        if (m_labels.placeAt({middle, seen.top - px(3)}, {0.5, 1}, tag.label)) return;
        if (m_labels.placeAt({middle, seen.bottom + px(3)}, {0.5, 0}, tag.label)) return;
        m_labels.placeBeside({middle, seen.top + seen.height() / 2}, 0, tag.label);
    }

    [[nodiscard]] lighting::Pose poseOf(const Light& light) const {
        return m_marks.time ? lighting::poseAt(light, *m_marks.time, 0) : lighting::poseAtRest(light);
    }

    void drawSource(const lighting::Pose& pose, const Pen& pen) {
        const Point along = headingOf(pose.angle);
        const Outline& source = *pose.source;
        for (const Outline& border :
             std::holds_alternative<Polygon>(source) ? bordersOf(source) : std::vector{source}) {
            geometry::Obstacle shape = lighting::obstacleOf(border);
            if (shape.solid && !shape.points.empty()) shape.points.push_back(shape.points.front());
            for (Point& point : shape.points)
                point = view().toPicture(pose.center + along * point.x + Point{-along.y, along.x} * point.y);
            m_drawing.stroke(std::move(shape.points), pen);
        }
    }

    void drawReach(const Light& light, const Pen& pen) {
        const bool isDashed = !light.enabled || light.blend == Blend::Subtract;
        const Pen rim{pen.color, pen.width, isDashed ? px(5) : 0, pen.halo};
        if (light.source) {
            drawSource(poseOf(light), rim);
        } else {
            m_drawing.stroke(outlineOfReach(poseOf(light), view()), rim);
        }
        const Point center = view().toPicture(light.position);
        const Pen dotted{pen.color, pen.width, px(2), pen.halo};
        if (const double orbit = light.orbit.radius * view().zoom; std::abs(orbit) > px(4)) {
            m_drawing.stroke(ellipseArc(center, {orbit, 0}, {0, orbit}), dotted);
        }
        if (light.route.points.empty()) return;
        std::vector<Point> route;
        for (const Point offset : light.route.points) route.push_back(center + offset * view().zoom);
        route.push_back(route.front());
        m_drawing.stroke(std::move(route), dotted);
    }

    /// As outlines come to fill the picture they first fade, and then only some are drawn.
    void drawRadii() {
        const Box sight = world();
        std::vector<std::size_t> seen;
        double ink = 0;
        for (std::size_t index = 0; index < m_level.lights.size(); ++index) {
            const Light& light = m_level.lights[index];
            const Box box = lighting::boundsOverTime(light).clipped(sight);
            if (box.empty() || light.radius * view().zoom < px(7)) continue;
            seen.push_back(index);
            ink += px(std::numbers::pi / 2) * (box.width() + box.height()) * view().zoom;
        }
        const double inked = ink / m_drawing.width() / m_drawing.height();
        const double alpha = std::clamp(0.95 - 9 * inked, 0.36, 0.8);
        for (const std::size_t index : seen) {
            // The golden ratio spreads the choice evenly, and keeps it steady while the view moves.
            if (std::fmod(static_cast<double>(index) * std::numbers::phi, 1) * inked > 0.09) continue;
            const Light& light = m_level.lights[index];
            drawReach(light, {faded(markColorOf(light), alpha), px(1.1), 0, true});
        }
    }

    void drawDot(const Light& light, double radius) {
        const Point center = view().toPicture(light.position);
        m_drawing.dot(center, radius + px(1.4), faded(palette::ground, 0.85));
        m_drawing.dot(center, radius, markColorOf(light));
        if (!light.enabled || light.blend == Blend::Subtract) m_drawing.dot(center, radius * 0.6, palette::ground);
        m_dots.push_back(Box::around(center, radius));
    }

    void drawLights() {
        const auto isSeen = [this](const Light& light) {
            return isInSight(Box::around(view().toPicture(light.position), 0));
        };
        const auto count = static_cast<double>(std::ranges::count_if(m_level.lights, isSeen));
        m_spacing = std::sqrt(1.0 * m_drawing.width() * m_drawing.height() / std::max(count, 1.0));
        m_dotRadius = std::clamp(m_spacing / 18, px(1.4), px(4));
        MarkThinner thinner(std::max(m_dotRadius, std::min(px(200) * px(1) / m_spacing, px(16))));
        for (std::size_t index = 0; index < m_level.lights.size(); ++index) {
            const Light& light = m_level.lights[index];
            // Lights often share a place, and each name there is worth a label.
            const bool isNamed = !light.id.empty() && m_spacing > px(40);
            if (!isSeen(light) || !(thinner.admits(view().toPicture(light.position)) || isNamed)) continue;
            drawDot(light, m_dotRadius);
            if (std::ranges::count(m_marks.highlighted, index) == 0) m_dotted.push_back(&light);
        }
    }

    static std::string radiusOf(const Light& light) { return "r" + formatShort(light.radius); }

    void highlight(const Light& light) {
        const Point center = view().toPicture(light.position);
        drawReach(light, {palette::text, px(1.6), 0, true});
        m_drawing.stroke(ellipseArc(center, {px(9), 0}, {0, px(9)}), {palette::text, px(1.6), 0, true});
        drawDot(light, px(4.5));
        m_labels.placeBeside(center, px(10), {light.id.empty() ? light.preset : light.id, radiusOf(light)});
    }

    void labelLights(bool named) {
        MarkThinner thinner(px(90));
        for (const Light* light : m_dotted) {
            const bool tellsRadius = m_marks.layers.radii && m_spacing > px(85);
            if (light->id.empty() == named || (!named && !tellsRadius)) continue;
            const Point center = view().toPicture(light->position);
            if (m_spacing < px(named ? 40 : 150) && !thinner.admits(center)) continue;
            m_labels.placeBeside(center, m_dotRadius, {light->id, tellsRadius ? radiusOf(*light) : ""});
        }
    }

    /// A pin above the place, so that it hides no light.
    void drawFindings() {
        std::vector<std::pair<Point, const Diagnostic*>> pins;
        for (const Severity severity : {Severity::Error, Severity::Warning}) {
            for (const check::Finding& finding : m_marks.findings) {
                if (!finding.place || finding.diagnostic.severity != severity) continue;
                const Point place = view().toPicture(*finding.place);
                const Point head = place + Point{0, place.y < px(48) ? px(20) : -px(20)};
                const auto isNear = [&](const auto& pin) { return length(pin.first - head) < px(14); };
                if (!isInSight(Box::around(place, 0)) || std::ranges::any_of(pins, isNear)) continue;
                m_drawing.stroke({place, head}, {colorOf(severity), px(1.8), 0, true});
                m_drawing.dot(head, px(9.5), faded(palette::ground, 0.85));
                m_drawing.dot(head, px(8), colorOf(severity));
                m_drawing.stroke({head - Point{0, px(4)}, head + Point{0, px(0.5)}}, {palette::ground, px(2.2)});
                m_drawing.dot(head + Point{0, px(4)}, px(1.3), palette::ground);
                m_labels.reserve(Box::around(head, px(8)));
                pins.emplace_back(head, &finding.diagnostic);
            }
        }
        for (const auto& [head, diagnostic] : pins) {
            m_labels.placeBeside(head, px(9), {diagnostic->code, "", colorOf(diagnostic->severity)});
        }
    }

    const Level& m_level;
    const Marks& m_marks;
    Drawing& m_drawing;
    Labels m_labels;
    std::vector<Box> m_dots;
    std::vector<Tag> m_wallTags;
    std::set<std::string> m_labelledHeights;
    std::vector<Tag> m_areaTags;
    std::vector<Tag> m_zoneTags;
    std::vector<const Light*> m_dotted;
    double m_spacing = 0;  ///< Between lights in the picture, if they were evenly spread.
    double m_dotRadius = 0;
};

}  // namespace

void drawMarks(const Level& level, const Marks& marks, Drawing& drawing) {
    Marker(level, marks, drawing).draw();
}

Color colorOf(Severity severity) {
    if (severity == Severity::Note) return palette::dim;
    return severity == Severity::Error ? palette::error : palette::warning;
}

}  // namespace lightbake::overlay
