#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/engine/scene.hpp>

#include "fixtures.hpp"
#include "support/failure.hpp"
#include "support/random_level.hpp"
#include "zone_fixtures.hpp"

namespace lightbake::test {
namespace {

/// The zone rules that a level with this one zone breaks.
std::string brokenBy(const Level& level, const Outline& outline, float min, float max) {
    LoadedLevel loaded{level};
    loaded.level.zones = {{outline, "", min, max}};
    loaded.origins.lights.resize(level.lights.size());
    loaded.origins.walls.resize(level.walls.size());
    loaded.origins.areas.resize(level.areas.size());
    loaded.origins.zones.resize(1);
    std::string codes;
    for (const check::Finding& finding : check::checkLevel(loaded)) {
        if (finding.diagnostic.code.starts_with("zone-too-")) codes += finding.diagnostic.code.substr(8);
    }
    return codes;
}

Level levelWithWalls(unsigned seed, int lights) {
    Level level = randomLevel(seed, {300, 300}, lights);
    std::erase_if(level.lights, [](const Light& light) { return light.shape == Shape::Image; });
    for (Light& light : level.lights) light.intensity *= 0.5F;
    Dice dice(seed);
    level.walls = randomWalls(dice, {0, 0, 300, 300}, 4, 1.0 / 256);
    if (seed % 2 == 1) level.areas = randomAreas(dice, {300, 300}, 5);
    // The reference has true circles.
    std::erase_if(level.areas, [](const Area& area) { return std::holds_alternative<Circle>(area.outline); });
    return level;
}

TEST(Zones, StillLightIsJudgedAtEveryOpenPixelAsTheReferenceHasIt) {
    for (unsigned seed = 1; seed <= 24; ++seed) {
        Level level = levelWithWalls(seed, 10);
        std::erase_if(level.lights, [&](const Light& light) { return insideSolid(level.walls, light.position); });
        Level asPlayed = level;
        asPlayed.settings.clip = Clip::Channels;
        Dice dice(seed);
        const Wall shape{
            Polygon{{{dice.between(0, 99), 60.3}, {290.3, dice.between(0, 300)}, {dice.between(0, 99), 130.3}}}};
        const double block = level.settings.pixelSize;
        const auto middleOfBlock = [&](int pixel) { return (std::floor(pixel / block) + 0.5) * block; };
        SeenRange range;
        for (int y = 0; y < 300; ++y) {
            for (int x = 0; x < 300; ++x) {
                if (!insideSolid({&shape, 1}, {x + 0.5, y + 0.5}) || insideSolid(level.walls, {x + 0.5, y + 0.5}))
                    continue;
                range.take(lighting::brightnessOf(referenceLight(asPlayed, {middleOfBlock(x), middleOfBlock(y)})));
            }
        }
        EXPECT_EQ(brokenBy(level, shape.outline, range.least - 0.003F, range.most + 0.003F), "") << seed;
        EXPECT_EQ(brokenBy(level, shape.outline, range.least + 0.003F, range.most - 0.003F), "-dark-bright") << seed;
    }
}

void animate(Light& light, Dice& dice, bool inStep) {
    const auto period = [&] { return static_cast<float>(inStep ? 1 << dice.below(3) : dice.between(1, 4)); };
    light.radius = static_cast<float>(dice.between(90, 160));
    switch (dice.below(inStep ? 4 : 6)) {
        case 0:
            light.orbit = {30, period()};
            break;
        case 1:
            light.route = {{{0, 0}, {60, 10}, {20, -50}}, period()};
            break;
        case 2:
            light.spin = 360 / period();
            break;
        case 3:
            light.cycle = {{{1, 0, 0}, {0, 0.7F, 0.2F}, {0.3F, 0.3F, 1}}, period()};
            break;
        case 4:
            light.flicker.amount = 0.5F;
            break;
        default:
            light.pulse = {0.6F, period()};
    }
}

TEST(Zones, NoMomentOfTheGameBreaksAPromiseThatPasses) {
    constexpr Rect zone{135, 140, 30, 20};
    for (unsigned seed = 1; seed <= 64; ++seed) {
        const bool inStep = seed % 2 == 0;
        Level level = randomLevel(seed / 2, {300, 300}, 5);
        std::erase_if(level.lights, [](const Light& light) { return light.shape == Shape::Image; });
        level.settings.pixelSize = 1;
        level.settings.clip = Clip::Channels;
        level.walls = {{Rect{110, 100, 10, 40}}};
        Dice dice(seed);
        for (Light& light : level.lights) animate(light, dice, inStep);
        if (seed > 40) giveRandomLooks(dice, level.lights);
        if (seed > 24 && seed <= 40) {
            level.walls.insert(level.walls.end(),
                               {{Rect{120, 170, 70, 30}}, {Rect{170, 110, 20, 50}}, {Circle{{150, 120}, 9}}});
            giveRandomHeights(dice, level.walls);
            for (Light& light : level.lights) light.height = static_cast<float>(dice.below(90));
            level.settings.sun = {.angle = 360 * dice.share(), .elevation = 60, .intensity = 0.2F};
        }

        engine::Scene scene(level, {});
        lighting::LightRows rows;
        std::vector<lighting::Lamp> lamps;
        SeenRange seen;
        for (int step = 0; step < 3072; ++step) {
            scene.setTime(inStep ? step / 768.0 : step * 0.0731);
            scene.lampsOn({135, 140, 165, 160}, lamps);
            lighting::shade(lighting::shadeParamsOf(level.settings, &scene.sky()), lamps, {135, 140, 30, 20}, rows);
            for (int cell = 0; cell < 600; ++cell) seen.take(lighting::brightnessOf(rows.at(cell % 30, cell / 30)));
        }
        EXPECT_EQ(brokenBy(level, zone, seen.least + 0.003F, seen.most - 0.003F), "-dark-bright") << seed;
        if (inStep) {
            EXPECT_EQ(brokenBy(level, zone, seen.least - 0.01F, seen.most + 0.01F), "") << seed;
        }
    }
}

TEST(Zones, PatrolsThatTakeTurnsKeepAPromiseUntilTheyDriftApart) {
    Level level;
    level.lights = {{.position = {0, 0}, .radius = 400, .route = {{{0, 0}, {500, 0}}, 8}},
                    {.position = {500, 0}, .radius = 400, .route = {{{0, 0}, {-500, 0}}, 8}}};
    EXPECT_EQ(brokenBy(level, Rect{0, 0, 4, 4}, 0.6F, 1), "");
    level.lights[1].route.period = 8.01F;
    EXPECT_EQ(brokenBy(level, Rect{0, 0, 4, 4}, 0.6F, 1), "-dark");
}

TEST(Zones, ALightsOwnPeriodsAreTriedInEveryCombination) {
    // It is near the zone only when it faces away, but for the slow drift of its spin.
    Level level;
    level.lights = {{.radius = 100, .angle = 180, .spread = 60, .orbit = {50, 4}, .spin = 90}};
    const Rect zone{130, -2, 4, 4};
    EXPECT_EQ(brokenBy(level, zone, 0, 0.25F), "");
    level.lights[0].spin = 90.01F;
    EXPECT_EQ(brokenBy(level, zone, 0, 0.25F), "-bright");
}

TEST(Zones, ALaserCannotSlipPastOnePixel) {
    Level level;
    level.lights = {{.radius = 3000, .shape = Shape::Laser, .spin = 500}};
    EXPECT_EQ(brokenBy(level, Rect{1201, 777, 1, 1}, 0, 0.3F), "-bright");
}

TEST(Zones, PixelsOnASlantedWallAreNotOpen) {
    Level level;
    level.lights = {{.position = {80, 20}, .radius = 400}};
    level.walls = {{Polygon{{{0, 0}, {100, 100}, {0, 100}}}}};
    EXPECT_EQ(brokenBy(level, Rect{0, 0, 99, 99}, 0.9F, 1), "");
    EXPECT_EQ(brokenBy(level, Line{{{90, 10}, {50, 100.6}}}, 0.9F, 1), "-dark");
}

TEST(Zones, BounceCounts) {
    Level level;
    level.lights = {{.position = {100, 100}, .radius = 300, .spread = 90}};
    level.walls = {{Rect{140, 0, 20, 200}}};
    const Rect behindTheLight{80, 95, 10, 10};
    EXPECT_EQ(brokenBy(level, behindTheLight, 0.22F, 0.21F), "-dark");
    level.settings.bounce = 1;
    EXPECT_EQ(brokenBy(level, behindTheLight, 0.22F, 0.21F), "-bright");
}

TEST(Zones, TheFindingGivesThePointTheMomentAndTheLights) {
    const check::Findings findings = findingsIn(R"({"ambient": "black", "lights": [
        {"id": "guard", "x": 100.5, "y": 0.5, "shape": "linear", "radius": 100, "route": {"points": [[0, 0], [-50, 0]], "period": 6}},
        {"id": "far", "x": 900, "y": 0}], "zones": [{"id": "nook", "rect": [0, 0, 11, 5], "max": 0.5}]})");
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].diagnostic.message, "zone \"nook\" rises to 0.6 at 10,0 after 3 s, above its max of 0.5");
    EXPECT_EQ(findings[0].diagnostic.help, "it is reached by light \"guard\" (+0.6, line 2)");
    EXPECT_EQ(findings[0].place, (Point{10, 0}));
}

TEST(Zones, AZoneThatIsTooLargeIsRefusedAndNotPassed) {
    const check::Findings findings = findingsIn(R"({"zones": [{"rect": [0, 0, 65600, 65600], "min": 0.1}]})");
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].diagnostic.code, "limit-exceeded");
}

TEST(Zones, TheirPixelsAndLightPixelsAreCountedBeforeAnyIsJudged) {
    // A zone counts with a border of one pixel.
    const auto refusalOf = [](double width, double height, std::size_t lights) {
        Level level;
        level.zones = {{Rect{1, 1, width - 2, height - 2}, "", 0.1F}};
        level.lights.assign(lights, {.position = {16384, 16384}, .radius = 16384});
        return failureOf([&] { JudgedLevel(level).judge(check::Extreme::Darkest).checkLimits({0}); });
    };
    EXPECT_EQ(refusalOf(65536, 65536, 0), "none");
    EXPECT_THAT(refusalOf(65536, 65537, 0), isPastTheLimitOn("2^32 pixels"));
    EXPECT_EQ(refusalOf(32768, 32768, 1024), "none");
    EXPECT_THAT(refusalOf(32768, 32768, 1025), isPastTheLimitOn("light-pixels"));
}

}  // namespace
}  // namespace lightbake::test
