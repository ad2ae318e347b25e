#pragma once

#include <chrono>
#include <cstddef>
#include <lightbake/draw_statistics.hpp>
#include <lightbake/engine/frame_planner.hpp>
#include <lightbake/engine/world.hpp>
#include <memory>
#include <vector>

#include "compositor.hpp"

namespace lightbake::runtime {

/// Draws a world. Its textures are made by the first draw.
class Renderer {
public:
    explicit Renderer(engine::World& world);

    void setMemoryBudget(std::size_t bytes);
    void setMaximumTextureSize(unsigned pixels);

    void setNormals(const sf::Texture* normals) { m_normals = normals; }

    /// Null if the driver has no shaders.
    [[nodiscard]] NormalShaders* normalShaders() { return compositor().normalShaders(); }

    /// Paints an area ahead. It does not touch OpenGL: the next draw uploads it.
    void prepare(const Box& area, double worldPerPixel);

    void draw(sf::RenderTarget& target, const sf::RenderStates& states,
              Compositor::Output output = Compositor::Output::LitScene);

    /// The size is scaled down if the GPU's textures are smaller. Null if it cannot be made.
    [[nodiscard]] const sf::Texture* drawLight(sf::View view, Point size, const sf::RenderStates& states);

    [[nodiscard]] const DrawStatistics& statistics() const { return m_statistics; }

private:
    struct QueuedUpload {
        engine::Plane plane = engine::Plane::Light;
        std::size_t page = 0;
        Region texels;
        std::vector<std::uint8_t> pixels;
    };

    Compositor& compositor();
    engine::FramePlanner& planner();
    void dropPlanner();
    void upload(engine::Plane plane, std::size_t page, const Region& texels, const std::uint8_t* pixels);

    engine::World& m_world;
    std::size_t m_atlasBudget = 0;
    bool m_leftRoomForBounce = false;
    unsigned m_maxTextureSide = UINT32_MAX;
    Compositor::Pointer m_compositor;
    std::unique_ptr<engine::FramePlanner> m_planner;
    Size m_pageSize;
    engine::Planes m_planes;
    const sf::Texture* m_normals = nullptr;
    bool m_isPreparing = false;
    std::vector<QueuedUpload> m_queue;
    std::size_t m_queuedBytes = 0;
    std::chrono::nanoseconds m_uploadTime{};
    DrawStatistics m_statistics;
};

}  // namespace lightbake::runtime
