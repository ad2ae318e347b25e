#pragma once

#include "check/rule.hpp"

/// Each file in this folder adds its rules to the table.
namespace lightbake::check {

void addGrammarRules(Rules& table);
void addKeyRules(Rules& table);
void addNameRules(Rules& table);
void addFileRules(Rules& table);
void addNormalMapRules(Rules& table);
void addMapRules(Rules& table);
void addZoneRules(Rules& table);
void addUnseenLightRules(Rules& table);
void addMisplacedLightRules(Rules& table);
void addLightInWallRule(Rules& table);
void addDegenerateWallRule(Rules& table);
void addInvisibleAreaRule(Rules& table);
void addHeightRules(Rules& table);
void addWallGapRule(Rules& table);
void addFlashingRule(Rules& table);
void addOverdrawRule(Rules& table);
void addWashedOutRule(Rules& table);
void addDeadSettingRules(Rules& table);
void addStaleBakeRule(Rules& table);
void addCommandRules(Rules& table);

}  // namespace lightbake::check
