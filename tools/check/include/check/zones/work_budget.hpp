#pragma once

#include <cstdint>

#include "check/cancellation.hpp"

namespace lightbake::check {

/// Counts the steps of a search, so that it gives up at the same point on every machine. A step is about the work of
/// bounding one round light over one block of pixels.
class WorkBudget {
public:
    WorkBudget(std::uint64_t limit, const Cancellation& cancellation) : m_limit(limit), m_cancellation(cancellation) {}

    /// Throws `OutOfWork` past the limit, and `Cancelled`.
    void spend(std::uint64_t steps) {
        m_cancellation.throwIfRequested();
        m_spent += steps;
        if (m_spent > m_limit) throw OutOfWork();
    }

    [[nodiscard]] std::uint64_t spent() const { return m_spent; }

private:
    std::uint64_t m_spent = 0;
    std::uint64_t m_limit;
    const Cancellation& m_cancellation;
};

}  // namespace lightbake::check
