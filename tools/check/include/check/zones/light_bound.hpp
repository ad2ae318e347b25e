#pragma once

#include <algorithm>
#include <array>
#include <lightbake/lighting/shade.hpp>

namespace lightbake::check {

enum class Extreme { Darkest, Brightest };

/// The worst that some lights do at a place, before any cut-off, in units of luma. Added light is bounded for each set
/// of channels, since a light that cycles from red to blue is never both. Each number is negated where less is worse,
/// so larger is always worse.
struct LightBound {
    /// Added light, at the set's bits minus 1, and then the three channels of light that is taken away.
    std::array<double, 10> values{};

    static constexpr std::size_t firstTaken = 7;

    LightBound& operator+=(const LightBound& other) {
        for (std::size_t at = 0; at < values.size(); ++at) values[at] += other.values[at];
        return *this;
    }
    LightBound operator+(const LightBound& other) const { return LightBound(*this) += other; }
    LightBound operator-(LightBound other) const {
        for (std::size_t at = 0; at < values.size(); ++at) other.values[at] = values[at] - other.values[at];
        return other;
    }

    /// Widens this to hold `other`.
    void join(const LightBound& other) {
        for (std::size_t at = 0; at < values.size(); ++at) values[at] = std::max(values[at], other.values[at]);
    }

    [[nodiscard]] bool holds(const LightBound& other, double slack) const {
        for (std::size_t at = 0; at < values.size(); ++at) {
            if (other.values[at] > values[at] + slack) return false;
        }
        return true;
    }

    /// Orders bounds by their luma before any cut-off.
    [[nodiscard]] double total() const { return values[6] + values[7] + values[8] + values[9]; }
};

/// Makes and reads the `LightBound`s of one level and one extreme. In `Mode::Reveal` they hold minus the logarithm of
/// the cover that is left, which adds up as light does.
class BrightnessModel {
public:
    using Channels = std::array<double, 3>;

    BrightnessModel(const Settings& settings, Extreme extreme);

    [[nodiscard]] bool reveals() const { return m_params.mode == Mode::Reveal; }

    /// More of such a light is worse.
    [[nodiscard]] bool wantsMost(bool takesAway) const { return takesAway == (m_sign < 0); }

    /// A light of these channels. In `Mode::Reveal` the largest is its strength.
    [[nodiscard]] LightBound ofLight(const Channels& light, bool takesAway) const;

    /// An adding light, from its luma in each set of channels. Not for `Mode::Reveal`.
    [[nodiscard]] LightBound ofLuma(const std::array<double, 8>& luma) const;

    /// The worst brightness that `bound` allows with the ambient, and the exact one if it is of one moment and point.
    /// It is negated where darker is worse.
    [[nodiscard]] double badnessOf(const LightBound& bound) const;

    /// Turns a brightness into a badness, and back.
    [[nodiscard]] double withSign(double value) const { return m_sign * value; }

private:
    lighting::ShadeParams m_params;
    double m_sign;
    Channels m_ambient;  ///< These three are in luma.
    Channels m_top;
    std::array<double, 8> m_offsets{};  ///< The ambient of each set of channels, plus the top of the others.
};

}  // namespace lightbake::check
