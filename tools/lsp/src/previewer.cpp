#include "previewer.hpp"

#include <algorithm>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <nlohmann/json.hpp>

#include "authoring/brief.hpp"
#include "check/report.hpp"
#include "light_handles.hpp"
#include "picture_patch.hpp"
#include "render/scene.hpp"

namespace lightbake::lsp {
namespace {

/// More than this would hide the picture.
constexpr std::size_t maxHandles = 2000;

preview::View viewOf(JsonValue params) {
    const auto whole = [](JsonValue object, const char* name, double min) {
        return static_cast<int>(neededNumber(object, name, min, 100 * limits::coordinate));
    };
    preview::View view{.size = {whole(params["size"], "width", 1), whole(params["size"], "height", 1)},
                       .outlines = params["outlines"].boolean(),
                       .allowsDraft = params["allowDraft"].boolean()};
    if (const JsonValue area = params["area"]) {
        constexpr double lowest = -100 * limits::coordinate;
        view.area = {whole(area, "x", lowest), whole(area, "y", lowest), whole(area, "width", 1),
                     whole(area, "height", 1)};
    }
    if (params["state"]) view.moment.state = neededString(params, "state");
    if (params["hour"]) view.moment.hour = parseMoment("", jsonNumber(neededNumber(params, "hour", 0, 24))).hour;
    return view;
}

/// What the pickers offer, and what they are at.
Json momentsJson(const Level& level, const Moment& moment) {
    Json states = Json::array();
    for (const State& state : level.states) states.push_back(state.name);
    const std::string saved = level.savedGame ? level.savedGame->state.name : "";
    const State* state = findState(level.states, moment.state.value_or(saved));
    Json moments{{"states", states}, {"state", state ? state->name : ""}};
    if (!level.day.empty()) moments["hour"] = moment.hour.value_or(level.hour);
    return moments;
}

/// Null if there are too many.
Json handlesIn(const std::optional<Region>& area, const Level& level) {
    Json handles = Json::array();
    for (std::size_t index = 0; index < level.lights.size(); ++index) {
        if (area && !area->box().touches(Box::around(level.lights[index].position, 0))) continue;
        if (handles.size() == maxHandles) return {};
        handles.push_back(handleJson(level, index));
    }
    return handles;
}

}  // namespace

struct Previewer::Painter {
    preview::ViewRenderer renderer;
    PicturePatcher patcher;

    /// The members of the reply that come from the level.
    Json paint(LoadedLevel loaded, preview::View view, std::string_view held, const check::Cancellation& cancellation) {
        const Level& level = loaded.level;
        // The picked state may just have been renamed. The reply says which one was drawn.
        std::optional<std::string>& state = view.moment.state;
        if (state && !meansNoState(*state) && !findState(level.states, *state)) state.reset();
        Json reply{{"revision", revisionOf(loaded)},
                   {"bounds", regionJson(render::areaOf(level))},
                   {"moments", momentsJson(level, view.moment)},
                   {"lights", handlesIn(view.area, level)}};
        preview::ViewPicture picture =
            renderer.draw(std::move(loaded), view, [&cancellation](double) { cancellation.throwIfRequested(); });
        reply["picture"] = patcher.patchTo(std::move(picture), held, view.allowsDraft);
        return reply;
    }
};

Previewer::Job Previewer::prepare(const Request& request) {
    const preview::View view = viewOf(request.params);
    if (!request.level) return {};
    const LoadedLevel& loaded = request.level->loaded();
    Json notes{{"level", uriOf(request.project, loaded.level.path)}};
    if (loaded) {
        m_lastGood = request.level->shared;
    } else {
        notes["problem"] = briefTextOf(*std::ranges::find(loaded.diagnostics, Severity::Error, &Diagnostic::severity));
        if (m_lastGood && request.level->indexOf(m_lastGood->level.path) != 0U) m_lastGood.reset();
    }
    std::optional<LightMove> move;
    try {
        if (const JsonValue drag = request.params["drag"]) move = lightMoveOf(request.level, drag);
    } catch (const Failure& failure) {
        notes["refusal"] = check::messageAndHelp(failure.diagnostic());
    }
    if (!m_painter) m_painter = std::make_shared<Painter>();

    return [painter = m_painter, good = m_lastGood, view, move, notes,
            held = std::string(request.params["heldPicture"].string())](const check::Cancellation& cancellation) {
        cancellation.throwIfRequested();
        Json reply = notes;
        if (!good) return reply;
        // The renderer changes its level, but needs none of the origins.
        LoadedLevel shown{.level = good->level, .sources = good->sources, .inputs = good->inputs};
        if (move) applyMove(*move, *good, shown.level);
        try {
            reply["drawn"] = painter->paint(std::move(shown), view, held, cancellation);
        } catch (const Failure& failure) {
            reply.emplace("problem", briefTextOf(failure.diagnostic()));
        }
        return reply;
    };
}

}  // namespace lightbake::lsp
