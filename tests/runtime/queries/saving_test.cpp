#include <gtest/gtest.h>

#include <lightbake/light_manager.hpp>

#include "support/random_level.hpp"
#include "support/workspace.hpp"
#include "support/workspace_files.hpp"

namespace lightbake {
namespace {

/// Makes calls that depend only on the dice and on the manager's own answers, awkward values among them.
class Player {
public:
    Player(LightManager& lights, unsigned seed) : m_lights(lights), m_dice(seed) {}

    /// Gives what the call did.
    bool step() {
        const std::vector<LightHandle> all = m_lights.getLights();
        const LightHandle light = all.empty() ? LightHandle{} : all[m_dice.below(static_cast<int>(all.size()))];
        const std::vector<CasterHandle> bodies = m_lights.getCasters();
        const CasterHandle body =
            bodies.empty() ? CasterHandle{} : bodies[m_dice.below(static_cast<int>(bodies.size()))];
        // clang-format off
        switch (m_dice.below(34)) {
            case 0: case 1: return static_cast<bool>(m_lights.createLight(anyLight()));
            case 2: return static_cast<bool>(m_lights.createLight(anyPoint()));
            case 3: return static_cast<bool>(m_lights.createLight(anyPoint(), "torch"));
            case 4: return m_lights.removeLight(light);
            case 5: return m_lights.removeLight(m_lights.findLight(anyName()));
            case 6: case 7: return m_lights.setPosition(light, anyPoint());
            case 8: return m_lights.setRadius(light, anyNumber() * 100);
            case 9: return m_lights.setIntensity(light, anyNumber());
            case 10: return m_lights.setAngle(light, anyNumber() * 360);
            case 11: return m_lights.setLight(light, anyLight());
            case 12: return m_lights.setGroupEnabled(anyName(), m_dice.oneIn(2));
            case 13: case 14: return static_cast<bool>(m_lights.addWall(anyWall()));
            case 15: return m_lights.removeWall(m_lights.findWall(anyName()));
            case 16: return m_lights.setWallEnabled(anyName(), m_dice.oneIn(2));
            case 17: return dig();
            case 18: return m_lights.setSettings(anySettings());
            case 19: case 20: return static_cast<bool>(m_lights.createFlash(anyLight(), sf::seconds(m_dice.share() * 30)));
            case 21: return static_cast<bool>(m_lights.addLevelFromMemory(chunk, anyPoint(), "chunks/one.json"));
            case 22: return removeAnyLevel();
            case 23: return m_lights.setPixelsPerUnit(oneOf({1.F, 1.F, 0.7F, 2.F, 0.F}));
            case 24: case 25: return static_cast<bool>(m_lights.addCaster(anyWall()));
            case 26: case 27: return m_lights.setTransform(body, anyPoint() / 4.F, anyNumber() * 360);
            case 28: case 29: return m_lights.setOwner(light, m_dice.oneIn(5) ? CasterHandle{} : body);
            case 30: return m_lights.setEnabled(body, m_dice.oneIn(2));
            case 31: return m_lights.removeCaster(m_lights.findCaster(anyName()));
            default: m_lights.update(sf::microseconds(m_dice.below(3'000'000))); return true;
        }
        // clang-format on
    }

private:
    static constexpr const char* chunk = R"({"presets": {"torch": {"radius": 40, "flicker": 0.3}},
        "lights": [{"x": 0, "y": 0, "preset": "torch", "id": "torch"}, {"x": 30, "y": 9, "group": "door"}],
        "walls": [{"id": "door", "rect": [10, -20, 3, 30]}]})";

    bool removeAnyLevel() {
        const std::vector<AddedLevel> all = m_lights.getAddedLevels();
        return !all.empty() && m_lights.removeLevel(all[m_dice.below(static_cast<int>(all.size()))].handle);
    }

    template <typename Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[m_dice.below(static_cast<int>(values.size()))];
    }

    sf::Vector2f anyPoint() { return {m_dice.share() * 300, m_dice.share() * 200}; }
    float anyNumber() { return m_dice.oneIn(3) ? oneOf({-1.F, -0.01F, 0.F, 1e-9F, 3000.F, 3e7F}) : m_dice.share(); }
    Color anyColor() { return {m_dice.share(), m_dice.share(), m_dice.share(), m_dice.oneIn(2) ? 1 : m_dice.share()}; }
    std::string anyName() { return oneOf<std::string>({"", "", "door", "Door", " door ", "torch", "\"é\n"}); }

    std::string anyData() {
        return oneOf<std::string>({"", "{\"a\":1}", "{ \"a\": 1 }", "plain text", "null", "\xff\x01",
                                   R"({"$base64":"QQ=="})", std::string(63, '[') + std::string(63, ']'),
                                   std::string(60, '[') + std::string(60, ']')});
    }

    Light anyLight() {
        Light light{.position = fromSfml(anyPoint()),
                    .color = anyColor(),
                    .angle = anyNumber() * 360,
                    .id = anyName(),
                    .group = anyName(),
                    .preset = anyName(),
                    .data = anyData(),
                    .resolved = {!m_dice.oneIn(4)}};
        if (m_dice.oneIn(2)) light.flicker = {m_dice.share(), m_dice.oneIn(4) ? anyNumber() : 6};
        if (m_dice.oneIn(4)) light.pulse = {m_dice.share(), anyNumber()};
        if (m_dice.oneIn(4)) light.cycle = {{anyColor(), anyColor()}, anyNumber()};
        if (m_dice.oneIn(4)) light.orbit = {20, anyNumber()};
        if (m_dice.oneIn(4)) light.stretch = anyNumber();
        if (m_dice.oneIn(4)) light.spin = anyNumber() * 100;
        if (m_dice.oneIn(4)) light.spread = 100;
        if (m_dice.oneIn(6)) light.blend = Blend::Subtract;
        if (m_dice.oneIn(6)) {
            light.shape = Shape::Image;
            light.image = test::sourceFolder() / "tests/frozen/0.1.0/files/pane.png";
        }
        return light;
    }

    Wall anyWall() {
        const Point at = fromSfml(anyPoint());
        return {oneOf<Outline>({Rect{at.x, at.y, anyNumber() * 333.3, 9}, Circle{at, anyNumber() * 20},
                                Line{{at, fromSfml(anyPoint())}}}),
                anyName(), !m_dice.oneIn(4), anyColor(), anyData()};
    }

    Settings anySettings() {
        return {anyColor(),
                m_dice.oneIn(2),
                m_dice.oneIn(4) ? Mode::Reveal : Mode::Multiply,
                anyColor(),
                oneOf({1, 3, 5000}),
                anyNumber() * 10,
                0,
                m_dice.oneIn(2) ? Clip::Hue : Clip::Channels};
    }

    bool dig() {
        const sf::Vector2u cells = m_dice.oneIn(5) ? sf::Vector2u() : sf::Vector2u(40, 20);
        return m_lights.setWallGrid(cells, {7.3F, 10}, [this](unsigned, unsigned) { return m_dice.oneIn(40); });
    }

    LightManager& m_lights;
    test::Dice m_dice;
};

void expectSameAnswers(const LightManager& got, const LightManager& wanted) {
    ASSERT_EQ(got.getTime(), wanted.getTime());
    ASSERT_EQ(got.getSettings(), wanted.getSettings());
    ASSERT_EQ(got.getPixelsPerUnit(), wanted.getPixelsPerUnit());
    ASSERT_EQ(got.getAddedLevels().size(), wanted.getAddedLevels().size());
    ASSERT_EQ(got.getLightCount(), wanted.getLightCount());
    for (std::size_t i = 0; i < got.getLightCount(); ++i) {
        Light light = *got.getLight(got.getLights()[i]);
        light.image =
            light.image.empty() ? "" : std::filesystem::weakly_canonical(std::filesystem::absolute(light.image));
        // A save spells out that the game's own lights do not bounce.
        if (light.bounces == false) light.bounces = wanted.getLight(wanted.getLights()[i])->bounces;
        ASSERT_TRUE(light == wanted.getLight(wanted.getLights()[i])) << "light " << i << " of\n"
                                                                     << wanted.saveToMemory();
        ASSERT_EQ(got.getPosedLight(got.getLights()[i])->intensity,
                  wanted.getPosedLight(wanted.getLights()[i])->intensity);
    }
    ASSERT_TRUE(got.getSnapshot().walls == wanted.getSnapshot().walls) << wanted.saveToMemory();
    ASSERT_TRUE(got.getSnapshot().savedGame->casters == wanted.getSnapshot().savedGame->casters)
        << wanted.saveToMemory();
    for (int i = 0; i < 150; ++i) {
        const sf::Vector2f at(static_cast<float>(i * 37 % 300), static_cast<float>(i * 53 % 200));
        ASSERT_NEAR(got.brightnessAt(at), wanted.brightnessAt(at), 1e-5);
        ASSERT_NEAR(got.lightAt(at).g, wanted.lightAt(at).g, 1e-5);
        ASSERT_EQ(got.isSolidAt(at), wanted.isSolidAt(at));
    }
}

TEST(Saving, AfterAnyCallsALoadGivesTheSameAnswersAndGoesOnTheSameWay) {
    const test::Workspace folder;
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        LightManager played;
        ASSERT_TRUE(played.loadFromMemory(R"({"size": [300, 200], "defaults": {"preset": "base"},
            "presets": {"base": {"radius": 90}, "torch": {"flicker": 0.5, "color": [1, 0.6, 0.25]}},
            "lights": [{"x": 50, "y": 50, "preset": "torch"}], "walls": [{"id": "door", "rect": [90, 0, 4, 90]}]})",
                                          "level.json", filesOf()));
        Player first(played, seed);
        for (int step = 0; step < 80; ++step) first.step();

        LightManager restored;
        Result loaded;
        if (seed % 3 == 0) {
            ASSERT_TRUE(played.saveToFile(folder / "slot.json"));
            loaded = restored.loadFromFile(folder / "slot.json");
        } else if (seed % 3 == 1) {
            // With the disk behind it, for the images of lights that are yet to be made.
            loaded = restored.loadFromMemory(played.saveToMemory(), "slot.json", filesOf());
        } else {
            loaded = restored.loadFromLevel(played.getSnapshot());
        }
        ASSERT_TRUE(loaded.diagnostics.empty()) << loaded;
        ASSERT_NO_FATAL_FAILURE(expectSameAnswers(restored, played));

        Player one(played, seed + 1000);
        Player other(restored, seed + 1000);
        for (int step = 0; step < 60; ++step) ASSERT_EQ(other.step(), one.step()) << step;
        ASSERT_NO_FATAL_FAILURE(expectSameAnswers(restored, played));
    }
}

TEST(Saving, ASaveOpensAfterTheGameHasMovedOrWithNoFilesAtAll) {
    const test::Workspace folder;
    std::filesystem::copy(test::sourceFolder() / "tests/frozen/0.1.0/files", folder / "game",
                          std::filesystem::copy_options::recursive);
    LightManager played;
    ASSERT_TRUE(played.loadFromFile(folder / "game/map.json"));
    ASSERT_TRUE(played.createLight({.position = {60, 60}, .shape = Shape::Image, .image = folder / "game/pane.png"}));
    ASSERT_TRUE(played.saveToFile(folder / "slot.json"));
    EXPECT_EQ(folder.run("lightbake preview slot.json").status, 0);
    std::filesystem::rename(folder / "game", folder / "moved");

    LightManager restored;
    for (int again = 0; again < 2; ++again) {
        const Result loaded = restored.loadFromFile(folder / "slot.json");
        ASSERT_TRUE(loaded.diagnostics.empty()) << loaded;
        expectSameAnswers(restored, played);
        ASSERT_TRUE(restored.saveToFile(folder / "slot.json"));
    }
    ASSERT_TRUE(restored.loadFromMemory(played.saveToMemory()));
    expectSameAnswers(restored, played);
}

TEST(Saving, KeepsTheBounceThatTheGameShowed) {
    const test::Workspace folder;
    LightManager played;
    ASSERT_TRUE(played.loadFromFile(test::sourceFolder() / "tests/frozen/0.1.0/files/ldtk.json"));
    played.createLight(sf::Vector2f{500, 500});
    ASSERT_TRUE(played.saveToFile(folder / "slot.json"));
    LightManager restored;
    const Result loaded = restored.loadFromFile(folder / "slot.json");
    ASSERT_TRUE(loaded.diagnostics.empty()) << loaded;
    EXPECT_EQ(restored.lightAt({40, 24}), played.lightAt({40, 24}));
    LightManager withoutBake;
    EXPECT_TRUE(withoutBake.loadFromMemory(played.saveToMemory()).diagnostics.empty());
    EXPECT_EQ(withoutBake.lightAt({40, 24}), played.lightAt({40, 24}));
    Settings flat = restored.getSettings();
    flat.bounce = 0;
    restored.setSettings(flat);
    EXPECT_LT(restored.brightnessAt({40, 24}), played.brightnessAt({40, 24}));
}

TEST(Saving, NeverReplacesAFileThatWasEditedOrIsSomebodyElses) {
    const test::Workspace folder;
    LightManager lights;
    lights.createLight({.radius = 77});
    ASSERT_TRUE(lights.saveToFile(folder / "slot.json"));
    folder.write("slot.json", test::withReplaced(folder.read("slot.json"), "77", "78"));
    const std::string edited = folder.read("slot.json");
    EXPECT_FALSE(lights.saveToFile(folder / "slot.json"));
    ASSERT_TRUE(lights.loadFromFile(folder / "slot.json"));
    EXPECT_FALSE(lights.saveToFile(folder / "slot.json"));
    EXPECT_EQ(folder.read("slot.json"), edited);
    EXPECT_FALSE(lights.saveToFile(folder.write("notes.txt", "mine")));
}

TEST(Saving, ADamagedSaveSaysSo) {
    LightManager lights;
    for (const std::string section :
         {"1", R"({"microseconds": 1.5})", R"({"microseconds": 0, "grid": [[1, 2]]})",
          R"({"microseconds": 0, "images": {"a.png": "?"}})", R"({"microseconds": 0, "state": 1})",
          R"({"microseconds": 0, "pixels_per_unit": 0})",
          R"({"microseconds": 0, "flashes": [{"light": 0, "intensity": 1, "elapsed": 0, "duration": 5}]})",
          R"({"microseconds": 0, "levels": [{"path": "a", "offset": [0, 0], "lights": [], "walls": [0]}]})",
          R"({"microseconds": 0, "levels": [{"path": "a", "lights": [], "walls": []}]})"}) {
        EXPECT_FALSE(lights.loadFromMemory(R"({"saved_game": )" + section + "}")) << section;
    }
}

}  // namespace
}  // namespace lightbake
