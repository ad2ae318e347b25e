#pragma once

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <deque>
#include <lightbake/draw_statistics.hpp>
#include <memory>

#include "atlas.hpp"
#include "camera.hpp"
#include "frame.hpp"

namespace lightbake::runtime {

/// Owns the textures, and blends frames over a target. The only code that touches OpenGL.
class Compositor {
public:
    /// Once the program is exiting, the driver and SFML may be gone already, and the textures are left to the system.
    struct Deleter {
        void operator()(Compositor* compositor) const;
    };
    using Pointer = std::unique_ptr<Compositor, Deleter>;

    [[nodiscard]] static Pointer create(unsigned mostTextureSide);

    [[nodiscard]] unsigned pageSide() const;
    void upload(const Patch& patch, const std::uint8_t* pixels);

    /// Leaves the target's view and alpha as they were.
    void draw(const Frame& frame, const Camera& camera, sf::RenderTarget& target, sf::RenderStates states,
              DrawStatistics& statistics);

private:
    explicit Compositor(unsigned mostTextureSide);

    bool makePages(std::size_t count);
    void drawThroughBuffer(const Frame& frame, const Camera& camera, sf::RenderTarget& target, sf::RenderStates states);
    bool fillBuffer(const Frame& frame, const geometry::Region& cells);
    int drawLayer(const Layer& layer, sf::RenderTarget& target, sf::RenderStates states);
    int drawBatch(const Batch& batch, const sf::Texture* texture, sf::RenderTarget& target, sf::RenderStates states);
    const sf::Texture& stampSheet();

    unsigned m_mostSide;
    std::deque<sf::Texture> m_pages;
    sf::Texture m_stamps;
    std::unique_ptr<sf::RenderTexture> m_buffer;
    Batch m_quad;
    int m_drawCalls = 0;
    int m_spriteDrawCalls = 0;
};

}  // namespace lightbake::runtime
