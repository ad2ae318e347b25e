#pragma once

#include <atomic>

namespace lightbake::render {

/// oneTBB synchronises tasks inside its own library, where ThreadSanitizer cannot see it. This restates the order:
/// whatever precedes one `sync` happens before whatever follows a later one. It never blocks.
class TsanFence {
public:
    void sync() { m_count.fetch_add(1, std::memory_order_acq_rel); }

    template <class Task>
    void run(const Task& task) {
        const Guard guard(*this);
        task();
    }

private:
    struct Guard {
        TsanFence& fence;

        explicit Guard(TsanFence& of) : fence(of) { fence.sync(); }
        ~Guard() { fence.sync(); }
    };

    std::atomic<unsigned> m_count = 0;
};

}  // namespace lightbake::render
