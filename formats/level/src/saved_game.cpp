#include "saved_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/reading/base64.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/values.hpp>
#include <lightbake/text.hpp>
#include <limits>

#include "level_parts.hpp"

namespace lightbake {
namespace {

void reportDamagedSave(Loader& loader, JsonValue value) {
    loader.error(codes::badValue, value.span(), "this part of the saved game is damaged",
                 R"(restore the file, or remove "saved_game" to keep its lights and walls)");
}

std::filesystem::path pathInSave(const Loader& loader, std::string_view written) {
    return os::normalPath(loader.source(0).path.parent_path() / pathFromText(written));
}

/// A save may outlive the files that it names, so errors in this path are ignored.
std::optional<std::filesystem::path> resolveQuietly(Loader& loader, std::string_view written, Span where, Need need) {
    Diagnostics ignored;
    return loader.resolve(written, where, need, &ignored);
}

/// From the digits, since a double cannot hold every count.
template <typename Integer>
bool readInteger(JsonValue value, Integer& number) {
    const std::string_view digits = value.rawText();
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return read.ec == std::errc() && read.ptr == digits.data() + digits.size();
}

bool readIndices(JsonValue list, std::vector<std::size_t>& indices) {
    for (const JsonValue item : list.items()) {
        if (!readInteger(item, indices.emplace_back())) return false;
    }
    return list.is(JsonKind::Array);
}

/// Anything but a number, or one that a float cannot hold, gives a NaN.
float floatOf(JsonValue value) {
    const double number = value.number(NAN);
    return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : NAN;
}

void readFlashesAndChunks(Loader& loader, JsonValue section) {
    Level& level = loader.result().level;
    for (const JsonValue item : section["flashes"].items()) {
        SavedFlash flash{.intensity = floatOf(item["intensity"])};
        if (!readInteger(item["light"], flash.light) || !readInteger(item["elapsed"], flash.elapsed) ||
            !readInteger(item["duration"], flash.duration) || !fits(flash, level)) {
            return reportDamagedSave(loader, item);
        }
        level.savedGame->flashes.push_back(flash);
    }
    if (section["levels"].size() > limits::addedLevels) return reportDamagedSave(loader, section["levels"]);
    for (const JsonValue item : section["levels"].items()) {
        const auto offset = readNumbers(loader, *findKey(Scope::Include, "offset"), {item["offset"], item.span()});
        SavedChunk chunk{.path = pathFromText(item["path"].string())};
        if (offset) chunk.offset = {offset->front(), offset->back()};
        if (!offset || !readIndices(item["lights"], chunk.lights) || !readIndices(item["walls"], chunk.walls) ||
            (item["areas"] && !readIndices(item["areas"], chunk.areas)) || !fits(chunk, level)) {
            return reportDamagedSave(loader, item);
        }
        level.savedGame->chunks.push_back(std::move(chunk));
    }
}

void readCasters(Loader& loader, JsonValue list) {
    Level& level = loader.result().level;
    if (list && !list.is(JsonKind::Array)) return reportDamagedSave(loader, list);
    if (list.size() > limits::casters) {
        return loader.error(codes::limitExceeded, list.span(),
                            fmt::format("a saved game may have at most {} casters", limits::casters), "remove some");
    }
    for (const JsonValue item : list.items()) {
        if (!item["wall"] || !item["position"]) return reportDamagedSave(loader, item);
        Origin origin;
        std::optional<Wall> wall = readWallKeys(loader, item["wall"], origin);
        const auto position = readNumbers(loader, *findKey(Scope::Include, "offset"), {item["position"], item.span()});
        if (!wall || !position) return reportDamagedSave(loader, item);
        if (pointsOf(wall->outline).size() > limits::casterPoints) {
            return loader.error(codes::limitExceeded, origin.span,
                                fmt::format("a caster may have at most {} points", limits::casterPoints),
                                "simplify its outline");
        }
        SavedCaster saved{{std::move(*wall), {position->front(), position->back()}, floatOf(item["angle"])}};
        if (!readIndices(item["lights"], saved.lights) || !fits(saved, level)) return reportDamagedSave(loader, item);
        level.savedGame->casters.push_back(std::move(saved));
    }
}

void readActiveState(Loader& loader, JsonValue object) {
    if (!object) return;
    if (!object.is(JsonKind::Object)) return reportDamagedSave(loader, object);
    Level& level = loader.result().level;
    ActiveState state{std::string(object["name"].string())};
    for (const JsonMember from : object["from"].members())
        state.fadingFrom.emplace(from.name.string(), floatOf(from.value));
    const bool hasTimes =
        readInteger(object["elapsed"], state.elapsed) && readInteger(object["duration"], state.duration);
    if (!(hasTimes || state.fadingFrom.empty()) || !fits(state, level)) return reportDamagedSave(loader, object);
    level.savedGame->state = std::move(state);
}

void readHolds(Loader& loader, JsonValue list, std::size_t count, std::map<std::size_t, Hold>& holds) {
    for (const JsonValue item : list.items()) {
        std::size_t index = 0;
        const auto until = std::ranges::find(holdEndNames, item["until"].string());
        if (!readInteger(item["index"], index) || index >= count || until == holdEndNames.end())
            return reportDamagedSave(loader, item);
        holds[index] = {item["on"].boolean(), static_cast<Hold::Until>(until - holdEndNames.begin()),
                        static_cast<float>(std::clamp(item["released"].number(0), 0.0, 1.0))};
    }
}

bool areAllBelow(const std::vector<std::size_t>& indices, std::size_t count) {
    return std::ranges::all_of(indices, [count](std::size_t index) { return index < count; });
}

}  // namespace

bool isValidPixelsPerUnit(float pixels) {
    return pixels >= limits::minPixelsPerUnit && pixels <= limits::maxPixelsPerUnit;
}

bool fits(const SavedFlash& flash, const Level& level) {
    return flash.light < level.lights.size() && flash.elapsed >= 0 && flash.elapsed < flash.duration &&
           isInRange(lightKey("intensity"), flash.intensity);
}

bool fits(const SavedChunk& chunk, const Level& level) {
    return isWithinLimits(chunk.offset) && areAllBelow(chunk.lights, level.lights.size()) &&
           areAllBelow(chunk.walls, level.walls.size()) && areAllBelow(chunk.areas, level.areas.size());
}

bool fits(const SavedCaster& saved, const Level& level) {
    const auto& [wall, position, angle] = saved.caster;
    return isValid(wall.outline) && pointsOf(wall.outline).size() <= limits::casterPoints &&
           hasValidValues(Scope::Wall, &wall) && isWithinLimits(position) && isInRange(lightKey("angle"), angle) &&
           areAllBelow(saved.lights, level.lights.size());
}

bool fits(const ActiveState& state, const Level& level) {
    const auto exists = [&](const std::string& name) { return name.empty() || findState(level.states, name); };
    const auto isShare = [&](const auto& from) { return exists(from.first) && from.second > 0 && from.second <= 1; };
    return exists(state.name) && std::ranges::all_of(state.fadingFrom, isShare) &&
           (state.fadingFrom.empty() || (state.elapsed >= 0 && state.elapsed < state.duration));
}

const std::vector<SavedCaster>& castersOf(const Level& level) {
    static const std::vector<SavedCaster> none;
    return level.savedGame ? level.savedGame->casters : none;
}

void startSavedGame(Loader& loader, JsonValue section) {
    SavedGame& saved = loader.result().level.savedGame.emplace();
    if (!readInteger(section["microseconds"], saved.microseconds)) reportDamagedSave(loader, section);
    if (const JsonValue pixels = section["pixels_per_unit"]) {
        saved.pixelsPerUnit = floatOf(pixels);
        if (!isValidPixelsPerUnit(*saved.pixelsPerUnit)) reportDamagedSave(loader, pixels);
    }
    for (const JsonMember image : section["images"].members()) {
        auto bytes = fromBase64(image.value.string());
        if (!bytes || bytes->empty()) return reportDamagedSave(loader, image.value);
        saved.images[pathInSave(loader, image.name.string())] = std::make_shared<std::string>(std::move(*bytes));
    }
}

void finishSavedGame(Loader& loader, JsonValue section) {
    Level& level = loader.result().level;
    readFlashesAndChunks(loader, section);
    readCasters(loader, section["casters"]);
    readActiveState(loader, section["state"]);
    readHolds(loader, section["held_lights"], level.lights.size(), level.savedGame->heldLights);
    readHolds(loader, section["held_walls"], level.walls.size(), level.savedGame->heldWalls);
    const Key& rectKey = *findKey(Scope::Wall, "rect");
    for (const JsonValue cells : section["grid"].items()) {
        const auto numbers = readNumbers(loader, rectKey, {cells, cells.span()});
        if (!numbers) return;
        const Rect rect{(*numbers)[0], (*numbers)[1], (*numbers)[2], (*numbers)[3]};
        if (rect.width < 0 || rect.height < 0) return reportDamagedSave(loader, cells);
        if (!loader.assembly().addWall({rect}, {cells.span()})) return;
        level.savedGame->grid.push_back(rect);
    }
    if (const JsonValue origin = section["origin"]) {
        const Key& lineKey = *findKey(Scope::Wall, "line");
        const auto corner = readPoints(loader, lineKey, {origin.rawText(), origin.span()});
        if (corner && corner->size() == 1)
            level.origin = {std::floor(corner->front().x), std::floor(corner->front().y)};
    }
}

void noteMapOfSavedGame(Loader& loader, JsonValue setting) {
    MapReference& map = loader.result().level.map;
    map.file = resolveQuietly(loader, setting["file"].string(), setting["file"].span(), Need::ForArt).value_or("");
    map.level = setting["level"].string();
    for (const JsonValue layer : setting["hide"].items()) map.hide.emplace_back(layer.string());
    for (const JsonValue layer : setting["unlit"].items()) map.unlit.emplace_back(layer.string());
}

std::optional<std::filesystem::path> resolveLightImage(Loader& loader, std::string_view written, Span where) {
    std::optional<SavedGame>& saved = loader.result().level.savedGame;
    if (!saved) return loader.resolve(written, where);
    const std::filesystem::path copy = pathInSave(loader, written);
    const bool hasCopy = loader.options().forGame && saved->images.contains(copy);
    auto path = hasCopy ? resolveQuietly(loader, written, where, Need::Always) : loader.resolve(written, where);
    if (path) saved->images.erase(copy);
    return path || !hasCopy ? path : copy;
}

std::vector<Rect> takeGridFrom(std::vector<Wall>& walls, const SavedGame& savedGame) {
    // From the back, and by value, in case a program has added walls to a snapshot.
    std::size_t left = savedGame.grid.size();
    auto kept = walls.end();
    for (auto wall = walls.end(); wall != walls.begin();) {
        --wall;
        if (left > 0 && *wall == Wall{savedGame.grid[left - 1]}) {
            --left;
        } else if (--kept != wall) {
            *kept = std::move(*wall);
        }
    }
    walls.erase(walls.begin(), kept);
    return {savedGame.grid.begin() + static_cast<std::ptrdiff_t>(left), savedGame.grid.end()};
}

}  // namespace lightbake
