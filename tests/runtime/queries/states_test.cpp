#include <gtest/gtest.h>

#include <lightbake/light_manager.hpp>

namespace lightbake {
namespace {

constexpr std::string_view twoRooms = R"({"ambient": "black",
    "lights": [{"id": "lamp", "x": 50, "y": 50, "group": "lamps", "shape": "hard", "intensity": 0.8}],
    "walls": [{"id": "door", "line": [[100, 0], [100, 100]]}],
    "day": [{"hour": 12}, {"hour": 0, "groups": {"lamps": 0.5}}],
    "states": {"cut": {"groups": {"lamps": false}, "walls": {"door": false}}, "fog": {"ambient": [0.1, 0.1, 0.1]}}})";

class GameStates : public testing::Test {
protected:
    GameStates() { EXPECT_TRUE(lights.loadFromMemory(std::string(twoRooms))); }

    [[nodiscard]] float lamp() const { return lights.lightAt({55, 50}).r; }
    [[nodiscard]] bool isDoorOpen() const { return lights.canSee({90, 50}, {110, 50}); }

    LightManager lights;
};

TEST_F(GameStates, AFadeFollowsTheClockAndMayBeInterrupted) {
    ASSERT_TRUE(lights.setState("CUT", sf::seconds(2)));
    EXPECT_EQ(lights.getState(), "cut");
    EXPECT_TRUE(isDoorOpen());
    EXPECT_NEAR(lamp(), 0.8, 1e-4);
    lights.update(sf::seconds(1));
    EXPECT_NEAR(lamp(), 0.4, 1e-4);
    ASSERT_TRUE(lights.setState("", sf::seconds(1)));
    EXPECT_NEAR(lamp(), 0.4, 1e-4);
    lights.update(sf::seconds(0.5F));
    EXPECT_NEAR(lamp(), 0.6, 1e-4);
    lights.settle();
    EXPECT_NEAR(lamp(), 0.8, 1e-4);
    EXPECT_FALSE(isDoorOpen());
}

TEST_F(GameStates, TheHourWrapsAndBadCallsChangeNothing) {
    ASSERT_TRUE(lights.setHour(-6));
    EXPECT_FALSE(lights.setHour(NAN) || lights.setBounceBudget(sf::seconds(-1)) || lights.setState("cat"));
    EXPECT_NE(lights.getLastError().find("cut or fog"), std::string::npos);
    EXPECT_EQ(lights.getHour(), 18);
    EXPECT_NEAR(lamp(), 0.6, 1e-4);
}

TEST_F(GameStates, ASwitchHoldsUntilAStateSetsItAgain) {
    lights.setGroupEnabled("lamps", false);
    lights.setWallEnabled("door", false);
    lights.setHour(3);
    lights.setState("fog");
    EXPECT_NEAR(lamp(), 0.1, 1e-4);
    EXPECT_TRUE(isDoorOpen());

    lights.setState("cut");
    lights.setGroupEnabled("lamps", true);
    lights.setWallEnabled("door", true);
    EXPECT_NEAR(lamp(), 0.8, 1e-4);
    EXPECT_FALSE(isDoorOpen());
    lights.setState("");
    EXPECT_NEAR(lamp(), 0.5, 1e-4);
    lights.setState("cut");
    EXPECT_TRUE(lamp() == 0 && isDoorOpen());
}

TEST_F(GameStates, ALampThatIsShotOutStaysOut) {
    lights.setEnabled(lights.findLight("lamp"), false);
    for (const char* state : {"cut", ""}) lights.setState(state);
    EXPECT_EQ(lamp(), 0);
    lights.setEnabled(lights.findLight("lamp"), true);
    EXPECT_NEAR(lamp(), 0.8, 1e-4);
}

TEST_F(GameStates, ASaveHoldsTheHourTheFadeAndTheSwitches) {
    lights.setHour(6);
    lights.setState("cut", sf::seconds(4));
    lights.setWallEnabled("door", true);
    lights.update(sf::seconds(1));
    const std::string saved = lights.saveToMemory();
    lights = LightManager();
    ASSERT_TRUE(lights.loadFromMemory(saved).diagnostics.empty());
    EXPECT_TRUE(lights.getHour() == 6 && lights.getState() == "cut" && !isDoorOpen());
    EXPECT_NEAR(lamp(), 0.45, 1e-4);
    lights.update(sf::seconds(2));
    EXPECT_NEAR(lamp(), 0.15, 1e-4);
    lights.setState("");
    EXPECT_NEAR(lamp(), 0.6, 1e-4);
}

TEST_F(GameStates, ALampThatIsSwitchedOnIsOnAndARepairedOneFollowsTheDay) {
    ASSERT_TRUE(
        lights.loadFromMemory(R"({"lights": [{"id": "street", "x": 0, "y": 0, "group": "street", "enabled": false}],
        "day": [{"hour": 12}, {"hour": 22, "groups": {"street": true}}]})"));
    const LightHandle street = lights.findLight("street");
    lights.setHour(22);
    for (const bool enabled : {false, true}) lights.setEnabled(street, enabled);
    lights.setHour(12);
    EXPECT_FALSE(lights.getLight(street)->enabled);
    lights.setEnabled(street, true);
    EXPECT_TRUE(lights.getLight(street)->enabled);
}

TEST_F(GameStates, ACopyThatIsMadeInAPowerCutComesOnWithItsGroup) {
    lights.setState("cut");
    const LightHandle original = lights.findLight("lamp");
    const Light copy = *lights.getLight(original);
    lights.removeLight(original);
    const LightHandle first = lights.createLight(copy);
    const LightHandle second = lights.createLight(copy);
    const LightHandle madeOff = lights.createLight({.group = "lamps", .enabled = false});
    EXPECT_EQ(lamp(), 0);
    lights.setState("");
    EXPECT_TRUE(lights.getLight(first)->enabled);
    EXPECT_TRUE(lights.getLight(second)->enabled);
    EXPECT_FALSE(lights.getLight(madeOff)->enabled);
}

TEST_F(GameStates, ACopyOfAStreetLampIsOffByDayWheneverItWasMade) {
    ASSERT_TRUE(lights.loadFromMemory(R"({"lights": [{"id": "porch", "x": 0, "y": 0, "group": "street"},
        {"id": "street", "x": 90, "y": 0, "group": "street", "enabled": false}],
        "day": [{"hour": 12}, {"hour": 22, "groups": {"street": true}}],
        "states": {"cut": {"groups": {"street": false}}}})"));
    for (const char* state : {"", "cut"}) {
        lights.setHour(22);
        lights.setState(state);
        const LightHandle street = lights.createLight(*lights.getLight(lights.findLight("street")));
        const LightHandle porch = lights.createLight(*lights.getLight(lights.findLight("porch")));
        lights.setState("");
        EXPECT_TRUE(lights.getLight(street)->enabled) << state;
        lights.setHour(12);
        EXPECT_FALSE(lights.getLight(street)->enabled) << state;
        EXPECT_TRUE(lights.getLight(porch)->enabled) << state;
    }
}

TEST_F(GameStates, AskingForTheSameStateAgainChangesNothing) {
    for (int frame = 0; frame < 4; ++frame) {
        lights.setState("cut", sf::seconds(1));
        lights.update(sf::seconds(0.25F));
    }
    EXPECT_EQ(lamp(), 0);
    lights.setGroupEnabled("lamps", true);
    lights.setState("cut");
    EXPECT_NEAR(lamp(), 0.8, 1e-4);
}

TEST_F(GameStates, ASwitchThatAFadeIsEndingDoesNotJumpWhenThatIsInterrupted) {
    lights.setState("cut");
    lights.setGroupEnabled("lamps", true);
    lights.setState("", sf::seconds(2));
    lights.update(sf::seconds(1));
    EXPECT_NEAR(lamp(), 0.6, 1e-4);
    lights.setState("cut", sf::seconds(2));
    ASSERT_TRUE(lights.loadFromMemory(lights.saveToMemory()));
    EXPECT_NEAR(lamp(), 0.6, 1e-4);
}

}  // namespace
}  // namespace lightbake
