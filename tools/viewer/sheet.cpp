#include "sheet.hpp"

#include <SFML/Graphics/Sprite.hpp>
#include <lightbake/sfml_conversions.hpp>
#include <lightbake/sfml_versions.hpp>

namespace lightbake::viewer {

void Sheet::set(const overlay::Drawing& drawing) {
    const sf::Vector2u size(drawing.width(), drawing.height());
    if (m_texture.getSize() != size && !sfml::create(m_texture, size)) return;
    m_pixels.width = drawing.width();
    m_pixels.height = drawing.height();
    m_pixels.rgba.assign(std::size_t{4} * size.x * size.y, 0);
    drawing.paint(0, m_pixels.rows());
    sfml::upload(m_texture, m_pixels.rgba.data(), size, {});
}

void Sheet::draw(sf::RenderTarget& target, Point corner) const {
    sf::Sprite sprite(m_texture);
    sprite.setPosition(toSfml(corner));
    target.draw(sprite);
}

}  // namespace lightbake::viewer
