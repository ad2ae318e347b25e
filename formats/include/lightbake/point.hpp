#pragma once

namespace lightbake {

/// World pixels. The origin is top left, and y points down.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

}  // namespace lightbake
