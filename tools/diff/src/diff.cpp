#include "diff/diff.hpp"

#include <lightbake/fields.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <memory>
#include <set>

#include "diff/changes.hpp"
#include "diff/picture.hpp"
#include "render/scene.hpp"

namespace lightbake::diff {
namespace {

/// The start, the keyframes and the states of both levels, and then each state at each keyframe.
std::vector<Moment> momentsToTry(const Level& before, const Level& after) {
    constexpr std::size_t maxMoments = 4096;
    std::vector<Moment> moments = mainMomentsOf(after);
    for (Moment& moment : mainMomentsOf(before)) {
        if (std::ranges::count(moments, moment) == 0) moments.push_back(std::move(moment));
    }
    const std::vector<Moment> main = moments;
    for (const Moment& inState : main) {
        for (const Moment& atHour : main) {
            if (inState.state && atHour.hour && moments.size() < maxMoments)
                moments.push_back({inState.state, atHour.hour});
        }
    }
    return moments;
}

/// A level that lacks the state is taken in none.
Level plainAt(const Level& level, Moment moment) {
    if (moment.state && !findState(level.states, *moment.state)) moment.state = noState;
    return levelAt(level, moment);
}

/// Of all that lights the picture, but for the contents of images.
std::uint64_t hashOfLighting(const Level& level) {
    Hash hash;
    hash.add(hashOfValues(keysOf(Scope::Level), &level));
    for (const Light& light : level.lights) {
        if (light.enabled)
            hash.add(hashOfValues(keysOf(Scope::Light), &light)).addBytes(pathToText(light.image.filename()));
    }
    for (const Wall& wall : level.walls) {
        if (wall.enabled) hash.add(hashOfValues(keysOf(Scope::Wall), &wall)).add(hashOfOutline(wall.outline));
    }
    for (const Area& area : level.areas)
        hash.add(hashOfValues(keysOf(Scope::Area), &area)).add(hashOfOutline(area.outline));
    return hash.value();
}

/// Of the files that hold its art: all but its own text.
std::uint64_t hashOfArt(const LoadedLevel& loaded) {
    const FileSource files = filesOf();
    std::uint64_t sum = 0;
    for (const std::filesystem::path& input : loaded.inputs) {
        const auto isText = [&input](const auto& source) { return source->path == input && !source->isMap; };
        if (std::ranges::none_of(loaded.sources, isText)) sum += Hash().addBytes(files(input).value_or("")).value();
    }
    return sum;
}

/// The two levels at one moment.
struct Pair {
    Pair(const Level& oldLevel, const Level& newLevel, Moment when)
        : moment(std::move(when)), before(plainAt(oldLevel, moment)), after(plainAt(newLevel, moment)) {}

    void compare(double seconds, render::Look look) {
        picture = comparePictures(oldScene.emplace(render::makeScene(before, budget, seconds)),
                                  newScene.emplace(render::makeScene(after, budget, seconds)), look);
    }

    Moment moment;
    Level before;
    Level after;
    image::Budget budget;
    std::optional<engine::Scene> oldScene;
    std::optional<engine::Scene> newScene;
    PictureDiff picture;
};

/// Among the other moments, in the state of `seen` if it names one.
std::unique_ptr<Pair> firstDifferingPair(const Level& before, const Level& after, const Pair& seen, bool isSameArt,
                                         double seconds, render::Look look) {
    constexpr std::size_t maxPictures = 100;
    std::set<std::pair<std::uint64_t, std::uint64_t>> tried;
    tried.emplace(hashOfLighting(seen.before), hashOfLighting(seen.after));
    std::vector<Moment> moments{seen.moment};
    for (Moment moment : momentsToTry(before, after)) {
        if (seen.moment.state) moment.state = seen.moment.state;
        if (tried.size() > maxPictures || std::ranges::count(moments, moment) > 0) continue;
        moments.push_back(moment);
        auto pair = std::make_unique<Pair>(before, after, moment);
        const std::pair hashes(hashOfLighting(pair->before), hashOfLighting(pair->after));
        if ((isSameArt && hashes.first == hashes.second) || !tried.insert(hashes).second) continue;
        pair->compare(seconds, look);
        if (pair->picture.pixels > 0) return pair;
    }
    return nullptr;
}

}  // namespace

Diff diffLevels(const LoadedLevel& before, const LoadedLevel& after, const DiffOptions& options) {
    std::optional<OutputFile> file;
    if (!options.image.empty()) {
        render::checkImageExtension(options.image);
        refuseToReplaceInput(options.image, before.inputs);
        refuseToReplaceInput(options.image, after.inputs);
        file.emplace(options.image);
    }
    if (const auto& state = options.moment.state; state && !findState(before.level.states, *state))
        static_cast<void>(levelAt(after.level, options.moment));  // Refuses a state that neither has.
    const render::Look look = options.lightOnly ? render::Look::LightOnly : render::Look::Lit;
    auto pair = std::make_unique<Pair>(before.level, after.level, options.moment);
    pair->compare(options.seconds, look);
    const std::string changes = describeChanges(before, after);
    std::string where;
    if (pair->picture.pixels == 0 && !options.moment.hour && (hasMoments(before.level) || hasMoments(after.level))) {
        const bool isSameArt = hashOfArt(before) == hashOfArt(after);
        auto later = isSameArt && changes.empty()
                         ? nullptr
                         : firstDifferingPair(before.level, after.level, *pair, isSameArt, options.seconds, look);
        if (later) {
            pair = std::move(later);
            where = "picture: the same at the start, but not with " + printable(flagsOf(pair->moment)) + "\n";
        }
    }
    if (file) {
        file->write(
            image::encodePng(drawComparison(*pair->oldScene, *pair->newScene, look, pair->picture).rows(), false));
        file->commit();
    }
    if (changes.empty() && pair->picture.pixels == 0) return {"no difference\n"};
    return {changes + where + describePicture(pair->picture), true};
}

}  // namespace lightbake::diff
