#pragma once

#include <string_view>

namespace lightbake::bake {

/// Whether a file of this name is one that a file manager, version control, an editor or an engine leaves beside a
/// bake. Such a file does not make the folder someone else's, and the baker never touches it.
[[nodiscard]] bool isSidecar(std::string_view fileName);

}  // namespace lightbake::bake
