#pragma once

#include <gtest/gtest.h>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <cstdint>
#include <lightbake/light_manager.hpp>
#include <vector>

namespace lightbake::test {

struct Picture {
    Picture(sf::Vector2u pictureSize, sf::Color color);
    explicit Picture(const sf::Image& image);

    [[nodiscard]] sf::Color& at(unsigned x, unsigned y) { return pixels[y * size.x + x]; }

    sf::Vector2u size;
    std::vector<sf::Color> pixels;
};

/// At least `share` of the pixels are within `levels` of each other in every channel.
[[nodiscard]] testing::AssertionResult areAlike(const Picture& got, const Picture& wanted, int levels = 3,
                                                double share = 0.999);

[[nodiscard]] sf::View viewOf(sf::Vector2f corner, sf::Vector2f size);

/// A screen to light a plain scene on.
class Stage {
public:
    explicit Stage(sf::Vector2u size = {400, 300}, sf::Color sceneColor = sf::Color::White);

    void lookAt(sf::Vector2f corner) { screen.setView(viewOf(corner, sf::Vector2f(screen.getSize()))); }
    const DrawStatistics& draw(const LightManager& lights, const sf::RenderStates& states = {});
    [[nodiscard]] Picture picture();
    [[nodiscard]] Picture frame(const LightManager& lights);

    /// What the frame should be: SFML says where each pixel is, and the preview's scene says how it is lit.
    [[nodiscard]] Picture model(const LightManager& lights) const;

    /// The frame of a new manager in the same state.
    [[nodiscard]] Picture freshFrame(const LightManager& lights);

    sf::RenderTexture screen;
    sf::Color scene;
};

/// Fails the test if the level has errors.
[[nodiscard]] LightManager managerOf(const Level& level);

}  // namespace lightbake::test
