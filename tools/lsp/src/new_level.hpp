#pragma once

#include "request.hpp"

namespace lightbake::lsp {

/// Replies to `lightbake/newLevel`: does what `lightbake init` does, and returns the level's URI. Throws a `Failure`.
[[nodiscard]] Json newLevel(JsonValue params);

}  // namespace lightbake::lsp
