#pragma once

#include "support/random_level.hpp"

namespace lightbake::test {

/// 300 by 300 pixels, with the groups "a" and "b", the doors "door" and "gate", the area "room", the states "one",
/// "two" and "three", and usually a day. Odd seeds have a sun and heights.
[[nodiscard]] Level randomLevelWithStates(unsigned seed);

}  // namespace lightbake::test
