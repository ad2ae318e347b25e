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
#include "sheet.hpp"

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

/// Sets up the pictures of one request, at any moment and time.
class Shots {
public:
    Shots(const LoadedLevel& loaded, const Request& request, render::Options options)
        : m_level(loaded.level), m_request(request), m_options(std::move(options)) {
        if (request.overlay) m_findings = check::checkLevel(loaded);
        if (hasMarks()) m_options.overlay = [this](int top, const image::Rows& rows) { m_drawing.paint(top, rows); };
        if (request.heatmap) m_options.paint = overlay::paintHeat;
    }

    [[nodiscard]] render::Options& options() { return m_options; }

    /// For several pictures.
    void holdArt() {
        if (m_options.art || m_request.lightOnly) return;
        m_art = decodeArt(m_level, render::frameOf(m_level, m_options).area, m_options.threads);
        if (m_art) m_options.art = &*m_art;
    }

    /// Valid until the next call.
    const engine::Scene& sceneAt(const Moment& moment, double time) {
        if (!m_scene || moment != m_moment) {
            m_scene.reset();
            m_moment = moment;
            if (hasMoments(m_level) || moment.state) m_plain = levelAt(m_level, moment);
            m_scene.emplace(render::makeScene(m_plain ? *m_plain : m_level, m_budget.emplace(), time));
        }
        m_scene->setTime(time);
        if (hasMarks())
            m_drawing = drawExtras(m_scene->level(), render::frameOf(m_level, m_options), m_request, m_findings, time);
        return *m_scene;
    }

    [[nodiscard]] image::Budget& budget() { return *m_budget; }

private:
    [[nodiscard]] bool hasMarks() const { return m_request.overlay || m_request.heatmap; }

    const Level& m_level;
    const Request& m_request;
    render::Options m_options;
    check::Findings m_findings;
    std::optional<render::DecodedArt> m_art;
    Moment m_moment;
    std::optional<Level> m_plain;
    std::optional<image::Budget> m_budget;
    std::optional<engine::Scene> m_scene;
    overlay::Drawing m_drawing{0, 0};
};

render::Frame writeSheet(const Level& level, const Request& request, Shots& shots, const std::filesystem::path& path) {
    const render::Frame frame = render::frameOf(level, shots.options());
    const Sheet sheet(level, request.moment, frame);
    shots.options().scale = sheet.scale();
    shots.holdArt();
    image::Image picture = sheet.draw([&](const Moment& moment) {
        const engine::Scene& scene = shots.sceneAt(moment, request.time);
        return render::renderToImage(scene, shots.options(), shots.budget());
    });
    writeAtomically(path, image::encodePng(picture.rows(), picture.alpha));
    return {frame.area, picture.width, picture.height};
}

render::Frame writePicture(const LoadedLevel& loaded, const Request& request, render::Options options,
                           const std::filesystem::path& path) {
    Shots shots(loaded, request, std::move(options));
    const engine::Scene& first = shots.sceneAt(request.moment, request.time);
    if (request.allStates) return writeSheet(loaded.level, request, shots, path);
    if (!request.animate) return render::renderToFile(first, shots.options(), shots.budget(), path);

    const render::Frame frame = render::frameOf(loaded.level, shots.options());
    checkAnimation(first, frame, *request.animate);
    shots.holdArt();
    const auto sceneAt = [&](double seconds) -> const engine::Scene& {
        Moment moment = request.moment;
        const double start = moment.hour.value_or(loaded.level.hour);
        if (request.day) moment.hour = static_cast<float>(std::fmod(start + 24 * seconds / *request.animate, 24));
        return shots.sceneAt(moment, request.time + seconds);
    };
    writeAnimation(sceneAt, shots.options(), *request.animate, path);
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
    const std::filesystem::path path =
        request.output.empty() ? pathBesideLevel(loaded.level.path, ".preview.png") : pathFromUtf8(request.output);
    refuseToReplaceInput(path, loaded.inputs);
    render::checkImageExtension(path);

    render::LightTally tally;
    options.progress = std::move(progress);
    options.art = art;
    options.tally = &tally;
    const render::Frame frame = writePicture(loaded, request, std::move(options), path);
    return {path, frame, noteUnseenLight(loaded, tally.unseenShare())};
}

bool canHoldArt(const Level& level) {
    return (!level.background.empty() || level.art) && !render::hasUnlitArt(level);
}

std::optional<render::DecodedArt> decodeArt(const Level& level, const Region& area, int threads) {
    if (!canHoldArt(level) || 1.0 * area.width * area.height > maxPixelsHeld) return std::nullopt;
    return render::readArt(level, area, {.threads = threads});
}

}  // namespace lightbake::preview
