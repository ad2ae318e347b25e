#pragma once

#include <cstddef>
#include <functional>

namespace lightbake::check {

/// Calls `work` with 0 to `count`. Below `leastForThreads` it starts no threads, which would cost more than they save.
void forEachInParallel(std::size_t count, std::size_t leastForThreads, const std::function<void(std::size_t)>& work);

}  // namespace lightbake::check
