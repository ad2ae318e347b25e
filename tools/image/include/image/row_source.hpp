#pragma once

#include "image/pixels.hpp"

namespace lightbake::image {

/// Art that is read a part at a time. Each area lies inside the picture, and is fetched and then drawn.
class RowSource {
public:
    virtual ~RowSource() = default;

    [[nodiscard]] virtual Info info() const = 0;

    /// If true, the first area may be anywhere, and each later one has the same columns and starts where the last
    /// ended. Calls of `fetch` come in that order and one at a time, as do calls of `draw`, but a `fetch` may overlap
    /// the `draw` of an earlier area. If false, any areas may be drawn concurrently.
    [[nodiscard]] virtual bool sequential() const { return false; }

    /// The first half of the work, such as inflating. It leaves what `draw` needs in `fetched`.
    virtual void fetch(const Region& /*area*/, Buffer& /*fetched*/) {}

    /// Sets every pixel of `rows`, which have the area's size, and none outside them.
    virtual void draw(const Region& area, Buffer& fetched, const Rows& rows) = 0;

    /// After the last `draw`. Throws if the rest of the file shows it to be damaged or cut off.
    virtual void finish() {}
};

}  // namespace lightbake::image
