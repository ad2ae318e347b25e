#include "zones/light_probe.hpp"

#include <lightbake/geometry/source_shape.hpp>

namespace lightbake::check {

LightProbe::LightProbe(const Schedule::Member& member, const geometry::Walls& walls, const Settings& settings,
                       const BrightnessModel& model, WorkBudget& budget)
    : m_member(member), m_model(model), m_budget(budget), m_shadows(*member.light, walls, settings, budget) {}

void LightProbe::add(const BrightnessModel::Channels& light, Target& target) const {
    if (!m_member.isMax) target.light += m_model.ofLight(light, m_member.takesAway);
    for (std::size_t channel = 0; channel < 3 && m_member.isMax; ++channel)
        target.greatest[channel] = std::max(target.greatest[channel], light[channel]);
}

lighting::ChannelIntervals LightProbe::shapeRoundSource(const PoseRange& range, Target& target) const {
    const Pose& pose = range.first;
    const geometry::SourceShape& source = geometry::SourceShape::of(pose.source);
    m_budget.spend(8 + source.pieces().size() / 8);
    // No point of the source moves farther than this against any of the target.
    const double slack = length(pose.center - range.centers.center) + range.centers.radius + target.disc.radius +
                         range.angle.width() * source.extent();
    const Point offset =
        lighting::offsetFromSource(pose, target.disc.center, lighting::fadeLengthOf(pose) + 2 * slack + 1);
    const Interval distance{std::max(length(offset) - slack, 0.0), length(offset) + slack};
    // The nearest point of a convex source moves no faster than the rest does, but that of another may jump.
    const bool isSteady = slack == 0 || (source.pieces().size() == 1 && length(offset) > slack);
    const PoseRange fromSource{.centers = {{}, slack}, .angle = range.angle};
    const Interval bearing =
        offset == Point{} && slack == 0 ? Interval{} : fromSource.bearingOf({isSteady ? offset : Point{}});
    if (!isSteady) target.sampleSpacing = std::min(target.sampleSpacing, 1.0 / 8);
    return m_member.shape->over(pose, distance, bearing);
}

void LightProbe::addBounds(const Schedule::Times& times, const Region& area, std::span<Target> targets) {
    const PoseRange range = m_member.animation.rangeOver(m_member.phasesAt(times));
    const Pose& pose = range.first;
    const bool isRound = lighting::isRound(pose);
    const double reach = lighting::reachOf(pose);
    m_budget.spend(m_member.animation.cost() + targets.size() * (isRound ? 1 : pose.shape == Shape::Image ? 12 : 4));
    m_shadows.place(pose, range.centers, area, range.angle.width() > 0);

    const auto worst = m_model.moreIsWorse(m_member.takesAway) ? &Interval::high : &Interval::low;
    const bool byChannel = m_model.reveals() || m_member.takesAway || m_member.isMax || m_member.shape->isColored();
    for (Target& target : targets) {
        const Interval distance = range.distanceTo(target.disc);
        if (distance.low >= reach) continue;
        const lighting::ChannelIntervals shape =
            pose.source ? shapeRoundSource(range, target)
                        : m_member.shape->over(pose, distance, isRound ? Interval{} : range.bearingOf(target.disc));
        if (shape[0].*worst + shape[1].*worst + shape[2].*worst == 0) continue;
        const lighting::ChannelIntervals visible = m_shadows.visibleFrom(target.cells, target.disc);
        if (std::ranges::max(visible, {}, &Interval::width).width() > 0)
            target.sampleSpacing = std::min(target.sampleSpacing, m_shadows.sampleSpacing());

        const double strength = range.strength.*worst;
        if (byChannel || visible[0].*worst != visible[1].*worst || visible[0].*worst != visible[2].*worst) {
            BrightnessModel::Channels light;
            for (std::size_t channel = 0; channel < 3; ++channel) {
                const double color = range.luma[1U << channel].*worst / lighting::lumaWeights[channel];
                light[channel] =
                    strength * visible[channel].*worst * shape[channel].*worst * (m_model.reveals() ? 1 : color);
            }
            add(light, target);
        } else {
            std::array<double, 8> luma{};
            for (std::size_t set = 1; set < luma.size(); ++set)
                luma[set] = strength * visible[0].*worst * shape[0].*worst * range.luma[set].*worst;
            target.light += m_model.ofLuma(luma);
        }
    }
}

void LightProbe::addSamples(const Schedule::Times& times, const Region& area, std::span<Target> targets) {
    constexpr std::size_t stepsPerShade = 6;
    constexpr std::size_t cellsPerStep = 32;
    lighting::Lamp lamp{m_member.animation.poseAt(m_member.phasesAt(times))};
    Pose& pose = lamp.pose;
    m_budget.spend(m_member.animation.cost());
    if (!lighting::boundsOf(pose).touches(area.box())) return;
    m_shadows.place(pose, {pose.center}, area);
    pose.blend = Blend::Add;
    if (m_model.reveals()) pose.red = pose.green = pose.blue = 1;

    const std::size_t stepsAtOnce = stepsPerShade + area.height + area.width * area.height / cellsPerStep;
    const bool atOnce = stepsAtOnce < stepsPerShade * targets.size();
    m_budget.spend(targets.size() + (atOnce ? stepsAtOnce : stepsPerShade * targets.size()));
    thread_local lighting::LightRows rows;
    const lighting::ShadeParams dark{.top = lighting::unclipped};
    if (atOnce) lighting::shade(dark, {&lamp, 1}, area, rows);
    for (Target& target : targets) {
        if (!atOnce) lighting::shade(dark, {&lamp, 1}, target.cells, rows);
        const Color light = atOnce ? rows.at(target.cells.x - area.x, target.cells.y - area.y) : rows.at(0, 0);
        if (light.r + light.g + light.b == 0) continue;
        const auto [red, green, blue] = m_shadows.visibleFrom(target.cells, target.disc);
        add({light.r * red.low, light.g * green.low, light.b * blue.low}, target);
    }
}

}  // namespace lightbake::check
