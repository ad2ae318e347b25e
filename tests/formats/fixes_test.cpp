// A fix never makes a level worse.
#include <gtest/gtest.h>

#include <algorithm>
#include <lightbake/source_io.hpp>

#include "authoring/source_edits.hpp"
#include "loading.hpp"

namespace lightbake::test {
namespace {

std::string afterFixes(const LoadedLevel& loaded, std::uint32_t file = 0) {
    std::vector<Edit> edits;
    for (const Diagnostic& found : loaded.diagnostics) {
        if (found.fix && found.fix->span.file == file) edits.push_back(*found.fix);
    }
    const auto isInFile = [file](const Edit& edit) { return edit.span.file == file; };
    EXPECT_EQ(static_cast<std::size_t>(std::ranges::count_if(loaded.fixes, isInFile)), edits.size());
    return applyEdits(loaded.sources.at(file)->text, edits);
}

TEST(Fixes, ALevelsKeyIsLeftIfItsValueDoesNotFitWhateverElseIsWrong) {
    for (const std::string member :
         {R"("model": "castle")", R"("model": /* ours */ "castle")", R"("model": castle)", R"("maps": "castle")",
          R"("maps": {"floors": 2})", R"("sizes": [1.5, 2])", R"("sizes": [1, 9999999])", R"("versions": 3)",
          R"("wall": [1, 2])", R"("rights": [{"user": "ann"}])", R"("preset": {"a": 1})", R"("roles": {"admin": 1})",
          R"("included": ["nothing"])", R"("bounces": 3)", R"("default": {"id": "a"})"}) {
        EXPECT_EQ(afterFixes(loadJson("{" + member + R"(, "ambiant": "red"})")),
                  "{" + member + R"(, "ambient": "red"})");
        EXPECT_EQ(afterFixes(loadJson(R"({"ambiant": "red", )" + member + "}")),
                  R"({"ambient": "red", )" + member + "}");
    }
}

TEST(Fixes, SoIsALightsKey) {
    for (const std::string member :
         {R"("reset": "daily")", R"("shapes": "gone.png")", R"("ignored": "yes")", R"("stretchy": 500)",
          R"("flickers": {"amout": "lots"})", R"("colors": [1, "a", 3])"}) {
        const std::string start = R"({"lights": [{"x": 1, "y": 1, )" + member;
        EXPECT_EQ(afterFixes(loadJson(start + R"(, "angel": 9}]})")), start + R"(, "angle": 9}]})");
    }
}

TEST(Fixes, AValueThatIsNeverReadIsNotVouchedFor) {
    const std::string part = R"({"model": "castle"})";
    EXPECT_EQ(afterFixes(loadTexts("a.json", {{"a.json", R"({"include": "b.json"})"}, {"b.json", part}}), 1), part);
    for (const std::string list : {"x,y,angel\n1,1,gabriel,extra\n", "x,y,r,angel\n1,1,1,gabriel\n",
                                   "x,y,reset\n1,1,daily\n", "1 1 reset=daily\n"}) {
        EXPECT_EQ(afterFixes(loadList(list)), list);
    }
}

TEST(Fixes, ASlipInsideOneItemDoesNotKeepItsListFromBeingFixed) {
    EXPECT_EQ(afterFixes(loadJson(R"({"ligths": [{"x": 1, "y": 1, "raduis": 5, "color": "?"}], "model": "reveal"})")),
              R"({"lights": [{"x": 1, "y": 1, "radius": 5, "color": "?"}], "mode": "reveal"})");
}

}  // namespace
}  // namespace lightbake::test
