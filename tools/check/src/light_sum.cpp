#include "check/light_sum.hpp"

namespace lightbake::check {

using lighting::LightRows;
using lighting::unclipped;

LightSum::LightSum(const Settings& settings, const lighting::Sky& sky, ShadowCache& shadows, const Region& region,
                   const lighting::Bounce* bounce)
    : m_params(lighting::shadeParamsOf(settings, nullptr)),
      m_shadows(shadows),
      m_region(region),
      m_darkestSky(sky.summaryOf(region).low),
      m_added(shaded({.sky = &sky, .top = unclipped, .bounce = bounce}, {})) {
    m_params.clip = Clip::Channels;
}

void LightSum::add(std::span<const Pose> poses, const Cancellation& cancellation) {
    constexpr std::size_t batch = 4096;  // Bounds the memory that shadows take.
    std::vector<lighting::Lamp> adding;
    for (const Pose& pose : poses) {
        cancellation.throwIfRequested();
        if (!Region::within(lighting::boundsOf(pose), m_region.step).clipped(m_region).empty()) {
            const bool adds = m_params.mode == Mode::Multiply && pose.blend == Blend::Add;
            (adds ? adding : m_others).push_back(m_shadows.lampOf(pose));
        }
        if (adding.size() < batch && &pose != &poses.back()) continue;
        m_added = shaded({.top = unclipped, .base = &m_added}, adding);
        adding.clear();
    }
}

LightRows LightSum::light(float headroom) const {
    lighting::ShadeParams params = m_params;
    params.top *= headroom;
    params.base = &m_added;
    return shaded(params, m_others);
}

LightRows LightSum::added() const {
    if (m_params.mode == Mode::Reveal) return shaded({.mode = Mode::Reveal}, m_others);
    std::vector<lighting::Lamp> greatest = m_others;
    std::erase_if(greatest, [](const lighting::Lamp& lamp) { return lamp.pose.blend != Blend::Max; });
    return shaded({.top = unclipped, .base = &m_added}, greatest);
}

LightRows LightSum::taken() const {
    std::vector<lighting::Lamp> taking;
    if (m_params.mode == Mode::Multiply) taking = m_others;
    std::erase_if(taking, [](const lighting::Lamp& lamp) { return lamp.pose.blend == Blend::Max; });
    for (lighting::Lamp& lamp : taking) lamp.pose.blend = Blend::Add;
    return shaded({.top = unclipped}, taking);
}

LightRows LightSum::shaded(const lighting::ShadeParams& params, std::span<const lighting::Lamp> lamps) const {
    LightRows rows;
    lighting::shade(params, lamps, m_region, rows);
    return rows;
}

float shareOf(const Pose& pose, ShadowCache& shadows, Mode mode, const Region& cell) {
    if (!lighting::boundsOf(pose).touches(cell.box())) return 0;
    const float luma = lighting::lumaOf(lighting::contributionOf(shadows.lampOf(pose), mode, cell));
    return lighting::takesAway(pose.blend, mode) ? -luma : luma;
}

}  // namespace lightbake::check
