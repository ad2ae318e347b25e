#pragma once

#include <lightbake/moment.hpp>
#include "live/session.hpp"

namespace lightbake::viewer {

void showWindow(live::Session& session, const std::string& name, const Moment& moment);

}  // namespace lightbake::viewer
