// What the readers of Tiled, LDtk and Universal VTT files find.

#include <lightbake/codes.hpp>

#include "rules/families.hpp"

namespace lightbake::check {
namespace {

constexpr std::string_view levelWithTmx = R"({ "map": "hall.tmx" })";
constexpr std::string_view levelWithVtt = R"({ "map": "hall.dd2vtt" })";

constexpr Example litTmx{levelWithTmx, "hall.tmx",
                         R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <objectgroup name="lights"><object id="1" x="64" y="64"><point/></object></objectgroup>
</map>)"};

void addMapArtRules(Rules& table) {
    table.push_back({
        .name = codes::unsupportedArt,
        .severity = Severity::Error,
        .summary = "A map's art is of a kind that lightbake cannot draw.",
        .reason = "The lights and walls are sound, and the game can use them, but a preview needs `--light-only` or a "
                  "`background`. Export the image as PNG.",
        .bad = {levelWithTmx, "hall.tmx",
                R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <imagelayer name="floor"><image source="floor.psd"/></imagelayer>
  <objectgroup name="lights"><object id="1" x="64" y="64"><point/></object></objectgroup>
</map>)",
                "touch floor.psd && lightbake validate level.json"},
        .good = {levelWithTmx, "hall.tmx",
                 R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <imagelayer name="floor"><image source="art.png"/></imagelayer>
  <objectgroup name="lights"><object id="1" x="64" y="64"><point/></object></objectgroup>
</map>)"},
    });
    table.push_back({
        .name = codes::staleTileSize,
        .summary = "A Tiled tile's image has another size than its tileset says, and that moves a light or a wall.",
        .reason = "lightbake takes the image's own size, as Tiled does. A game that ships without the image has only "
                  "the saved size, and so would not agree with the preview. Save the tileset again in Tiled.",
        .bad = {levelWithTmx, "hall.tmx",
                R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <tileset firstgid="1"><tile id="0" type="light"><image source="art.png" width="16" height="16"/></tile></tileset>
  <objectgroup name="props"><object id="1" gid="1" x="32" y="96"/></objectgroup>
</map>)"},
        .good = {levelWithTmx, "hall.tmx",
                 R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <tileset firstgid="1"><tile id="0" type="light"><image source="art.png" width="64" height="48"/></tile></tileset>
  <objectgroup name="props"><object id="1" gid="1" x="32" y="96"/></objectgroup>
</map>)"},
    });
    constexpr std::string_view preview = "lightbake preview level.json";
    table.push_back({
        .name = codes::transparentArt,
        .severity = Severity::Note,
        .summary = "Most of a preview's light falls on transparent pixels.",
        .reason = "Light multiplies the art, so it cannot be seen there. The game probably draws something behind the "
                  "map: give the map that background colour. Only `preview` reports this.",
        .bad = {litTmx.level, litTmx.otherName, litTmx.otherText, preview},
        .good =
            {levelWithTmx, "hall.tmx",
             R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16" backgroundcolor="#808080">
  <objectgroup name="lights"><object id="1" x="64" y="64"><point/></object></objectgroup>
</map>)",
             preview},
    });
}

}  // namespace

void addMapRules(Rules& table) {
    table.push_back({
        .name = codes::badMap,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A map does not follow its own format.",
        .reason = "Its lights and walls cannot be placed. This mostly comes of a merge or an edit by hand: open the "
                  "map in its editor, and save it again.",
        .bad = {levelWithTmx, "hall.tmx",
                R"(<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <layer name="walls" width="2" height="2"><data encoding="csv">0,0,0</data></layer>
</map>)"},
        .good = litTmx,
    });
    table.push_back({
        .name = codes::mapWithoutLights,
        .summary = "No lights were found in a map.",
        .reason = "They are probably there under a name that lightbake does not look for. The message lists the likely "
                  "layers and properties, to put in the map's `lights`.",
        .bad = {levelWithTmx, "hall.tmx",
                R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <objectgroup name="lamps"><object id="1" x="64" y="64"><point/></object></objectgroup>
</map>)"},
        .good = litTmx,
    });
    constexpr std::string_view tmxWithWallClass =
        R"(<map orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
  <objectgroup name="things">
    <object id="1" type="light" x="32" y="64"><point/></object>
    <object id="2" type="wall" x="64" y="32" width="16" height="64"/>
  </objectgroup>
</map>)";
    table.push_back({
        .name = codes::wallsNotTaken,
        .summary = "A map has objects or tiles of a class like `wall`, and they block no light.",
        .reason = "Walls are found by the name of their layer. The message shows the `walls` that takes these too, "
                  "which `init` writes. Any `walls` of your own silences it.",
        .bad = {levelWithTmx, "hall.tmx", tmxWithWallClass},
        .good = {R"({ "map": { "file": "hall.tmx", "walls": [{ "class": "wall" }] } })", "hall.tmx", tmxWithWallClass},
    });
    table.push_back({
        .name = codes::mapReport,
        .severity = Severity::Note,
        .summary = "How many lights and walls came from which layers of a map.",
        .reason = "It is no fault, and never fails a run. It shows at a glance a layer that was missed, or taken by "
                  "mistake.",
        .bad = litTmx,
        .good = {R"({ "map": "hall.tmx", "rules": { "map-report": "off" } })", litTmx.otherName, litTmx.otherText},
    });
    table.push_back({
        .name = codes::bakedLighting,
        .summary = "A Universal VTT map's image already has its lighting painted in.",
        .reason = "Lighting it again darkens its shadows twice. Export the map without baked lighting.",
        .bad = {levelWithVtt, "hall.dd2vtt", R"({
  "resolution": { "map_size": { "x": 8, "y": 8 }, "pixels_per_grid": 16 },
  "environment": { "baked_lighting": true, "ambient_light": "ff333333" },
  "lights": [{ "position": { "x": 4, "y": 4 }, "range": 3, "intensity": 1, "color": "ffffcc88" }]
})"},
        .good = {levelWithVtt, "hall.dd2vtt", R"({
  "resolution": { "map_size": { "x": 8, "y": 8 }, "pixels_per_grid": 16 },
  "environment": { "baked_lighting": false, "ambient_light": "ff333333" },
  "lights": [{ "position": { "x": 4, "y": 4 }, "range": 3, "intensity": 1, "color": "ffffcc88" }]
})"},
    });
    addMapArtRules(table);
}

}  // namespace lightbake::check
