#pragma once

#include <array>
#include <lightbake/reading/level_assembly.hpp>
#include <string_view>
#include <variant>

/// The things with an outline that a map's filters can take.
namespace lightbake::maps {

using Outlined = std::variant<Wall, Zone, Area>;

struct OutlinedKind {
    Scope scope;
    std::string_view noun;
};

/// In the order of `Outlined`.
inline constexpr std::array<OutlinedKind, std::variant_size_v<Outlined>> outlinedKinds{
    {{Scope::Wall, "wall"}, {Scope::Zone, "zone"}, {Scope::Area, "area"}}};

struct OutlinedDraft {
    explicit OutlinedDraft(Scope scope);

    Outlined thing;
    Origin origin;

    [[nodiscard]] Scope scope() const { return outlinedKinds[thing.index()].scope; }

    /// For a key's `field`.
    [[nodiscard]] void* owner();
    [[nodiscard]] const void* owner() const;

    [[nodiscard]] Outline& outline();
    [[nodiscard]] std::string& id();
    [[nodiscard]] std::string& data();

    /// Takes the keys that `other` sets, over its own.
    void take(const OutlinedDraft& other);

    /// Those of the things of its kind that the level has.
    [[nodiscard]] std::vector<std::string_view> idsOfItsKind(const Level& level) const;

    /// Gives it to the level. False once there are too many edges.
    bool moveTo(LevelAssembly& assembly);
};

}  // namespace lightbake::maps
