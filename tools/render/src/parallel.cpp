#include "render/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>

#include "tsan_fence.hpp"

namespace lightbake::render {

int threadsFor(int asked) {
    // Without this, oneTBB ends its workers when the last thread that used them ends. With MinGW's runtime, the two
    // can then deadlock as they exit.
    static const tbb::task_scheduler_handle keepsWorkers{tbb::attach{}};
    const int cores = tbb::this_task_arena::max_concurrency();
    return asked > 0 ? std::min(asked, 4 * cores + 64) : cores;
}

void withThreads(int threads, const std::function<void()>& work) {
    const int cores = tbb::this_task_arena::max_concurrency();
    if (threads == cores) return work();
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, std::max(threads, cores));
    tbb::task_arena(threads).execute(work);
}

void forEachInParallel(std::size_t count, const Parallelism& parallelism,
                       const std::function<void(std::size_t)>& work) {
    if (count < parallelism.minParallelItems) {
        for (std::size_t index = 0; index < count; ++index) work(index);
        return;
    }
    TsanFence fence;
    std::atomic<std::size_t> next = 0;
    const auto takeTurns = [&] {
        for (std::size_t index = next++; index < count && !tbb::is_current_task_group_canceling(); index = next++)
            work(index);
    };
    const int threads = threadsFor(parallelism.threads);
    fence.run([&] {
        withThreads(threads, [&] {
            tbb::task_group group;
            for (std::size_t i = 0; i < std::min<std::size_t>(threads, count); ++i) {
                group.run([&] { fence.run(takeTurns); });
                fence.sync();
            }
            group.wait();
        });
    });
}

}  // namespace lightbake::render
