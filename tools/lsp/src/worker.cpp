#include "worker.hpp"

namespace lightbake::lsp {

Worker::~Worker() {
    cancel();
    {
        const std::scoped_lock lock(m_mutex);
        m_isOver = true;
    }
    m_changed.notify_all();
    if (m_thread.joinable()) m_thread.join();
}

void Worker::submit(Job job) {
    cancel();
    m_newest = {};
    if (!m_thread.joinable()) m_thread = std::thread([this] { run(); });
    const std::scoped_lock lock(m_mutex);
    m_jobs.emplace_back([job = std::move(job), cancellation = m_newest] { job(cancellation); });
    m_changed.notify_all();
}

void Worker::finish(std::chrono::steady_clock::time_point deadline) {
    std::unique_lock lock(m_mutex);
    const auto isIdle = [this] { return m_jobs.empty(); };
    if (!m_changed.wait_until(lock, deadline, isIdle)) cancel();
    m_changed.wait(lock, isIdle);
}

void Worker::run() {
    std::unique_lock lock(m_mutex);
    for (;;) {
        m_changed.wait(lock, [this] { return m_isOver || !m_jobs.empty(); });
        if (m_jobs.empty()) return;
        const std::function<void()> job = std::move(m_jobs.front());
        lock.unlock();
        job();
        lock.lock();
        m_jobs.pop_front();
        m_changed.notify_all();
    }
}

}  // namespace lightbake::lsp
