#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>

#include "overlay/drawing.hpp"

namespace lightbake::viewer {

/// A drawing on a transparent texture, to lay over the window.
class Sheet {
public:
    void set(const overlay::Drawing& drawing);
    void draw(sf::RenderTarget& target, Point corner = {}) const;

private:
    sf::Texture m_texture;
    image::Image m_pixels;
};

}  // namespace lightbake::viewer
