#include <gtest/gtest.h>

#include <lightbake/lighting/light_image.hpp>
#include <lightbake/lighting/shade.hpp>
#include <lightbake/lighting/shape_bounds.hpp>

#include "support/random_level.hpp"

namespace lightbake::test {
namespace {

TEST(ShapeBounds, HoldWhatIsShadedAndCloseInOnIt) {
    for (unsigned seed = 1; seed <= 60; ++seed) {
        Dice dice(seed);
        image::Image picture{1 + dice.below(70), 1 + dice.below(70)};
        for (int at = 0; at < 4 * picture.width * picture.height; ++at)
            picture.rgba.push_back(static_cast<std::uint8_t>(seed % 2 == 0 ? dice.below(256) : at / 4 % 251));
        lighting::LightImages images([&](const auto&) { return picture; });
        for (const Light& light : randomLevel(seed, {100, 100}, 7).lights) {
            const lighting::LightImage* image = light.shape == Shape::Image ? images.get(light.image) : nullptr;
            const lighting::ShapeBounds bounds(image);
            const lighting::Lamp lamp{lighting::poseAtRest({.position = light.position,
                                                            .radius = light.radius + 20,
                                                            .shape = light.shape,
                                                            .angle = light.angle,
                                                            .spread = light.spread,
                                                            .stretch = light.stretch},
                                                           image)};
            const Region region = Region::within(Box::around(lamp.pose.center, light.radius + 30), 7);
            lighting::LightRows rows;
            lighting::shade({}, {&lamp, 1}, region, rows);
            for (int cell = 0; cell < region.width * region.height; ++cell) {
                const int x = cell % region.width;
                const int y = cell / region.width;
                const Point way =
                    Point{region.centerOf(region.x + x), region.centerOf(region.y + y)} - lamp.pose.center;
                const double bearing = std::atan2(way.y, way.x) - light.angle * std::numbers::pi / 180;
                const double size = cell % 3 == 0 ? 0 : std::pow(dice.share(), 3);
                const lighting::ChannelIntervals held = bounds.over(
                    lamp.pose, {length(way) * (1 - size * dice.share()), length(way) * (1 + size * dice.share())},
                    {bearing - 4 * size * dice.share(), bearing + 4 * size * dice.share()});
                for (int channel = 0; channel < 3; ++channel) {
                    const float shaded = rows.row(channel, y)[x];
                    ASSERT_LE(held[channel].low, shaded + 5e-5) << seed << ' ' << cell;
                    ASSERT_GE(held[channel].high, shaded - 5e-5) << seed << ' ' << cell;
                    ASSERT_TRUE(size > 0 || held[channel].width() < 0.01) << seed << ' ' << cell;
                }
            }
        }
    }
}

}  // namespace
}  // namespace lightbake::test
