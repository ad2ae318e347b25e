#pragma once

#include <functional>
#include <utility>

#include "check/cancellation.hpp"

namespace lightbake::check::flashing {

/// Thrown when no more findings are wanted.
struct Stopped {};

/// Counts the steps of the flashing search, so that it gives up at the same point on every machine. A step is about one
/// light at one sample point in one frame. Unlike a zone's `WorkBudget`, it counts fractions of a step.
class FlashBudget {
public:
    static constexpr double limit = 0x1p31;

    /// `shouldStop` is polled about every million steps.
    explicit FlashBudget(std::function<bool()> shouldStop) : m_shouldStop(std::move(shouldStop)) {}

    /// Throws `OutOfWork` if that many more steps would exceed the limit.
    void expect(double steps) const {
        if (m_spent + steps > limit) throw OutOfWork{};
    }

    void spend(double steps) {
        expect(steps);
        m_spent += steps;
        if (m_spent < m_nextAsk) return;
        m_nextAsk = m_spent + 1e6;
        if (m_shouldStop()) throw Stopped{};
    }

    [[nodiscard]] double spent() const { return m_spent; }

private:
    std::function<bool()> m_shouldStop;
    double m_spent = 0;
    double m_nextAsk = 0;
};

}  // namespace lightbake::check::flashing
