#pragma once

#include <SFML/Graphics/Drawable.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <deque>
#include <filesystem>

#include "actors.hpp"
#include "guard.hpp"
#include "props.hpp"

namespace demo {

/// A picture of any size, cut into textures that an old GPU can hold.
class Backdrop : public sf::Drawable {
public:
    [[nodiscard]] bool load(const std::filesystem::path& path);

private:
    struct Piece {
        sf::Texture texture;
        sf::Vector2f position;
    };

    void draw(sf::RenderTarget& target, sf::RenderStates states) const override;

    std::deque<Piece> m_pieces;
};

void drawDoor(sf::RenderTarget& target, const Door& door);
void drawCrate(sf::RenderTarget& target, const Crate& crate);
void drawBurglar(sf::RenderTarget& target, const Burglar& burglar);
void drawGuard(sf::RenderTarget& target, const Guard& guard);
void drawBoomerang(sf::RenderTarget& target, const Boomerang& boomerang);

/// His field of view, which reddens with alarm, and a mark over his head.
void drawAlertness(sf::RenderTarget& target, const Guard& guard);

/// An eye that opens, and a bar that fills, as the burglar is better lit.
void drawMeter(sf::RenderTarget& target, float brightness);

}  // namespace demo
