#pragma once

#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/maps/art.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// What every editor's reader hands to `MapImport`. Text views point into the map's files.
namespace lightbake::maps {

struct MapProperty {
    /// `monostate` is an unset property, or an object. Most lists are held as JSON text.
    using Content = std::variant<std::monostate, bool, double, std::string_view, Color, std::vector<Color>>;

    std::string name;  ///< A member of another property is "outer.inner".
    Content content;
    std::string json;  ///< For `data`. Empty for a member, which its outer property holds.
    Span nameSpan;
    Span span;
    double unit = 1;             ///< Pixels for each of its units, where the editor says so.
    bool isPercent = false;      ///< Divide by 100 for a key's value.
    bool isRing = false;         ///< The editor draws it as a circle round the object.
    bool alphaFirst = false;     ///< Text of # and eight digits is #AARRGGBB.
    bool hasKnownOrder = false;  ///< `alphaFirst` holds for digits without a # too.
};

using PropertyList = std::vector<MapProperty>;
using Properties = std::span<const MapProperty* const>;

/// Case-insensitive. Null if there is none.
[[nodiscard]] const MapProperty* findProperty(Properties properties, std::string_view name);

/// The value of a number, or of text that parses as one.
[[nodiscard]] std::optional<double> numberOf(const MapProperty& property);

/// The value of a boolean, of 0 or 1, or of text that parses as one of those.
[[nodiscard]] std::optional<bool> booleanOf(const MapProperty& property);

/// Text of eight hex digits without a #, which some games read as RRGGBBAA and others as AARRGGBB.
[[nodiscard]] bool hasUnknownOrder(const MapProperty& property);

[[nodiscard]] bool isUnset(const MapProperty& property);

/// What a filter's `has` asks: it is not null, false or empty.
[[nodiscard]] bool isTruthy(const MapProperty& property);

/// The factor that converts the property's number to the unit of `key`, as far as the editor says.
[[nodiscard]] double unitOf(const MapProperty& property, const Key& key);

/// The key that a property sets by its name alone, or null.
[[nodiscard]] const Key* keyOfProperty(std::string_view name, Scope scope = Scope::Light);

/// Converts a boolean, a number or a string. Anything else is unset.
[[nodiscard]] MapProperty::Content contentOfJson(JsonValue value);

enum class Form { Point, Rectangle, Ellipse, Capsule, Polygon, Polyline, Tile, Text };

/// What the flips and the rotation of a placed tile do to a direction on it, in degrees.
class TileTurn {
public:
    TileTurn() = default;
    explicit TileTurn(const Sprite& sprite);

    bool operator==(const TileTurn&) const = default;
    [[nodiscard]] double toWorld(double angle) const;
    [[nodiscard]] double toTile(double angle) const;

private:
    bool m_mirrored = false;
    double m_flipAngle = 0;  ///< Where the flips take the angle 0.
    double m_rotation = 0;
};

struct ImageName;

/// A sprite that an object or a cell shows.
struct ArtPiece {
    Sprite sprite;
    const ImageName* image = nullptr;
    Point position;
};

/// What a `MapObject` stands for, where a format keeps art apart from the things that give lights and walls.
enum class ArtRole {
    Whole,
    WithoutArt,  ///< Other objects hold its art, so it gives no wall that is traced.
    OnlyArt,     ///< It gives nothing but a wall that is traced.
};

/// An object, an entity, or one kind of cell of a grid.
struct MapObject {
    Span span;
    std::string_view name;
    std::string_view className;
    Form form = Form::Rectangle;
    double width = 0;  ///< Its box runs from 0,0 to here, before `toWorld`.
    double height = 0;
    double rotation = 0;  ///< Already part of `toWorld`.
    std::shared_ptr<const std::vector<Point>> points;
    Affine toWorld;
    std::optional<Point> lightPlace;  ///< Where it shines from, if its box is only an icon's.
    std::optional<Outline> source;    ///< In the world, for merged cells.
    bool enabled = true;

    /// Its own first, then those that it inherits. They are shared, since one template may serve a million objects.
    std::vector<std::shared_ptr<const PropertyList>> properties;

    const std::vector<MapObject>* shapes = nullptr;     ///< Those drawn on its tile, if it has any.
    const std::vector<MapObject>* collision = nullptr;  ///< Those of them that block. `MapImport` computes it.
    Affine shapesToWorld;
    std::optional<TileTurn> turn;  ///< Of a tile, or of the one that this shape is drawn on.
    bool isArt = false;            ///< It shows a tile, and is not a shape or an IntGrid's value.

    std::vector<ArtPiece> art;  ///< Filled in only if `MapImport::tracesArt`.
    ArtRole artRole = ArtRole::Whole;
    std::string_view tileset;

    std::optional<std::uint32_t> value;  ///< Of an IntGrid cell, or the id of a tile.
    std::string_view valueName;
    std::string_view valueGroup;
};

struct MapLayer {
    std::string_view name;
    std::vector<std::string_view> groups;  ///< The names of the groups that hold it.
    Span span;
    bool holdsWalls = false;    ///< The format says so, whatever the name.
    bool hasWallValue = false;  ///< It is an IntGrid with a value, or a group of them, that is named as walls.
};

struct CellRect {
    int left;
    int top;
    int right;
    int bottom;
    std::uint32_t group = 0;  ///< Only cells of one group are merged.
};

struct CellLayer {
    CellGrid grid;

    /// A cell's border, from its place in the grid. Without a stagger, the first corner is the one that `columnStep`
    /// and `rowStep` lead away from.
    std::vector<Point> outline;

    std::vector<CellBlock> blocks;  ///< A cell is one more than the index of its kind.
    std::vector<MapObject> kinds;   ///< Placed from a cell's place in the grid.
};

/// Calls `visit(cell, column, row)` for each cell that is not empty. It may change the cell, if the layer is not const.
template <typename Layer, typename Visit>
void forEachCell(Layer& layer, const Visit& visit) {
    for (auto& block : layer.blocks) {
        auto* cell = block.cells.data();
        for (int y = 0; y < block.height; ++y) {
            for (int x = 0; x < block.width; ++x, ++cell) {
                if (*cell != 0) visit(*cell, block.column + x, block.row + y);
            }
        }
    }
}

/// In lower case and with only its letters and digits, so that "Point Light" and "point_light" are one name.
[[nodiscard]] std::string normalizedName(std::string_view name);

/// In lower case, split at punctuation and camelCase: "stoneWall" and "Stone wall" both give "stone" and "wall".
[[nodiscard]] std::vector<std::string> wordsOfName(std::string_view name);

[[nodiscard]] bool isLightClass(std::string_view name);
[[nodiscard]] bool isWallWord(std::string_view name);

/// Six or eight hex digits, with or without a #.
[[nodiscard]] std::optional<Color> hexColor(std::string_view text, bool alphaFirst);

/// Rounds to a thousandth, which removes the rounding noise of editors and of our own rotations.
[[nodiscard]] double rounded(double value);
[[nodiscard]] Point rounded(Point point);

}  // namespace lightbake::maps
