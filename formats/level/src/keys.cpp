#include <algorithm>
#include <array>
#include <cassert>
#include <lightbake/keys.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

template <typename Owner, typename Member>
Owner ownerOf(Member Owner::*);

/// Follows a chain of members, like `&Light::flicker, &Flicker::amount`.
template <auto First, auto... Rest>
Field fieldAt(void* owner) {
    return &((static_cast<decltype(ownerOf(First))*>(owner)->*First).*....*Rest);
}

/// A builder, so that a row of the table sets only what differs from the default.
struct KeyRow : Key {
    constexpr KeyRow(std::string_view keyName, KeyType keyType, std::string_view sentence,
                     Field (*keyField)(void*) = nullptr)
        : Key{Scope::Light, keyName, keyType, sentence, keyField} {}

    template <typename Member>
    constexpr KeyRow& with(Member Key::*member, Member value) {
        this->*member = value;
        return *this;
    }

    constexpr KeyRow& range(double low, double high, std::string_view keyUnit = {}) {
        min = low;
        max = high;
        unit = keyUnit;
        return *this;
    }
    constexpr KeyRow& limit(double low, double high) { return range(low, high, "pixels").with(&Key::isLimit, true); }
    constexpr KeyRow& coordinates() { return limit(-limits::coordinate, limits::coordinate); }
    constexpr KeyRow& nonZero() { return with(&Key::notZero, true); }
    constexpr KeyRow& seconds() { return range(0, 1e6, "seconds").nonZero(); }
    constexpr KeyRow& hours() { return range(0, 24, "hours"); }
    constexpr KeyRow& hashed(int rank) { return with(&Key::hashRank, rank); }
    constexpr KeyRow& animation() { return with(&Key::effect, KeyEffect::Animation); }
    constexpr KeyRow& unseen() { return with(&Key::effect, KeyEffect::None); }
    constexpr KeyRow& needed() { return with(&Key::required, true); }
    constexpr KeyRow& outline() { return with(&Key::isOutline, true); }
    constexpr KeyRow& newer() { return with(&Key::isNewer, true); }
    constexpr KeyRow& usually(std::string_view note) { return with(&Key::defaultNote, note); }
    constexpr KeyRow& of(std::span<const std::string_view> names) { return with(&Key::choices, names); }
    constexpr KeyRow& of(Scope innerScope) { return with(&Key::inner, innerScope); }
    constexpr KeyRow& textOr(Scope innerScope) { return of(innerScope).with(&Key::orText, true); }
};

template <typename... Rows>
constexpr std::array<Key, sizeof...(Rows)> keyTable(Scope scope, const Rows&... rows) {
    static_assert(sizeof...(Rows) <= 64, "the readers keep one bit for each key");
    std::array<Key, sizeof...(Rows)> keys{static_cast<const Key&>(rows)...};
    for (Key& key : keys) key.scope = scope;
    return keys;
}

// Choices are in the order of their enumerations.
constexpr std::array<std::string_view, 6> shapeNames{"soft", "hard", "linear", "beam", "laser", "star"};
constexpr std::array<std::string_view, 3> blendNames{"add", "subtract", "max"};
constexpr std::array<std::string_view, 2> greenNames{"up", "down"};
constexpr std::array<std::string_view, 2> modeNames{"multiply", "reveal"};
constexpr std::array<std::string_view, 2> clipNames{"hue", "channels"};
constexpr std::array<std::string_view, 2> hexOrderNames{"rgba", "argb"};
constexpr std::array<std::string_view, 2> outlineNames{"shapes", "art"};
constexpr std::array<std::string_view, 2> sizeParts{"width", "height"};
constexpr std::array<std::string_view, 2> pointParts{"x", "y"};
constexpr std::array<std::string_view, 2> openingParts{"sill", "lintel"};
constexpr std::array<std::string_view, 2> hoursParts{"from", "to"};
constexpr std::array<std::string_view, 4> rectParts{"x", "y", "width", "height"};
constexpr std::array<std::string_view, 3> circleParts{"x", "y", "radius"};

constexpr std::string_view aboutData = "The game's own JSON, handed to it untouched.";
constexpr KeyRow ignoreRow("ignore", KeyType::Names, "Rules of `lightbake validate` to switch off for this one alone.");

// clang-format off
constexpr auto lightKeyTable = keyTable(Scope::Light,
    KeyRow("x", KeyType::Number, "How far right of the left edge the light is.",
           fieldAt<&Light::position, &Point::x>).hashed(1).coordinates().needed(),
    KeyRow("y", KeyType::Number, "How far below the top edge the light is.",
           fieldAt<&Light::position, &Point::y>).hashed(2).coordinates().needed(),
    KeyRow("color", KeyType::Color, "The light's colour, whose alpha scales it.", fieldAt<&Light::color>).hashed(7),
    KeyRow("intensity", KeyType::Number, "Scales the light.", fieldAt<&Light::intensity>).hashed(8).range(0, 8),
    KeyRow("radius", KeyType::Number, "How far away the light ends.",
           fieldAt<&Light::radius>).hashed(3).limit(0, limits::reach),
    KeyRow("shape", KeyType::Shape, "How the light fades, or an image to use as the light.",
           fieldAt<&Light::shape>).hashed(10).of(shapeNames),
    KeyRow("angle", KeyType::Number, "Which way the light points, clockwise from the right.",
           fieldAt<&Light::angle>).hashed(4).range(-1e6, 1e6, "degrees"),
    KeyRow("spread", KeyType::Number, "The full width of the light's cone.",
           fieldAt<&Light::spread>).hashed(5).range(0, 360, "degrees"),
    KeyRow("stretch", KeyType::Number, "The light's width across `angle`, as a share of its length.",
           fieldAt<&Light::stretch>).hashed(6).range(0, 1e6).nonZero(),
    KeyRow("source", KeyType::Source, "An outline that all gives light, as offsets that `angle` turns.",
           fieldAt<&Light::source>).of(Scope::Source).limit(-limits::side, limits::side).newer().usually("its point"),
    KeyRow("core", KeyType::Number, "How far out the light is at full strength.",
           fieldAt<&Light::core>).limit(0, limits::reach).newer(),
    KeyRow("falloff", KeyType::Number, "An exponent on its shape: above 1 it fades sooner.",
           fieldAt<&Light::falloff>).range(0.1, 10).newer(),
    KeyRow("glow", KeyType::Number, "The share of the light that is also added over the art, as haze.",
           fieldAt<&Light::glow>).range(0, 1).newer(),
    KeyRow("blend", KeyType::Choice, "Whether it adds light, takes it away, or adds without piling up.",
           fieldAt<&Light::blend>).hashed(11).of(blendNames),
    KeyRow("shadows", KeyType::Boolean, "Whether walls stop the light.", fieldAt<&Light::shadows>).hashed(12),
    KeyRow("shadow_strength", KeyType::Number, "How much of the light a wall stops.",
           fieldAt<&Light::shadowStrength>).range(0, 1).newer(),
    KeyRow("softness", KeyType::Number, "The radius of the light's source, which softens its shadows.",
           fieldAt<&Light::softness>).hashed(9).limit(0, limits::reach),
    KeyRow("height", KeyType::Number, "How far above the floor the light is, so that it shines over lower walls.",
           fieldAt<&Light::height>).limit(0, limits::height).newer(),
    KeyRow("bounces", KeyType::Boolean, "Whether walls throw the light back, in a level with `bounce`.",
           fieldAt<&Light::bounces>).newer().usually("true, unless the game makes, moves or turns it"),
    KeyRow("flicker", KeyType::Group, "Dims the light with smooth noise, like a flame."),
    KeyRow("flicker.amount", KeyType::Number, "The most that the noise dims the light.",
           fieldAt<&Light::flicker, &Flicker::amount>).animation().range(0, 1),
    KeyRow("flicker.speed", KeyType::Number, "How fast the noise changes.",
           fieldAt<&Light::flicker, &Flicker::speed>).animation().range(0, 1000, "changes a second"),
    KeyRow("flicker.seed", KeyType::Integer, "Chooses the noise; lights with one seed flicker in step.",
           fieldAt<&Light::flicker, &Flicker::seed>).animation().range(0, UINT32_MAX).newer()
        .usually("from the light's id or position"),
    KeyRow("pulse", KeyType::Group, "Dims and brightens the light in a steady wave."),
    KeyRow("pulse.amount", KeyType::Number, "How far the light has dimmed halfway through a period.",
           fieldAt<&Light::pulse, &Pulse::amount>).animation().range(0, 1),
    KeyRow("pulse.period", KeyType::Number, "How long one pulse takes.",
           fieldAt<&Light::pulse, &Pulse::period>).animation().seconds(),
    KeyRow("cycle", KeyType::Group, "Blends the light through several colours."),
    KeyRow("cycle.colors", KeyType::Colors, "The colours to take in turn, in place of `color`.",
           fieldAt<&Light::cycle, &Cycle::colors>).animation(),
    KeyRow("cycle.period", KeyType::Number, "How long all of the colours take.",
           fieldAt<&Light::cycle, &Cycle::period>).animation().seconds(),
    KeyRow("orbit", KeyType::Group, "Moves the light in a circle round its position."),
    KeyRow("orbit.radius", KeyType::Number, "The radius of the circle.",
           fieldAt<&Light::orbit, &Orbit::radius>).animation().limit(0, limits::coordinate),
    KeyRow("orbit.period", KeyType::Number, "How long one clockwise turn takes; negative turns the other way.",
           fieldAt<&Light::orbit, &Orbit::period>).animation().range(-1e6, 1e6, "seconds").nonZero(),
    KeyRow("route", KeyType::Group, "Walks the light round a closed loop."),
    KeyRow("route.points", KeyType::Points, "The corners of the loop, as offsets from the light's position.",
           fieldAt<&Light::route, &Route::points>).animation().coordinates(),
    KeyRow("route.period", KeyType::Number, "How long one lap takes.",
           fieldAt<&Light::route, &Route::period>).animation().seconds(),
    KeyRow("spin", KeyType::Number, "How fast the light turns, clockwise.",
           fieldAt<&Light::spin>).animation().range(-1e6, 1e6, "degrees a second"),
    KeyRow("id", KeyType::Text, "A name of its own, for the game to find the light by.", fieldAt<&Light::id>).unseen(),
    KeyRow("group", KeyType::Text, "A name shared by lights that the game switches together.",
           fieldAt<&Light::group>).unseen(),
    KeyRow("preset", KeyType::Text, "The entry of `presets` that gives the keys not set here.",
           fieldAt<&Light::preset>).unseen(),
    KeyRow("enabled", KeyType::Boolean, "Whether the light starts switched on.", fieldAt<&Light::enabled>),
    KeyRow("data", KeyType::Any, aboutData, fieldAt<&Light::data>).unseen(),
    ignoreRow);

/// The rows of a level's sun, or of a state's. `Path` leads to it.
template <typename Owner, auto... Path>
constexpr auto sunRows(std::string_view summary, std::string_view usualIntensity) {
    return std::array{
        KeyRow("sun", KeyType::Group, summary).newer().usually("none"),
        KeyRow("sun.intensity", KeyType::Number, "Scales the sun's light.",
               fieldAt<Path..., &Owner::intensity>).range(0, 8).newer().usually(usualIntensity),
        KeyRow("sun.color", KeyType::Color, "The sun's colour, whose alpha scales it.",
               fieldAt<Path..., &Owner::color>).newer(),
        KeyRow("sun.angle", KeyType::Number, "Which way shadows point, clockwise from the right.",
               fieldAt<Path..., &Owner::angle>).range(-1e6, 1e6, "degrees").newer(),
        KeyRow("sun.elevation", KeyType::Number, "How high the sun stands; 0 is for side view.",
               fieldAt<Path..., &Owner::elevation>).range(0, 90, "degrees").newer(),
        KeyRow("sun.softness", KeyType::Number, "The sun's radius, which softens its shadows.",
               fieldAt<Path..., &Owner::softness>).range(0, 90, "degrees").newer()};
}

constexpr auto levelSun = sunRows<Sun, &Level::settings, &Settings::sun>(
    "Parallel light from far away, whose shadows are as long as walls are tall.", "1");
constexpr auto stateSun = sunRows<SunKeys, &State::sun>("The keys of the sun that change.", "");

constexpr auto levelKeyTable = keyTable(Scope::Level,
    KeyRow("$schema", KeyType::Text, "Where an editor finds the JSON Schema."),
    KeyRow("version", KeyType::Integer, "The version of the level format.").range(1, 1).usually("1"),
    KeyRow("size", KeyType::Numbers, "The size of the picture; it never clips light in the game, or stretches art.")
        .of(sizeParts).limit(1, limits::side).usually("the map's, the background's, or as far as light reaches"),
    KeyRow("background", KeyType::Path, "An image to light in previews; the game never opens it.").usually("white"),
    KeyRow("normals", KeyType::Path, "A normal map for the picture, or true to find one beside each image.",
           fieldAt<&Level::settings, &Settings::normals>).with(&Key::orTrue, true).newer().usually("none"),
    KeyRow("normal_strength", KeyType::Number, "Scales the relief that normal maps give.",
           fieldAt<&Level::settings, &Settings::normalStrength>).range(0, 8).newer(),
    KeyRow("normal_green", KeyType::Choice, "Which way green points in normal maps: up for OpenGL, down for DirectX.",
           fieldAt<&Level::settings, &Settings::normalGreen>).of(greenNames).newer(),
    KeyRow("unlit", KeyType::Path, "An image that previews lay over the lit picture, in its own colours.")
        .newer().usually("none"),
    KeyRow("map", KeyType::Object, "A Tiled, LDtk or Universal VTT file that gives art, lights and walls.")
        .textOr(Scope::Map),
    KeyRow("ambient", KeyType::Color, "The light that is everywhere, unless an area has its own.",
           fieldAt<&Level::settings, &Settings::ambient>).hashed(1),
    levelSun[0], levelSun[1], levelSun[2], levelSun[3], levelSun[4], levelSun[5],
    KeyRow("overbright", KeyType::Boolean, "Lets light reach 2, so that lamps brighten art past its own colours.",
           fieldAt<&Level::settings, &Settings::overbright>).hashed(5),
    KeyRow("clip", KeyType::Choice, "Whether light past the top keeps its hue, or each channel is cut off alone.",
           fieldAt<&Level::settings, &Settings::clip>).of(clipNames).newer(),
    KeyRow("mode", KeyType::Choice, "Whether light multiplies the scene, or cuts holes in `darkness`.",
           fieldAt<&Level::settings, &Settings::mode>).hashed(6).of(modeNames),
    KeyRow("darkness", KeyType::Color, "What `reveal` lays over the scene, with its alpha.",
           fieldAt<&Level::settings, &Settings::darkness>).hashed(2),
    KeyRow("pixel_size", KeyType::Integer, "Lights the world in blocks of this size, for pixel art.",
           fieldAt<&Level::settings, &Settings::pixelSize>).hashed(7).range(1, 4096, "pixels"),
    KeyRow("bands", KeyType::Integer, "Gives lamplight this many steps, for pixel art; 0 is smooth.",
           fieldAt<&Level::settings, &Settings::bands>).range(0, 255).newer(),
    KeyRow("dither", KeyType::Boolean, "Blends `bands` with an ordered pattern, or without them hides rings.",
           fieldAt<&Level::settings, &Settings::dither>).newer(),
    KeyRow("wall_light_depth", KeyType::Number, "How far light reaches into the face of a solid wall.",
           fieldAt<&Level::settings, &Settings::wallLightDepth>).hashed(3)
        .limit(0, limits::reach).usually("0, or half a tile with a tile map"),
    KeyRow("wall_height", KeyType::Number, "How tall the sun finds a wall that has no `height`.",
           fieldAt<&Level::settings, &Settings::wallHeight>)
        .limit(0, limits::height).nonZero().newer().usually("64, or two tiles with a tile map"),
    KeyRow("wall_front", KeyType::Number, "The `front` of a wall that sets none.",
           fieldAt<&Level::settings, &Settings::wallFront>).limit(0, limits::front).newer(),
    KeyRow("bounce", KeyType::Number, "The share of light that walls throw back.",
           fieldAt<&Level::settings, &Settings::bounce>).hashed(4).range(0, 1),
    KeyRow("defaults", KeyType::Object, "Light keys for every light that does not set them.").of(Scope::Light),
    KeyRow("presets", KeyType::Table, "Named sets of light keys, which win over `defaults`.").of(Scope::Light),
    KeyRow("lights", KeyType::List, "The lights.").of(Scope::Light),
    KeyRow("walls", KeyType::List, "What casts shadows.").of(Scope::Wall),
    KeyRow("areas", KeyType::List, "Parts of the level with their own ambient or roof; later ones lie over earlier.")
        .of(Scope::Area).newer(),
    KeyRow("zones", KeyType::List, "Promises about brightness, which `lightbake validate` checks.").of(Scope::Zone),
    KeyRow("day", KeyType::List, "Keyframes, between which the light blends as the hour goes by.")
        .of(Scope::Keyframe).newer(),
    KeyRow("hour", KeyType::Number, "Where in its `day` the level starts.", fieldAt<&Level::hour>)
        .hours().unseen().newer(),
    KeyRow("states", KeyType::Table, "Named changes, such as a power cut, of which one at a time lies over the day.")
        .of(Scope::State).newer(),
    KeyRow("include", KeyType::List, "Light lists, or JSON files with more of the lists and tables above.")
        .textOr(Scope::Include),
    KeyRow("rules", KeyType::Rules, "Each rule's severity (`off`, `warning` or `error`) and settings."),
    KeyRow("data", KeyType::Any, aboutData, fieldAt<&Level::data>).unseen(),
    KeyRow("saved_game", KeyType::Any, "Written by a game's save: what it holds besides lights and walls."),
    KeyRow("checksum", KeyType::Text, "Written into exports and saves, to tell later whether they were edited."));

constexpr Key rectRow = KeyRow("rect", KeyType::Numbers, "A solid rectangle.").of(rectParts).coordinates().outline();
constexpr Key circleRow = KeyRow("circle", KeyType::Numbers, "A solid circle.").of(circleParts).coordinates().outline();
constexpr Key polygonRow =
    KeyRow("polygon", KeyType::Points, "A solid shape of three or more corners.").coordinates().outline();
constexpr Key lineRow =
    KeyRow("line", KeyType::Points, "A thin line through two or more points.").coordinates().outline();

// The outlines come first.
constexpr auto wallKeyTable = keyTable(Scope::Wall, rectRow, circleRow, polygonRow, lineRow,
    KeyRow("mask", KeyType::Path, "An image whose opaque pixels are solid, or its dark ones if it is all opaque.")
        .outline().newer(),
    KeyRow("id", KeyType::Text, "A name to switch it by; walls with one id are one door.", fieldAt<&Wall::id>).unseen(),
    KeyRow("enabled", KeyType::Boolean, "Whether the wall stops light at the start.", fieldAt<&Wall::enabled>),
    KeyRow("color", KeyType::Color, "Tints the light that bounces off the wall.", fieldAt<&Wall::color>).hashed(1),
    KeyRow("height", KeyType::Number, "How far above the floor the wall's top is.",
           fieldAt<&Wall::height>).limit(0, limits::height).nonZero().newer().usually("above every lamp"),
    KeyRow("base", KeyType::Number, "How far above the floor its bottom is, for an arch or a tree's crown.",
           fieldAt<&Wall::base>).limit(0, limits::height).newer(),
    KeyRow("opening", KeyType::Numbers, "A window or a doorway between these heights.",
           fieldAt<&Wall::opening>).of(openingParts).limit(0, limits::height).newer(),
    KeyRow("transmit", KeyType::Color, "The colour that passes through its `opening`, or else through all of it.",
           fieldAt<&Wall::transmit>).newer(),
    KeyRow("front", KeyType::Number, "How many of its lowest pixels on screen are an upright face.",
           fieldAt<&Wall::front>).limit(0, limits::front).newer().usually("`wall_front`"),
    KeyRow("data", KeyType::Any, aboutData, fieldAt<&Wall::data>).unseen(),
    ignoreRow);

constexpr auto zoneKeyTable = keyTable(Scope::Zone, rectRow, circleRow, polygonRow, lineRow,
    KeyRow("id", KeyType::Text, "The zone's name in reports.", fieldAt<&Zone::id>).unseen(),
    KeyRow("min", KeyType::Number, "No open pixel of the zone is ever darker.",
           fieldAt<&Zone::min>).unseen().range(0, 1),
    KeyRow("max", KeyType::Number, "No open pixel of the zone is ever brighter.",
           fieldAt<&Zone::max>).unseen().range(0, 1),
    KeyRow("states", KeyType::Names, "The states in which the zone holds; `default` is no state.",
           fieldAt<&Zone::states>).unseen().newer().usually("all"),
    KeyRow("hours", KeyType::Numbers, "The part of the day in which it holds, which may run over midnight.",
           fieldAt<&Zone::hours>).of(hoursParts).hours().unseen().newer().usually("all day"),
    KeyRow("data", KeyType::Any, aboutData, fieldAt<&Zone::data>).unseen(),
    ignoreRow);

constexpr auto areaKeyTable = keyTable(Scope::Area, rectRow, circleRow, polygonRow,
    KeyRow("ambient", KeyType::Color, "The light that is everywhere in the area.",
           fieldAt<&Area::ambient>).newer().usually("that of what lies under it"),
    KeyRow("feather", KeyType::Number, "How far inside its outline the area's ambient is reached.",
           fieldAt<&Area::feather>).limit(0, limits::reach).newer(),
    KeyRow("roof", KeyType::Number, "The height of a roof that keeps the sun out; true is `wall_height`.",
           fieldAt<&Area::roof>).limit(0, limits::height).nonZero().with(&Key::orTrue, true).newer(),
    KeyRow("id", KeyType::Text, "A name of its own, for the game to find the area by.", fieldAt<&Area::id>).unseen(),
    KeyRow("data", KeyType::Any, aboutData, fieldAt<&Area::data>).unseen(),
    ignoreRow);

template <typename... Rows>
constexpr auto stateTable(Scope scope, const Rows&... rows) {
    return keyTable(scope, rows...,
        KeyRow("ambient", KeyType::Color, "The level's ambient.", fieldAt<&State::ambient>).newer(),
        stateSun[0], stateSun[1], stateSun[2], stateSun[3], stateSun[4], stateSun[5],
        KeyRow("areas", KeyType::Named, "The ambients of areas, by id.", fieldAt<&State::areas>)
            .of(Scope::Area).newer(),
        KeyRow("groups", KeyType::Named, "Switches groups of lights; a number scales one, and switches it on.",
               fieldAt<&State::groups>).of(Scope::Light).range(0, 8).newer(),
        KeyRow("walls", KeyType::Named, "Switches walls by id: true shuts a door.", fieldAt<&State::walls>)
            .of(Scope::Wall).newer());
}

constexpr auto stateKeyTable = stateTable(Scope::State);
constexpr auto keyframeKeyTable = stateTable(Scope::Keyframe,
    KeyRow("hour", KeyType::Number, "When the keyframe is reached.", fieldAt<&State::hour>).hours().needed().newer());

constexpr auto sourceKeyTable = keyTable(Scope::Source, rectRow, circleRow, polygonRow, lineRow);

constexpr auto includeKeyTable = keyTable(Scope::Include,
    KeyRow("file", KeyType::Path, "The file to include.").needed(),
    KeyRow("columns", KeyType::Names, "The columns of a light list, as its header would name them."),
    KeyRow("scale", KeyType::Number, "Multiplies the file's positions and lengths.")
        .range(0, 1e6).nonZero().usually("1"),
    KeyRow("offset", KeyType::Numbers, "Moves the file's lights, walls, areas and zones, after `scale`.")
        .of(pointParts).coordinates().usually("[0, 0]"),
    KeyRow("defaults", KeyType::Object, "Light keys for this file's lights, which win over the level's `defaults`.")
        .of(Scope::Light));

constexpr auto mapKeyTable = keyTable(Scope::Map,
    KeyRow("file", KeyType::Path, "The map's file.").needed(),
    KeyRow("level", KeyType::Text, "Which level of an LDtk project."),
    KeyRow("project", KeyType::Path, "The Tiled project or object types file that holds the defaults of classes.")
        .usually("the nearest one above the map"),
    KeyRow("lights", KeyType::List, "The layers that hold lights.")
        .textOr(Scope::MapLights).usually("found by class and layer name"),
    KeyRow("walls", KeyType::List, "The layers that hold walls.")
        .textOr(Scope::MapWalls).usually("found by layer name"),
    KeyRow("areas", KeyType::List, "The layers that hold areas.").textOr(Scope::MapAreas).usually("none"),
    KeyRow("zones", KeyType::List, "The layers that hold zones.").textOr(Scope::MapZones).usually("none"),
    KeyRow("hide", KeyType::Names, "Layers to leave out of the art."),
    KeyRow("unlit", KeyType::Names, "Layers to draw in their own colours, in their place among the others.").newer(),
    KeyRow("fields", KeyType::Table, "Where each light key comes from, by the key's name.").textOr(Scope::MapField));

/// A map's filter that takes things of the scope `taken`.
template <typename... Rows>
constexpr auto filterTable(Scope scope, Scope taken, const Rows&... rows) {
    return keyTable(scope,
        KeyRow("layer", KeyType::Text, "Takes only the layer of this name."),
        KeyRow("class", KeyType::Text, "Takes only objects and entities of this class."),
        KeyRow("has", KeyType::Text, "Takes only what has this property."),
        KeyRow("values", KeyType::Names, "Takes only these values of an LDtk IntGrid, or these local ids of tiles."),
        KeyRow("tileset", KeyType::Names, "Takes only tiles of this tileset."),
        KeyRow("defaults", KeyType::Object, "Keys for what it takes, below that thing's own properties.").of(taken),
        rows...);
}

constexpr auto mapLightKeyTable = filterTable(Scope::MapLights, Scope::Light,
    KeyRow("merge", KeyType::Boolean, "Makes one light of cells that touch, with their outline as its `source`.")
        .usually("false"));
constexpr auto mapZoneKeyTable = filterTable(Scope::MapZones, Scope::Zone);
constexpr auto mapAreaKeyTable = filterTable(Scope::MapAreas, Scope::Area);
constexpr auto mapWallKeyTable = filterTable(Scope::MapWalls, Scope::Wall,
    KeyRow("outline", KeyType::Choice, "Whether a tile blocks with its collision shapes or cell, or its opaque pixels.")
        .of(outlineNames).usually("shapes"));

constexpr auto mapFieldKeyTable = keyTable(Scope::MapField,
    KeyRow("from", KeyType::Text, "The property to read, or `@width` or `@height`.").usually("the key's name"),
    KeyRow("scale", KeyType::Number, "Multiplies the value.").usually("1"),
    KeyRow("offset", KeyType::Number, "Is added after `scale`.").usually("0"),
    KeyRow("format", KeyType::Choice, "The order of eight hex digits in a colour.").of(hexOrderNames));
// clang-format on

}  // namespace

std::span<const Key> keysOf(Scope scope) {
    static constexpr auto tables = std::to_array<std::span<const Key>>(
        {lightKeyTable, levelKeyTable, wallKeyTable, zoneKeyTable, areaKeyTable, stateKeyTable, keyframeKeyTable,
         includeKeyTable, mapKeyTable, mapLightKeyTable, mapWallKeyTable, mapZoneKeyTable, mapAreaKeyTable,
         mapFieldKeyTable, sourceKeyTable});
    return tables[static_cast<std::size_t>(scope)];
}

const Key* findKey(Scope scope, std::string_view name) {
    const auto exactly = [keys = keysOf(scope)](std::string_view wanted) -> const Key* {
        const auto found = std::ranges::find(keys, wanted, &Key::name);
        return found == keys.end() ? nullptr : &*found;
    };
    if (const Key* key = exactly(name)) return key;
    std::string plain = lowerCase(trimmed(name));
    if (const std::size_t at = plain.find("colour"); at != std::string::npos) plain.erase(at + 4, 1);
    return exactly(plain);
}

std::span<const Key> innerKeysOf(const Key& key) {
    const std::span<const Key> keys = keysOf(key.inner);
    return key.type == KeyType::Object ? std::span(std::ranges::find_if_not(keys, &Key::isOutline), keys.end()) : keys;
}

const Key& entryKeyOf(const Key& key) {
    assert(key.type == KeyType::Named);
    static constexpr Key ambient = KeyRow("an area", KeyType::Color, "The area's ambient.");
    static constexpr Key wall = KeyRow("a wall", KeyType::Boolean, "Whether the wall stops light.");
    static constexpr Key group = KeyRow("a group", KeyType::Number, "A factor on the group's intensity; false is 0.")
                                     .range(0, 8)
                                     .with(&Key::orTrue, true);
    return key.inner == Scope::Area ? ambient : key.inner == Scope::Wall ? wall : group;
}

const Key& lightKey(std::string_view name) {
    assert(findKey(Scope::Light, name) != nullptr);
    return *findKey(Scope::Light, name);
}

std::span<const Key> keysIn(const Key& group) {
    assert(group.type == KeyType::Group);
    const auto after = keysOf(group.scope).subspan(&group - keysOf(group.scope).data() + 1);
    return {after.begin(), std::ranges::find_if_not(after, isInGroup)};
}

}  // namespace lightbake
