#pragma once

#include <atomic>

namespace lightbake::render {

/// oneTBB orders its tasks inside its own library, where ThreadSanitizer cannot see it. This states the order again:
/// what was done before one `note` comes before what follows a later one. It never waits.
class Handover {
public:
    void note() { m_count.fetch_add(1, std::memory_order_acq_rel); }

    /// Runs one task between two notes.
    template <class Task>
    void run(const Task& task) {
        const Noted noted(*this);
        task();
    }

private:
    struct Noted {
        Handover& handover;

        explicit Noted(Handover& of) : handover(of) { handover.note(); }
        ~Noted() { handover.note(); }
    };

    std::atomic<unsigned> m_count = 0;
};

}  // namespace lightbake::render
