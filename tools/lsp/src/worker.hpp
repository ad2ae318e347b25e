#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "check/cancellation.hpp"

namespace lightbake::lsp {

/// Runs jobs in order on a thread of its own. Only the newest is wanted, so each cancels the one before. A cancelled
/// job still runs, since its request needs an answer.
class Worker {
public:
    /// It must not throw.
    using Job = std::function<void(const check::Cancellation&)>;

    Worker() = default;
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    void submit(Job job);
    void cancel() { m_newest.request(); }

    /// Returns once every job has ended. Any that outlasts the deadline is cancelled.
    void finish(std::chrono::steady_clock::time_point deadline);

private:
    void run();

    check::Cancellation m_newest;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<std::function<void()>> m_jobs;  ///< The first is running.
    bool m_isOver = false;
    std::thread m_thread;  ///< Started by the first job.
};

}  // namespace lightbake::lsp
