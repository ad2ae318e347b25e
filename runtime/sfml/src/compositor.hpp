#pragma once

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <deque>
#include <lightbake/draw_statistics.hpp>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/engine/frame.hpp>
#include <memory>

#include "camera.hpp"

namespace lightbake::runtime {

/// Owns the textures, and blends frames over a target. The only code that touches OpenGL.
class Compositor {
public:
    /// Once the program is exiting, the driver and SFML may be gone already, and the textures are left to the system.
    struct Deleter {
        void operator()(Compositor* compositor) const;
    };
    using Pointer = std::unique_ptr<Compositor, Deleter>;

    [[nodiscard]] static Pointer create(unsigned maxTextureSide);

    /// Tall, since a column of slots is uploaded in one call.
    [[nodiscard]] static Size pageSizeFor(unsigned maxTextureSide);

    /// As far as the GPU allows.
    [[nodiscard]] unsigned maxTextureSide() const { return m_maxSide; }

    void upload(std::size_t page, const Region& texels, const std::uint8_t* pixels);

    /// What a frame does to its target.
    enum class Output { LitScene, Light };

    /// Leaves the target's view and alpha as they were. For `Output::Light` the target must be white.
    void draw(const engine::Frame& frame, const Camera& camera, sf::RenderTarget& target, sf::RenderStates states,
              Output output, DrawStatistics& statistics);

    /// A white target of this size, or null if it cannot be made.
    [[nodiscard]] sf::RenderTexture* clearedLightTexture(sf::Vector2u size);

private:
    explicit Compositor(unsigned maxTextureSide);

    bool makePages(std::size_t count);
    void drawThroughBuffer(const engine::Frame& frame, const Camera& camera, sf::RenderTarget& target,
                           sf::RenderStates states);
    bool fillBuffer(const engine::Frame& frame, const Region& cells);
    void drawLayer(const engine::Layer& layer, sf::RenderTarget& target, sf::RenderStates states);
    void drawBatch(const engine::Batch& batch, const sf::Texture* texture, sf::RenderTarget& target,
                   sf::RenderStates states);
    const sf::Texture& stampSheet();

    unsigned m_maxSide;
    std::deque<sf::Texture> m_pages;
    sf::Texture m_stamps;
    std::unique_ptr<sf::RenderTexture> m_buffer;
    std::unique_ptr<sf::RenderTexture> m_light;
    engine::Batch m_quad;
    std::vector<sf::Vertex> m_vertices = std::vector<sf::Vertex>(4096);
    int m_drawCalls = 0;
    int m_spriteDrawCalls = 0;
};

}  // namespace lightbake::runtime
