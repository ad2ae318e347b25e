#pragma once

#include <cstddef>

// Elsewhere none are counted, since a static SFML's cannot be told from ours.
#if defined(__linux__) && !defined(SFML_STATIC)
#define LIGHTBAKE_COUNTS_ALLOCATIONS
#endif

namespace lightbake::test {

/// How often this program's own code has called `new` on this thread. SFML, which allocates each time that it binds a
/// texture, and the driver are shared libraries, and do not count.
[[nodiscard]] std::size_t ownAllocations();

}  // namespace lightbake::test
