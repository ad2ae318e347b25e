#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/lighting/pose.hpp>

#include "rule_cases.hpp"

namespace lightbake::test {
namespace {

const std::string strobeKeys = R"("radius": 300, "pulse": {"amount": 1, "period": 0.1})";
const std::string floodKeys = R"("radius": 900, "shape": "hard")";

/// Lights at 500,500 in a black level, with no rule that minds their being bright or hidden.
std::string piled(const std::vector<std::string>& lights) {
    std::string text =
        R"("ambient": "black", "rules": {"washed-out": "off", "invisible-light": "off", "stale-bake": "off",
        "duplicate-light": "off"}, "lights": [)";
    for (const std::string& keys : lights) text += R"({"x": 500, "y": 500, )" + keys + "},";
    return text + "]";
}

std::string pulse(const std::string& period) {
    return R"(, "pulse": {"amount": 1, "period": )" + period + "}";
}

std::string cycle(const std::string& colors, const std::string& period) {
    return R"("radius": 300, "cycle": {"colors": [)" + colors + R"(], "period": )" + period + "}";
}

const std::string cupboard = R"("line": [[450, 450], [550, 450], [550, 550], [450, 550], [450, 450]])";

std::string messageOf(const std::string& keys) {
    const check::Findings found = findingsIn("{" + keys + "}");
    return found.size() == 1 ? found[0].diagnostic.message : std::to_string(found.size()) + " findings";
}

TEST(Flashing, ASlowLightFlashesTwiceAsFastPastTheTop) {
    const std::string alarm = R"({"x": 300, "y": 300, "radius": 400, "color": "#ff2020", "intensity": 3)";
    EXPECT_NE(messageOf(R"("lights": [)" + alarm + pulse("0.4") + "}]").find("5 times a second"), std::string::npos);
    EXPECT_EQ(messageOf(R"("lights": [)" + alarm + pulse("0.8") + "}]"), "0 findings");
}

TEST(Flashing, Thresholds) {
    const std::string big = R"("radius": 300, )";
    const std::string strobe = R"("pulse": {"amount": 1, "period": 0.1})";
    expectCases({
        {"three a second", light(big + R"("pulse": {"amount": 1, "period": 0.33333334})"), ""},
        {"small", light(R"("radius": 90, )" + strobe), ""},
        {"small ones in step", rowOfLights(3, 110, R"("radius": 90, )" + strobe), "flashing"},
        {"small ones far apart", rowOfLights(3, 900, R"("radius": 90, )" + strobe), ""},
        {"faint", light(big + R"("pulse": {"amount": 0.04, "period": 0.1})"), ""},
        {"in a cupboard",
         walls(R"({"line": [[450, 450], [550, 450], [550, 550], [450, 550], [450, 450]]})") + ", " +
             light(big + strobe),
         ""},
        {"never dark", R"("ambient": "#f0f0f0", )" + light(big + strobe), ""},
        {"an alarm that starts off", light(big + R"("enabled": false, )" + strobe), "flashing"},
        {"the default flicker", light(big + R"("flicker": {"amount": 1})"), ""},
        {"a fast flicker", light(big + R"("flicker": {"amount": 0.8, "speed": 12})"), "flashing"},
        {"a fast, gentle flame", light(R"("radius": 220, "color": "2200K", "flicker": {"amount": 0.2, "speed": 12})"),
         ""},
        {"dim red", R"("ambient": "black", )" + light(big + R"("color": "#900000", )" + strobe), "flashing"},
        {"dim blue", R"("ambient": "black", )" + light(big + R"("color": "#000090", )" + strobe), ""},
        {"two flashes a period", light(big + R"("cycle": {"colors": ["#000", "#fff", "#000", "#fff"], "period": 0.6})"),
         "flashing"},
        {"one flash a period", light(big + R"("cycle": {"colors": ["#000", "#888", "#fff", "#888"], "period": 0.6})"),
         ""},
        {"a fast beacon", light(R"("radius": 500, "spread": 90, "spin": 1440)"), "flashing"},
        {"a slow beacon", light(R"("radius": 500, "spread": 90, "spin": 1080)"), ""},
        {"in reveal", R"("mode": "reveal", )" + light(big + strobe), "flashing"},
        {"meant", light(big + R"("ignore": ["flashing"], )" + strobe), ""},
    });
}

TEST(Flashing, TheDefaultFlickerNeverTurnsSevenTimesInASecond) {
    const auto maxTurns = [](float speed) {
        const Light flame{.flicker = {1, speed}};
        const auto at = [&](int step) { return lighting::poseAt(flame, step / 120.0, 7).strength; };
        std::vector<int> turns;
        for (int step = 1; step < 120 * 200; ++step) {
            if ((at(step) > at(step - 1)) != (at(step + 1) > at(step))) turns.push_back(step);
        }
        std::ptrdiff_t most = 0;
        for (auto turn = turns.begin(); turn != turns.end(); ++turn)
            most = std::max(most, std::lower_bound(turn, turns.end(), *turn + 118) - turn);
        return most;
    };
    EXPECT_EQ(maxTurns(Flicker{}.speed), 6);
    EXPECT_EQ(maxTurns(6.5F), 7);
}

TEST(Flashing, AnySpeed) {
    for (const char* period : {"0.33", "0.05", "0.016666667", "0.008333333", "0.004166667", "0.001", "0.000001"})
        expectCases({{period, piled({R"("radius": 300)" + pulse(period)}), "flashing"}});
    expectCases({
        {"three a second, in step",
         piled({R"("radius": 300, "intensity": 0.5)" + pulse("0.33333334"),
                R"("radius": 400, "intensity": 0.5)" + pulse("0.33333334")}),
         ""},
        {"the fastest flicker", piled({R"("radius": 300, "flicker": {"amount": 1, "speed": 1000})"}), "flashing"},
        {"a turn every frame", piled({R"("radius": 500, "spread": 90, "spin": 86400)"}), "flashing"},
        {"a fast orbit", piled({R"("radius": 300, "orbit": {"radius": 100, "period": -0.0125})"}), "flashing"},
    });
}

TEST(Flashing, UnderOtherLights) {
    std::string burst;
    for (int color = 0; color < 400; ++color)
        burst += color > 300 && color < 312 && color % 2 == 0 ? R"("#000",)" : R"("#fff",)";
    expectCases({
        {"a steady flood", piled({strobeKeys, floodKeys}), ""},
        {"a name is no switch", piled({strobeKeys, floodKeys + R"(, "id": "sun")"}), ""},
        {"a flood in a group", piled({strobeKeys, floodKeys + R"(, "group": "mains")"}), "flashing"},
        {"in the strobe's group", piled({strobeKeys + R"(, "group": "a")", floodKeys + R"(, "group": "a")"}), ""},
        {"a flood that starts off", piled({strobeKeys, floodKeys + R"(, "enabled": false)"}), "flashing"},
        {"a slow pulse", piled({strobeKeys, floodKeys + pulse("120")}), "flashing"},
        {"a very slow one", piled({strobeKeys, floodKeys + R"(, "intensity": 8)" + pulse("900000")}), "flashing"},
        {"that ignores the rule", piled({strobeKeys, floodKeys + R"(, "ignore": "flashing")" + pulse("120")}),
         "flashing"},
        {"three that are seldom dim together",
         piled({strobeKeys, floodKeys + R"(, "intensity": 8)" + pulse("100"),
                floodKeys + R"(, "intensity": 8)" + pulse("141"), floodKeys + R"(, "intensity": 8)" + pulse("173")}),
         "flashing"},
        {"two that take turns",
         piled({strobeKeys, floodKeys + R"(, "cycle": {"colors": ["#000", "#fff"], "period": 90})",
                floodKeys + R"(, "cycle": {"colors": ["#fff", "#000"], "period": 90})"}),
         ""},
        {"a flood that walks off",
         piled({strobeKeys, floodKeys + R"(, "route": {"points": [[0, 0], [2000, 0]], "period": 600})"}), "flashing"},
        {"darkness over it", piled({strobeKeys, floodKeys + R"(, "blend": "subtract")"}), ""},
        {"darkness that strobes", piled({strobeKeys + R"(, "blend": "subtract")", floodKeys}), "flashing"},
        {"in antiphase", piled({cycle(R"("#000", "#fff")", "0.1"), cycle(R"("#fff", "#000")", "0.1")}), ""},
        {"until one is off",
         piled({cycle(R"("#000", "#fff")", "0.1"), cycle(R"("#fff", "#000")", "0.1") + R"(, "group": "b")"}),
         "flashing"},
        {"a burst in a long cycle", piled({cycle(burst, "30")}), "flashing"},
        {"two slow beacons make a fast one",
         piled({R"("radius": 500, "spread": 80, "spin": 720)",
                R"("radius": 500, "spread": 80, "spin": 720, "angle": 180)"}),
         "flashing"},
        {"each too faint alone", piled({strobeKeys + R"(, "intensity": 0.25)", strobeKeys + R"(, "intensity": 0.25)"}),
         "flashing"},
        {"a hole under a hole",
         R"("mode": "reveal", "lights": [{"x": 9, "y": 9, )" + floodKeys + R"(}, {"x": 0, "y": 0, )" + strobeKeys +
             R"(}], "rules": {"invisible-light": "off"})",
         ""},
        {"white fog", R"("mode": "reveal", "darkness": "white", )" + light(strobeKeys), "flashing"},
        {"one large block", R"("pixel_size": 200, )" + light(R"("radius": 100)" + pulse("0.1")), "flashing"},
    });
}

TEST(Flashing, WallsAndMotion) {
    const auto fence = [] {
        std::string posts;
        for (int x = 200; x < 1100; x += 16) posts += R"({"rect": [)" + std::to_string(x) + ", 510, 8, 2]},";
        return walls(posts) + ", ";
    };
    const auto walker = [](const std::string& period) {
        return piled({R"("radius": 400, "route": {"points": [[0, 0], [300, 0]], "period": )" + period + "}"});
    };
    expectCases({
        {"a door that is opened", walls(R"({"id": "door", )" + cupboard + "}") + ", " + piled({strobeKeys}),
         "flashing"},
        {"a door that shuts out the flood",
         walls(R"({"id": "door", "enabled": false, "line": [[0, -500], [0, 1500]]})") +
             R"(, "ambient": "black", "lights": [
            {"x": -50, "y": 500, "radius": 2000, "shape": "hard"}, {"x": 500, "y": 500, )" +
             strobeKeys + R"(}], "rules": {"washed-out": "off"})",
         "flashing"},
        {"an orbit out of a cupboard",
         walls("{" + cupboard + "}") + ", " + piled({strobeKeys + R"(, "orbit": {"radius": 400, "period": 30})"}),
         "flashing"},
        {"a figure of eight", piled({R"("radius": 200, "shape": "hard",
            "route": {"points": [[0, 0], [250, 0], [0, 0], [-250, 0]], "period": 0.2})"}),
         "flashing"},
        {"a walk along a fence", fence() + walker("6"), "flashing"},
        {"a stroll along it", fence() + walker("30"), ""},
        {"a walk in the open", walker("6"), ""},
    });
}

TEST(Flashing, TheFindingSaysWhoWhenAndHow) {
    const check::Findings found =
        findingsIn("{" +
                   piled({R"("id": "torch", "flicker": 0.1)", R"("id": "strobe", )" + strobeKeys,
                          floodKeys + R"(, "group": "mains")"}) +
                   "}");
    ASSERT_EQ(found.size(), 1U);
    const Diagnostic& said = found[0].diagnostic;
    EXPECT_TRUE(said.message.starts_with(R"(light "strobe" flashes 10 times a second)")) << said.message;
    EXPECT_NE(said.message.find(R"(with group "mains" off)"), std::string::npos) << said.message;
    EXPECT_NE(said.help.find(R"("pulse.period")"), std::string::npos) << said.help;
}

TEST(Flashing, ManySwitchesThatEachMatterToFewPoints) {
    const auto lampsAround = [](const std::string& second) {
        std::string text = piled({cycle(R"("#000", "#fff")", "0.1"), cycle(R"("#fff", "#000")", "0.1") + second});
        text.pop_back();
        for (int lamp = 0; lamp < 36; ++lamp) {
            text += R"({"radius": 40, "x": )" + std::to_string(350 + lamp % 6 * 60) + R"(, "y": )" +
                    std::to_string(350 + lamp / 6 * 60) + R"(, "group": "g)" + std::to_string(lamp) + R"("},)";
        }
        return text + "]";
    };
    EXPECT_EQ(messageOf(lampsAround("")), "0 findings");
    EXPECT_NE(messageOf(lampsAround(R"(, "group": "b")")).find(R"(with group "b" off)"), std::string::npos)
        << messageOf(lampsAround(R"(, "group": "b")"));
}

TEST(Flashing, BounceCanLiftAFaintChangeOverTheThreshold) {
    const std::string room =
        walls(R"({"line": [[350, 350], [650, 350], [650, 650], [350, 650], [350, 350]]})") + ", " +
        piled({floodKeys + R"(, "intensity": 0.35)", floodKeys + R"(, "intensity": 0.1)" + pulse("0.1")});
    expectCases({{"without", room, ""}, {"with", R"("bounce": 0.25, )" + room, "flashing"}});
}

TEST(Flashing, TooMuchWorkIsNeverAPass) {
    const auto inAntiphase = [](int groups) {
        std::vector<std::string> lights{cycle(R"("#000", "#fff")", "0.1"), cycle(R"("#fff", "#000")", "0.1")};
        for (int group = 0; group < groups; ++group) lights.push_back(R"("group": "g)" + std::to_string(group) + "\"");
        return piled(lights);
    };
    EXPECT_EQ(messageOf(inAntiphase(3)), "0 findings");
    EXPECT_NE(messageOf(inAntiphase(30)).find("too many ways"), std::string::npos);

    const auto suns = [](int count) {
        return R"("rules": {"overdraw": "off", "washed-out": "off"}, )" +
               rowOfLights(count, 3, R"("radius": 16000, "intensity": 0.0021, "pulse": 0.1)");
    };
    EXPECT_EQ(messageOf(suns(2)), "0 findings");
    EXPECT_NE(messageOf(suns(1000)).find("limit of 2^31 steps"), std::string::npos) << messageOf(suns(1000));
}

}  // namespace
}  // namespace lightbake::test
