#include <lightbake/codes.hpp>

#include "bake/freshness.hpp"
#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

void findStaleBake(Inspection& inspection) {
    if (!bake::expectsBake(inspection.level())) return;
    const auto fault = bake::findFault(inspection.loaded());
    if (!fault) return;
    const KeyOrigin* written = inspection.origins().level.find("bounce");
    inspection.report(written ? written->value : Span{0, 0, 0}, {}, [&] {
        return FindingText{fault->message, fault->help};
    });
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
        .summary = "The level's bake is out of date or damaged, or it has `bounce` and no bake.",
        .reason = "The game would light it without bounce, and another engine with old light. Run `lightbake bake`.",
        .bad = {level},
        .good = {.level = level, .command = "lightbake bake level.json && lightbake validate level.json"},
        .run = findStaleBake,
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
