// The files that a level names.

#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/maps/art.hpp>
#include <set>

#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

std::optional<Size> inspectImage(Inspection& inspection, const std::filesystem::path& path, Span span,
                                 bool isLight = false) {
    inspection.throwIfCancelled();
    std::error_code absent;
    if (!std::filesystem::is_regular_file(path, absent)) return std::nullopt;  // The loader reported it.
    try {
        if (isLight) image::readLightInfo(path);
        const image::Info info = image::checkWhole(path);
        return Size{info.width, info.height};
    } catch (const Failure& failure) {
        inspection.reportFault(failure.diagnostic(), span);
        return std::nullopt;
    }
}

Span spanOfShape(const Inspection& inspection, std::size_t light) {
    const Origins& origins = inspection.origins();
    const auto preset = origins.presets.find(inspection.level().lights[light].preset);
    const bool inherited = !origins.lights[light].find("shape") && preset != origins.presets.end();
    return (inherited ? preset->second : origins.lights[light]).spanOf("shape");
}

void findBadImages(Inspection& inspection) {
    const Level& level = inspection.level();
    const Origins& origins = inspection.origins();
    if (!level.background.empty()) {
        inspection.backgroundSize = inspectImage(inspection, level.background, origins.level.spanOf("background"));
    }
    if (!level.unlit.empty())
        inspection.unlitSize = inspectImage(inspection, level.unlit, origins.level.spanOf("unlit"));
    std::set<std::filesystem::path> seen{{}};
    const auto inspectLightImage = [&](const Light& light, const auto& span) {
        if (light.shape != Shape::Image || !seen.insert(light.image).second) return;
        if (!inspectImage(inspection, light.image, span(), true)) inspection.markIncomplete();
    };
    inspectLightImage(level.defaults, [&] { return origins.defaults.spanOf("shape"); });
    for (std::size_t index = 0; index < level.lights.size(); ++index) {
        inspectLightImage(level.lights[index], [&] { return spanOfShape(inspection, index); });
    }
    for (const auto& preset : origins.presets) {
        const auto light = level.presets.find(preset.first);
        if (light != level.presets.end())
            inspectLightImage(light->second, [&] { return preset.second.spanOf("shape"); });
    }
    if (!level.art || !level.background.empty()) return;
    for (const Diagnostic& problem : level.art->problems) inspection.reportFault(problem, {});
    if (hasErrors(level.art->problems)) return;
    for (const ArtImage& image : level.art->images) {
        if (image.embedded.empty() && seen.insert(image.path).second) {
            inspectImage(inspection, image.path, origins.level.spanOf("map"));
        }
    }
}

void findSizeMismatch(Inspection& inspection) {
    const std::optional<Size> size = inspection.level().size;
    const std::optional<Size> art = inspection.backgroundSize;
    const Origin& origin = inspection.origins().level;
    const auto sides = [](Size of) { return fmt::format("{} by {}", of.width, of.height); };
    if (const std::optional<Size> under = art ? art : size;
        under && inspection.unlitSize && inspection.unlitSize != under) {
        inspection.report(origin.spanOf("unlit"), {}, [&] {
            return FindingText{
                fmt::format("the unlit image is {}, but the art is {}", sides(*inspection.unlitSize), sides(*under)),
                "it is never stretched: export it at the size of the art"};
        });
    }
    if (!size || !art || size == art) return;
    const bool hasSize = origin.find("size") != nullptr;
    inspection.report(origin.spanOf(hasSize ? "size" : "background"), {}, [&] {
        return FindingText{fmt::format("{}{}, but the background is {}", hasSize ? "the size is " : "the map is ",
                                       sides(*size), sides(*art)),
                           hasSize ? "art is never stretched: remove \"size\", or export the art at that size"
                                   : "art is never stretched: export it at the map's size"};
    });
}

}  // namespace

void addFileRules(Rules& table) {
    table.push_back({
        .name = codes::missingFile,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "The level names a file that is not there.",
        .reason = "A path starts from the folder of the file that names it. Often the file was never committed.",
        .bad = {R"({ "background": "images/art.png" })"},
        .good = {R"({ "background": "art.png" })"},
    });
    table.push_back({
        .name = codes::pathCase,
        .severity = Severity::Error,
        .summary = "A path's letter case differs from the disk's.",
        .reason = "It loads on Windows, and fails on Linux and from most archives. `--fix` corrects it.",
        .bad = {R"({ "background": "Art.PNG" })"},
        .good = {R"({ "background": "art.png" })"},
    });
    table.push_back({
        .name = codes::unsafePath,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A path is absolute, leaves the project, or is not a regular file.",
        .reason = "Such a level works on one machine at best, and one from a pull request or a mod could read what it "
                  "should not. The project is the outermost git work tree that holds the level, or `--root`.",
        .bad = {R"({ "background": "/game/art.png" })"},
        .good = {R"({ "background": "./art.png" })"},
    });
    table.push_back({
        .name = codes::includeCycle,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "A file includes itself, directly or through others.",
        .reason = "Its lights would be added without end.",
        .bad = {R"({ "include": ["cellar.json"] })", "cellar.json", R"({ "include": ["level.json"] })"},
        .good = {R"({ "include": ["cellar.json"] })", "cellar.json", R"({ "lights": [{ "x": 100, "y": 80 }] })"},
    });
    table.push_back({
        .name = codes::badImage,
        .severity = Severity::Error,
        .alwaysOn = true,
        .summary = "An image is cut off, damaged, or not PNG, JPEG, BMP, WebP or Aseprite.",
        .reason = "The usual causes are an export that was interrupted and a Git LFS pointer. `validate` reads an "
                  "image's header and its end; damage in between is found when `preview` decodes it.",
        .bad = {R"({ "background": "half.png" })"},
        .good = {R"({ "background": "art.png" })"},
        .run = findBadImages,
        .needs = Needs::Nothing,
    });
    table.push_back({
        .name = "size-mismatch",
        .summary = "The background or the unlit image is not the size of the level.",
        .reason = "Art is never stretched, so the preview is cut short or has a white margin. If the art was exported "
                  "at another scale, no light is where it seems to be.",
        .bad = {R"({ "background": "art.png", "size": [128, 96] })"},
        .good = {R"({ "background": "art.png", "size": [64, 48] })"},
        .run = findSizeMismatch,
    });
}

}  // namespace lightbake::check
