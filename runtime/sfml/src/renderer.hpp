#pragma once

#include <chrono>
#include <cstddef>
#include <lightbake/draw_statistics.hpp>
#include <memory>

#include "compositor.hpp"
#include "frame_planner.hpp"
#include "world.hpp"

namespace lightbake::runtime {

/// Draws a world. Its planner and its textures are made by the first draw.
class Renderer {
public:
    explicit Renderer(World& world);

    void setMemoryBudget(std::size_t bytes);
    void setMaximumTextureSize(unsigned pixels);
    void draw(sf::RenderTarget& target, const sf::RenderStates& states);
    [[nodiscard]] const DrawStatistics& statistics() const { return m_statistics; }

private:
    void prepare();

    World& m_world;
    std::size_t m_atlasBudget = 0;
    bool m_leftRoomForBounce = false;
    unsigned m_mostTextureSide = UINT32_MAX;
    Compositor::Pointer m_compositor;
    std::unique_ptr<FramePlanner> m_planner;
    std::chrono::nanoseconds m_uploadTime{};
    DrawStatistics m_statistics;
};

}  // namespace lightbake::runtime
