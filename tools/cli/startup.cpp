// Highway's shared library times the processor's clock for 2 to 3 ms as it loads, for a benchmark harness that we never
// use. That is half of what validating a small level takes. It calls this function through the dynamic linker, which
// finds ours first.
#if defined(__ELF__)
#include <cstdint>

namespace hwy::platform {

// NOLINTNEXTLINE(readability-identifier-naming): Highway's name.
[[gnu::visibility("default")]] std::uint64_t TimerResolution() {
    return 1;
}

}  // namespace hwy::platform
#endif
