#include "preview/preview.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>

#include "overlay/heatmap.hpp"
#include "overlay/labels.hpp"
#include "overlay/marks.hpp"
#include "preview/animation.hpp"
#include "render/light_tally.hpp"
#include "render/scene.hpp"
#include "request.hpp"

namespace lightbake::preview {
namespace {

/// Draws a count of the findings that have no position, and so no pin.
Box noteUnplacedFindings(const overlay::Marks& marks, overlay::Drawing& drawing) {
    std::size_t count = 0;
    Severity worst = Severity::Note;
    for (const check::Finding& finding : marks.findings) {
        if (finding.place || finding.diagnostic.severity == Severity::Note) continue;
        ++count;
        worst = std::max(worst, finding.diagnostic.severity);
    }
    if (count == 0) return {};
    const std::string name = fmt::format("{}{} no place:", count, count == 1 ? " finding has" : " findings have");
    overlay::Labels labels(drawing.bounds(), marks.unit);
    const Point corner{48 * marks.unit, drawing.height() - 6 * marks.unit};
    labels.placeAt(corner, {0, 1}, {name, "see lightbake validate", overlay::colorOf(worst)});
    labels.drawOn(drawing);
    return Box::between(corner, corner + Point{300, -18} * marks.unit);
}

overlay::Drawing drawExtras(const Level& level, const render::Frame& frame, const Request& request,
                            const check::Findings& findings, double time) {
    overlay::Marks marks;
    marks.viewport = {{1.0 * frame.area.x, 1.0 * frame.area.y},
                      1.0 * std::max(frame.width, frame.height) / std::max(frame.area.width, frame.area.height)};
    // A large picture is also viewed zoomed out.
    marks.unit = std::clamp(std::min(frame.width, frame.height) / 2000.0, 1.0, 2.0);
    marks.findings = findings;
    marks.time = time;
    const auto drawNotes = [&](overlay::Drawing& drawing) -> std::vector<Box> {
        return {noteUnplacedFindings(marks, drawing),
                request.heatmap ? overlay::drawHeatLegend(drawing, marks.unit) : Box{}};
    };
    // The notes are drawn on top, but the marks need their boxes first.
    overlay::Drawing trial(frame.width, frame.height);
    marks.reserved = drawNotes(trial);
    overlay::Drawing drawing(frame.width, frame.height);
    if (request.overlay) overlay::drawMarks(level, marks, drawing);
    drawNotes(drawing);
    return drawing;
}

Diagnostics noteUnseenLight(const LoadedLevel& loaded, double share) {
    const auto silencesIt = [](const RuleSetting& rule) { return rule.off && rule.rule == codes::transparentArt; };
    if (share <= 0.5 || std::ranges::any_of(loaded.rules, silencesIt)) return {};
    return {{std::string(codes::transparentArt),
             Severity::Note,
             formatShort(100 * share, 0) + "% of the light falls on transparent pixels, where it cannot be seen",
             std::string(loaded.level.background.empty() ? "give the map a background colour"
                                                         : "use an opaque background") +
                 ", or see the light with --light-only",
             {loaded.level.path}}};
}

render::Frame writePicture(const LoadedLevel& loaded, const Request& request, render::Options options,
                           const std::filesystem::path& path) {
    image::Budget budget;
    engine::Scene scene = render::makeScene(loaded.level, budget, request.time);
    overlay::Drawing drawing(0, 0);
    check::Findings findings;
    render::Frame frame;
    const bool hasMarks = request.overlay || request.heatmap;
    if (hasMarks || request.animate) frame = render::frameOf(loaded.level, options);
    if (request.animate) checkAnimation(scene, frame, *request.animate);
    if (request.overlay) findings = check::checkLevel(loaded);
    const auto drawAt = [&](double time) {
        if (hasMarks) drawing = drawExtras(loaded.level, frame, request, findings, time);
    };
    if (hasMarks) options.overlay = [&](int top, const image::Rows& rows) { drawing.paint(top, rows); };
    if (request.heatmap) options.paint = overlay::paintHeat;
    if (!request.animate) {
        drawAt(request.time);
        return render::renderToFile(scene, options, budget, path);
    }
    const auto held =
        options.art || request.lightOnly ? std::nullopt : decodeArt(loaded.level, frame.area, options.threads);
    if (held) options.art = &*held;
    writeAnimation(scene, options, {request.time, *request.animate}, path, drawAt);
    return frame;
}

}  // namespace

Preview writePreview(LoadedLevel loaded, const Request& request, std::function<void(double)> progress,
                     const render::DecodedArt* art) {
    render::Options options = renderOptionsOf(request);
    applyTrials(request, loaded);
    // The heatmap shows brightness, which depends on neither `clip` nor the looks.
    if (request.heatmap) {
        loaded.level.settings = withoutLooks(loaded.level.settings);
        loaded.level.settings.clip = Clip::Channels;
    }
    const std::filesystem::path path = request.output.empty() ? pathBesideLevel(loaded.level.path, ".preview.png")
                                                              : std::filesystem::path(request.output);
    refuseToReplaceInput(path, loaded.inputs);
    render::checkImageExtension(path);

    render::LightTally tally;
    options.progress = std::move(progress);
    options.art = art;
    options.tally = &tally;
    const render::Frame frame = writePicture(loaded, request, std::move(options), path);
    return {path, frame, noteUnseenLight(loaded, tally.unseenShare())};
}

std::optional<render::DecodedArt> decodeArt(const Level& level, const Region& area, int threads) {
    if ((level.background.empty() && !level.art) || 1.0 * area.width * area.height > maxPixelsHeld) return std::nullopt;
    if (render::hasUnlitArt(level)) return std::nullopt;
    return render::readArt(level, area, {.threads = threads});
}

}  // namespace lightbake::preview
