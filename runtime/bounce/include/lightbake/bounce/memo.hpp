#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace lightbake::bounce {

/// Like `std::once_flag`, but the work is due again in each new epoch. Epochs count from 1.
class Memo {
public:
    [[nodiscard]] bool isDone(std::uint32_t epoch = 1) const {
        return m_state.load(std::memory_order_acquire) == epoch;
    }

    template <typename Work>
    void ensure(std::uint32_t epoch, const Work& work) {
        while (!isDone(epoch)) {
            std::uint32_t seen = m_state.load(std::memory_order_relaxed);
            if (seen == busy || seen == epoch ||
                !m_state.compare_exchange_weak(seen, busy, std::memory_order_acquire)) {
                std::this_thread::yield();
                continue;
            }
            try {
                work();
            } catch (...) {
                m_state.store(0, std::memory_order_release);
                throw;
            }
            m_state.store(epoch, std::memory_order_release);
        }
    }

    template <typename Work>
    void ensure(const Work& work) {
        ensure(1, work);
    }

private:
    static constexpr std::uint32_t busy = UINT32_MAX;

    std::atomic<std::uint32_t> m_state = 0;
};

}  // namespace lightbake::bounce
