#pragma once

#include <cstddef>

namespace lightbake::test {

/// How often this program's own code has called `new` on this thread. SFML, which allocates each time that it binds a
/// texture, and the driver are shared libraries, and do not count.
[[nodiscard]] std::size_t ownAllocations();

}  // namespace lightbake::test
