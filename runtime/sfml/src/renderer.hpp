#pragma once

#include <chrono>
#include <cstddef>
#include <lightbake/draw_statistics.hpp>
#include <lightbake/engine/frame_planner.hpp>
#include <lightbake/engine/world.hpp>
#include <memory>

#include "compositor.hpp"

namespace lightbake::runtime {

/// Draws a world. Its planner and its textures are made by the first draw.
class Renderer {
public:
    explicit Renderer(engine::World& world);

    void setMemoryBudget(std::size_t bytes);
    void setMaximumTextureSize(unsigned pixels);
    void draw(sf::RenderTarget& target, const sf::RenderStates& states);
    [[nodiscard]] const DrawStatistics& statistics() const { return m_statistics; }

private:
    void prepare();

    engine::World& m_world;
    std::size_t m_atlasBudget = 0;
    bool m_leftRoomForBounce = false;
    unsigned m_maxTextureSide = UINT32_MAX;
    Compositor::Pointer m_compositor;
    std::unique_ptr<engine::FramePlanner> m_planner;
    std::chrono::nanoseconds m_uploadTime{};
    DrawStatistics m_statistics;
};

}  // namespace lightbake::runtime
