#pragma once

#include <lightbake/moment.hpp>
#include <string>
#include <vector>

#include "command.hpp"

namespace lightbake::cli {

/// The options of every command that reads levels.
struct LevelOptions {
    std::string root;
    std::string mapLevel;

    void addTo(std::vector<Option>& options);

    /// Throws a `usage` `Failure` if --root is not a folder.
    [[nodiscard]] LoadOptions loadOptions(bool needsArt, bool needsLight = true) const;

    /// Loads a level and reports its diagnostics. With errors it throws `Stop`.
    [[nodiscard]] LoadedLevel load(const std::string& path, bool needsArt, bool needsLight = true) const;
};

/// The options of every command that lights a level.
struct MomentOptions {
    std::string state;
    std::string hour;

    void addTo(std::vector<Option>& options);

    /// Throws a `usage` `Failure` for a bad hour.
    [[nodiscard]] Moment moment() const { return parseMoment(state, hour); }

    /// Also warns of an hour for a level that has no day.
    [[nodiscard]] Moment momentIn(const Level& level) const;
};

/// Ends a command whose errors have been reported.
struct Stop {
    Status status;
};

[[nodiscard]] Option levelArgument(std::string& path);
[[nodiscard]] Status statusOf(const Diagnostics& diagnostics);

}  // namespace lightbake::cli
