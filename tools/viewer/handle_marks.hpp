#pragma once

#include "pointer.hpp"

namespace lightbake::viewer {

/// Draws the selection, its handles and the outline being drawn, under ImGui's windows.
void drawHandles(const Editor& editor, const Pointer& pointer, std::optional<Item> hovered);

}  // namespace lightbake::viewer
