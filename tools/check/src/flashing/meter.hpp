// The general flash and red flash thresholds of WCAG 2.1, success criterion 2.3.1, measured on frames of light.
#pragma once

#include <array>
#include <cstddef>
#include <lightbake/lighting/shade.hpp>
#include <span>
#include <vector>

namespace lightbake::check::flashing {

inline constexpr double fieldWidth = 341;  ///< Ten degrees of vision, in pixels.
inline constexpr double fieldHeight = 256;
inline constexpr float luminanceChange = 0.1F;
inline constexpr float darkerLuminance = 0.8F;        ///< The darker side of a general flash is below this.
inline constexpr float redChange = 20.0F / 320;       ///< Of linear R - G - B.
inline constexpr double safeTurnsPerSecond = 6.0002;  ///< Three flashes. A third of a second is not a float.

/// Once light clips, hue and luminance can rise and fall while a light only brightens, which doubles its turns.
inline constexpr double safeTurnsWhenClipped = safeTurnsPerSecond / 2;

/// Converts sRGB to linear, after clamping to 0..1.
[[nodiscard]] float linearOf(float stored);

/// Relative luminance of an sRGB colour.
[[nodiscard]] float luminanceOf(const Color& color);

/// When a point counts as flashing, and how many points make an area.
struct Criterion {
    int turns = 7;        ///< Peaks and valleys. Seven end seven transitions, which is more than three flashes.
    float seconds = 1;    ///< They all fall within less than this.
    float change = 1;     ///< Scales the minimum change that counts as a transition.
    double share = 0.25;  ///< Fraction of the field of view that flashing points must exceed.
};

/// Finds the peaks and valleys of a value over time.
class TurnCounter {
public:
    /// A transition changes the value by at least `minChange`, and one of its ends `qualifies`. Returns true if this
    /// sample shows that the last extreme was a turn.
    bool add(float time, float value, bool qualifies, float minChange) {
        const float onward = m_rising ? value - m_extreme : m_extreme - value;
        m_lowest = std::min(m_lowest, value);
        bool turned = false;
        if (!(onward > 0)) {
            if (-onward < minChange || !(qualifies || m_qualifies)) return false;
            // The first sample may be the highest so far without ending a rise.
            turned = m_extreme - m_lowestBefore >= minChange || m_hasReversed;
            if (turned) {
                std::copy_backward(m_turns.begin(), m_turns.end() - 1, m_turns.end());
                m_turns[0] = m_time;
            }
            m_rising = !m_rising;
            m_hasReversed = true;
        }
        m_extreme = value;
        m_time = time;
        m_qualifies = qualifies;
        m_lowestBefore = m_lowest;
        return turned;
    }

    /// The time spanned by the latest `turns` turns (at most 7). Huge if there have been fewer.
    [[nodiscard]] float spanOf(int turns) const { return m_turns[0] - m_turns[turns - 1]; }

private:
    static constexpr float far = 1e30F;

    float m_extreme = -far;
    float m_time = 0;
    float m_lowest = far;
    float m_lowestBefore = far;  ///< Up to the extreme.
    bool m_rising = true;
    bool m_qualifies = false;
    bool m_hasReversed = false;
    std::array<float, 7> m_turns{-far, -far, -far, -far, -far, -far, -far};  ///< Their times, the latest first.
};

/// The cells of a field of view on a grid of this step, at 0,0.
[[nodiscard]] Region fieldOn(double step);

/// The field of view whose top left corner is this cell, counted row by row.
[[nodiscard]] Region fieldAt(const Region& grid, std::size_t corner);

/// For each cell of `grid`, the share that `marked` cells fill of the field of view whose top left corner it is.
[[nodiscard]] std::vector<float> fieldShares(const Region& grid, const std::vector<bool>& marked);

/// Points that flash at once.
struct Flash {
    double time = 0;
    double share = 0;           ///< Of the field of view that they fill most.
    double rate = 0;            ///< Median flashes per second.
    std::vector<Region> cells;  ///< Those in that field of view.
    Box bounds;                 ///< Bounds every field of view that fails.
};

/// A cell to watch, and where a frame holds its light.
struct Probe {
    std::size_t cell = 0;  ///< Counted row by row.
    int x = 0;
    int y = 0;
};

/// Probes for frames that are laid out like the grid.
[[nodiscard]] std::vector<Probe> probesAt(std::span<const std::size_t> cells, const Region& grid);

class FlashMeter {
public:
    FlashMeter(const Settings& settings, const Region& grid, std::span<const Probe> probes, const Criterion& criterion);

    /// The cost of one frame.
    [[nodiscard]] double steps() const { return 3.0 * static_cast<double>(m_points.size()); }

    /// Times start near 0 and rise. True if enough points flash, anywhere in the grid, that `flash` is worth a call.
    bool add(float time, const lighting::LightRows& light);

    /// Its `share` is 0 if no field of view has too many points that flash.
    [[nodiscard]] Flash flash(float time) const;

private:
    struct WatchedPoint {
        Probe probe;
        float art = 1;
        Color light{-1, -1, -1, 1};
        TurnCounter general;
        TurnCounter red;
        float flashesUntil = -1;
        float span = 0;
    };

    bool follow(WatchedPoint& point, float time) const;

    Region m_grid;
    Criterion m_criterion;
    Color m_darkness{0, 0, 0, 1};
    std::vector<WatchedPoint> m_points;
};

}  // namespace lightbake::check::flashing
