#pragma once

#include <lightbake/level.hpp>
#include <optional>
#include <string>

// The readers vouch for what comes from a file. These hold what a game computes to the same ranges, so that any state
// can be saved and loaded.
namespace lightbake::engine {

/// A radius or an intensity that has faded below 0 becomes 0.
[[nodiscard]] float fadedToZero(float value);

/// An angle that has wound past its range becomes the same direction within a turn.
[[nodiscard]] float unwound(float degrees);

/// With both of those applied.
[[nodiscard]] Light normalized(Light light);

[[nodiscard]] bool isWithinReachLimit(const Light& light);

[[nodiscard]] bool isUsable(const Light& light);
[[nodiscard]] bool isUsable(const Wall& wall);
[[nodiscard]] bool isUsable(const Area& area);
[[nodiscard]] bool isUsable(const Settings& settings);

// Each names the value that `isUsable` rejects, and what is allowed.
[[nodiscard]] std::string whyUnusable(const Light& light);
[[nodiscard]] std::string whyUnusable(const Wall& wall);
[[nodiscard]] std::string whyUnusable(const Area& area);
[[nodiscard]] std::string whyUnusable(const Settings& settings);

/// Describes the first part of a level made in code that no reader would have let through.
[[nodiscard]] std::optional<std::string> faultOf(const Level& level);

}  // namespace lightbake::engine
