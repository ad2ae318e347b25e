// Finds where a level flashes, in three steps that each cost more and cover less:
//
// 1. `Envelope` bounds each point's light over all times and switches, which rules out most of a level.
// 2. For each place that is left, and each way to set its `Switches`, `watch` plays a `Draft` on a coarse grid.
// 3. Where the draft comes near to flashing, it plays the exact light at 240 frames a second. Only that gives a
// finding.
#pragma once

#include <functional>
#include <string>

#include "flashing/watch.hpp"

namespace lightbake::check {
class Inspection;
}

namespace lightbake::check::flashing {

struct Listener {
    /// `switched` says how groups and doors differ from the start.
    std::function<void(const FlashVerdict& verdict, const std::string& switched)> flashes;

    /// The budget ran out at this light. `combinations` counts the switch states near it if they were the cause, else
    /// 0.
    std::function<void(std::uint32_t light, double combinations)> givesUp;
};

void search(Inspection& inspection, const Listener& listener);

}  // namespace lightbake::check::flashing
