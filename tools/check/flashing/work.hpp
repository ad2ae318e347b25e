#pragma once

namespace lightbake::check::flashing {

/// Thrown when a level has used up its `Work`.
struct OutOfWork {};

/// Counts steps, so that the search ends at the same point on every machine. A step is about one light at one sample
/// point in one frame.
class Work {
public:
    static constexpr double limit = 0x1p31;

    /// Throws if that many more would pass the limit.
    void expect(double steps) const {
        if (m_spent + steps > limit) throw OutOfWork{};
    }

    void spend(double steps) {
        expect(steps);
        m_spent += steps;
    }

    [[nodiscard]] double spent() const { return m_spent; }

private:
    double m_spent = 0;
};

}  // namespace lightbake::check::flashing
