#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/engine/level_bake.hpp>
#include <lightbake/engine/level_loader.hpp>
#include <lightbake/engine/usable.hpp>
#include <lightbake/export.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <lightbake/transform.hpp>
#include <utility>

namespace lightbake::engine {
namespace {

LoadedLevel loadForGame(const std::filesystem::path& path, LoadOptions& options, ImageDecoder decode) {
    if (!options.decodeImage) options.decodeImage = decode;
    options.needsArt = false;
    options.forGame = true;
    return loadLevel(path, options);
}

void addError(LoadedLevel& loaded, std::string_view code, std::string message, std::string help = {}) {
    loaded.diagnostics.push_back(Failure(code, loaded.level.path, std::move(message), std::move(help)).diagnostic());
}

/// How many of the handles are not stale.
std::size_t countIn(const auto& store, const auto& handles) {
    return static_cast<std::size_t>(
        std::ranges::count_if(handles, [&](auto handle) { return store.contains(handle); }));
}

}  // namespace

Diagnostics LevelLoader::load(const std::filesystem::path& path, LoadOptions options) {
    LoadedLevel loaded = loadForGame(path, options, m_world.decoder());
    const auto files = filesToWatch(loaded);
    // Watch a first level even if it is broken, so that fixing it triggers a reload.
    if (accept(loaded, options) || !m_hasLevel) m_main = {{path, std::move(options), files}};
    return std::move(loaded.diagnostics);
}

Diagnostics LevelLoader::load(Level level, const LoadOptions& options) {
    if (level.lights.size() > limits::lights) {
        return {
            Failure(codes::limitExceeded, level.path, fmt::format("a level may have at most {} lights", limits::lights))
                .diagnostic()};
    }
    for (Light& light : level.lights) light = normalized(std::move(light));
    for (Light& light : level.lights) light.resolved = {true};
    for (auto& [name, preset] : level.presets) {
        preset.preset = name;
        preset.resolved = {true};
    }
    level.defaults.resolved = {true};
    if (std::ranges::none_of(level.day, [](const State& keyframe) { return std::isnan(keyframe.hour); }))
        std::ranges::sort(level.day, {}, &State::hour);
    if (const auto fault = faultOf(level)) return {Failure(codes::badValue, level.path, *fault).diagnostic()};
    LoadedLevel loaded{std::move(level)};
    if (accept(loaded, options)) m_main = {};
    return std::move(loaded.diagnostics);
}

void LevelLoader::unload() {
    m_world.setLevel({}, ImageCache(m_world.decoder()));
    m_hasLevel = false;
    m_main = {};
    m_chunks.clear();
}

ImageCache LevelLoader::checkAndReadImages(LoadedLevel& loaded, const LoadOptions& options, bool hasNewWalls) const {
    const Level& level = loaded.level;
    try {
        if (hasNewWalls) lighting::checkLimits(lighting::wallsOf(level.walls), level.path);
    } catch (const Failure& failure) {
        loaded.diagnostics.push_back(failure.diagnostic());
    }
    ImageCache images(m_world.decoder(), options, level.savedGame ? level.savedGame->images : ImageCache::Files());
    images.preload(loaded);
    return images;
}

bool LevelLoader::accept(LoadedLevel& loaded, const LoadOptions& options, bool isReload) {
    if (!loaded) return false;
    ImageCache images = checkAndReadImages(loaded, options, loaded.level.walls != m_world.level().walls);
    const CasterStore& casters = m_world.casters();
    if (casters.size() - countIn(casters, m_world.contents().casters()) + castersOf(loaded.level).size() >
        limits::casters) {
        addError(loaded, codes::limitExceeded, CasterStore::describeLimit());
    }
    if (!m_world.areas().hasRoomFor(loaded.level.areas, m_world.contents().areas())) {
        addError(loaded, codes::limitExceeded, AreaStore::describeLimit());
    }
    if (!loaded) return false;
    std::error_code missing;
    if (!isReload && !std::filesystem::equivalent(loaded.level.path, m_main.watch.path(), missing))
        m_world.releaseAdopted();
    OpenBake bake = openBake(loaded, options);
    const std::vector<LightHandle> switchedByFile =
        m_world.setLevel(std::move(loaded.level), std::move(images), isReload, std::move(bake));
    m_hasLevel = true;
    std::erase_if(m_chunks, [this](const auto& chunk) { return !m_world.chunks().contains(chunk.first); });
    if (isReload) switchAgain(m_main, m_world.contents(), switchedByFile);
    return true;
}

LevelHandle LevelLoader::addChunk(const std::filesystem::path& path, Point offset, LoadOptions options,
                                  Diagnostics& diagnostics) {
    LoadedLevel loaded{{path}};
    if (!isWithinLimits(offset)) {
        addError(loaded, codes::limitExceeded,
                 describeOutOfRange(*findKey(Scope::Include, "offset"), fmt::format("[{}, {}]", offset.x, offset.y)));
    } else if (m_world.chunks().size() >= limits::addedLevels) {
        addError(loaded, codes::limitExceeded,
                 fmt::format("at most {} levels may be added at once", limits::addedLevels),
                 "remove those that are far away");
    } else {
        loaded = loadForGame(path, options, m_world.decoder());
    }
    const auto files = filesToWatch(loaded);
    const LevelHandle chunk = acceptChunk(loaded, options, {}, offset);
    if (chunk) m_chunks[chunk] = {{path, std::move(options), files}};
    diagnostics = std::move(loaded.diagnostics);
    return chunk;
}

void LevelLoader::removeChunk(LevelHandle chunk) {
    m_world.removeChunk(chunk);
    m_chunks.erase(chunk);
}

LevelHandle LevelLoader::acceptChunk(LoadedLevel& loaded, const LoadOptions& options, LevelHandle chunk, Point offset) {
    if (loaded.level.savedGame)
        addError(loaded, codes::usage, "a saved game cannot be added to another level", "load it instead");
    if (!loaded) return {};
    const ImageCache images = checkAndReadImages(loaded, options, true);
    // Only images from memory can clash. On the disk, other bytes at one path mean that the file was edited.
    if (const auto image = options.files ? m_world.images().findClash(images) : std::nullopt; image && !chunk) {
        addError(loaded, codes::usage, "another level has a different image at " + inQuotes(pathToText(*image)),
                 "give each level a name in a folder of its own");
    }
    if (!loaded) return {};
    translate(loaded.level, offset);
    if (const auto fault = faultOf(loaded.level)) addError(loaded, codes::limitExceeded, "at this offset, " + *fault);
    static const LevelContents nothing;
    checkRoomFor(loaded, chunk ? m_world.chunks()[chunk.index].contents : nothing);
    if (!loaded) return {};

    if (!chunk) chunk = m_world.addChunk(loaded.level.path, offset);
    const auto switchedByFile = m_world.setChunk(chunk, std::move(loaded.level), images);
    switchAgain(m_chunks[chunk], m_world.chunks()[chunk.index].contents, switchedByFile);
    return chunk;
}

void LevelLoader::checkRoomFor(LoadedLevel& loaded, const LevelContents& replaced) const {
    const LightStore& lights = m_world.lights();
    if (lights.size() - countIn(lights, replaced.lights()) + loaded.level.lights.size() > limits::lights) {
        addError(loaded, codes::limitExceeded, LightStore::describeLimit());
    }
    if (!m_world.walls().hasRoomFor(loaded.level.walls, replaced.walls())) {
        addError(loaded, codes::limitExceeded, WallStore::describeLimit());
    }
    if (!m_world.areas().hasRoomFor(loaded.level.areas, replaced.areas())) {
        addError(loaded, codes::limitExceeded, AreaStore::describeLimit());
    }
}

std::optional<Diagnostics> LevelLoader::reloadIfChanged() {
    std::optional<Diagnostics> all;
    if (auto loaded = m_main.watch.poll()) {
        accept(*loaded, m_main.watch.options(), true);
        all = std::move(loaded->diagnostics);
    }
    // Chunks take turns, so that a call costs the same however many there are.
    constexpr std::size_t chunksPerCall = 16;
    for (std::size_t turn = 0; turn < std::min(m_chunks.size(), chunksPerCall); ++turn) {
        const auto next = m_chunks.upper_bound(m_lastPolled);
        auto& [chunk, source] = next != m_chunks.end() ? *next : *m_chunks.begin();
        m_lastPolled = chunk;
        auto loaded = source.watch.poll();
        if (!loaded) continue;
        acceptChunk(*loaded, source.watch.options(), chunk, m_world.chunks()[chunk.index].offset);
        if (!all) all.emplace();
        all->insert(all->end(), loaded->diagnostics.begin(), loaded->diagnostics.end());
    }
    return all;
}

Diagnostics LevelLoader::save(const std::filesystem::path& path) {
    try {
        std::error_code missing;
        const bool replacesLevel = std::filesystem::equivalent(path, m_main.watch.path(), missing);
        if (!replacesLevel) refuseToReplaceInput(path, m_main.watch.files());
        for (const auto& [chunk, source] : m_chunks) refuseToReplaceInput(path, source.watch.files());
        writeExport(m_world.snapshot(), path);
        if (replacesLevel) {
            // Or the next reload would bring a second copy of all that the game made.
            m_world.adoptAll();
            m_main.watch.restart();
        }
        return {};
    } catch (const Failure& failure) {
        return {failure.diagnostic()};
    }
}

void LevelLoader::setState(const State* state, std::int64_t microseconds) {
    const State* const old = findState(m_world.level().states, m_world.timeline().active().name);
    for (const State* setter : {old, state}) {
        if (!setter || state == old) continue;
        for (const auto& group : setter->groups) remember(&Source::groups, group.first, std::nullopt);
        for (const auto& wall : setter->walls) remember(&Source::doors, wall.first, std::nullopt);
    }
    m_world.setState(state, microseconds);
}

bool LevelLoader::switchGroup(std::string_view group, bool enabled) {
    if (group.empty()) return false;
    LightStore& lights = m_world.lights();
    bool found = false;
    lights.forEach([&](LightHandle light) {
        if (!equalsIgnoringCase(lights[light].group, group)) return;
        lights.switchWithGroup(light, enabled);
        found = true;
    });
    if (found) remember(&Source::groups, group, enabled);
    return found;
}

bool LevelLoader::switchWalls(std::string_view id, bool enabled) {
    WallStore& walls = m_world.walls();
    const WallHandle first = walls.find(id);
    for (WallHandle wall = first; wall; wall = walls.find(id, wall)) walls.setEnabled(wall, enabled);
    if (first) remember(&Source::doors, id, enabled);
    return static_cast<bool>(first);
}

void LevelLoader::switchWall(WallHandle wall, bool enabled) {
    WallStore& walls = m_world.walls();
    walls.setEnabled(wall, enabled);
    const std::string& id = walls[wall].id;
    const bool isAlone = walls.find(id) == wall && !walls.find(id, wall);
    // Otherwise the walls with this id no longer agree.
    remember(&Source::doors, id, isAlone ? std::optional(enabled) : std::nullopt);
}

void LevelLoader::remember(Switches Source::*switches, std::string_view name, std::optional<bool> enabled) {
    const auto note = [&](Switches& known) {
        const auto found = known.find(name);
        if (enabled) {
            (found != known.end() ? found->second : known[std::string(name)]) = *enabled;
        } else if (found != known.end()) {
            known.erase(found);
        }
    };
    note(m_main.*switches);
    for (auto& [chunk, source] : m_chunks) note(source.*switches);
}

void LevelLoader::switchAgain(const Source& source, const LevelContents& contents,
                              const std::vector<LightHandle>& switchedByFile) {
    for (const LightHandle light : switchedByFile) {
        const auto group = source.groups.find(m_world.lights()[light].group);
        if (group != source.groups.end()) m_world.lights().switchWithGroup(light, group->second);
    }
    WallStore& walls = m_world.walls();
    for (const WallHandle wall : contents.walls()) {
        const auto door = walls.contains(wall) ? source.doors.find(walls[wall].id) : source.doors.end();
        if (door != source.doors.end()) walls.setEnabled(wall, door->second);
    }
}

}  // namespace lightbake::engine
