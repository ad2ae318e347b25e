#pragma once

#include "inspector.hpp"

namespace lightbake::viewer {

/// Before UI scaling.
inline constexpr double panelWidth = 340;

/// The tools and the inspector, to the right of the picture.
void showPanel(Editor& editor, Inspector& inspector);

}  // namespace lightbake::viewer
