#include "overlay/preview.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>

#include "overlay/animation.hpp"
#include "overlay/heatmap.hpp"
#include "overlay/labels.hpp"
#include "overlay/marks.hpp"

namespace lightbake::overlay {
namespace {

/// Says that there is more to a level's findings than its pins.
Box noteUnplacedFindings(const Marks& marks, Drawing& drawing) {
    std::size_t count = 0;
    Severity worst = Severity::Note;
    for (const check::Finding& finding : marks.findings) {
        if (finding.place || finding.diagnostic.severity == Severity::Note) continue;
        ++count;
        worst = std::max(worst, finding.diagnostic.severity);
    }
    if (count == 0) return {};
    const std::string name = std::to_string(count) + (count == 1 ? " finding has" : " findings have") + " no place:";
    Labels labels(drawing.bounds(), marks.unit);
    const Vec corner{48 * marks.unit, drawing.height() - 6 * marks.unit};
    labels.placeAt(corner, {0, 1}, {name, "see lightbake validate", colorOf(worst)});
    labels.drawOn(drawing);
    return Box::between(corner, corner + Vec{300, -18} * marks.unit);
}

Drawing drawExtras(const Level& level, const render::Frame& frame, const Extras& extras,
                   const check::Findings& findings, double time) {
    Marks marks;
    marks.viewport = {{1.0 * frame.area.x, 1.0 * frame.area.y},
                      1.0 * std::max(frame.width, frame.height) / std::max(frame.area.width, frame.area.height)};
    // A large picture is looked at from afar as well.
    marks.unit = std::clamp(std::min(frame.width, frame.height) / 2000.0, 1.0, 2.0);
    marks.findings = findings;
    marks.time = time;
    const auto drawNotes = [&](Drawing& drawing) -> std::vector<Box> {
        return {noteUnplacedFindings(marks, drawing), extras.heatmap ? drawHeatLegend(drawing, marks.unit) : Box{}};
    };
    // The notes lie on top, but the marks must know beforehand where.
    Drawing trial(frame.width, frame.height);
    marks.keptClear = drawNotes(trial);
    Drawing drawing(frame.width, frame.height);
    if (extras.overlay) drawMarks(level, marks, drawing);
    drawNotes(drawing);
    return drawing;
}

}  // namespace

render::Preview writePreview(LoadedLevel loaded, const render::PreviewRequest& request, const Extras& extras,
                             std::function<void(double)> progress, const render::HeldArt* art) {
    if (request.unlit && (extras.heatmap || extras.animate)) {
        throw Failure(codes::usage, {}, "--unlit leaves no light for --heatmap or --animate to show", "leave it out");
    }
    // The heatmap shows brightness, which does not depend on `clip`.
    if (extras.heatmap) loaded.level.settings.clip = Clip::Channels;
    const auto write = [&](const LoadedLevel& tried, lighting::Scene& scene, render::Options options,
                           const std::filesystem::path& path) {
        const render::Frame frame = render::frameOf(tried.level, options);
        if (extras.animate) checkAnimation(scene, frame, *extras.animate);
        const check::Findings findings = extras.overlay ? check::checkLevel(tried) : check::Findings{};
        Drawing drawing(0, 0);
        const auto drawAt = [&](double time) { drawing = drawExtras(tried.level, frame, extras, findings, time); };
        if (extras.overlay || extras.heatmap) {
            options.overlay = [&](const render::Frame&, int top, const image::Rows& rows) { drawing.paint(top, rows); };
        }
        if (extras.heatmap) {
            options.paint = [](const image::Area&, const auto& light, const auto& pixels) { paintHeat(light, pixels); };
        }
        options.art = art;
        if (!extras.animate) {
            drawAt(request.time);
            image::Budget budget;
            return render::renderToFile(scene, options, budget, path);
        }
        const auto held = art || request.lightOnly ? std::nullopt : holdArt(tried.level, frame.area, options.threads);
        if (held) options.art = &*held;
        writeAnimation(scene, options, {request.time, *extras.animate}, path, drawAt);
        return frame;
    };
    const bool isPlain = !extras.overlay && !extras.heatmap && !extras.animate && !art;
    return render::writePreview(std::move(loaded), request, std::move(progress),
                                isPlain ? render::PreviewWriter() : write);
}

std::optional<render::HeldArt> holdArt(const Level& level, const image::Area& area, int threads) {
    if ((level.background.empty() && !level.art) || 1.0 * area.width * area.height > mostPixelsHeld)
        return std::nullopt;
    return render::readArt(level, area, {.threads = threads});
}

}  // namespace lightbake::overlay
