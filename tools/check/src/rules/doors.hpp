#pragma once

#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/walls.hpp>
#include <lightbake/level.hpp>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace lightbake::check {

/// The state of a door (on means shut) or a group of lights. Its members need not all start in the same state.
enum class SwitchState { Initial, On, Off };

[[nodiscard]] inline bool isOn(SwitchState state, bool startsOn) {
    return state == SwitchState::Initial ? startsOn : state == SwitchState::On;
}

/// Whether the wall blocks light, with its door in that state if it has an `id`.
[[nodiscard]] inline bool stands(const Wall& wall, SwitchState door) {
    return wall.id.empty() ? wall.enabled : isOn(door, wall.enabled);
}

/// The walls that a game can switch. Those that share an `id` are one door.
class Doors {
public:
    struct Door {
        std::string_view id;
        std::vector<std::uint32_t> walls;  ///< Indices into the level's.
        Box bounds;
    };

    /// By index into `all()`. A door that is left out is open.
    using States = std::map<std::uint32_t, SwitchState>;

    /// `atStart` is the union of the walls as the level starts. Both must outlive this object.
    Doors(const Level& level, const geometry::Walls& atStart);

    [[nodiscard]] const std::vector<Door>& all() const { return m_doors; }

    /// The doors with a wall whose box touches `area`, sorted.
    [[nodiscard]] std::vector<std::uint32_t> touching(const Box& area) const;

    [[nodiscard]] const geometry::Walls& allOpen();

    /// Throws a `limit-exceeded` `Failure` if the walls then cross too often.
    [[nodiscard]] const geometry::Walls& allShut();

    /// Valid until the next call.
    [[nodiscard]] const geometry::Walls& switched(const States& states);

private:
    [[nodiscard]] geometry::Walls unionWith(SwitchState everyDoor) const;

    const Level& m_level;
    const geometry::Walls& m_atStart;
    std::vector<Door> m_doors;
    std::vector<std::uint32_t> m_doorOfPiece;
    geometry::BoxIndex m_pieces;
    bool m_anyStartsOpen = false;
    bool m_anyStartsShut = false;
    std::optional<geometry::Walls> m_open;
    std::optional<geometry::Walls> m_shut;
    std::optional<geometry::Walls> m_switched;
    std::map<std::uint32_t, geometry::Walls::Id> m_added;  ///< The walls added to `m_switched`, by wall index.
};

[[nodiscard]] Box boundsOf(const Wall& wall);

}  // namespace lightbake::check
