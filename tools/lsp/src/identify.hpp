#pragma once

#include "request.hpp"

namespace lightbake::lsp {

/// Replies to `lightbake/identify` with "level", "list" or null, from the file on disk. An editor then gives the file
/// our language in place of its usual one, so this asks for more evidence than diagnostics do: a list counts only if a
/// level includes it.
[[nodiscard]] Json identify(Project& project, const Client& client, JsonValue params);

}  // namespace lightbake::lsp
