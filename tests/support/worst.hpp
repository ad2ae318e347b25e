#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

namespace lightbake::test {

/// The largest of some errors. `std::max` would drop a NaN, and so pass it: here it counts as infinite.
template <typename Number>
[[nodiscard]] Number worstOf(std::initializer_list<Number> errors) {
    if (std::ranges::any_of(errors, [](Number error) { return std::isnan(error); })) {
        return std::numeric_limits<Number>::infinity();
    }
    return std::max(errors);
}

}  // namespace lightbake::test
