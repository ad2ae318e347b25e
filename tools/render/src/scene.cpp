#include "render/scene.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/engine/caster_store.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/maps/art.hpp>
#include <lightbake/normal_maps.hpp>

namespace lightbake::render {

Size sizeOf(const Level& level) {
    if (level.size) return *level.size;
    if (level.background.empty()) return engine::sizeByReach(level);
    const image::Info info = image::readInfo(level.background);
    return {info.width, info.height};
}

Region areaOf(const Level& level) {
    const Size size = sizeOf(level);
    return {static_cast<int>(level.origin.x), static_cast<int>(level.origin.y), size.width, size.height};
}

Size sizeOfArt(const Level& level) {
    return level.background.empty() ? sizeOf(level) : sizeOf({.background = level.background});
}

Level artOf(const Level& level) {
    return {.path = level.path,
            .size = sizeOf(level),
            .origin = level.origin,
            .background = level.background,
            .map = level.map,
            .art = level.art,
            .settings = {.normals = level.settings.normals, .normalGreen = level.settings.normalGreen},
            .normals = level.normals,
            .unlit = level.unlit};
}

bool hasUnlitArt(const Level& level) {
    return !level.unlit.empty() ||
           (level.background.empty() && level.art && std::ranges::any_of(level.art->layers, &ArtLayer::isUnlit));
}

bool hasRelief(const Level& level) {
    if (!level.settings.normals || level.settings.mode != Mode::Multiply) return false;
    const auto hasNormals = [](const ArtImage& image) { return !image.normals.empty(); };
    return !normalMapOf(level).empty() ||
           (level.background.empty() && level.art && std::ranges::any_of(level.art->images, hasNormals));
}

lighting::ImageLoader imageLoader(image::Budget& budget) {
    return [&budget](const std::filesystem::path& path) {
        // `decode` counts the pixels, and the texels that are made of them take as much again.
        const image::Info info = image::readLightInfo(path);
        budget.spend(std::uint64_t{4} * info.width * info.height, path);
        return image::decode(path, budget);
    };
}

engine::Scene makeSceneWithoutCasters(const Level& level, image::Budget& budget, double seconds) {
    if (!std::isfinite(seconds)) throw Failure(codes::usage, {}, "--time must be a number of seconds");
    engine::Scene scene(level, imageLoader(budget));
    scene.setTime(seconds);
    if (lighting::hasBounce(level.settings)) {
        scene.setBounce(engine::solveBounce(level, imageLoader(budget)));
    }
    return scene;
}

engine::Scene makeScene(const Level& level, image::Budget& budget, double seconds) {
    engine::Scene scene = makeSceneWithoutCasters(level, budget, seconds);
    engine::addSavedCasters(scene);
    return scene;
}

}  // namespace lightbake::render
