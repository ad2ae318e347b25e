#pragma once

#include <cstddef>
#include <functional>

namespace lightbake::render {

struct Parallelism {
    int threads = 0;                   ///< 0 is one for each core.
    std::size_t minParallelItems = 2;  ///< For fewer items, starting threads would cost more than it saves.
};

/// Calls `work` with 0 to `count`, starting the calls in that order. The first exception stops the rest, and is
/// rethrown.
void forEachInParallel(std::size_t count, const Parallelism& parallelism, const std::function<void(std::size_t)>& work);

/// Resolves `Parallelism::threads` to an actual count.
[[nodiscard]] int threadsFor(int asked);

/// Lets the oneTBB algorithms that `work` calls use this many threads, even past the number of cores.
void withThreads(int threads, const std::function<void()>& work);

}  // namespace lightbake::render
