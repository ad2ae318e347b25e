// What the readers find in a level's text.

#include <lightbake/codes.hpp>
#include <lightbake/lighting/obstacles.hpp>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {

void addGrammarRules(Rules& table) {
    table.push_back({
        .name = codes::encoding,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A text file is neither UTF-8 nor UTF-16 with a byte-order mark.",
        .reason = "Nothing in such a file says which letters its bytes stand for, and a guess would garble ids and "
                  "file names. Save it as UTF-8.",
        .bad = {.command = R"(printf '{ "data": "caf\351" }' > level.json && lightbake validate level.json)"},
        .good = {R"({ "data": "café" })"},
    });
    table.push_back({
        .name = codes::syntax,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "The text is not JSON, or a row of a light list is not understood.",
        .reason = "Comments and trailing commas are fine. Past a missing comma, quote or bracket there is no telling "
                  "which values belong together. Another program's file, such as a Foundry or Godot scene, gets one "
                  "error that names it.",
        .bad = {R"({ "lights": [{ "x": 100 "y": 80 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80 }] })"},
    });
    table.push_back({
        .name = codes::newerVersion,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "The level is in a newer format than this lightbake reads.",
        .reason = "Its keys may mean something else by now, so it is refused and not misread. Update lightbake.",
        .bad = {R"({ "version": 2, "lights": [] })"},
        .good = {R"({ "version": 1, "lights": [] })"},
    });
    table.push_back({
        .name = codes::limitExceeded,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "The level is past a stated limit on size, count or work.",
        .reason = "Below the limits, time and memory grow in step with the level. Past one, the cause is nearly always "
                  "a typo, such as a length in the wrong unit.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 16385 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 16384 }] })"},
        .run = [](Inspection& inspection) { lighting::checkLimits(inspection.walls(), inspection.level().path); },
    });
}

void addKeyRules(Rules& table) {
    table.push_back({
        .name = codes::unknownKey,
        .severity = Severity::Error,
        .summary = "A key that lightbake does not know.",
        .reason =
            "A misspelt key would leave its value at the default without a word. A near miss of a real key is an "
            "error, which `--fix` corrects and no setting silences. Any other name is a warning, as is a near miss "
            "of a key that 0.1.0 lacked; the game's own values belong under `data`.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "raduis": 200 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 200, "data": { "fuel": 3 } }] })"},
    });
    table.push_back({
        .name = codes::duplicateKey,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A key is set twice in one place.",
        .reason = "Most JSON readers keep the last one without a word, so editing the first changes nothing.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 200, "Radius": 90 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "Radius": 90 }] })"},
    });
    table.push_back({
        .name = codes::missingKey,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A key that has no default is not set.",
        .reason = "A light needs a position, and a wall, an area or a zone needs a shape.",
        .bad = {R"({ "lights": [{ "x": 100, "radius": 200 }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "radius": 200 }] })"},
    });
    table.push_back({
        .name = codes::badValue,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A value is of the wrong type, or out of its key's range.",
        .reason = "Clamping it, or using the default, would give a light that nobody asked for.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "flicker": { "amount": 20 } }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "flicker": { "amount": 0.2 } }] })"},
    });
    table.push_back({
        .name = codes::ambiguousValue,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A value can be read in two ways.",
        .reason = "`[1.2, 0.8, 0.5]` is a bright orange on a scale of 1 and nearly black on a scale of 255. Games "
                  "differ, so lightbake does not guess, and the message shows how to say which is meant.",
        .bad = {R"({ "lights": [{ "x": 100, "y": 80, "color": [1.2, 0.8, 0.5] }] })"},
        .good = {R"({ "lights": [{ "x": 100, "y": 80, "color": [1, 0.67, 0.42], "intensity": 1.2 }] })"},
    });
}

void addNameRules(Rules& table) {
    table.push_back({
        .name = codes::unknownPreset,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A light names a preset that is not defined.",
        .reason = "The light would lose all that the preset was meant to give it.",
        .bad = {R"({
  "presets": { "torch": { "color": "2200K" } },
  "lights": [{ "x": 100, "y": 80, "preset": "troch" }]
})"},
        .good = {R"({
  "presets": { "torch": { "color": "2200K" } },
  "lights": [{ "x": 100, "y": 80, "preset": "Torch" }]
})"},
    });
    table.push_back({
        .name = codes::unknownName,
        .summary = "A state or a keyframe names a group, a wall or an area that the level lacks.",
        .reason = "It would switch nothing. If the game or an added level brings them, turn the rule off. A zone that "
                  "names a missing state would never be checked, so that is always an error.",
        .bad = {R"({
  "lights": [{ "x": 100, "y": 80, "group": "mains" }],
  "states": { "power-cut": { "groups": { "mians": false } } }
})"},
        .good = {R"({
  "lights": [{ "x": 100, "y": 80, "group": "mains" }],
  "states": { "power-cut": { "groups": { "mains": false } } }
})"},
    });
    table.push_back({
        .name = codes::duplicateId,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "Two lights, two areas or two zones have the same id.",
        .reason = "The game finds a light by its id, and would get only one of them. Lights that are switched "
                  "together share a `group`. Walls may share an id: they are then one door.",
        .bad = {R"({ "lights": [{ "id": "hall", "x": 100, "y": 80 }, { "id": "hall", "x": 400, "y": 80 }] })"},
        .good = {R"({ "lights": [{ "group": "hall", "x": 100, "y": 80 }, { "group": "hall", "x": 400, "y": 80 }] })"},
    });
    table.push_back({
        .name = unknownRule,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "`rules` or `ignore` names a rule, or a setting, that does not exist.",
        .reason = "A misspelt name would leave the rule as it was, and a check that was meant to fail the build would "
                  "not.",
        .bad = {R"({ "rules": { "wall-gaps": "error" } })"},
        .good = {R"({ "rules": { "wall-gap": "error" } })"},
    });
}

}  // namespace lightbake::check
