#pragma once

#include <lightbake/export.hpp>
#include <lightbake/light_manager.hpp>
#include <random>
#include <string>
#include <vector>

namespace lightbake::test {

/// Makes seeded random calls to a manager, in a world of 400 by 300 pixels. `WholeGame` adds the rarer ones.
class RandomGame {
public:
    explicit RandomGame(unsigned seed) : m_random(seed) {
        Level level;
        level.settings.mode = seed % 5 == 3 ? Mode::Reveal : Mode::Multiply;
        level.settings.overbright = seed % 5 == 1;
        level.settings.pixelSize = seed % 4 == 2 ? 3 : 1;
        level.settings.wallLightDepth = seed % 2 == 0 ? 0 : 10;
        m_hasHeights = seed % 7 >= 3;
        m_hasLooks = seed % 3 == 1;
        if (m_hasHeights) level.settings.sun = anySun();
        if (seed % 7 == 4) level.settings.wallFront = 8;
        for (int count = 0; count < 5; ++count) level.lights.push_back(anyLight());
        for (unsigned count = 0; count < seed % 3 * 3; ++count) level.walls.push_back(anyWall());
        for (unsigned count = 0; count < seed % 2 * 3; ++count) level.areas.push_back(anyArea());
        level.presets["torch"] = {.color = {1, 0.6F, 0.3F}, .radius = 70};
        isLoaded = static_cast<bool>(lights.loadFromLevel(level));
        m_lights = lights.getLights();
    }

    void step() {
        // Handles are kept after their things are removed, so stale ones are used too.
        const LightHandle light = m_lights[below(m_lights.size())];
        const WallHandle wall = m_walls[below(m_walls.size())];
        const CasterHandle caster = m_casters[below(m_casters.size())];
        const AreaHandle area = anyOf(lights.getAreas());
        // clang-format off
        switch (below(35)) {
            case 0: case 1: m_lights.push_back(lights.createLight(anyLight())); break;
            case 2: lights.removeLight(light); break;
            case 3: lights.setPosition(light, anyPoint()); break;
            case 4: lights.setColor(light, toSfml(anyColor())); break;
            case 5: lights.setLight(light, anyLight()); break;
            case 6: lights.setEnabled(light, below(3) > 0); break;
            case 7: lights.setGroupEnabled("lamps", below(2) > 0); break;
            case 8: m_walls.push_back(lights.addWall(anyWall())); break;
            case 9: lights.removeWall(wall); break;
            case 10: lights.setWallEnabled("door", below(2) > 0); break;
            case 11: dig(); break;
            case 12: lights.setAmbient(toSfml(Color{between(0, 0.4F), between(0, 0.4F), between(0, 0.4F)})); break;
            case 13: lights.setRadius(light, between(-10, 150)); break;
            case 14: lights.setAngle(light, between(-360, 360)); break;
            case 15: lights.setTime(sf::seconds(static_cast<float>(below(3)))); break;
            case 16: m_lights.push_back(lights.createFlash(anyLight(), sf::seconds(between(0.1F, 3)))); break;
            case 17: m_levels.push_back(addAnyLevel()); break;
            case 18: lights.removeLevel(m_levels[below(m_levels.size())]); break;
            case 19: moveInMetres(light); break;
            case 20: m_lights.push_back(lights.createLight({.position = fromSfml(anyPoint()), .preset = "torch"})); break;
            case 21: case 22: m_casters.push_back(addAnyCaster()); break;
            case 23: case 24: case 25: moveAnywhere(caster); break;
            case 26: lights.setOwner(light, caster); break;
            case 27: lights.setEnabled(caster, below(2) > 0); break;
            case 28: lights.removeCaster(caster); break;
            case 29: lights.addArea(anyArea()); break;
            case 30: lights.removeArea(area); break;
            case 31: lights.setArea(area, anyArea()); break;
            case 32: lights.setAmbient(area, toSfml(anyColor())); break;
            case 33: if (m_hasHeights) lights.setSun(anySun()); break;
            default: lights.update(sf::milliseconds(50));
        }
        // clang-format on
    }

    sf::Vector2f anyPoint() { return {between(0, 400), between(0, 300)}; }
    std::size_t below(std::size_t count) { return m_random() % count; }

    LightManager lights;
    bool isLoaded = false;

protected:
    float between(float least, float most) { return least + (most - least) * static_cast<float>(below(4096)) / 4096; }
    Color anyColor() { return {between(0, 1), between(0, 1), between(0, 1), 1}; }

    Light anyLight() {
        Light light{.position = fromSfml(anyPoint()), .color = anyColor(), .radius = between(20, 180)};
        // With an id, a light flickers alike wherever it was made.
        light.id = "light" + std::to_string(m_made++);
        light.shape = static_cast<Shape>(below(static_cast<std::size_t>(Shape::Image)));
        light.angle = between(0, 360);
        if (below(3) == 0) light.group = "lamps";
        if (below(5) == 0) light.intensity = between(1, 3);
        if (below(5) == 0) light.spread = between(20, 200);
        if (below(5) == 0) light.stretch = between(0.4F, 1.5F);
        if (below(6) == 0) light.blend = Blend::Subtract;
        if (below(5) == 0) light.shadows = false;
        if (below(6) == 0) light.softness = between(1, 10);
        if (below(4) == 0) light.flicker.amount = 0.5F;
        if (below(8) == 0) light.orbit.radius = 30;
        if (below(8) == 0) light.spin = 40;
        if (m_hasHeights) light.height = between(0, 60);
        if (!m_hasLooks) return light;
        if (below(3) == 0) light.source = Line{{{}, {between(5, 120), 0}, {between(-60, 60), between(5, 60)}}};
        if (below(6) == 0) light.source = Rect{0, 0, between(5, 60), between(5, 60)};
        if (below(4) == 0) light.core = between(0, 60);
        if (below(4) == 0) light.falloff = between(0.5F, 3);
        if (below(4) == 0) light.shadowStrength = between(0, 1);
        if (below(4) == 0) light.blend = Blend::Max;
        return light;
    }

    Wall anyWall() {
        const Point at = fromSfml(anyPoint());
        const std::vector<Outline> outlines{Rect{at.x, at.y, between(2, 90), between(2, 60)},
                                            Circle{at, between(3, 25)}, Line{{at, fromSfml(anyPoint())}}};
        return withHeights({outlines[below(outlines.size())], below(2) == 0 ? "door" : ""});
    }

    Wall withHeights(Wall wall) {
        if (!m_hasHeights) return wall;
        if (below(3) > 0) wall.height = between(8, 50);
        if (below(5) == 0) wall.base = between(0, 30);
        if (below(4) == 0) wall.opening = Opening{between(0, 10), between(20, 40)};
        if (below(4) == 0) wall.transmit = below(2) == 0 ? Color{1, 0.5F, 0.25F} : anyColor();
        if (below(4) == 0) wall.front = between(0, 30);
        return wall;
    }

    Sun anySun() {
        return {between(0, 360), below(4) == 0 ? 0 : between(10, 90), anyColor(), below(5) == 0 ? 0 : between(0, 0.6F),
                below(4) == 0 ? between(0, 10) : 0};
    }

    Area anyArea() {
        const Point at = fromSfml(anyPoint());
        const std::vector<Outline> outlines{Rect{at.x - 200, at.y - 200, between(50, 400), between(50, 400)},
                                            Circle{at, between(10, 200)},
                                            Polygon{{at, fromSfml(anyPoint()), fromSfml(anyPoint())}}};
        Area area{outlines[below(outlines.size())], below(6) == 0 ? std::nullopt : std::optional(anyColor()),
                  below(2) == 0 ? 0 : between(1, 40)};
        if (m_hasHeights && below(2) == 0) area.roof = below(2) == 0 ? Area::atWallHeight : between(10, 60);
        return area;
    }

    AreaHandle anyOf(const std::vector<AreaHandle>& areas) {
        return areas.empty() ? AreaHandle{} : areas[below(areas.size())];
    }

    CasterHandle addAnyCaster() {
        const double size = between(4, 30);
        const std::vector<Outline> outlines{Circle{{}, size}, Rect{0, -3, 2 * size, 6},
                                            Line{{{-size, 0}, {}, {0, size}}},
                                            Polygon{{{size, 0}, {-size, size}, {}, {-size, -size}}}};
        const CasterHandle caster = lights.addCaster(withHeights({outlines[below(outlines.size())]}));
        moveAnywhere(caster);
        return caster;
    }

    void moveAnywhere(CasterHandle caster) {
        const sf::Vector2f position = anyPoint();
        lights.setTransform(caster, position, between(-360, 360));
    }

    LevelHandle addAnyLevel() {
        const Level level{.lights = {anyLight(), anyLight()}, .walls = {anyWall()}, .areas = {anyArea()}};
        return lights.addLevelFromMemory(exportLevel(level, {}), anyPoint() - sf::Vector2f(200, 150));
    }

    void moveInMetres(LightHandle light) {
        lights.setPixelsPerUnit(20);
        lights.setPosition(light, anyPoint() / 20.F);
        lights.setPixelsPerUnit(1);
    }

    void dig() {
        for (int count = 0; count < 4; ++count) m_cells[below(m_cells.size())].flip();
        lights.setWallGrid({40, 30}, {10, 10}, [this](unsigned x, unsigned y) -> bool { return m_cells[y * 40 + x]; });
    }

    std::mt19937 m_random;
    bool m_hasHeights = false;
    bool m_hasLooks = false;
    int m_made = 0;
    std::vector<LightHandle> m_lights;
    std::vector<WallHandle> m_walls{WallHandle{}};
    std::vector<CasterHandle> m_casters{CasterHandle{}};
    std::vector<LevelHandle> m_levels{LevelHandle{}};
    std::vector<bool> m_cells = std::vector<bool>(1200);
};

}  // namespace lightbake::test
