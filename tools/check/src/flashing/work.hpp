#pragma once

#include <functional>
#include <utility>

namespace lightbake::check::flashing {

/// Thrown when a level has used up its `Work`.
struct OutOfWork {};

/// Thrown when no more findings are wanted.
struct Stopped {};

/// Counts steps, so that the search ends at the same point on every machine. A step is about one light at one sample
/// point in one frame.
class Work {
public:
    static constexpr double limit = 0x1p31;

    /// `shouldStop` is asked about every million steps.
    explicit Work(std::function<bool()> shouldStop) : m_shouldStop(std::move(shouldStop)) {}

    /// Throws if that many more would pass the limit.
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
