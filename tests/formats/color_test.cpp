#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <lightbake/parse_color.hpp>

#include "formats/loading.hpp"
#include "support/worst.hpp"

namespace lightbake::test {
namespace {

TEST(Color, EverySpelling) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("#fa4")", "#ffaa44"},
        {R"("#FA48")", "#ffaa4488"},
        {R"(" #ffa040 ")", "#ffa040"},
        {R"("#ffa04080")", "#ffa04080"},
        {R"("RebeccaPurple")", "#663399"},
        {R"("light blue")", "#add8e6"},
        {R"("transparent")", "#00000000"},
        {R"-("rgb(255, 160, 64)")-", "#ffa040"},
        {R"-("RGBA(255,160,64,0.5)")-", "#ffa04080"},
        {R"-("rgb(100% 0% 20% / 50%)")-", "#ff003380"},
        {R"-("rgb(1, 1, 1)")-", "#010101"},
        {R"("255,160,64")", "#ffa040"},
        {"[1, 1, 1]", "#ffffff"},
        {"[1, 0.6, 0.2, 0.5]", "#ff993380"},
        {"[1, 0.6, 0.2, 128]", "#ff993380"},
        {"[255, 0.4, 63.9, 1]", "#ff0040"},
        {"[2, 1, 0]", "#020100"},
        {R"(["255", "160", "64"])", "#ffa040"},
        {R"({"B": 64, "r": 255, "green": 160, "a": 0.5})", "#ffa04080"},
        {"[1.2, 0.8, 0.5]", "ambiguous-value"},
        {"[1, 1, 1, 1.5]", "ambiguous-value"},
        {R"-("rgb(1, 0.5, 0.2)")-", "ambiguous-value"},
        {R"-("rgba(255, 0, 0, 128)")-", "bad-value"},
        {"[256, 0, 0]", "bad-value"},
        {"[-1, 0, 0]", "bad-value"},
        {"[1, 0]", "bad-value"},
        {R"({"r": 1, "g": 0, "a": 1})", "bad-value"},
        {R"("#ffa04")", "bad-value"},
        {R"("#")", "bad-value"},
        {R"("ffa040")", "bad-value"},
        {R"("999K")", "bad-value"},
        {"2700", "bad-value"},
        {"true", "bad-value"},
    };
    for (const auto& [typed, expected] : cases) {
        const LoadedLevel loaded = loadJson(R"([{"x": 0, "y": 0, "color": )" + typed + "}]");
        EXPECT_EQ(loaded ? toHex(loaded.level.lights.at(0).color) : loaded.diagnostics[0].code, expected) << typed;
    }
}

TEST(Color, SaysWhatToTypeInstead) {
    EXPECT_EQ(parseColor("ornage").help, R"(type "orange")");
    EXPECT_EQ(parseColor("0xFFA040").help, "type #ffa040");
    EXPECT_NE(parseColor("16711680").help.find("packed"), std::string::npos);
    EXPECT_EQ(parseColor("2700").help, "for a temperature, type 2700K");
    EXPECT_NE(parseColor("1.2, 0.8, 0.5").help.find("intensity"), std::string::npos);
}

/// Planck's law under the CIE 1931 observer, as Wyman, Sloan and Shirley fit it in 2013.
std::array<double, 3> blackBodyBySpectrum(double kelvin) {
    double x = 0;
    double y = 0;
    double z = 0;
    for (int nm = 380; nm <= 780; ++nm) {
        const auto lobe = [nm](double peak, double left, double right) {
            return std::exp(-0.5 * std::pow((nm - peak) / (nm < peak ? left : right), 2));
        };
        const double power = 1 / (std::pow(nm, 5) * std::expm1(1.4388e7 / (nm * kelvin)));
        x += power *
             (1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2));
        y += power * (0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1));
        z += power * (1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8));
    }
    std::array<double, 3> rgb{3.2406 * x - 1.5372 * y - 0.4986 * z, -0.9689 * x + 1.8758 * y + 0.0415 * z,
                              0.0557 * x - 0.2040 * y + 1.0570 * z};
    const double largest = std::max({rgb[0], rgb[1], rgb[2]});
    for (double& channel : rgb)
        channel = std::max(0.0, 1.055 * std::pow(std::max(channel / largest, 0.0), 1 / 2.4) - 0.055);
    return rgb;
}

TEST(Color, TemperaturesFollowPlancksLaw) {
    for (const int kelvin : {1500, 2200, 2700, 4000, 6500, 10'000, 20'000, 40'000}) {
        const Color color = *parseColor(std::to_string(kelvin) + "K").color;
        const auto [r, g, b] = blackBodyBySpectrum(kelvin);
        EXPECT_LT(255 * test::worstOf({std::abs(color.r - r), std::abs(color.g - g), std::abs(color.b - b)}), 5)
            << kelvin;
    }
}

}  // namespace
}  // namespace lightbake::test
