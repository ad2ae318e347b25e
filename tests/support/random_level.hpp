#pragma once

#include <lightbake/level.hpp>
#include <random>

#include "support/reference_light.hpp"

namespace lightbake::test {

/// Seeded numbers that are the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    double between(double low, double high) { return low + (high - low) * static_cast<double>(m_engine()) / 0x1p32; }
    float share() { return static_cast<float>(between(0, 1)); }
    int below(int count) { return static_cast<int>(m_engine() % count); }
    bool oneIn(int count) { return below(count) == 0; }

private:
    std::mt19937 m_engine;
};

/// Still lights of every shape and blend, and no walls. Seeds take turns at the modes and pixel sizes. Image lights
/// name "light.png".
[[nodiscard]] Level randomLevel(unsigned seed, Size size, int lights);

[[nodiscard]] ReferenceImage randomImage(unsigned seed);

/// Rectangles, polygons that may cross themselves, and lines, whose points are multiples of `grid`.
[[nodiscard]] std::vector<Wall> randomWalls(Dice& dice, Rect area, int count, double grid);

/// Makes most of them low, raised, windows or glass, and gives some a front.
void giveRandomHeights(Dice& dice, std::vector<Wall>& walls);

/// A line, a rectangle, a circle, or a polygon that may cross itself, within `size` of 0,0.
[[nodiscard]] Outline randomSource(Dice& dice, double size);

/// Gives some of them a source, a core, a falloff, lighter shadows, glow, a height or `Blend::Max`.
void giveRandomLooks(Dice& dice, std::vector<Light>& lights);

/// Of every outline, some feathered and some with no ambient. Polygons may cross themselves.
[[nodiscard]] std::vector<Area> randomAreas(Dice& dice, Size size, int count);

}  // namespace lightbake::test
