#pragma once

#include "pointer.hpp"

namespace lightbake::viewer {

/// Does what the key of `event` stands for.
void pressKey(const sfml::Event& event, Editor& editor, Pointer& pointer);

/// The window that lists the keys.
void showKeys(Editor& editor);

}  // namespace lightbake::viewer
