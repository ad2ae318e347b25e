// States, and bounce that follows the game with no bake.
#include <lightbake/export.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "stage.hpp"
#include "support/random_day.hpp"
#include "support/reference_time.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

Level bouncingLevel(unsigned seed) {
    Level level = randomLevelWithStates(seed);
    level.settings.bounce = 0.7F;
    level.settings.pixelSize = seed % 4 == 3 ? 3 : 1;
    return level;
}

Picture previewOf(const Level& level) {
    const Workspace folder;
    folder.write("level.json", exportLevel(level, {}));
    const Outcome outcome = folder.run("lightbake preview level.json -o lit.png");
    sf::Image picture;
    EXPECT_TRUE(picture.loadFromFile(pathToText(folder / "lit.png"))) << outcome.err;
    return Picture(picture);
}

/// Returns how many draws that took.
int drawUntilSettled(Stage& stage, const LightManager& lights) {
    int draws = 1;
    while (stage.draw(lights).bounceSquaresLeft > 0 && draws < 20'000) ++draws;
    return draws;
}

TEST(LiveBounce, EachStateAndHourIsTheLevelWrittenOutPlainly) {
    Stage stage({300, 300});
    for (unsigned seed = 0; seed < 8; ++seed) {
        const Level level = seed < 4 ? randomLevelWithStates(seed) : bouncingLevel(seed);
        LightManager lights = managerOf(level);
        Dice dice(seed);
        for (const char* state : {"one", "", "three"}) {
            const float hour = static_cast<float>(dice.below(96)) / 4;
            ASSERT_TRUE(lights.setHour(hour) && lights.setState(state, sf::seconds(1)));
            stage.draw(lights);
            lights.settle();
            EXPECT_TRUE(areAlike(stage.frame(lights), previewOf(writtenOut(level, state, hour))))
                << seed << ", " << state << " at " << hour;
        }
    }
}

/// A game's switches, and the plain level that they should leave.
class Switchboard {
public:
    explicit Switchboard(unsigned seed)
        : lights(managerOf(bouncingLevel(seed))), m_level(bouncingLevel(seed)), m_dice(seed) {}

    void step() {
        const bool isOn = m_dice.oneIn(2);
        const int kind = m_dice.below(6);
        if (kind == 0) {
            const std::string group = m_dice.oneIn(2) ? "a" : "b";
            lights.setGroupEnabled(group, isOn);
            m_held.groups[group] = isOn ? 1 : 0;
        } else if (kind == 1) {
            const std::string door = m_dice.oneIn(2) ? "door" : "gate";
            lights.setWallEnabled(door, isOn);
            m_held.walls[door] = isOn;
        } else if (kind == 2) {
            lights.setHour(static_cast<float>(m_dice.below(48)) / 2);
        } else if (kind == 3) {
            enter(m_dice.oneIn(4) ? State() : m_level.states[m_dice.below(3)]);
        } else if (kind == 4) {
            lights.addWall(m_level.walls.emplace_back(randomWalls(m_dice, {0, 0, 300, 300}, 3, 1).back()));
        } else {
            lights.update(sf::milliseconds(300));
        }
    }

    [[nodiscard]] Level plain() const {
        State top = m_held;
        top.name = "top";
        top.ambient = m_state.ambient;
        top.sun = m_state.sun;
        top.areas = m_state.areas;
        top.groups.insert(m_state.groups.begin(), m_state.groups.end());
        top.walls.insert(m_state.walls.begin(), m_state.walls.end());
        Level level = m_level;
        level.states = {top};
        return writtenOut(level, top.name, lights.getHour());
    }

    LightManager lights;

private:
    void enter(const State& state) {
        lights.setState(state.name, sf::seconds(m_dice.share()));
        for (const State& setter : {m_state, state}) {
            for (const auto& group : setter.groups) m_held.groups.erase(group.first);
            for (const auto& wall : setter.walls) m_held.walls.erase(wall.first);
        }
        m_state = state;
    }

    Level m_level;
    Dice m_dice;
    State m_state;
    State m_held;
};

TEST(LiveBounce, AfterAnySwitchesItSettlesOnAFreshPreview) {
    Stage stage({300, 300});
    for (unsigned seed = 0; seed < 8; ++seed) {
        Switchboard game(seed);
        game.lights.setBounceBudget(sf::microseconds(200), 1 + seed % 2);
        for (int frame = 0; frame < 25; ++frame) {
            game.step();
            stage.draw(game.lights);
        }
        // Half of them get there by frames alone.
        game.lights.update(sf::seconds(1));
        if (seed < 4) game.lights.settle();
        EXPECT_LE(drawUntilSettled(stage, game.lights), seed < 4 ? 1 : 10'000) << seed;
        const Picture wanted = previewOf(game.plain());
        EXPECT_TRUE(areAlike(stage.frame(game.lights), wanted)) << seed;

        LightManager restored;
        ASSERT_TRUE(restored.loadFromMemory(game.lights.saveToMemory()));
        EXPECT_TRUE(areAlike(stage.frame(restored), wanted)) << "a save of " << seed;
    }
}

TEST(LiveBounce, QueriesDoNotDependOnHowFarItHasGot) {
    Stage stage({300, 300});
    for (unsigned seed = 0; seed < 4; ++seed) {
        Switchboard game(seed);
        game.lights.setBounceBudget(sf::microseconds(1));
        for (int frame = 0; frame < 10; ++frame) {
            game.step();
            game.lights.update(sf::seconds(1));
            stage.draw(game.lights);
        }
        const auto answers = [&] {
            std::vector<float> all;
            for (int at = 3; at < 300; at += 7)
                all.push_back(game.lights.brightnessAt(sf::Vector2f(sf::Vector2i(at, at * 13 % 300))));
            return all;
        };
        const std::vector<float> early = answers();
        game.lights.settle();
        EXPECT_EQ(answers(), early) << seed;
    }
}

const std::string farRooms = R"({"ambient": "black", "bounce": 0.8,
    "lights": [{"x": 100, "y": 100, "group": "near", "radius": 250}, {"x": 2400, "y": 100, "group": "far", "radius": 250}],
    "walls": [{"rect": [20, 20, 300, 10]}, {"rect": [200, 70, 10, 130]}, {"rect": [2320, 20, 300, 10]}]})";

TEST(LiveBounce, ItFadesInAndLeavesDistantSquaresAlone) {
    LightManager lights;
    ASSERT_TRUE(lights.loadFromMemory(farRooms).diagnostics.empty());
    ASSERT_TRUE(lights.prepare({{0, 0}, {400, 300}}));
    Stage stage;
    EXPECT_EQ(stage.draw(lights).bounceSquaresLeft, 0);
    const int behindTheWall = stage.picture().at(215, 80).r;
    ASSERT_GT(behindTheWall, 12);

    lights.setGroupEnabled("far", false);
    EXPECT_EQ(stage.draw(lights).bounceSquaresLeft + lights.getStatistics().tilesPainted, 0);

    lights.setGroupEnabled("near", false);
    EXPECT_EQ(lights.brightnessAt({215, 80}), 0);
    std::set<int> shown;
    while (stage.draw(lights).bounceSquaresLeft > 0) shown.insert(stage.picture().at(215, 80).r);
    EXPECT_GE(shown.size(), 3);
    EXPECT_TRUE(areAlike(stage.frame(lights), Picture({400, 300}, sf::Color::Black), 0, 1));
}

TEST(LiveBounce, WithNoBudgetItWaitsForSettle) {
    LightManager lights;
    ASSERT_TRUE(lights.setBounceBudget(sf::Time::Zero) && lights.loadFromMemory(farRooms));
    Stage stage;
    for (int frame = 0; frame < 20; ++frame) EXPECT_GT(stage.draw(lights).bounceSquaresLeft, 0);
    EXPECT_EQ(stage.picture().at(215, 80).r, 0);
    lights.settle();
    EXPECT_GT(stage.frame(lights).at(215, 80).r, 12);
}

TEST(LiveBounce, AGamesLightBouncesOnlyIfItAsks) {
    LightManager lights;
    ASSERT_TRUE(lights.loadFromMemory(farRooms));
    const float own = lights.brightnessAt({215, 80});
    lights.setGroupEnabled("near", false);
    lights.createLight({.position = {100, 100}, .radius = 250});
    EXPECT_EQ(lights.brightnessAt({215, 80}), 0);
    lights.createLight({.position = {100, 100}, .radius = 250, .bounces = true});
    EXPECT_EQ(lights.brightnessAt({215, 80}), own);
}

TEST(LiveBounce, BothHalvesOfASplitScreenFinishFading) {
    LightManager lights;
    ASSERT_TRUE(lights.loadFromMemory(farRooms));
    Stage left;
    Stage right;
    right.lookAt({2300, 0});
    int squaresLeft = 1;
    for (int frame = 0; frame < 5000 && squaresLeft > 0; ++frame) {
        squaresLeft = left.draw(lights).bounceSquaresLeft;
        squaresLeft += right.draw(lights).bounceSquaresLeft;
    }
    EXPECT_EQ(squaresLeft, 0);
}

}  // namespace
}  // namespace lightbake::test
