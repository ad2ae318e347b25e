// Walks the table of keys, so that no key can be forgotten by the bake's hash, by `diff` or by `export`.
#include <gtest/gtest.h>

#include <lightbake/engine/scene.hpp>
#include <lightbake/export.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/lighting/bake_inputs.hpp>

#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

/// Every key shows in it, but for those that need `reveal`, a still light or a `cycle`: the other variants have those.
Level busyLevel(int variant) {
    Level level{
        .size = Size{64, 64},
        .settings = {.mode = variant == 2 ? Mode::Reveal : Mode::Multiply, .wallLightDepth = 4, .bounce = 0.5F}};
    level.lights = {{.position = {20, 30},
                     .color = {1, 0.6F, 0.2F},
                     .intensity = 3,
                     .radius = 60,
                     .angle = 10,
                     .spread = 200,
                     .flicker = {0.4F},
                     .pulse = {0.4F},
                     .orbit = {4},
                     .route = {{{1, 0}, {5, 3}}},
                     .spin = 9},
                    {.position = {10, 50}, .intensity = 0.4F}};
    if (variant == 3) level.lights.erase(level.lights.begin());
    if (variant == 1) level.lights[0].cycle.colors = {{1, 0, 0}, {0, 1, 1}};
    level.walls = {{Rect{36, 20, 8, 14}}, {.outline = Rect{30, 40, 4, 9}, .height = 2}};
    if (variant == 1) level.settings.sun = {.angle = 20, .elevation = 82, .intensity = 0.3F};
    if (variant == 1) level.settings.bands = 40;
    level.zones = {{Rect{0, 0, 4, 4}, "", 0.F, 1.F}};
    level.areas = {{Rect{4, 4, 50, 56}, Color{0.3F, 0, 0.1F}}};
    level.presets["other"].preset = "other";
    return level;
}

void* ownerIn(Level& level, Scope scope) {
    if (scope == Scope::Light) return level.lights.data();
    if (scope == Scope::Wall) return level.walls.data();
    if (scope == Scope::Area) return level.areas.data();
    return scope == Scope::Zone ? static_cast<void*>(level.zones.data()) : &level;
}

struct Changer {
    const Key& key;

    void operator()(std::monostate /*none*/) const {}
    void operator()(bool* flag) const { *flag = !*flag; }
    void operator()(std::optional<float>* number) const { *number = key.name == "front" ? 9 : 0.5F; }
    void operator()(std::optional<Opening>* opening) const { *opening = {0, 30}; }
    void operator()(SharedOutline* source) const { *source = Line{{{0, 0}, {6, 2}}}; }
    void operator()(std::string* text) const { *text = key.type == KeyType::Any ? "[1]" : "other"; }
    void operator()(Color* color) const { *color = {0.1F, 0.7F, 0.3F, 0.9F}; }
    void operator()(std::optional<Color>* color) const { (*this)(&color->emplace()); }
    void operator()(std::vector<Color>* colors) const { colors->insert(colors->begin(), {0, 0.3F, 1}); }
    void operator()(std::vector<Point>* points) const { points->insert(points->begin(), {-3, 2}); }
    void operator()(std::optional<bool>* flag) const { *flag = false; }
    void operator()(std::optional<Hours>* hours) const { *hours = {3, 4}; }
    void operator()(std::vector<std::string>* names) const { names->emplace_back("default"); }

    template <typename Value>
    void operator()(ByName<Value>* entries) const {
        entries->emplace("other", Value());
    }

    template <typename Value>
    void operator()(Value* value) const {
        if constexpr (std::is_enum_v<Value>) {
            *value = static_cast<Value>((static_cast<std::size_t>(*value) + 1) % key.choices.size());
        } else {
            const double smaller = *value == 0 ? 0.5 : *value / 2.0;
            *value = static_cast<Value>(isInRange(key, *value + 3) ? *value + 3 : smaller);
        }
    }
};

std::vector<float> pictureOf(const Level& level, double seconds) {
    engine::Scene scene(level, {});
    scene.setBounce(engine::solveBounce(level, {}));
    scene.setTime(seconds);
    lighting::LightRows light;
    lighting::LookRows looks{.wantsGlow = true, .wantsDirection = level.settings.normals};
    const int side = 64 / level.settings.pixelSize;
    scene.shade({0, 0, side, side, 1.0 * level.settings.pixelSize}, light, &looks);
    std::vector<float> values;
    for (const lighting::LightRows* rows : {&light, &looks.glow, looks.direction.data()}) {
        for (int y = 0; y < rows->height(); ++y) {
            for (int channel = 0; channel < 3; ++channel)
                values.insert(values.end(), rows->row(channel, y), rows->row(channel, y) + rows->width());
        }
    }
    return values;
}

std::pair<std::uint64_t, std::uint64_t> hashesOf(const Level& level) {
    lighting::BakeInputs inputs({});
    return {inputs.directHashOf(level), inputs.bounceHashOf(level)};
}

/// Gives whether the change shows at some time.
bool expectChangeToBeFollowed(const Key& key, int variant, const Workspace& folder) {
    Level before = busyLevel(variant);
    Level after = before;
    std::visit(Changer{key}, key.field(ownerIn(after, key.scope)));
    EXPECT_FALSE(haveSameValue(key, ownerIn(before, key.scope), ownerIn(after, key.scope)));

    const bool showsInBake = pictureOf(before, 0) != pictureOf(after, 0);
    EXPECT_TRUE(!showsInBake || hashesOf(before) != hashesOf(after));
    EXPECT_TRUE(key.effect != KeyEffect::None || hashesOf(before) == hashesOf(after) || key.name == "id");

    folder.write("before.json", exportLevel(before, folder.path()));
    LoadedLevel exported = loadLevel(folder.write("after.json", exportLevel(after, folder.path())));
    EXPECT_TRUE(exported && haveSameValue(key, ownerIn(exported.level, key.scope), ownerIn(after, key.scope)));

    const bool shows = showsInBake || pictureOf(before, 0.7) != pictureOf(after, 0.7);
    if (shows && key.effect != KeyEffect::None) {
        const std::string listed = folder.run("lightbake diff before.json after.json").out;
        EXPECT_NE(listed.find(key.name), std::string::npos) << listed;
    }
    return shows;
}

TEST(KeyTable, EachKeyThatAffectsLightReachesTheHashDiffAndExport) {
    const Workspace folder;
    for (const Scope scope : {Scope::Level, Scope::Light, Scope::Wall, Scope::Zone, Scope::Area}) {
        for (const Key& key : keysOf(scope)) {
            if (!key.field) continue;
            SCOPED_TRACE(key.name);
            bool shows = false;
            for (int variant = 0; variant < 4 && !shows; ++variant)
                shows = expectChangeToBeFollowed(key, variant, folder);
            // Those that only say how to read a normal map change no light.
            EXPECT_TRUE(shows || key.effect == KeyEffect::None || key.name.starts_with("normal_"))
                << "make this key show in `busyLevel`";
        }
    }
}

}  // namespace
}  // namespace lightbake::test
