#pragma once

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <array>
#include <deque>
#include <lightbake/draw_statistics.hpp>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/engine/frame.hpp>
#include <memory>
#include <optional>

#include "camera.hpp"
#include "normal_shaders.hpp"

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

    void upload(engine::Plane plane, std::size_t page, const Region& texels, const std::uint8_t* pixels);

    /// What a frame does to its target.
    enum class Output { LitScene, Light };

    /// Leaves the target's view and alpha as they were. For `Output::Light` the target must be white. With
    /// `normals`, the frame's tiles must have their directions.
    void draw(const engine::Frame& frame, const Camera& camera, sf::RenderTarget& target, sf::RenderStates states,
              Output output, const sf::Texture* normals, DrawStatistics& statistics);

    /// Null if the driver has no shaders.
    [[nodiscard]] NormalShaders* normalShaders();

    /// A white target of this size, or null if it cannot be made.
    [[nodiscard]] sf::RenderTexture* clearedLightTexture(sf::Vector2u size);

private:
    explicit Compositor(unsigned maxTextureSide);

    /// What one draw does besides multiplying by the light.
    struct Looks {
        const sf::Texture* normals = nullptr;
        bool hasGlow = false;
    };

    [[nodiscard]] std::deque<sf::Texture>& pagesOf(engine::Plane plane) {
        return m_pages[static_cast<std::size_t>(plane)];
    }
    [[nodiscard]] std::unique_ptr<sf::RenderTexture>& bufferOf(engine::Plane plane) {
        return m_buffers[static_cast<std::size_t>(plane)];
    }

    bool makePages(engine::Plane plane, std::size_t count);
    void drawDirectly(const engine::Frame& frame, const Looks& looks, sf::RenderTarget& target,
                      const sf::RenderStates& states);
    void drawThroughBuffers(const engine::Frame& frame, const Looks& looks, const Camera& camera,
                            sf::RenderTarget& target, const sf::RenderStates& states);

    /// Null if it cannot be made.
    const sf::Texture* fillBuffer(engine::Plane plane, const engine::Frame& frame, const Region& cells, bool isSmooth);
    void drawLight(const engine::Frame& frame, sf::RenderTarget& buffer);
    void drawLayer(const engine::Layer& layer, sf::RenderTarget& target, sf::RenderStates states,
                   engine::Plane plane = engine::Plane::Light);
    void drawBatch(const engine::Batch& batch, const sf::Texture* texture, sf::RenderTarget& target,
                   sf::RenderStates states);
    const sf::Texture& stampSheet();

    unsigned m_maxSide;
    std::array<std::deque<sf::Texture>, engine::planeCount> m_pages;
    sf::Texture m_stamps;
    std::array<std::unique_ptr<sf::RenderTexture>, engine::planeCount> m_buffers;
    std::optional<std::unique_ptr<NormalShaders>> m_normalShaders;  ///< Nullopt until they are first wanted.
    sf::Vector2u m_bufferSize;  ///< The same for all, so that one set of texture coordinates serves them.
    std::unique_ptr<sf::RenderTexture> m_light;
    engine::Batch m_quad;
    std::vector<sf::Vertex> m_vertices = std::vector<sf::Vertex>(4096);
    int m_drawCalls = 0;
    int m_spriteDrawCalls = 0;
};

}  // namespace lightbake::runtime
