#include <cmath>

#include "layer_data.hpp"
#include "map_formats.hpp"

namespace lightbake::maps {
namespace {

class UniversalVttReader {
public:
    UniversalVttReader(MapImport& import, const Node& map) : m_import(import), m_map(map) {}

    void read() {
        const Node resolution = m_map.required("resolution");
        m_cell = resolution.required("pixels_per_grid").number(0, 1, limits::side);
        const Point origin = resolution["map_origin"] ? pointOf(resolution["map_origin"]) : Point{};
        m_toWorld = Affine::moved({-origin.x, -origin.y}).then(Affine::scaled(m_cell, m_cell));
        const Node cells = resolution.required("map_size");
        const Point size{std::round(cells.required("x").number(0, 0) * m_cell),
                         std::round(cells.required("y").number(0, 0) * m_cell)};
        m_import.setBounds({0, 0, size.x, size.y}, cells.span());

        readEnvironment(m_map["environment"]);
        readImage(size);
        m_import.enter({.name = "line_of_sight", .holdsWalls = true});
        for (const Node& line : m_map.list("line_of_sight")) m_import.addObject(lineOf(line, line));
        m_import.enter({.name = "objects_line_of_sight", .holdsWalls = true});
        for (const Node& line : m_map.list("objects_line_of_sight")) m_import.addObject(closed(lineOf(line, line)));
        readPortals();
        m_import.enter({.name = "lights"});
        for (const Node& light : m_map.list("lights")) m_import.addObject(lightOf(light));
    }

private:
    static Point pointOf(const Node& point) { return {point.required("x").number(), point.required("y").number()}; }

    void readEnvironment(const Node& environment) {
        if (const auto ambient = environment["ambient_light"].color()) m_import.setAmbient(*ambient);
        const Node baked = environment["baked_lighting"];
        m_import.survey().bakedLighting = baked.flag();
        if (baked.flag() && !m_import.wantsNoLights()) {
            m_import.loader().warning(codes::bakedLighting, baked.span(),
                                      "the map's image has its lighting baked in, so it will be lit twice",
                                      "export the map again with its lighting switched off");
        }
    }

    void readImage(Point size) {
        const MapLayer layer{.name = "image"};
        const Node text = m_map["image"];
        if (!m_import.enter(layer)) return;
        ImageName image;
        image.image.path = m_import.loader().source(m_map.span().file).path;
        try {
            std::string_view digits = text.text();
            if (digits.starts_with("data:")) digits.remove_prefix(digits.find(',') + 1);
            image.image.embedded = decodeBase64(digits, text.span());
        } catch (const MapError& fault) {
            return m_import.art().addProblem(fault.span, "cannot read the image: " + fault.message, orHide("", layer));
        }
        // Some tools export the walls alone, and then the picture is white, as for a level with no background.
        const Sprite sprite{.size = size};
        ArtLayer art;
        art.stamps.push_back({image.image.embedded.empty() ? m_import.art().addSprite(sprite)
                                                           : m_import.art().addSprite(sprite, image, layer),
                              {}});
        m_import.addArt(std::move(art));
    }

    [[nodiscard]] MapObject lineOf(const Node& points, const Node& whole) const {
        auto line = std::make_shared<std::vector<Point>>();
        for (const Node& point : points.list(nullptr)) line->push_back(pointOf(point));
        return {.span = whole.span(), .form = Form::Polyline, .points = line, .toWorld = m_toWorld};
    }

    /// Dungeondraft ends the outline of an object a pixel short of where it began.
    static MapObject closed(MapObject outline) {
        constexpr double maxGap = 1.0 / 64;  // Of a cell.
        std::vector<Point> points = *outline.points;
        if (points.size() < 4) return outline;
        const Point start = points.front();
        if (std::hypot(start.x - points.back().x, start.y - points.back().y) < maxGap) points.push_back(start);
        outline.points = std::make_shared<std::vector<Point>>(std::move(points));
        return outline;
    }

    void readPortals() {
        m_import.enter({.name = "portals", .holdsWalls = true});
        const std::vector<Node> portals = m_map.list("portals");
        for (std::size_t i = 0; i < portals.size(); ++i) {
            MapObject door = lineOf(portals[i].required("bounds"), portals[i]);
            door.name = m_import.keep("door-" + std::to_string(i + 1));
            door.enabled = portals[i]["closed"].flag(true);
            m_import.addObject(door);
        }
    }

    [[nodiscard]] MapObject lightOf(const Node& light) const {
        auto properties = std::make_shared<PropertyList>();
        const Point position = pointOf(light.required("position"));
        for (const JsonMember member : light.json().members()) {
            const Node value(member.value);
            MapProperty property{
                std::string(member.name.string()), {}, member.value.compact(), member.name.span(), value.span()};
            if (!value || property.name == "position") continue;
            if (property.name == "range") {
                property.name = "radius";
                property.content = value.number();
                property.unit = m_cell;
            } else if (property.name == "color") {
                // It stays text, so that `fields` can give its digits another order.
                if (value.color()) property.content = value.text();
                property.alphaFirst = property.hasKnownOrder = true;
            } else {
                property.content = m_import.contentOf(member.value);
            }
            properties->push_back(std::move(property));
        }
        return {.span = light.span(),
                .form = Form::Point,
                .toWorld = Affine::moved(m_toWorld(position)),
                .properties = {properties}};
    }

    MapImport& m_import;
    Node m_map;
    double m_cell = 0;
    Affine m_toWorld;
};

}  // namespace

void readUniversalVtt(MapImport& import, const Node& map) {
    UniversalVttReader(import, map).read();
}

}  // namespace lightbake::maps
