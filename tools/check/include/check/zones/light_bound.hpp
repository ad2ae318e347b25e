#pragma once

#include <algorithm>
#include <array>
#include <lightbake/lighting/shade.hpp>

namespace lightbake::check {

enum class Extreme { Darkest, Brightest };

/// A worst-case bound on some lights at a place, in luma, before clipping. Added light is bounded per subset of
/// channels, since a light that cycles from red to blue is never both. Values are negated where less is worse, so
/// larger is always worse.
struct LightBound {
    /// Added light, indexed by channel mask minus 1, then the three channels of subtracted light.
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

    /// Widens this bound to include `other`.
    void join(const LightBound& other) {
        for (std::size_t at = 0; at < values.size(); ++at) values[at] = std::max(values[at], other.values[at]);
    }

    [[nodiscard]] bool holds(const LightBound& other, double slack) const {
        for (std::size_t at = 0; at < values.size(); ++at) {
            if (other.values[at] > values[at] + slack) return false;
        }
        return true;
    }

    /// Unclipped luma, for ordering bounds.
    [[nodiscard]] double total() const { return values[6] + values[7] + values[8] + values[9]; }
};

/// Builds and evaluates the `LightBound`s of one level and one extreme. In `Mode::Reveal` they store -log(remaining
/// cover), which is additive like light.
class BrightnessModel {
public:
    using Channels = std::array<double, 3>;

    /// Every bound that it evaluates holds at least `darkestSky` as added light.
    BrightnessModel(const Settings& settings, Extreme extreme, Color darkestSky);

    [[nodiscard]] bool reveals() const { return m_params.mode == Mode::Reveal; }

    /// Whether more of such a light is worse.
    [[nodiscard]] bool moreIsWorse(bool takesAway) const { return takesAway == (m_sign < 0); }

    /// A light of these channels. In `Mode::Reveal` the largest is its strength.
    [[nodiscard]] LightBound ofLight(const Channels& light, bool takesAway) const;

    /// An additive light, from its luma per channel mask. Not for `Mode::Reveal`.
    [[nodiscard]] LightBound ofLuma(const std::array<double, 8>& luma) const;

    /// The worst brightness that `bound`, which includes the sky, allows; exact for a single moment and point. Negated
    /// where darker is worse.
    [[nodiscard]] double badnessOf(const LightBound& bound) const;

    /// Turns a brightness into a badness, and back.
    [[nodiscard]] double withSign(double value) const { return m_sign * value; }

private:
    lighting::ShadeParams m_params;
    double m_sign;
    Channels m_darkestSky;  ///< These three are in luma.
    Channels m_top;
    std::array<double, 8> m_offsets{};  ///< Per channel mask: the maximum of the other channels.
};

}  // namespace lightbake::check
