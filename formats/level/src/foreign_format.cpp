#include <algorithm>
#include <array>
#include <lightbake/foreign_format.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

constexpr std::string_view useOurFormats =
    "lightbake reads its own level files and light lists, and Tiled, LDtk and Universal VTT maps";
constexpr std::string_view exportVtt = "export the map as Universal VTT (.dd2vtt or .uvtt), and give that";
constexpr std::string_view exportImage = "export it as PNG, and start a level with that as its background";
constexpr std::string_view giveTiledMap = "give a map that uses it, a .tmx or .tmj file";

struct TextSignature {
    std::string_view start;
    ForeignFormat format;
};

/// The first match wins.
constexpr std::array<TextSignature, 14> textSignatures{{
    {"[gd_scene", {"a Godot scene", useOurFormats}},
    {"[gd_resource", {"a Godot resource", useOurFormats}},
    {"; Engine configuration file.", {"a Godot project", useOurFormats}},
    {"%YAML 1.1\n%TAG !u!", {"a Unity scene or asset", useOurFormats}},
    {"%YAML 1.1\r\n%TAG !u!", {"a Unity scene or asset", useOurFormats}},
    {"%YAML", {"YAML", useOurFormats}},
    {"version https://git-lfs.", {"a Git LFS pointer", "fetch the file itself with: git lfs pull"}},
    {"<!DOCTYPE html", {"a web page", "download the raw file, and not the page that shows it"}},
    {"<html", {"a web page", "download the raw file, and not the page that shows it"}},
    {"<svg", {"an SVG drawing", exportImage}},
    {"<?xml", {"XML", "if it is a Tiled map, name it .tmx; for a tileset or a template, give a map that uses it"}},
    {"{\\rtf", {"rich text", "save it as plain text"}},
    {"```", {"a Markdown code block", "delete its first and last lines, the ones with ```"}},
    {"%PDF-", {"a PDF document", useOurFormats}},
}};

struct BinarySignature {
    std::string_view extensions;  ///< Each with a space after it.
    ForeignFormat format;
};

constexpr std::array<BinarySignature, 10> binarySignatures{{
    {".scn .res ", {"a binary Godot scene or resource", useOurFormats}},
    {".unity .prefab .unitypackage ", {"a Unity scene or asset", useOurFormats}},
    {".umap .uasset ", {"an Unreal level or asset", useOurFormats}},
    {".blend .glb .fbx ", {"a 3D scene", useOurFormats}},
    {".dam ", {"a Dungeon Alchemist map", exportVtt}},
    {".xlsx .xlsm .xls .ods .numbers ", {"a spreadsheet", "save the sheet as CSV, and give that"}},
    {".psd .xcf .kra ", {"an image editor's document", exportImage}},
    {".gif .tga .tif .tiff .dds .ktx .avif .heic ", {"an image in another format", exportImage}},
    {".zip .7z .rar .gz .tar ", {"an archive", "unpack it, and give the level that is in it"}},
    {".pdf .doc .docx .odt ", {"a document", "save its text as plain text"}},
}};

JsonValue firstItemOf(JsonValue list) {
    const JsonRange<JsonValue> items = list.items();
    return items == items.end() ? JsonValue() : *items;
}

/// A scene has "lights" and "walls" as a level does. Version 9 moved a light's "dim" into its "config".
bool isFoundryScene(JsonValue root) {
    const JsonValue wall = firstItemOf(root["walls"]);
    const JsonValue light = firstItemOf(root["lights"]);
    const bool hasItsWalls = wall["c"].is(JsonKind::Array) && !wall["line"];
    const bool hasItsLights = light["config"]["dim"] || (light["dim"] && light["bright"]);
    const bool hasItsCanvas = root["grid"] && (root["padding"] || root["gridDistance"] || root["grid"]["distance"]);
    return hasItsWalls || (root["grid"] && (hasItsLights || root["tokenVision"])) || (hasItsCanvas && light["_id"]) ||
           (hasItsCanvas && !light && root["width"] && root["name"]);
}

struct JsonSignature {
    bool (*matches)(JsonValue root);
    ForeignFormat format;
};

constexpr std::array<JsonSignature, 14> jsonSignatures{{
    {[](JsonValue root) { return root["type"].string() == "tileset"; }, {"a Tiled tileset", giveTiledMap, true}},
    {[](JsonValue root) { return root["type"].string() == "template" && root["object"]; },
     {"a Tiled template", giveTiledMap, true}},
    {[](JsonValue root) { return root["type"].string() == "world" && (root["maps"] || root["patterns"]); },
     {"a Tiled world", "give one of its maps", true}},
    {[](JsonValue root) { return root["folders"] && root["automappingRulesFile"]; },
     {"a Tiled project", "give one of its maps", true}},
    {[](JsonValue root) { return root["layerInstances"] && root["identifier"]; },
     {"one level of an LDtk project", "give the .ldtk file, and choose the level by its name", true}},
    {[](JsonValue root) { return root["header"]["creation_build"] && root["world"]; },
     {"a Dungeondraft map", exportVtt}},
    {[](JsonValue root) { return root["ogmoVersion"].is(JsonKind::String); }, {"an Ogmo Editor file", useOurFormats}},
    {[](JsonValue root) { return root["resourceType"].string().starts_with("GM"); },
     {"a GameMaker resource", useOurFormats}},
    {[](JsonValue root) { return root["tilesetId"] && root["events"]; }, {"an RPG Maker map", useOurFormats}},
    {[](JsonValue root) { return root["asset"]["version"] && (root["nodes"] || root["scenes"]); },
     {"a glTF scene", useOurFormats}},
    {[](JsonValue root) { return root["frames"] && root["meta"]["image"]; }, {"a sprite sheet's index", useOurFormats}},
    {[](JsonValue root) { return root["format"].string() == "lightbake-lightmap"; },
     {"a bake's manifest", "give the level that it was baked from"}},
    {[](JsonValue root) { return root["compilerOptions"].is(JsonKind::Object); },
     {"a TypeScript configuration", useOurFormats}},
    {[](JsonValue root) { return root["name"] && (root["dependencies"] || root["devDependencies"]); },
     {"a package's manifest", useOurFormats}},
}};

}  // namespace

const ForeignFormat* foreignFormatOfText(std::string_view text) {
    text = trimmed(text);
    for (const TextSignature& signature : textSignatures) {
        if (equalsIgnoringCase(text.substr(0, signature.start.size()), signature.start)) return &signature.format;
    }
    return nullptr;
}

const ForeignFormat* foreignFormatOfJson(JsonValue root) {
    static constexpr ForeignFormat foundry{"a Foundry VTT scene", exportVtt};
    if (std::ranges::any_of(std::array{root, firstItemOf(root), firstItemOf(root["scenes"])}, isFoundryScene))
        return &foundry;
    // A game may keep its lights in a file that has other uses.
    if (root["lights"] || root["ambient"]) return nullptr;
    for (const JsonSignature& signature : jsonSignatures) {
        if (signature.matches(root)) return &signature.format;
    }
    return nullptr;
}

const ForeignFormat* foreignFormatOfBinary(const std::filesystem::path& path) {
    const std::string extension = lowerCase(pathToText(path.extension())) + ' ';
    for (const BinarySignature& signature : binarySignatures) {
        if (extension.size() > 1 && signature.extensions.find(extension) != std::string_view::npos) {
            return &signature.format;
        }
    }
    return nullptr;
}

}  // namespace lightbake
