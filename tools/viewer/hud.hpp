#pragma once

#include "editor.hpp"

namespace lightbake::viewer {

/// Before UI scaling.
inline constexpr double statusBarHeight = 30;

/// The text over the picture: the status bar, problems, notices and the question on closing. Returns what it covers.
[[nodiscard]] std::vector<Box> showHud(Editor& editor, std::optional<Item> hovered);

}  // namespace lightbake::viewer
