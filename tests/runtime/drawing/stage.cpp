#include "stage.hpp"

#include <algorithm>
#include <cstring>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/engine/scene.hpp>
#include <lightbake/moment.hpp>
#include <lightbake/sfml_versions.hpp>
#include <map>
#include <stdexcept>
#include <utility>

namespace lightbake::test {

Picture::Picture(sf::Vector2u pictureSize, sf::Color color)
    : size(pictureSize), pixels(std::size_t{size.x} * size.y, color) {}

Picture::Picture(const sf::Image& image) : Picture(image.getSize(), {}) {
    std::memcpy(static_cast<void*>(pixels.data()), image.getPixelsPtr(), pixels.size() * 4);
}

testing::AssertionResult areAlike(const Picture& got, const Picture& wanted, int levels, double share) {
    if (got.size != wanted.size) return testing::AssertionFailure() << "the sizes differ";
    std::size_t off = 0;
    int worst = 0;
    std::size_t worstAt = 0;
    for (std::size_t index = 0; index < got.pixels.size(); ++index) {
        const sf::Color& a = got.pixels[index];
        const sf::Color& b = wanted.pixels[index];
        const int gap = std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
        off += gap > levels ? 1 : 0;
        if (gap > worst) worstAt = index;
        worst = std::max(worst, gap);
    }
    const double shareOff = static_cast<double>(off) / static_cast<double>(got.pixels.size());
    return testing::AssertionResult(shareOff <= 1 - share)
           << 100 * shareOff << "% of pixels are off by more than " << levels << "; the worst by " << worst << ", at "
           << worstAt % got.size.x << "," << worstAt / got.size.x;
}

sf::View viewOf(sf::Vector2f corner, sf::Vector2f size) {
    return {corner + size / 2.F, size};
}

Stage::Stage(sf::Vector2u size, sf::Color sceneColor) : scene(sceneColor) {
    // Keeps the driver loaded, so that a leak checker can tell its memory from ours.
    [[maybe_unused]] static const auto* volatile const resource = new sf::Texture;
    if (!sfml::create(screen, size)) throw std::runtime_error("cannot make a render texture");
}

const DrawStatistics& Stage::draw(const LightManager& lights, const sf::RenderStates& states) {
    screen.clear(scene);
    screen.draw(lights, states);
    return lights.getStatistics();
}

Picture Stage::picture() {
    screen.display();
    return Picture(screen.getTexture().copyToImage());
}

Picture Stage::frame(const LightManager& lights) {
    draw(lights);
    return picture();
}

Picture Stage::model(const LightManager& lights) const {
    const Level level = levelAt(lights.getSnapshot());
    const Settings& settings = level.settings;
    engine::Scene lit(level, {});
    lit.setBounce(engine::solveBounce(level, {}));
    engine::addSavedCasters(lit);
    lit.setTime(static_cast<double>(lights.getTime().asMicroseconds()) / 1e6);

    Picture wanted(screen.getSize(), scene);
    const sf::IntRect viewport = screen.getViewport(screen.getView());
    const auto pointOf = [&](int x, int y) {
        const sf::Vector2f center = (screen.mapPixelToCoords({x, y}) + screen.mapPixelToCoords({x + 1, y + 1})) / 2.F;
        return Point{center.x, center.y};
    };
    const sf::Vector2i size(wanted.size);
    const Box seen = Box::between(pointOf(0, 0), pointOf(size.x, size.y))
                         .joined(Box::between(pointOf(size.x, 0), pointOf(0, size.y)));
    const auto region = Region::within(seen.grown(settings.pixelSize), settings.pixelSize);
    lighting::LightRows rows;
    lit.shade(region, rows);

    const Color art = fromSfml(scene);
    const Color dark = settings.mode == Mode::Reveal ? settings.darkness : Color{0, 0, 0};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (!viewport.contains({x, y})) continue;
            const auto cell = Region::at(pointOf(x, y), region.step);
            const Color light = rows.at(cell.x - region.x, cell.y - region.y);
            wanted.at(x, y) =
                toSfml(Color{art.r * light.r + dark.r * (1 - light.r), art.g * light.g + dark.g * (1 - light.g),
                             art.b * light.b + dark.b * (1 - light.b), art.a});
        }
    }
    return wanted;
}

Picture Stage::freshFrame(const LightManager& lights) {
    // Lights are summed in the order of their indices, and floats summed in another order can round another way.
    Level level = lights.getSnapshot();
    std::map<std::uint32_t, Light> byIndex;
    const std::vector<LightHandle> handles = lights.getLights();
    for (const LightHandle handle : handles) byIndex.emplace(handle.index, level.lights.at(byIndex.size()));
    const auto renumber = [&](std::size_t& light) {
        light = std::distance(byIndex.begin(), byIndex.find(handles[light].index));
    };
    for (SavedFlash& flash : level.savedGame->flashes) renumber(flash.light);
    for (const auto& [index, hold] : std::exchange(level.savedGame->heldLights, {})) {
        std::size_t light = index;
        renumber(light);
        level.savedGame->heldLights[light] = hold;
    }

    // The same goes for the product of the casters' shadows.
    std::vector<SavedCaster>& casters = level.savedGame->casters;
    std::map<std::uint32_t, SavedCaster> castersByIndex;
    for (const CasterHandle handle : lights.getCasters()) {
        castersByIndex.emplace(handle.index, casters.at(castersByIndex.size()));
    }
    casters.clear();
    for (const auto& [index, caster] : castersByIndex)
        std::ranges::for_each(casters.emplace_back(caster).lights, renumber);

    level.lights.clear();
    for (const auto& [index, light] : byIndex) level.lights.push_back(light);
    LightManager fresh = managerOf(level);
    fresh.setTime(lights.getTime());
    return frame(fresh);
}

LightManager managerOf(const Level& level) {
    LightManager lights;
    const Result loaded = lights.loadFromLevel(level);
    EXPECT_TRUE(loaded) << loaded;
    return lights;
}

}  // namespace lightbake::test
