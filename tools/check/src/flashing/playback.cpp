#include "flashing/playback.hpp"

namespace lightbake::check::flashing {

Playback::Playback(std::span<const TimedLight* const> lights, const geometry::Walls& walls,
                   const lighting::Bounce* bounce, const Region& grid, Quality quality, SearchContext& context)
    : m_walls(walls), m_grid(grid), m_quality(quality), m_context(context), m_sprites(1) {
    using lighting::unclipped;
    std::vector<lighting::Lamp> steady;
    for (const TimedLight* timed : lights) {
        lighting::Pose pose = timed->poseAt(0);
        if (timed->movesOrTurns() || pose.blend != Blend::Add || context.level.settings.mode != Mode::Multiply) {
            m_live.push_back({timed});
            continue;
        }
        const Region region = cellsUnder(pose, grid);
        context.work.spend(stepsToShade(region));
        if (region.empty()) continue;
        if (timed->animations.empty()) {
            steady.push_back(ShadowTracker().lampOf(pose, walls, context.shadows));
            continue;
        }
        context.work.spend(30 * stepsToShade(region));  // Bounds the memory.
        pose.red = pose.green = pose.blue = pose.strength = 1;
        const lighting::Lamp lamp = ShadowTracker().lampOf(pose, walls, context.shadows);
        m_sprites.push_back({timed, region});
        lighting::shade({.top = unclipped}, {&lamp, 1}, region, m_sprites.back().rows);
    }
    m_sprites[0].region = grid;
    m_sprites[0].color = {1, 1, 1};
    lighting::shade({.sky = &context.sky, .top = unclipped, .bounce = bounce}, steady, grid, m_sprites[0].rows);
}

const lighting::LightRows& Playback::frameAt(double seconds) {
    double steps = 0;
    for (Sprite& sprite : m_sprites) {
        steps += stepsToShade(sprite.region) / 2;
        if (sprite.timed) sprite.color = sprite.timed->colorAt(seconds);
    }
    m_lamps.clear();
    for (LiveLight& live : m_live) {
        lighting::Pose pose = live.timed->poseAt(seconds);
        const Region region = cellsUnder(pose, m_grid);
        steps += stepsToShade(region) + live.timed->stepsToPose();
        if (region.empty()) continue;
        if (m_quality == Quality::Draft && lighting::moves(*live.timed->light)) pose.softness = 0;
        m_lamps.push_back(live.shadows.lampOf(pose, m_walls, m_context.shadows));
    }
    m_context.work.spend(steps);
    sumSprites();
    lighting::ShadeParams params = lighting::shadeParamsOf(m_context.level.settings, nullptr);
    params.base = &m_base;
    lighting::shade(params, m_lamps, m_grid, m_frame);
    return m_frame;
}

void Playback::sumSprites() {
    m_base.reset(m_grid.width, m_grid.height);
    for (const Sprite& sprite : m_sprites) {
        const Region shared = sprite.region.clipped(m_grid);
        for (int y = shared.y; y < shared.bottom(); ++y) {
            for (int channel = 0; channel < 3; ++channel) {
                const float* from = sprite.rows.row(channel, y - sprite.region.y) + (shared.x - sprite.region.x);
                float* to = m_base.row(channel, y - m_grid.y) + (shared.x - m_grid.x);
                const float scale = sprite.color[channel];
                for (int x = 0; x < shared.width; ++x) to[x] += from[x] * scale;
            }
        }
    }
}

}  // namespace lightbake::check::flashing
