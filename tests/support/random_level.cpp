#include "support/random_level.hpp"

#include <cmath>

namespace lightbake::test {

Level randomLevel(unsigned seed, Size size, int lights) {
    Dice dice(seed);
    Level level;
    level.size = size;
    level.settings.ambient = {dice.share() / 3, dice.share() / 3, dice.share() / 3, 1};
    level.settings.overbright = seed % 4 == 1;
    level.settings.mode = seed % 4 == 2 ? Mode::Reveal : Mode::Multiply;
    level.settings.darkness = {dice.share(), dice.share(), dice.share(), 0.5F + dice.share() / 2};
    level.settings.clip = seed % 3 == 2 ? Clip::Channels : Clip::Hue;
    level.settings.pixelSize = seed % 5 == 3 ? 3 : 1;
    for (int i = 0; i < lights; ++i) {
        Light& light = level.lights.emplace_back();
        light.position = {dice.between(-20, size.width + 20), dice.between(-20, size.height + 20)};
        light.color = {dice.share(), dice.share(), dice.share(), dice.oneIn(3) ? dice.share() : 1};
        light.intensity = dice.share() * (dice.oneIn(6) ? 8.F : 1.F);
        light.radius = 2 + dice.share() * 90;
        light.shape = static_cast<Shape>(i % 7);
        if (light.shape == Shape::Image) light.image = "light.png";
        light.angle = dice.oneIn(2) ? 90.F * static_cast<float>(dice.below(4)) : dice.share() * 720 - 360;
        if (dice.oneIn(3)) light.spread = 5 + dice.share() * 354;
        if (dice.oneIn(3)) light.stretch = 0.2F + dice.share() * 2;
        if (dice.oneIn(6)) light.blend = Blend::Subtract;
        light.enabled = !dice.oneIn(12);
    }
    return level;
}

ReferenceImage randomImage(unsigned seed) {
    Dice dice(seed);
    ReferenceImage image{1 + dice.below(12), 1 + dice.below(12)};
    const bool grey = dice.oneIn(3);
    for (int i = 0; i < image.width * image.height * 4; ++i) {
        const bool repeats = grey && i % 4 != 0 && i % 4 != 3;
        image.rgba.push_back(repeats ? image.rgba.back() : static_cast<std::uint8_t>(dice.below(256)));
    }
    return image;
}

std::vector<Wall> randomWalls(Dice& dice, Rect area, int count, double grid) {
    const auto onGrid = [&](double low, double high) { return std::round(dice.between(low, high) / grid) * grid; };
    std::vector<Wall> walls;
    for (int i = 0; i < count; ++i) {
        const Point corner{area.x + onGrid(0, area.width), area.y + onGrid(0, area.height)};
        const double extent = area.width / 8;
        std::vector<Point> points(3 + dice.below(4));
        for (Point& point : points) point = {corner.x + onGrid(-extent, extent), corner.y + onGrid(-extent, extent)};
        if (i % 4 == 0) {
            walls.push_back({Polygon{points}});
        } else if (i % 4 == 1) {
            points.resize(2 + dice.below(2));
            walls.push_back({Line{points}});
        } else {
            walls.push_back({Rect{corner.x, corner.y, grid + onGrid(0, extent), grid + onGrid(0, extent)}});
        }
    }
    return walls;
}

void giveRandomHeights(Dice& dice, std::vector<Wall>& walls) {
    // Few distinct heights, so that walls and lamps often tie.
    const auto height = [&](int low, int high) { return static_cast<float>(8 * (low + dice.below(high - low + 1))); };
    for (Wall& wall : walls) {
        if (!dice.oneIn(4)) wall.height = height(1, 8);
        if (dice.oneIn(5)) wall.base = std::min(height(1, 4), wall.height.value_or(64) - 4);
        if (dice.oneIn(4)) wall.opening = Opening{height(0, 2), height(3, 6)};
        if (dice.oneIn(4)) wall.transmit = Color{dice.share(), dice.share(), dice.share(), 1};
        if (dice.oneIn(4)) wall.front = static_cast<float>(dice.below(12));
    }
}

Outline randomSource(Dice& dice, double size) {
    std::vector<Point> points(3 + dice.below(4));
    for (Point& point : points)
        point = {std::round(dice.between(-size, size) * 8) / 8, std::round(dice.between(-size, size) * 8) / 8};
    const std::vector<Outline> outlines{Polygon{points}, Line{points}, Line{{points[0], points[1]}},
                                        Circle{points[0] * 0.5, dice.between(1, size / 2)},
                                        Rect{-size / 2, -size / 4, dice.between(1, size), dice.between(1, size)}};
    return outlines[dice.below(5)];
}

void giveRandomLooks(Dice& dice, std::vector<Light>& lights) {
    for (Light& light : lights) {
        if (dice.oneIn(3)) light.source = randomSource(dice, 40);
        if (dice.oneIn(3)) light.core = light.radius * dice.share() * 0.9F;
        if (dice.oneIn(3)) light.falloff = 0.5F + 3 * dice.share();
        if (dice.oneIn(3)) light.shadowStrength = dice.share();
        if (dice.oneIn(3)) light.glow = dice.share() / 2;
        if (dice.oneIn(2)) light.height = 60 * dice.share();
        if (dice.oneIn(4)) light.blend = Blend::Max;
    }
}

std::vector<Area> randomAreas(Dice& dice, Size size, int count) {
    const auto anyPoint = [&] { return Point{dice.between(-20, size.width), dice.between(-20, size.height)}; };
    std::vector<Area> areas(count);
    for (Area& area : areas) {
        const Point at = anyPoint();
        Polygon polygon;
        for (int corners = 3 + dice.below(6); corners > 0; --corners) polygon.points.push_back(anyPoint());
        const std::vector<Outline> outlines{Rect{at.x, at.y, dice.between(1, size.width), dice.between(1, size.height)},
                                            Circle{at, dice.between(1, size.height / 2.0)}, polygon};
        area.outline = outlines[dice.below(3)];
        if (!dice.oneIn(8)) area.ambient = Color{0.6F * dice.share(), 0.6F * dice.share(), 0.6F * dice.share(), 1};
        if (dice.oneIn(2)) area.feather = static_cast<float>(dice.between(12, 60));
    }
    return areas;
}

}  // namespace lightbake::test
