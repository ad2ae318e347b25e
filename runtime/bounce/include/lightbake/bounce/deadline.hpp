#pragma once

#include <chrono>

namespace lightbake::bounce {

/// When work must stop. The default one never comes.
class Deadline {
public:
    Deadline() = default;
    explicit Deadline(std::chrono::microseconds fromNow) : m_end(Clock::now() + fromNow) {}

    [[nodiscard]] bool isEndless() const { return m_end == Clock::time_point::max(); }
    [[nodiscard]] bool hasPassed() const { return !isEndless() && Clock::now() >= m_end; }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point m_end = Clock::time_point::max();
};

}  // namespace lightbake::bounce
