#pragma once

#include <atomic>
#include <exception>
#include <memory>

namespace lightbake::check {

struct Cancelled : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "the check was cancelled"; }
};

/// Thrown when the zone search or the flashing search exceeds its step limit.
struct OutOfWork : std::exception {};

/// Lets one thread ask another to drop a check. Copies share one flag.
class Cancellation {
public:
    void request() const { *m_requested = true; }

    void throwIfRequested() const {
        if (m_requested->load(std::memory_order_relaxed)) throw Cancelled();
    }

private:
    std::shared_ptr<std::atomic<bool>> m_requested = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace lightbake::check
