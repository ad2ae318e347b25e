#pragma once

#include "image/pixels.hpp"

namespace lightbake::image {

/// Art that is read a part at a time. Each area lies inside the picture, and is fetched and then drawn.
class RowSource {
public:
    virtual ~RowSource() = default;

    [[nodiscard]] virtual Info info() const = 0;

    /// If so, the first area is anywhere, and each other has the same columns and starts at the bottom of the last.
    /// Calls of `fetch` come in that order and one at a time, as do calls of `draw`, but a `fetch` may run beside the
    /// `draw` of an earlier area.
    /// If not, any area may be drawn from any thread at once.
    [[nodiscard]] virtual bool sequential() const { return false; }

    /// The first half of the work, such as inflating. It leaves what `draw` needs in `fetched`.
    virtual void fetch(const Region& /*area*/, Buffer& /*fetched*/) {}

    /// Sets every pixel of `rows`, which have the area's size, and none outside them.
    virtual void draw(const Region& area, Buffer& fetched, const Rows& rows) = 0;

    /// After the last `draw`. Throws if the rest of the file shows it to be damaged or cut off.
    virtual void finish() {}
};

}  // namespace lightbake::image
