#pragma once

#include "live/session.hpp"

namespace lightbake::viewer {

void showWindow(live::Session& session, const std::string& name);

}  // namespace lightbake::viewer
