#pragma once

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <climits>

#include "runtime/random_game.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {

/// Makes every call that changes a manager and needs no display: those of `RandomGame`, and also loads, saves, edits
/// of files, settings, the day, states and budgets.
class WholeGame : public RandomGame {
public:
    explicit WholeGame(unsigned seed) : RandomGame(seed) {
        m_level = anyLevel();
        load(lights.loadFromFile(write("level.json", m_level)));
    }

    void stepAny() {
        if (below(2) == 0) return step();
        const LightHandle light = m_lights[below(m_lights.size())];
        const WallHandle wall = m_walls[below(m_walls.size())];
        // clang-format off
        switch (below(24)) {
            case 0: m_lights.push_back(lights.createLight(anyPoint())); break;
            case 1: m_lights.push_back(lights.createLight(anyPoint(), "torch")); break;
            case 2: copyAnywhere(light); break;
            case 3: lights.setIntensity(light, between(-0.5F, 2)); break;
            case 4: lights.setWallEnabled(wall, below(2) > 0); break;
            case 5: case 6: EXPECT_TRUE(lights.setSettings(anySettings())) << lights.getLastError(); break;
            case 7: case 8: lights.setHour(between(-24, 48)); break;
            case 9: case 10: case 11: setAnyState(); break;
            case 12: lights.update(sf::seconds(between(0, 1))); break;
            case 13: lights.settle(); break;
            case 14: case 15: editLevel(); break;
            case 16: editChunk(); break;
            case 17: addChunk(); break;
            case 18: loadAnyLevel(); break;
            case 19: saveAndMaybeLoad(); break;
            case 20: setAnyBounceBudget(); break;
            case 21: lights.setMemoryBudget(below(2) == 0 ? 0 : defaultMemory); break;
            case 22: lights.setMaximumTextureSize(below(2) == 0 ? 1024 : UINT_MAX); break;
            default: prepareAnywhere();
        }
        // clang-format on
    }

    /// Gives it the limits of a new manager.
    void resetLimits() {
        lights.setMemoryBudget(defaultMemory);
        lights.setMaximumTextureSize(UINT_MAX);
    }

private:
    static constexpr std::size_t defaultMemory = std::size_t{128} << 20;

    Settings anySettings() {
        Settings settings;
        settings.overbright = below(4) == 0;
        settings.mode = below(6) == 0 ? Mode::Reveal : Mode::Multiply;
        settings.pixelSize = below(4) == 0 ? 3 : 1;
        settings.wallLightDepth = below(2) == 0 ? 0 : 10;
        settings.bounce = below(4) == 0 ? 0.5F : 0;
        settings.clip = below(2) == 0 ? Clip::Hue : Clip::Channels;
        settings.bands = below(6) == 0 ? 4 : 0;
        settings.dither = below(6) == 0;
        if (!m_hasHeights) return settings;
        settings.sun = anySun();
        settings.wallHeight = between(20, 80);
        settings.wallFront = below(3) == 0 ? 8 : 0;
        return settings;
    }

    State anyKeyframe(float hour) {
        State state{.hour = hour};
        if (below(2) == 0) state.ambient = Color{between(0, 0.4F), between(0, 0.4F), between(0, 0.4F)};
        if (below(2) == 0) state.sun.angle = between(0, 360);
        if (below(2) == 0) state.areas["yard"] = anyColor();
        if (below(2) == 0) state.groups["lamps"] = static_cast<float>(below(3)) / 2;
        if (below(2) == 0) state.walls["door"] = below(2) == 0;
        return state;
    }

    void giveAnyTimeline(Level& level) {
        level.day.clear();
        if (below(4) > 0) level.day = {anyKeyframe(6), anyKeyframe(20)};
        level.states.clear();
        for (const char* name : {"cut", "fog"}) {
            if (below(5) > 0) level.states.emplace_back(anyKeyframe(0)).name = name;
        }
    }

    Level anyLevel() {
        Level level{
            .lights = {anyLight(), anyLight(), anyLight()}, .walls = {anyWall(), anyWall()}, .areas = {anyArea()}};
        level.settings = anySettings();
        level.presets["torch"] = {.color = {1, 0.6F, 0.3F}, .radius = 70};
        level.lights[0].group = "lamps";
        level.walls[0].id = "door";
        level.areas[0].id = "yard";
        giveAnyTimeline(level);
        return level;
    }

    /// Each file is dated after the last, however coarse the file system's clock.
    std::filesystem::path write(const char* name, const Level& level) {
        std::filesystem::path path = m_folder.write(name, exportLevel(level, {}));
        m_time += std::chrono::seconds(2);
        std::filesystem::last_write_time(path, m_time);
        return path;
    }

    /// Takes the handles of what a load brought. A null one keeps each list from being empty.
    void load(const Result& result) {
        EXPECT_TRUE(result) << result;
        (m_lights = lights.getLights()).emplace_back();
        (m_casters = lights.getCasters()).emplace_back();
        m_walls.push_back(lights.findWall("door"));
        for (const AddedLevel& added : lights.getAddedLevels()) m_levels.push_back(added.handle);
    }

    void reload() {
        if (const std::optional<Result> result = lights.reloadIfChanged()) load(*result);
    }

    void loadAnyLevel() {
        if (below(4) == 0) lights.clear();
        m_level = anyLevel();
        switch (below(4)) {
            case 0:
                return load(lights.loadFromLevel(m_level));
            case 1:
                return load(lights.loadFromMemory(exportLevel(m_level, {})));
            default:
                return load(lights.loadFromFile(write("level.json", m_level)));
        }
    }

    void editLevel() {
        m_level.lights[below(m_level.lights.size())].color = anyColor();
        if (below(2) == 0) m_level.lights.back() = anyLight();
        if (below(2) == 0) m_level.walls.back() = anyWall();
        if (below(3) == 0) m_level.areas[0].outline = anyArea().outline;
        if (below(3) == 0) m_level.presets["torch"].radius = between(40, 100);
        if (below(3) == 0) m_level.settings = anySettings();
        if (below(3) == 0) giveAnyTimeline(m_level);
        write("level.json", m_level);
        reload();
    }

    void editChunk() {
        write("chunk.json", {.lights = {anyLight()}, .walls = {anyWall()}, .areas = {anyArea()}});
        reload();
    }

    void addChunk() {
        editChunk();
        load(lights.addLevel(m_folder / "chunk.json", anyPoint() - sf::Vector2f(200, 150)));
    }

    /// A later save may replace the very file that was loaded.
    void saveAndMaybeLoad() {
        const Result saved = lights.saveToFile(m_folder / "slot.json");
        EXPECT_TRUE(saved) << saved;
        if (below(3) == 0) return;
        const std::string text = lights.saveToMemory();
        lights.clear();
        load(below(3) == 0 ? lights.loadFromMemory(text) : lights.loadFromFile(m_folder / "slot.json"));
    }

    void copyAnywhere(LightHandle light) {
        std::optional<Light> copy = lights.getLight(light);
        if (!copy) return;
        copy->position = fromSfml(anyPoint());
        m_lights.push_back(lights.createLight(*copy));
    }

    void setAnyState() {
        const char* const name = std::array{"", "cut", "fog"}[below(3)];
        lights.setState(name, sf::seconds(static_cast<float>(below(3))));
    }

    void setAnyBounceBudget() {
        const auto threads = static_cast<unsigned>(1 + below(2));
        lights.setBounceBudget(sf::milliseconds(static_cast<int>(below(3))), threads);
    }

    void prepareAnywhere() {
        const sf::FloatRect area(anyPoint(), {100, 100});
        lights.prepare(area, below(2) == 0 ? 1.F : 2.F);
    }

    Workspace m_folder;
    Level m_level;
    std::filesystem::file_time_type m_time = std::filesystem::file_time_type::clock::now();
};

}  // namespace lightbake::test
