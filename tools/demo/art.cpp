#include "art.hpp"

#include <SFML/Graphics.hpp>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <lightbake/sfml_versions.hpp>

#include "vectors.hpp"

namespace demo {
namespace {

constexpr int pieceSide = 1024;

void drawOval(sf::RenderTarget& target, const sf::Transform& place, sf::Vector2f center, sf::Vector2f radii,
              sf::Color color) {
    sf::CircleShape oval(1);
    oval.setPosition(center - radii);
    oval.setScale(radii);
    oval.setFillColor(color);
    target.draw(oval, place);
}

void drawBox(sf::RenderTarget& target, const sf::Transform& place, sf::Vector2f corner, sf::Vector2f size,
             sf::Color color, sf::Color border = sf::Color::Transparent) {
    sf::RectangleShape box(size);
    box.setPosition(corner);
    box.setFillColor(color);
    box.setOutlineColor(border);
    box.setOutlineThickness(-2);
    target.draw(box, place);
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

void drawDoor(sf::RenderTarget& target, const Door& door) {
    for (const Door::Leaf& leaf : door.leaves) {
        const sf::Transform place = placed(leaf.hinge, headingOf(leaf.angle));
        drawBox(target, place, {0, -leafThickness / 2}, {door.leafLength, leafThickness}, door.color, {50, 28, 16});
        drawOval(target, place, {door.leafLength - 9, 0}, {2.5F, 8}, {226, 184, 84});  // The handles.
    }
}

void drawCrate(sf::RenderTarget& target, const Crate& crate) {
    constexpr float half = crateSide / 2;
    const sf::Color seam(84, 54, 28);
    const sf::Color batten(206, 160, 100);
    const sf::Transform place = placed(crate.position, {1, 0});
    drawBox(target, place, {2 - half, 3 - half}, {crateSide + 2, crateSide + 2}, {0, 0, 0, 60});
    drawBox(target, place, {-half, -half}, {crateSide, crateSide}, batten, seam);
    for (const float top : {-19.F, -7.F, 5.F})
        drawBox(target, place, {-19, top}, {38, 14}, {170, 122, 70}, {122, 82, 44});
    drawBox(target, placed(crate.position, headingOf(45)), {-25, -5}, {50, 10}, batten, {140, 96, 52});
    for (const float x : {-21.F, 21.F}) {
        for (const float y : {-21.F, 21.F}) drawOval(target, place, {x, y}, {1.5F, 1.5F}, seam);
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

void drawGuard(sf::RenderTarget& target, const Guard& guard) {
    const sf::Transform place = placed(guard.position, guard.facing);
    drawOval(target, place, {}, {22, 24}, {0, 0, 0, 60});
    drawOval(target, place, {12, 12}, {12, 5}, {90, 120, 200});
    drawOval(target, place, {24, 12}, {6, 4}, {255, 240, 190});
    drawOval(target, place, {}, {12, 21}, {90, 120, 200});
    drawOval(target, place, {8, 0}, {7, 8}, {20, 20, 28});  // The peak of the cap.
    drawOval(target, place, {2, 0}, {10, 10}, {235, 235, 245});
}

void drawAlertness(sf::RenderTarget& target, const Guard& guard) {
    const float calm = 1 - guard.alarm;
    sf::VertexArray fan(sf::PrimitiveType::TriangleFan, guard.view.size());
    for (std::size_t index = 0; index < guard.view.size(); ++index) {
        const float fade = 1 - 0.75F * lengthOf(guard.view[index] - guard.position) / sightRange;
        const lightbake::Color tint{1, 0.15F + 0.8F * calm, 0.1F + 0.6F * calm, (0.4F - 0.26F * calm) * fade};
        fan[index].position = guard.view[index];
        fan[index].color = lightbake::toSfml(tint);
    }
    target.draw(fan);

    if (guard.alarm == 0) return;
    const sf::Transform place = placed(guard.position + sf::Vector2f(0, -52), {std::min(1.F, 4 * guard.alarm), 0});
    drawOval(target, place, {}, {19, 19}, sf::Color::White);
    drawOval(target, place, {}, {16, 16}, {214, 40, 40});
    drawOval(target, place, {0, -4}, {3, 8}, sf::Color::White);
    drawOval(target, place, {0, 9}, {2.8F, 2.8F}, sf::Color::White);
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
    drawBox(target, {}, {16, 16}, {width + 84, 48}, panel, {70, 76, 104});
    const float open = 1.5F + 11 * brightness;
    drawOval(target, {}, {48, 40}, {18, open}, ink);
    drawOval(target, {}, {48, 40}, {7, std::min(open, 7.F)}, panel);
    drawBox(target, {}, {82, 32}, {width, 16}, {40, 44, 64});
    drawBox(target, {}, {82, 32}, {width * brightness, 16}, mood);
    drawBox(target, {}, {82 + width * hiddenBelow, 27}, {2, 26}, ink);
}

}  // namespace demo
