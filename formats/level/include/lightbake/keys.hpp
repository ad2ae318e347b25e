#pragma once

#include <cstdint>
#include <lightbake/level.hpp>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// The one table of keys. It drives the readers, the runtime's range checks and reloads, `export`, `diff`, the
/// bake's hash, the JSON Schema, completion and the reference page.
namespace lightbake {

/// The kind of object that a key belongs to.
enum class Scope {
    Light,
    Level,
    Wall,
    Zone,
    Area,
    State,
    Keyframe,
    Include,
    Map,
    MapLights,
    MapWalls,
    MapZones,
    MapAreas,
    MapField,
    Source
};

enum class KeyType {
    Number,
    Integer,
    Boolean,
    Text,
    Names,   ///< One name, or a list of them.
    Choice,  ///< One of `Key::choices`.
    Shape,   ///< One of `Key::choices`, or an image's path.
    Path,
    Color,
    Colors,
    Points,
    Numbers,  ///< A list with one number for each of `Key::choices`.
    Source,   ///< An object with one outline, of the `Key::inner` keys.
    Group,    ///< An object of the keys that follow it, named "group.key". A plain value stands for the first.
    Object,   ///< An object of `Key::inner` keys.
    List,     ///< A list of such objects.
    Table,    ///< Such objects by name.
    Named,    ///< Plain values, by the ids or groups of `Key::inner` things.
    Rules,
    Any,
};

/// Where a key's value is stored. Keys that only control loading have none.
using Field =
    std::variant<std::monostate, bool*, int*, std::uint32_t*, float*, double*, std::optional<float>*, std::string*,
                 Color*, std::optional<Color>*, Shape*, Blend*, Mode*, Clip*, std::vector<Color>*, std::vector<Point>*,
                 std::optional<Opening>*, NormalGreen*, SharedOutline*, std::optional<bool>*, std::optional<Hours>*,
                 std::vector<std::string>*, ByName<Color>*, ByName<float>*, ByName<bool>*>;

/// What a key's value does to the picture.
enum class KeyEffect {
    Light,
    Animation,  ///< It acts through a light's pose.
    None,       ///< A name, or the game's own data.
};

struct Key {
    Scope scope = Scope::Light;
    std::string_view name;
    KeyType type = KeyType::Number;
    std::string_view summary;  ///< One sentence.
    /// Takes a `Light`, `Level`, `Wall`, `Zone`, `Area` or `State`, by `scope`. Null if the key has no field.
    Field (*field)(void* owner) = nullptr;
    std::string_view unit;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    bool notZero = false;
    bool orTrue = false;   ///< It may also be true. An optional number stores that as infinity.
    bool isLimit = false;  ///< The range is one of `limits`.
    bool required = false;
    bool isOutline = false;  ///< It gives a wall, a zone or an area its outline.
    /// Added since 0.1.0, so a file may use its name for something else. A map's property that does not fit it is no
    /// error, and nor is a near miss of its name.
    bool isNewer = false;
    std::string_view defaultNote;  ///< Documented in place of the field's default value.
    KeyEffect effect = KeyEffect::Light;
    int hashRank = 0;  ///< Its order in the hash of version 1 bakes. Newer keys leave it 0.
    std::span<const std::string_view> choices;
    Scope inner = Scope::Light;
    bool orText = false;  ///< A string may stand for an `inner` object, as the value of its first key.
};

[[nodiscard]] std::span<const Key> keysOf(Scope scope);

/// In any letter case, and with "colour" for "color". Null if there is no such key.
[[nodiscard]] const Key* findKey(Scope scope, std::string_view name);

/// The keys that an `Object`, a `List` or a `Table` holds. A filter's `defaults` hold no outline.
[[nodiscard]] std::span<const Key> innerKeysOf(const Key& key);

/// What each entry of a `KeyType::Named` takes.
[[nodiscard]] const Key& entryKeyOf(const Key& key);

/// The key must exist.
[[nodiscard]] const Key& lightKey(std::string_view name);

/// Whether it is inside a `KeyType::Group`, like "flicker.amount".
[[nodiscard]] inline bool isInGroup(const Key& key) {
    return key.name.find('.') != std::string_view::npos;
}

/// The keys inside a `KeyType::Group`.
[[nodiscard]] std::span<const Key> keysIn(const Key& group);

/// The key's value as JSON. `owner` is as for `Key::field`. Empty if it has none.
[[nodiscard]] std::string valueOf(const Key& key, const void* owner);

/// The key's default value as JSON, or empty if it has none.
[[nodiscard]] std::string defaultOf(const Key& key);

/// Like "0 to 8" or "above 0", or empty.
[[nodiscard]] std::string rangeOf(const Key& key);

/// Like "a number" or "soft, hard or linear".
[[nodiscard]] std::string describeType(const Key& key);

}  // namespace lightbake
