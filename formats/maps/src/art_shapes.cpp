#include "art_shapes.hpp"

#include <cmath>
#include <lightbake/reading/image_tracer.hpp>

#include "art_builder.hpp"
#include "map_walls.hpp"

namespace lightbake::maps {
namespace {

/// What the copies of a sprite's source fill, in its pixels. An endless one fills the picture.
Box boxFilledBy(const Sprite& sprite, const Region& source, const Affine& toWorld, const Level& level) {
    Box extent{0, 0, sprite.repeat.x > 0 ? sprite.repeat.x : source.width,
               sprite.repeat.y > 0 ? sprite.repeat.y : source.height};
    const Size size = level.size.value_or(Size{});
    const Affine toSource = toWorld.inverse();
    const Box picture =
        Box::between(toSource(level.origin), toSource(level.origin + Point{1.0 * size.width, 1.0 * size.height}));
    if (sprite.repeat.x == Sprite::endless) {
        extent.left = std::floor(picture.left / source.width) * source.width;
        extent.right = picture.right;
    }
    if (sprite.repeat.y == Sprite::endless) {
        extent.top = std::floor(picture.top / source.height) * source.height;
        extent.bottom = picture.bottom;
    }
    return extent;
}

}  // namespace

std::vector<MapObject> ArtShapes::of(const MapObject& object) {
    std::vector<MapObject> shapes;
    for (const ArtPiece& piece : object.art) addPiece(piece, object.span, shapes);
    return shapes;
}

void ArtShapes::addPiece(const ArtPiece& piece, Span where, std::vector<MapObject>& shapes) {
    if (!piece.image) throw MapError{where, "a tile here has no image to trace walls from", "give its tileset one"};
    const ImageName& name = *piece.image;
    if (!name.faults.empty()) {
        const Diagnostic& fault = name.faults.front();
        throw MapError{name.span, "cannot trace walls: " + fault.message, fault.help,
                       fault.code == codes::missingFile ? codes::missingFile : codes::badImage};
    }
    ImageTracer& tracer = m_loader.tracer();
    const Bitmap* bitmap = tracer.open({name.image.path, name.image.embedded, name.image.colorKey}, name.span);
    if (!bitmap) throw MapError{};
    const std::optional<Region> source = piece.sprite.sourceIn(bitmap->width, bitmap->height);
    if (!source) {
        throw MapError{where, "a tile here lies outside its tileset's image, so no wall can be traced from it",
                       "open the map in its editor, and replace the missing tiles"};
    }
    if (source->empty() || tracer.outlinesOf(*bitmap, *source, name.span).empty()) return;
    const Affine toWorld = piece.sprite.placement(source->width, source->height).then(Affine::moved(piece.position));
    if (std::abs(toWorld.determinant()) < 1e-12) return;

    const Box extent = boxFilledBy(piece.sprite, *source, toWorld, m_loader.result().level);
    const auto copies = [](double length, int side) { return static_cast<int>(std::ceil(length / side)); };
    const auto kept = [](double room, int side) { return static_cast<int>(std::min<double>(std::ceil(room), side)); };
    for (int row = 0; row < copies(extent.height(), source->height); ++row) {
        for (int column = 0; column < copies(extent.width(), source->width); ++column) {
            const Point corner{extent.left + 1.0 * column * source->width, extent.top + 1.0 * row * source->height};
            const Region part{source->x, source->y, kept(extent.right - corner.x, source->width),
                              kept(extent.bottom - corner.y, source->height)};
            addOutlines(tracer.outlinesOf(*bitmap, part, name.span), Affine::moved(corner).then(toWorld), where,
                        shapes);
        }
    }
}

void ArtShapes::addOutlines(const std::vector<Outline>& outlines, const Affine& toWorld, Span where,
                            std::vector<MapObject>& shapes) {
    // An empty copy adds no edges, but still takes time.
    if (outlines.empty() && ++m_edges > limits::wallEdges) refuseWallEdges(where);
    for (const Outline& outline : outlines) {
        MapObject& shape = shapes.emplace_back(MapObject{.span = where, .toWorld = toWorld});
        if (const auto* rect = std::get_if<Rect>(&outline)) {
            shape.width = rect->width;
            shape.height = rect->height;
            shape.toWorld = Affine::moved({rect->x, rect->y}).then(toWorld);
        } else {
            shape.form = Form::Polygon;
            shape.points = std::make_shared<std::vector<Point>>(std::get<Polygon>(outline).points);
        }
        m_edges += shape.points ? shape.points->size() : 4;
        if (m_edges > limits::wallEdges) refuseWallEdges(where);
    }
}

}  // namespace lightbake::maps
