#include "support/random_day.hpp"

namespace lightbake::test {
namespace {

Color randomColor(Dice& dice, float most) {
    return {most * dice.share(), most * dice.share(), most * dice.share(), 1};
}

State randomState(Dice& dice, bool isOutdoors) {
    State state;
    if (dice.oneIn(2)) state.ambient = randomColor(dice, 0.4F);
    if (dice.oneIn(3)) state.areas["room"] = randomColor(dice, 0.4F);
    for (const char* group : {"a", "b"}) {
        if (dice.oneIn(2)) state.groups[group] = dice.oneIn(2) ? 0 : 2 * dice.share();
    }
    for (const char* door : {"door", "gate"}) {
        if (dice.oneIn(3)) state.walls[door] = dice.oneIn(2);
    }
    if (!isOutdoors) return state;
    if (dice.oneIn(2)) state.sun.angle = 360 * dice.share();
    if (dice.oneIn(2)) state.sun.elevation = 15 + 60 * dice.share();
    if (dice.oneIn(2)) state.sun.intensity = 0.4F * dice.share();
    if (dice.oneIn(3)) state.sun.color = randomColor(dice, 1);
    return state;
}

}  // namespace

Level randomLevelWithStates(unsigned seed) {
    Dice dice(seed);
    const bool isOutdoors = seed % 2 == 1;
    Level level{.size = Size{300, 300}, .settings = {.ambient = randomColor(dice, 0.2F), .wallHeight = 30}};
    level.settings.wallLightDepth = seed % 3 == 0 ? 6 : 0;
    if (isOutdoors) level.settings.sun = {.angle = 360 * dice.share(), .elevation = 30, .intensity = 0.3F};
    for (const char* group : {"", "a", "a", "b", "b"}) {
        Light& light = level.lights.emplace_back();
        light.position = {dice.between(40, 260), dice.between(40, 260)};
        light.color = randomColor(dice, 1);
        light.intensity = 0.5F;
        light.radius = 100 + 100 * dice.share();
        light.group = group;
        light.enabled = !dice.oneIn(4);
    }
    if (seed % 4 == 2) level.lights.back().blend = Blend::Subtract;
    level.walls = randomWalls(dice, {50, 50, 200, 200}, 8, 0.25);
    if (isOutdoors) giveRandomHeights(dice, level.walls);
    level.walls.push_back({Line{{{100, 135}, {200, 130}}}, "door"});
    level.walls.push_back({.outline = Rect{165, 120, 5, 70}, .id = "gate", .enabled = false});
    level.areas.push_back({.outline = Rect{120, 100, 30, 100}, .feather = 8, .id = "room"});
    if (dice.oneIn(2)) level.areas[0].ambient = randomColor(dice, 0.3F);
    for (const char* name : {"one", "two", "three"})
        level.states.emplace_back(randomState(dice, isOutdoors)).name = name;
    for (int hour = dice.below(6); hour < 24 && seed % 5 != 4; hour += 3 + dice.below(7))
        level.day.emplace_back(randomState(dice, isOutdoors)).hour = static_cast<float>(hour);
    return level;
}

}  // namespace lightbake::test
