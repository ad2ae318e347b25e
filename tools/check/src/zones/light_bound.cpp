#include "check/zones/light_bound.hpp"

#include <cassert>

namespace lightbake::check {

BrightnessModel::BrightnessModel(const Settings& settings, Extreme extreme, Color darkestSky)
    : m_params(lighting::shadeParamsOf(settings, nullptr)),
      m_sign(extreme == Extreme::Darkest ? -1 : 1),
      m_darkestSky{darkestSky.r, darkestSky.g, darkestSky.b} {
    for (std::size_t channel = 0; channel < 3; ++channel) {
        m_darkestSky[channel] *= lighting::lumaWeights[channel];
        m_top[channel] = double{m_params.top} * lighting::lumaWeights[channel];
        for (std::size_t set = 0; set < m_offsets.size(); ++set)
            m_offsets[set] += (set >> channel & 1) != 0 ? 0 : m_top[channel];
    }
}

LightBound BrightnessModel::ofLight(const Channels& light, bool takesAway) const {
    LightBound bound;
    if (reveals()) {
        bound.values[6] = -m_sign * std::log(std::max(1 - std::ranges::max(light), 1e-6));
        return bound;
    }
    const double red = light[0] * lighting::lumaWeights[0];
    const double green = light[1] * lighting::lumaWeights[1];
    const double blue = light[2] * lighting::lumaWeights[2];
    if (!takesAway) return ofLuma({0, red, green, red + green, blue, red + blue, green + blue, red + green + blue});
    bound.values[LightBound::firstTaken] = -m_sign * red;
    bound.values[LightBound::firstTaken + 1] = -m_sign * green;
    bound.values[LightBound::firstTaken + 2] = -m_sign * blue;
    return bound;
}

LightBound BrightnessModel::ofLuma(const std::array<double, 8>& luma) const {
    assert(!reveals());
    LightBound bound;
    for (std::size_t set = 1; set < luma.size(); ++set) bound.values[set - 1] = m_sign * luma[set];
    return bound;
}

double BrightnessModel::badnessOf(const LightBound& bound) const {
    if (reveals()) return m_sign * (1 - m_params.darkness * std::exp(-m_sign * bound.values[6]));

    // Clipping every channel equals the minimum over the eight ways to clip a subset of them.
    double added = m_offsets[0];
    for (std::size_t set = 1; set < m_offsets.size(); ++set)
        added = std::min(added, m_offsets[set] + m_sign * bound.values[set - 1]);

    double taken = 0;
    double byChannel = 0;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const double lit = std::min(m_top[channel], m_sign * bound.values[(1U << channel) - 1]);
        const double lost = -m_sign * bound.values[LightBound::firstTaken + channel];
        byChannel += std::max(lit - lost, 0.0);
        // No channel loses more than it has, and it has at least the sky.
        taken += m_sign < 0 ? lost : std::min({lost, m_darkestSky[channel], m_top[channel]});
    }
    return std::min(m_sign * std::min(added - taken, 1.0), m_sign * std::min(byChannel, 1.0));
}

}  // namespace lightbake::check
