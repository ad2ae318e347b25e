#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/text.hpp>

#include "bake/freshness.hpp"
#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

void findStaleBake(Inspection& inspection) {
    const LoadedLevel& loaded = inspection.loaded();
    const KeyOrigin* written = loaded.origins.level.find("bounce");
    for (const bake::FoundBake& found : bake::findBakes(loaded.level)) {
        const std::optional<std::string>& state = found.moment.state;
        std::optional<FindingText> text;
        if (state && !meansNoState(*state) && !findState(loaded.level.states, *state)) {
            text = {fmt::format("the bake in {} is of a state that the level no longer has",
                                inQuotes(pathToText(found.folder))),
                    "delete it"};
        } else if (found.moment.hour && loaded.level.day.empty()) {
            text = {fmt::format("the bake in {} is of an hour, and the level no longer has a day",
                                inQuotes(pathToText(found.folder))),
                    "delete it"};
        } else if (const auto fault = bake::findFault(loaded, found.folder, found.moment)) {
            text = {fault->message, fault->help};
        }
        if (text) inspection.report(written ? written->value : Span{0, 0, 0}, {}, [&] { return *text; });
    }
}

}  // namespace

void addStaleBakeRule(Rules& table) {
    constexpr std::string_view level = R"({
  "size": [256, 256],
  "bounce": 0.5,
  "lights": [{ "x": 100, "y": 80 }],
  "walls": [{ "rect": [160, 0, 20, 256] }]
})";
    table.push_back({
        .name = codes::staleBake,
        .severity = Severity::Error,
        .summary = "A bake beside the level is out of date or damaged.",
        .reason = "Another engine would show old light, and the game would lose its head start on bounce. Run "
                  "`lightbake bake`, or delete the bake.",
        .bad = {.level = level,
                .command = "lightbake bake level.json && rm level.lightmap/light_* && lightbake validate level.json"},
        .good = {.level = level, .command = "lightbake bake level.json && lightbake validate level.json"},
        .run = findStaleBake,
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
