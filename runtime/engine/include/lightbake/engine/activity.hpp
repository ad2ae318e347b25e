#pragma once

#include <cstdint>

namespace lightbake::engine {

/// Detects what the game changes continually, as opposed to once or twice. Time is counted in draws.
class Activity {
public:
    void note(std::uint64_t draw) {
        if (m_streak > 0 && draw == m_last) return;
        m_streak = isRecent(draw) ? m_streak + 1 : 1;
        m_last = draw;
    }

    [[nodiscard]] bool isBusy(std::uint64_t draw) const { return m_streak >= 3 && isRecent(draw); }

private:
    /// Long enough for a game that steps at 30 Hz and draws at 240.
    [[nodiscard]] bool isRecent(std::uint64_t draw) const { return draw - m_last <= 12; }

    std::uint64_t m_last = 0;
    std::uint64_t m_streak = 0;
};

}  // namespace lightbake::engine
