#include "check/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "render/handover.hpp"

namespace lightbake::check {

void forEachInParallel(std::size_t count, std::size_t leastForThreads, const std::function<void(std::size_t)>& work) {
    if (count < leastForThreads) {
        for (std::size_t index = 0; index < count; ++index) work(index);
        return;
    }
    render::Handover handover;
    handover.run([&] {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { handover.run([&] { work(index); }); });
    });
}

}  // namespace lightbake::check
