#include <gtest/gtest.h>

#include <algorithm>

#include "fixtures.hpp"
#include "support/failure.hpp"
#include "support/random_level.hpp"
#include "zone_fixtures.hpp"

namespace lightbake::test {
namespace {

using check::Extreme;

constexpr Rect randomZone{144, 147, 12, 9};

/// Gives the light one more animation.
void addClock(Light& light, Dice& dice, float period) {
    const int kind = dice.below(5);
    const float way = dice.oneIn(2) ? 1 : -1;
    const auto offset = [&] { return Point{dice.between(-50, 50), dice.between(-50, 50)}; };
    const auto color = [&] {
        return Color{dice.share(), dice.share(), dice.share(), dice.oneIn(3) ? dice.share() : 1};
    };
    if (kind == 0) light.orbit = {static_cast<float>(dice.between(5, 40)), way * period};
    if (kind == 1) light.route = {{offset(), offset(), offset()}, period};
    if (kind == 2) light.spin = way * 360 / period;
    if (kind == 3) light.cycle = {{color(), color(), color()}, period};
    if (kind == 4) light.pulse = {dice.share(), period};
}

/// Lights of every shape round `randomZone`, among walls that they may pass through, with clocks of these periods.
Level animatedLevel(unsigned seed, const std::vector<float>& periods) {
    Level level = randomLevel(seed, {300, 300}, 7);
    level.settings.clip = Clip::Channels;  // So that the light gives the brightness.
    Dice dice(seed + 1000);
    for (int dropped = 0; dropped < 3; ++dropped)
        level.lights.erase(level.lights.begin() + dice.below(static_cast<int>(level.lights.size())));
    for (Light& light : level.lights) {
        light.position = {dice.between(90, 210), dice.between(90, 210)};
        light.radius = static_cast<float>(dice.between(90, 200));
        light.intensity = std::min(light.intensity, 2.0F);
        for (int clocks = 1 + dice.below(3); clocks > 0; --clocks)
            addClock(light, dice, periods[dice.below(static_cast<int>(periods.size()))]);
    }
    if (seed % 3 != 0) level.walls = randomWalls(dice, {70, 70, 160, 160}, 6, 1.0 / 256);
    if (seed % 6 == 1) level.lights.front().softness = static_cast<float>(dice.between(2, 16));
    level.settings.wallLightDepth = seed % 2 == 0 ? 0 : 4;
    return level;
}

lighting::ImageLoader imageOfSeed(unsigned seed) {
    return [image = randomImage(seed)](const auto&) {
        return image::Image{image.width, image.height, true, image.rgba};
    };
}

/// What the game shows in the open pixels of `randomZone` at evenly spaced moments.
SeenRange bruteForce(engine::Scene& scene, int moments, double interval) {
    const int size = scene.level().settings.pixelSize;
    const Region pixels{144, 147, 12, 9};
    const Region cells = pixels.coarsened(size);
    std::vector<std::pair<int, int>> open;
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        for (int x = pixels.x; x < pixels.right(); ++x) {
            if (!insideSolid(scene.level().walls, {x + 0.5, y + 0.5}))
                open.emplace_back(x / size - cells.x, y / size - cells.y);
        }
    }
    SeenRange seen;
    lighting::LightRows rows;
    for (int moment = 0; moment < moments; ++moment) {
        scene.setTime(moment * interval);
        scene.shade(cells, rows);
        for (const auto& [x, y] : open) seen.take(lighting::brightnessOf(rows.at(x, y)));
    }
    return seen;
}

/// Promises just inside what was seen must fail, whatever the order of the lights. Those that are `margin` outside it
/// must pass, unless the judge names a moment between the samples at which the game does break them.
void expectVerdictsOfBruteForce(unsigned seed, const std::vector<float>& periods, int moments, double interval,
                                float margin) {
    SCOPED_TRACE(seed);
    const Level level = animatedLevel(seed, periods);
    engine::Scene scene(level, imageOfSeed(seed));
    const SeenRange seen = bruteForce(scene, moments, interval);
    if (seen.least > seen.most) return;
    Level shuffled = level;
    std::ranges::shuffle(shuffled.lights, std::mt19937(seed));
    JudgedLevel judged(level, imageOfSeed(seed));
    JudgedLevel judgedShuffled(shuffled, imageOfSeed(seed));

    // One point of a soft source can show for less than a sample's step.
    const float inside = level.lights.front().softness > 0 ? 0.01F : 0.0005F;
    for (const auto& [extreme, worst, outwards] :
         {std::tuple{Extreme::Darkest, seen.least, -1.0F}, {Extreme::Brightest, seen.most, 1.0F}}) {
        for (const float offset : {-inside, margin}) {
            const float promise = worst + outwards * offset;
            const auto breach = judged.verdictOn(randomZone, extreme, promise).breach;
            const auto other = judgedShuffled.verdictOn(randomZone, extreme, promise).breach;
            ASSERT_EQ(breach.has_value(), other.has_value());
            if (!breach) {
                EXPECT_GT(offset, 0) << "passed " << promise << ", but the game reaches " << worst;
                continue;
            }
            EXPECT_EQ(breach->brightness, other->brightness);
            if (!breach->seconds) {
                EXPECT_LT(offset, 0) << "found " << breach->brightness << ", but the game stops at " << worst;
                continue;
            }
            // A shadow's edge may pass the pixel within the rounding of the time.
            SeenRange then;
            for (const double nudge : {-1e-5, 0.0, 1e-5}) {
                scene.setTime(*breach->seconds + nudge);
                then.take(scene.brightnessAt({breach->pixel.x + 0.5, breach->pixel.y + 0.5}));
            }
            EXPECT_GE(breach->brightness, then.least - 1e-3F);
            EXPECT_LE(breach->brightness, then.most + 1e-3F);
        }
    }
}

TEST(ZonesOverTime, RelatedPeriodsAreJudgedAsTheGameShowsThem) {
    for (unsigned seed = 1; seed <= 30; ++seed)
        expectVerdictsOfBruteForce(seed, {6, 6, 3, 2, 1.5F}, 3000, 0.002, 0.002F);
}

TEST(ZonesOverTime, UnrelatedPeriodsAreJudgedAsTheGameShowsThemInTheLongRun) {
    for (unsigned seed = 2; seed <= 12; ++seed) {
        if (seed % 6 != 1)
            expectVerdictsOfBruteForce(seed, {2, std::numbers::pi_v<float> * 1.01F}, 30'000, 0.7310585, 0.05F);
    }
}

bool holds(const Level& level, const Outline& outline, Extreme extreme, float promise) {
    return !JudgedLevel(level).verdictOn(outline, extreme, promise).breach;
}

Level inTheDark(std::vector<Light> lights) {
    return {.settings = {.ambient = {0, 0, 0, 1}}, .lights = std::move(lights)};
}

TEST(ZonesOverTime, PatrolsThatTakeTurnsDoSoAmongAnyNumberOfFireflies) {
    Level level = inTheDark({{.position = {300, 100}, .radius = 200, .route = {{{0, 0}, {250, 0}}, 8}},
                             {.position = {300, 100}, .radius = 200, .route = {{{-250, 0}, {0, 0}}, 8}}});
    for (int fly = 0; fly < 40; ++fly) {
        const Orbit orbit{10, 1.013F + 0.173F * static_cast<float>(fly)};
        level.lights.push_back({.position = {300.0 + fly, 60}, .intensity = 0.001F, .radius = 60, .orbit = orbit});
    }
    // Halfway, each patrol is 125 px off and gives 0.37.
    for (int order = 0; order < 2; ++order) {
        std::ranges::reverse(level.lights);
        EXPECT_TRUE(holds(level, Rect{298, 98, 4, 4}, Extreme::Darkest, 0.7F));
        EXPECT_FALSE(holds(level, Rect{298, 98, 4, 4}, Extreme::Darkest, 0.77F));
    }
}

TEST(ZonesOverTime, LightsThatShareOnlyASpinAreAtTheirWorstApartFromIt) {
    Dice dice(7);
    Level level = inTheDark({});
    for (const float period : {1.4142135F, 1.7320508F, 2.2360680F, 2.6457513F, 3.3166248F, 3.6055513F}) {
        level.lights.push_back({.position = {dice.between(-90, 90), dice.between(-90, 90)},
                                .intensity = 0.15F,
                                .radius = 300,
                                .spread = 200,
                                .orbit = {25, period},
                                .spin = 47});
    }
    // At each angle, add up the extremes of each light alone over its orbit.
    SeenRange seen;
    lighting::LightRows rows;
    for (int angle = 0; angle < 720; ++angle) {
        SeenRange sum{0, 0};
        for (const Light& light : level.lights) {
            SeenRange alone;
            for (int step = 0; step < 180; ++step) {
                lighting::Lamp lamp{lighting::poseAt(light, light.orbit.period * static_cast<double>(step) / 180, 0)};
                lamp.pose.angle = static_cast<float>(angle) / 2;
                lighting::shade({}, {&lamp, 1}, {0, 0, 1, 1}, rows);
                alone.take(lighting::brightnessOf(rows.at(0, 0)));
            }
            sum = {sum.least + alone.least, sum.most + alone.most};
        }
        seen.take(sum.least);
        seen.take(sum.most);
    }
    ASSERT_GT(seen.least, 0.01F);
    for (const float offset : {-0.002F, 0.002F}) {
        EXPECT_EQ(holds(level, Rect{0, 0, 1, 1}, Extreme::Darkest, seen.least - offset), offset > 0);
        EXPECT_EQ(holds(level, Rect{0, 0, 1, 1}, Extreme::Brightest, seen.most + offset), offset > 0);
    }
}

TEST(ZonesOverTime, PulsesThatNeverDipTogetherKeepAPromise) {
    // 1 + (cos 2x + cos x) / 2 is least where cos x is -1/4, at 7/16.
    Level level = inTheDark({{.radius = 3000, .pulse = {1, 2}}, {.radius = 3000, .pulse = {1, 4}}});
    EXPECT_TRUE(holds(level, Rect{0, 0, 4, 4}, Extreme::Darkest, 0.437F));
    EXPECT_FALSE(holds(level, Rect{0, 0, 4, 4}, Extreme::Darkest, 0.438F));
    level.lights[1].pulse.period = 6;
    EXPECT_FALSE(holds(level, Rect{0, 0, 4, 4}, Extreme::Darkest, 0.001F));
}

TEST(ZonesOverTime, PeriodsThatTakeManyTurnsToMeetAreStillRelated) {
    // At 20 to 21, the second beam is at least 9 degrees off whenever the first points at the zone.
    Level level = inTheDark({{.intensity = 0.4F, .radius = 900, .spread = 4, .spin = 100},
                             {.intensity = 0.4F, .radius = 900, .angle = 9, .spread = 4, .spin = 105}});
    EXPECT_TRUE(holds(level, Rect{100, 0, 1, 1}, Extreme::Brightest, 0.5F));
    level.lights[1].spin = 105.001F;
    EXPECT_FALSE(holds(level, Rect{100, 0, 1, 1}, Extreme::Brightest, 0.5F));
}

TEST(ZonesOverTime, LightsThatShareAFlickerDimTogether) {
    Level level = inTheDark({{.radius = 3000, .flicker = {0.5F}},
                             {.intensity = 0.5F, .radius = 3000, .blend = Blend::Subtract, .flicker = {0.5F}}});
    EXPECT_TRUE(holds(level, Rect{0, 0, 4, 4}, Extreme::Darkest, 0.24F));
    EXPECT_FALSE(holds(level, Rect{0, 0, 4, 4}, Extreme::Darkest, 0.26F));
    level.lights[1].id = "another seed";
    EXPECT_FALSE(holds(level, Rect{0, 0, 4, 4}, Extreme::Darkest, 0.01F));
}

TEST(ZonesOverTime, ColoursThatAreCutOffAreTriedTogether) {
    // Green is full when either light is green, so the brightest is one green and one red, and never white.
    const std::vector<Color> colors{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const Level level =
        inTheDark({{.radius = 3000, .cycle = {colors, 1}}, {.radius = 3000, .cycle = {colors, 1.2345F}}});
    EXPECT_TRUE(holds(level, Rect{0, 0, 8, 8}, Extreme::Brightest, 0.929F));
    EXPECT_FALSE(holds(level, Rect{0, 0, 8, 8}, Extreme::Brightest, 0.927F));
    EXPECT_TRUE(holds(level, Rect{0, 0, 8, 8}, Extreme::Darkest, 0.072F));
    EXPECT_FALSE(holds(level, Rect{0, 0, 8, 8}, Extreme::Darkest, 0.073F));
}

TEST(ZonesOverTime, APatrolCannotSlipPastANarrowSlit) {
    Level level = inTheDark({{.position = {-400, -20}, .radius = 300, .route = {{{0, 0}, {811, 0}}, 5}}});
    level.walls = {{Line{{{-500, 0}, {0, 0}}}}, {Line{{{0.05, 0}, {500, 0}}}}};
    EXPECT_FALSE(holds(level, Rect{3, 100, 1, 1}, Extreme::Brightest, 0.1F));
    level.walls[1] = {Line{{{0, 0}, {500, 0}}}};
    EXPECT_TRUE(holds(level, Rect{3, 100, 1, 1}, Extreme::Brightest, 0));
}

/// A patrol that circles as it goes, and changes colour.
Level wispLevel() {
    return inTheDark({{.position = {300, 100},
                       .radius = 200,
                       .cycle = {{{1, 0, 0}, {0, 0, 1}, {0, 0.5F, 0}}, 2.3456F},
                       .orbit = {30, 1.7321F},
                       .route = {{{0, 0}, {20, 0}, {20, 13}, {0, 13}}, 29.123F}}});
}

TEST(ZonesOverTime, ThreeUnrelatedPeriodsTakeLittleWork) {
    // The wisp comes within 7.5 px of the zone, while it is green.
    const float brightest = 0.5F * 0.7152F * std::pow(1 - 7.5F * 7.5F / (200 * 200), 2.0F);
    JudgedLevel judged(wispLevel());
    for (const float offset : {-0.1F, -0.001F, 0.001F}) {
        const check::Verdict verdict = judged.verdictOn(Rect{300, 150, 64, 64}, Extreme::Brightest, brightest + offset);
        EXPECT_EQ(verdict.breach.has_value(), offset < 0);
        EXPECT_NEAR(verdict.breach.value_or(check::Breach{.brightness = brightest}).brightness, brightest, 0.001);
        EXPECT_LT(verdict.steps, check::ZoneWorkLimits().perTile / 16);
    }
}

TEST(ZonesOverTime, TooMuchWorkIsReportedAtThePromise) {
    // These reach 0.93 at most, but only trying their colours in every combination would prove it.
    std::string lights;
    for (int at = 2; at < 26; ++at) {
        lights +=
            R"({"x": 0, "y": 0, "radius": 3000, "intensity": 0.08, "cycle": {"colors": ["red", "lime", "blue"], "period": )" +
            std::to_string(std::log(at + 0.5)) + "}},";
    }
    check::Findings findings = findingsIn(R"({"ambient": "black", "lights": [)" + lights + "],\n" +
                                          R"("zones": [{"rect": [0, 0, 1, 1], "max": 0.95}]})");
    std::erase_if(findings, [](const check::Finding& found) { return found.diagnostic.severity != Severity::Error; });
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].diagnostic.code, "limit-exceeded");
    EXPECT_EQ(findings[0].diagnostic.location.line, 2);
}

TEST(ZonesOverTime, TheLimitsOnWorkAreExactCounts) {
    JudgedLevel judged(wispLevel());
    const Zone zone{Rect{300, 150, 64, 64}, "nook", {}, 0.36F};
    const std::uint64_t steps = judged.judge(Extreme::Brightest).judge(zone).steps;
    const auto refusalOf = [&](int zones, check::ZoneWorkLimits limits) {
        check::ZoneJudge judge = judged.judge(Extreme::Brightest, limits);
        return failureOf([&] {
            for (int at = 0; at < zones; ++at) EXPECT_FALSE(judge.judge(zone).breach);
        });
    };
    EXPECT_EQ(refusalOf(1, {.perTile = steps}), "none");
    EXPECT_THAT(refusalOf(1, {.perTile = steps - 1}), isPastTheLimitOn("\"nook\""));
    EXPECT_EQ(refusalOf(3, {.total = 3 * steps}), "none");
    EXPECT_THAT(refusalOf(3, {.total = 3 * steps - 1}), isPastTheLimitOn("all the zones"));
}

}  // namespace
}  // namespace lightbake::test
