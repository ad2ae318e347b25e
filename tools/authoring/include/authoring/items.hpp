#pragma once

#include <array>
#include <lightbake/keys.hpp>
#include <lightbake/load.hpp>
#include <string>

namespace lightbake {

enum class ItemKind { Light, Wall, Area, Zone, Preset, Defaults, Keyframe, State, Level };

inline constexpr std::array itemKinds{ItemKind::Light,    ItemKind::Wall,   ItemKind::Area,
                                      ItemKind::Zone,     ItemKind::Preset, ItemKind::Defaults,
                                      ItemKind::Keyframe, ItemKind::State,  ItemKind::Level};

/// A part of a level that has keys of its own.
struct Item {
    ItemKind kind = ItemKind::Level;
    std::size_t index = 0;  ///< Among the level's items of that kind.

    bool operator==(const Item&) const = default;
    bool operator<(const Item& other) const { return std::pair(kind, index) < std::pair(other.kind, other.index); }
};

/// "light", "wall".
[[nodiscard]] std::string_view nounOf(ItemKind kind);
[[nodiscard]] Scope scopeOf(ItemKind kind);

/// The level's key that holds such items. Null for the level itself.
[[nodiscard]] const Key* containerOf(ItemKind kind);

/// Whether a key of the level is one of those.
[[nodiscard]] std::optional<ItemKind> kindHeldBy(const Key& key);

[[nodiscard]] std::size_t countOf(const LoadedLevel& loaded, ItemKind kind);
[[nodiscard]] const Origin& originOf(const LoadedLevel& loaded, Item item);

/// What `Key::field` takes: the item with all that it inherits.
[[nodiscard]] const void* ownerOf(const Level& level, Item item);

/// That of a preset or a state. Other items have none.
[[nodiscard]] std::string nameOf(const Level& level, Item item);

/// The key that tells such items apart: an id, or a keyframe's hour. Null if there is none.
[[nodiscard]] const Key* namingKeyOf(ItemKind kind);

/// An index into the level's sources, or `Span::nowhere`.
[[nodiscard]] std::uint32_t fileOf(const LoadedLevel& loaded, Item item);

/// False for what a map gives.
[[nodiscard]] bool isEditable(const LoadedLevel& loaded, Item item);

/// The file that holds the item. Throws a `cannot-write` `Failure` if it is a map.
[[nodiscard]] const SourceFile& editableSourceOf(const LoadedLevel& loaded, Item item);

}  // namespace lightbake
