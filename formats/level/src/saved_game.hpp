#pragma once

#include <array>
#include <lightbake/reading/loader.hpp>
#include <optional>

/// Reads a level's `saved_game`. A save holds whatever the game's calls accepted: names keep their spaces, lights may
/// share an id or name a missing preset, and `data` need not be JSON.
namespace lightbake {

/// `data` that JSON cannot hold is saved as an object with this one member, whose value is base64.
inline constexpr std::string_view rawDataName = "$base64";

/// In the order of `Hold::Until`.
inline constexpr std::array<std::string_view, 3> holdEndNames{"state", "fade", "switched"};

/// Call it before any other key is read.
void startSavedGame(Loader& loader, JsonValue section);

/// Reads what refers to lights and walls, and adds the grid to the walls. Call it after everything else is read.
void finishSavedGame(Loader& loader, JsonValue section);

/// Notes the map, which a save names only for its art, without opening it.
void noteMapOfSavedGame(Loader& loader, JsonValue setting);

/// The path of a light's image. If the file is not there, a game takes the save's copy.
[[nodiscard]] std::optional<std::filesystem::path> resolveLightImage(Loader& loader, std::string_view written,
                                                                     Span where);

}  // namespace lightbake
