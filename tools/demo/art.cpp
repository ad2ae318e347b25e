#include "art.hpp"

#include <SFML/Graphics.hpp>
#include <algorithm>
#include <cmath>
#include <lightbake/sfml_versions.hpp>
#include <numbers>

namespace demo {
namespace {

constexpr int pieceSide = 1024;
constexpr float hiddenBelow = 0.3F;

/// Puts +x along `heading`.
sf::Transform placed(sf::Vector2f position, sf::Vector2f heading) {
    return {heading.x, -heading.y, position.x, heading.y, heading.x, position.y, 0, 0, 1};
}

void drawOval(sf::RenderTarget& target, const sf::Transform& place, sf::Vector2f center, sf::Vector2f radii,
              sf::Color color) {
    sf::CircleShape oval(1);
    oval.setPosition(center - radii);
    oval.setScale(radii);
    oval.setFillColor(color);
    target.draw(oval, place);
}

void drawBox(sf::RenderTarget& target, sf::Vector2f corner, sf::Vector2f size, sf::Color color,
             sf::Color border = sf::Color::Transparent) {
    sf::RectangleShape box(size);
    box.setPosition(corner);
    box.setFillColor(color);
    box.setOutlineColor(border);
    box.setOutlineThickness(-2);
    target.draw(box);
}

}  // namespace

bool Backdrop::load(const std::filesystem::path& path) {
    sf::Image image;
    if (!image.loadFromFile(path.string())) return false;
    const sf::Vector2i size(image.getSize());
    for (int y = 0; y < size.y; y += pieceSide) {
        for (int x = 0; x < size.x; x += pieceSide) {
            Piece& piece = m_pieces.emplace_back();
            piece.position = sf::Vector2f(sf::Vector2i(x, y));
            const sf::IntRect area({x, y}, {std::min(pieceSide, size.x - x), std::min(pieceSide, size.y - y)});
            if (!lightbake::sfml::load(piece.texture, image, area)) return false;
        }
    }
    return true;
}

void Backdrop::draw(sf::RenderTarget& target, sf::RenderStates states) const {
    for (const Piece& piece : m_pieces) {
        sf::Sprite sprite(piece.texture);
        sprite.setPosition(piece.position);
        target.draw(sprite, states);
    }
}

void drawDoors(sf::RenderTarget& target, const lightbake::LightManager& lights) {
    for (const lightbake::WallHandle door : doorsOf(lights)) {
        const lightbake::Wall wall = *lights.getWall(door);
        if (!wall.enabled) continue;
        const auto rect = std::get<lightbake::Rect>(wall.outline);
        drawBox(target, lightbake::toSfml(lightbake::Point{rect.x, rect.y}),
                lightbake::toSfml(lightbake::Point{rect.width, rect.height}), lightbake::toSfml(wall.color),
                {50, 28, 16});
    }
}

void drawBurglar(sf::RenderTarget& target, const Burglar& burglar) {
    const sf::Transform place = placed(burglar.position, burglar.facing);
    const sf::Color black(28, 28, 36);
    const sf::Color skin(240, 196, 160);
    const float stride = 9 * std::sin(burglar.walked / 22);
    drawOval(target, place, {-2, 0}, {22, 23}, {0, 0, 0, 60});
    for (const float side : {-1.F, 1.F}) {
        drawOval(target, place, {4 + side * stride, side * 7}, {9, 4.5F}, black);
        drawOval(target, place, {7 - side * stride / 2, side * 17}, {4, 4}, skin);
    }
    drawOval(target, place, {-15, 5}, {12, 13}, {92, 64, 36});  // The swag.
    drawOval(target, place, {-15, 4}, {10, 11}, {176, 136, 84});
    for (int stripe = 0; stripe < 5; ++stripe) {
        const auto in = static_cast<float>(stripe);
        drawOval(target, place, {}, {11 - in / 3, 21 - 3 * in}, stripe % 2 == 0 ? black : sf::Color(236, 236, 240));
    }
    drawOval(target, place, {6, 0}, {7.5F, 7.5F}, skin);
    drawOval(target, place, {2, 0}, {8.5F, 8.5F}, {176, 40, 48});  // A woolly hat.
    drawOval(target, place, {0, 0}, {3, 3}, {228, 96, 96});
}

void drawGuard(sf::RenderTarget& target, const lightbake::Light& torch) {
    const float angle = torch.angle * std::numbers::pi_v<float> / 180;
    const sf::Transform place = placed(lightbake::toSfml(torch.position), {std::cos(angle), std::sin(angle)});
    drawOval(target, place, {-26, -12}, {22, 24}, {0, 0, 0, 60});
    drawOval(target, place, {-14, 0}, {12, 5}, {90, 120, 200});
    drawOval(target, place, {-2, 0}, {6, 4}, {255, 240, 190});
    drawOval(target, place, {-26, -12}, {12, 21}, {90, 120, 200});
    drawOval(target, place, {-18, -12}, {7, 8}, {20, 20, 28});  // The peak of the cap.
    drawOval(target, place, {-24, -12}, {10, 10}, {235, 235, 245});
}

void drawBoomerang(sf::RenderTarget& target, const Boomerang& boomerang) {
    for (const float arm : {0.F, 1.9F}) {
        const float angle = 16 * boomerang.age + arm;
        const sf::Transform place = placed(boomerang.position, {std::cos(angle), std::sin(angle)});
        drawOval(target, place, {9, 0}, {15, 5.5F}, {60, 220, 255, 200});
        drawOval(target, place, {8, 0}, {12, 3}, {230, 255, 255});
    }
}

void drawMeter(sf::RenderTarget& target, float brightness) {
    constexpr float width = 200;
    const sf::Color ink(236, 236, 240);
    const sf::Color panel(14, 16, 28);
    const sf::Color mood = brightness < hiddenBelow ? sf::Color(96, 144, 255) : sf::Color(255, 200, 80);
    drawBox(target, {16, 16}, {width + 84, 48}, panel, {70, 76, 104});
    const float open = 1.5F + 11 * brightness;
    drawOval(target, {}, {48, 40}, {18, open}, ink);
    drawOval(target, {}, {48, 40}, {7, std::min(open, 7.F)}, panel);
    drawBox(target, {82, 32}, {width, 16}, {40, 44, 64});
    drawBox(target, {82, 32}, {width * brightness, 16}, mood);
    drawBox(target, {82 + width * hiddenBelow, 27}, {2, 26}, ink);
}

}  // namespace demo
