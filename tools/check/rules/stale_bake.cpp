#include <lightbake/codes.hpp>

#include "check/rules/families.hpp"

namespace lightbake::check {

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
        .summary = "The level has `bounce`, and its bake is missing or out of date.",
        .reason = "The game would light it without bounce, and so look darker than the preview. Run `lightbake bake`.",
        .bad = {level},
        .good = {.level = level, .command = "lightbake bake level.json && lightbake validate level.json"},
        .needs = Needs::WholeLevel,
    });
}

}  // namespace lightbake::check
