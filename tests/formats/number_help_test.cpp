#include <gmock/gmock.h>

#include "loading.hpp"

namespace lightbake::test {
namespace {

using Cases = std::initializer_list<std::pair<std::string, std::string>>;

void expectOneErrorWithHelp(const LoadedLevel& loaded, const std::string& help) {
    ASSERT_EQ(loaded.diagnostics.size(), 1U) << loaded.sources[0]->text << '\n' << faultsOf(loaded);
    EXPECT_THAT(loaded.diagnostics[0].help, testing::HasSubstr(help)) << loaded.sources[0]->text;
}

TEST(NumberHelp, FitsTheCauseInJson) {
    for (const auto& [value, help] : Cases{{"16*4", "type the result, 64"},
                                           {"16 * 4", "type the result, 64"},
                                           {"100 - 8 // the door\n", "type the result, 92"},
                                           {R"("1/4")", "type the result, 0.25"},
                                           {"(1 + 2) * TILE", "type the result"},
                                           {R"("12 tiles")", R"(type the number of pixels, without "tiles")"},
                                           {R"("50%")", R"(type the number of pixels, without "%")"},
                                           {"12 tiles", R"(without "tiles")"},
                                           {"12px", R"(in double quotes: "12px")"},
                                           {"0.5f", R"(type the number without "f")"},
                                           {"0x40", "in decimal"},
                                           {"NaN", "a finite number"},
                                           {"None", "type null"},
                                           {"1_000", "nothing between thousands"},
                                           {R"("1 200")", "nothing between thousands"},
                                           {R"("12,5")", "a point before decimals"},
                                           {R"("10 20")", "type one number"},
                                           {R"("far down")", "type a number"}}) {
        expectOneErrorWithHelp(loadJson(R"([{"y": )" + value + R"(, "x": 1}])"), help);
    }
}

TEST(NumberHelp, TextIsStillToldToUseQuotesAndAListItsCommas) {
    for (const std::string word : {"torch-1", "art/lamp2.png", "2020-01-31", "2700K", "3rd"}) {
        expectOneErrorWithHelp(loadJson(R"([{"x": 1, "y": 1, "id": )" + word + " }]"),
                               "double quotes: \"" + word + '"');
    }
    for (const std::string data : {"[1 -2]", "[1 2]", "[1 true]", R"({"a": 1 "b": 2})"}) {
        expectOneErrorWithHelp(loadJson(R"({"data": )" + data + "}"), "type , here");
    }
    EXPECT_EQ(faultsOf(loadJson("{\"data\": [1 /* a*b */ , 2 // 3 + 4\n , 5 ]}")), "");
}

TEST(NumberHelp, FitsTheCauseInALightList) {
    for (const auto& [list, help] : Cases{{"10 16*4", "type the result, 64"},
                                          {"16*4 8*2", "type the result, 64"},
                                          {"10 16 * 4", "type the result, 64"},
                                          {"10 10 radius=16 * 4", "type the result, 64"},
                                          {"x y\n10 16 * 4", "type the result, 64"},
                                          {"x,y\n10,=A1*2", "type the result"},
                                          {"x,y\n10,12 tiles", R"(type the number of pixels, without "tiles")"},
                                          {"x;y;angle\n1;1;1,5 rad", R"(type the number of degrees, without "rad")"},
                                          {"10 12 tiles", R"(without "tiles")"},
                                          {"10 10 radius=12 tiles", R"(without "tiles")"},
                                          {"x,y\n10,#REF!", "a formula failed"}}) {
        expectOneErrorWithHelp(loadList(list), help);
    }
}

}  // namespace
}  // namespace lightbake::test
