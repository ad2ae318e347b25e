#pragma once

#include "request.hpp"

/// Ties the lights of a preview to their text. A request names a light by its index and the level's revision, and a
/// function throws a `Failure` that says why if it cannot act on that light.
namespace lightbake::lsp {

/// Changes with the text of any of the level's files.
[[nodiscard]] std::string revisionOf(const LoadedLevel& loaded);

/// What a client needs to draw a light's handle.
[[nodiscard]] Json handleJson(const Level& level, std::size_t light);

/// A drag of one light, by whole pixels.
struct LightMove {
    std::size_t light = 0;
    Point offset;
    std::vector<Edit> edits;  ///< All in the light's own file.
};

/// From `revision`, `light`, `dx` and `dy`.
[[nodiscard]] LightMove lightMoveOf(const Analysis* level, JsonValue params);

/// Does to a copy of the loaded level what the move's edits would.
void applyMove(const LightMove& move, const LoadedLevel& loaded, Level& level);

/// The handles of the lights at the cursor, else on its line. Null while the level has errors.
[[nodiscard]] Json lightsAtReply(Request request);

/// A Location.
[[nodiscard]] Json locateLightReply(Request request);

/// A WorkspaceEdit.
[[nodiscard]] Json moveLightReply(Request request);

}  // namespace lightbake::lsp
