#pragma once

#include <lightbake/load.hpp>
#include <string>

namespace lightbake::preview {

struct ProbeRequest {
    Point point;
    double time = 0;
    bool json = false;
};

/// Describes the light at a point and the lights that contribute, strongest first. Ends in a line break.
[[nodiscard]] std::string probe(const LoadedLevel& loaded, const ProbeRequest& request);

}  // namespace lightbake::preview
