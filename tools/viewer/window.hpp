#pragma once

#include "live/session.hpp"

namespace lightbake::viewer {

/// Shows the session in a window, until the user closes it.
void showWindow(live::Session& session, const std::string& name);

}  // namespace lightbake::viewer
