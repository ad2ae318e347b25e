#include "state_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

State readStateKeys(Loader& loader, JsonValue object, Scope scope, Origin& origin) {
    State state;
    origin.span = object.span();
    loader.forEachKey(object, scope, [&](const Key& key, const Value& value) {
        readField(loader, key, value, &state, origin);
        if (key.type == KeyType::Group) readSunKeys(loader, key, value, &state, origin);
    });
    return state;
}

bool hasRoomIn(Loader& loader, const std::vector<State>& list, std::uint64_t limit, std::string_view plural,
               Span where) {
    if (list.size() < limit) return true;
    loader.error(codes::limitExceeded, where, fmt::format("a level may have at most {} {}", limit, plural),
                 "remove some");
    return false;
}

/// A file that is included at two offsets is read twice.
bool isRead(const std::vector<Origin>& origins, JsonValue object) {
    return std::ranges::count(origins, object.span(), &Origin::span) > 0;
}

}  // namespace

void readSunKeys(Loader& loader, const Key& group, const Value& value, void* owner, Origin& origin) {
    const auto read = [&](const Key& key, const Value& inner) { readField(loader, key, inner, owner, origin); };
    const JsonValue json = jsonOf(value);
    const Key& intensity = keysIn(group).front();
    if (json.is(JsonKind::Boolean)) return read(intensity, {json.boolean() ? 1.0 : 0.0, value.span, value.name});
    if (!json.is(JsonKind::Object)) return read(intensity, value);
    loader.forEachKeyOf(json, keysIn(group), read);
}

bool readKeyframe(Loader& loader, JsonValue object) {
    std::vector<State>& day = loader.result().level.day;
    std::vector<Origin>& origins = loader.result().origins.day;
    if (isRead(origins, object)) return true;
    if (!hasRoomIn(loader, day, limits::keyframes, "keyframes", object.span())) return false;
    Origin origin;
    State keyframe = readStateKeys(loader, object, Scope::Keyframe, origin);
    const auto place = std::ranges::lower_bound(day, keyframe.hour, {}, &State::hour);
    if (!origin.find("hour")) {
        if (object.is(JsonKind::Object))
            loader.error(codes::missingKey, object.span(), R"(this keyframe has no "hour")",
                         R"(add one, like "hour": 18.5)");
    } else if (place != day.end() && place->hour == keyframe.hour) {
        loader.error(codes::duplicateKey, origin.spanOf("hour"), "another keyframe is at this hour",
                     "join them, or for a sudden change put one a moment later");
    } else {
        origins.insert(origins.begin() + (place - day.begin()), std::move(origin));
        day.insert(place, std::move(keyframe));
    }
    return true;
}

bool readState(Loader& loader, const JsonMember& member) {
    std::vector<State>& states = loader.result().level.states;
    std::vector<Origin>& origins = loader.result().origins.states;
    if (isRead(origins, member.value)) return true;
    if (!hasRoomIn(loader, states, limits::states, "states", member.name.span())) return false;
    Origin origin;
    State state = readStateKeys(loader, member.value, Scope::State, origin);
    state.name = trimmed(member.name.string());
    if (meansNoState(state.name)) {
        loader.error(codes::badValue, member.name.span(), inQuotes(state.name) + " stands for no state",
                     "rename it, or set these values in the level itself");
    } else if (findState(states, state.name)) {
        loader.error(codes::duplicateKey, member.name.span(),
                     fmt::format("the state {} is defined twice", inQuotes(state.name)), "rename one");
    } else {
        origins.push_back(std::move(origin));
        states.push_back(std::move(state));
    }
    return true;
}

}  // namespace lightbake
