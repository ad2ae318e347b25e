// Holds the `flashing` rule to dense frames of the preview's light, measured here with none of the rule's code.
#include <gtest/gtest.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <lightbake/engine/scene.hpp>

#include "fixtures.hpp"
#include "support/random_level.hpp"

namespace lightbake::test {
namespace {

constexpr int frameRate = 200;
constexpr int frameCount = 5 * frameRate;  // Every period of these levels divides 4 seconds.
constexpr Region watched{-8, -8, 46, 46, 20};

struct Sample {
    double value = 0;
    bool qualifies = false;
};

/// For every twentieth frame, whether the second from it holds the ends of seven transitions.
using Seconds = std::bitset<frameCount / 20>;

Seconds flashingSeconds(const std::vector<Sample>& samples, double least) {
    std::vector<int> turns;
    int low = 0;
    int high = 0;
    int direction = 0;
    for (int at = 1; at < frameCount; ++at) {
        if (samples[at].value < samples[low].value) low = at;
        if (samples[at].value > samples[high].value) high = at;
        const auto leaves = [&](int from) {
            return std::abs(samples[at].value - samples[from].value) >= least &&
                   (samples[at].qualifies || samples[from].qualifies);
        };
        const int next = direction <= 0 && leaves(low) ? 1 : direction >= 0 && leaves(high) ? -1 : 0;
        if (next == 0) continue;
        if (direction != 0) turns.push_back(next > 0 ? low : high);
        direction = next;
        low = high = at;
    }
    Seconds seconds;
    for (int start = 0; start < frameCount; start += 20) {
        const auto held =
            std::ranges::count_if(turns, [&](int turn) { return turn >= start && turn < start + frameRate - 2; });
        seconds[start / 20] = held >= 7;
    }
    return seconds;
}

double largestShare(const std::vector<bool>& marked) {
    int most = 0;
    for (int top = 0; top + 13 <= watched.height; ++top) {
        for (int left = 0; left + 17 <= watched.width; ++left) {
            int count = 0;
            for (int at = 0; at < 17 * 13; ++at)
                count += marked[(top + at / 17) * watched.width + left + at % 17] ? 1 : 0;
            most = std::max(most, count);
        }
    }
    return most / (17.0 * 13);
}

/// The largest shares of a field of view that flash.
struct Shares {
    double inOneSecond = 0;
    double ever = 0;
};

void measure(const Level& level, Shares& shares) {
    std::vector<double> linear(256);
    for (int byte = 0; byte < 256; ++byte)
        linear[byte] = byte <= 10 ? byte / 255.0 / 12.92 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
    constexpr int cells = watched.width * watched.height;
    std::vector<std::uint8_t> frames(std::size_t{4} * cells * frameCount);
    engine::Scene scene(level, {});
    lighting::LightRows rows;
    for (int frame = 0; frame < frameCount; ++frame) {
        scene.setTime(static_cast<double>(frame) / frameRate);
        scene.shade(watched, rows);
        lighting::packRgba(rows, 1, &frames[std::size_t{4} * cells * frame], std::size_t{4} * watched.width);
    }
    std::vector<Seconds> flashing;
    std::vector<Sample> general(frameCount);
    std::vector<Sample> red(frameCount);
    for (int cell = 0; cell < cells; ++cell) {
        for (int frame = 0; frame < frameCount; ++frame) {
            const std::uint8_t* pixel = &frames[std::size_t{4} * (cells * frame + cell)];
            const double r = linear[pixel[0]];
            const double g = linear[pixel[1]];
            const double b = linear[pixel[2]];
            const double luminance = 0.2126 * r + 0.7152 * g + 0.0722 * b;
            general[frame] = {luminance, luminance < 0.8};
            red[frame] = {std::max(r - g - b, 0.0) * 320, r > 0 && r / (r + g + b) >= 0.8};
        }
        flashing.push_back(flashingSeconds(general, 0.1) | flashingSeconds(red, 20));
    }
    std::vector<bool> marked(cells);
    for (int cell = 0; cell < cells; ++cell) marked[cell] = flashing[cell].any();
    const double ever = largestShare(marked);
    shares.ever = std::max(shares.ever, ever);
    for (std::size_t second = 0; second < Seconds().size() && shares.inOneSecond < ever; ++second) {
        for (int cell = 0; cell < cells; ++cell) marked[cell] = flashing[cell][second];
        shares.inOneSecond = std::max(shares.inOneSecond, largestShare(marked));
    }
}

Shares worstShares(Level level) {
    Shares shares;
    for (int switches = 0; switches < 4; ++switches) {
        for (Light& light : level.lights) light.enabled = light.group.empty() || switches % 2 == 0;
        for (Wall& wall : level.walls) wall.enabled = wall.id.empty() || switches / 2 == 0;
        measure(level, shares);
    }
    return shares;
}

std::string animatedLevel(unsigned seed) {
    Dice dice(seed);
    const auto number = [&](double low, double high) { return std::to_string(dice.between(low, high)); };
    const auto pick = [&](std::vector<std::string> choices) {
        return choices[dice.below(static_cast<int>(choices.size()))];
    };
    const auto period = [&] { return pick({"4", "2", "1", "0.8", "0.5", "0.4", "0.25", "0.1"}); };
    const auto color = [&] { return pick({R"("white")", R"("red")", R"("#ffb060")", R"("#4060ff")", R"("#333")"}); };
    std::string text = "{" + pick({"", "", R"("ambient": "black",)", R"("ambient": "#999",)", R"("mode": "reveal",)"});
    text += R"("lights": [)";
    for (int count = 2 + dice.below(4); count > 0; --count) {
        text += R"({"x": )" + number(200, 400);
        text += R"(, "y": )" + number(200, 400);
        text += R"(, "radius": )" + number(100, 280);
        text += R"(, "intensity": )" + number(0.2, 1.4);
        text += R"(, "color": )" + color();
        text += pick({"", "", R"(, "shape": "hard")", R"(, "shape": "linear")"});
        text += pick({"", "", "", R"(, "group": "g")", R"(, "blend": "subtract")"});
        const int kind = dice.below(6);
        if (kind == 0) text += R"(, "pulse": {"amount": )" + number(0.1, 1);
        if (kind == 1) text += R"(, "cycle": {"colors": ["#222", )" + color() + "]";
        if (kind == 2) text += R"(, "orbit": {"radius": )" + number(10, 80);
        if (kind == 3) text += R"(, "route": {"points": [[0, 0], [80, 0], [-60, 60]])";
        if (kind <= 3) text += R"(, "period": )" + period() + "}";
        if (kind == 4) text += R"(, "spread": 100, "spin": )" + pick({"90", "360", "720", "1440"});
        text += "},";
    }
    text += R"(], "walls": [{"id": "door", "line": [[300, 100], [310, 500]]},)";
    for (int count = dice.below(12); count > 0; --count) {
        text += R"({"rect": [)" + number(150, 450);
        text += ", " + number(150, 450) + ", 14, 14]},";
    }
    return text + "]}";
}

TEST(Flashing, AgreesWithDenseFrames) {
    int flashing = 0;
    int safe = 0;
    for (unsigned seed = 1; seed <= 20; ++seed) {
        const Workspace workspace;
        const std::string text = animatedLevel(seed);
        const LoadedLevel loaded = loadLevel(workspace.write("level.json", text));
        const Shares shares = worstShares(loaded.level);
        const bool found = std::ranges::any_of(check::checkLevel(loaded), [](const check::Finding& finding) {
            return finding.diagnostic.code == "flashing";
        });
        // The two sample different points, so they may differ close to a quarter.
        const bool flashes = shares.inOneSecond > 0.28;
        if (!flashes && shares.ever > 0.22) continue;
        EXPECT_EQ(found, flashes) << "seed " << seed << ", shares " << shares.inOneSecond << " " << shares.ever << "\n"
                                  << text;
        ++(flashes ? flashing : safe);
    }

    EXPECT_GE(flashing, 5);
    EXPECT_GE(safe, 5);
}

}  // namespace
}  // namespace lightbake::test
