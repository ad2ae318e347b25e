#include "check/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace lightbake::check {

void forEachInParallel(std::size_t count, std::size_t leastForThreads, const std::function<void(std::size_t)>& work) {
    if (count >= leastForThreads) return tbb::parallel_for(std::size_t{0}, count, work);
    for (std::size_t index = 0; index < count; ++index) work(index);
}

}  // namespace lightbake::check
