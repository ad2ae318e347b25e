// Loading, adding and saving levels.
#include <lightbake/export.hpp>
#include <lightbake/os/files.hpp>
#include <utility>

#include "light_manager_impl.hpp"

namespace lightbake {
namespace {

LoadOptions optionsForMemory(std::string_view text, const std::filesystem::path& name, FileSource files) {
    const auto source = [text = std::string(text), name = os::normalPath(name),
                         files = std::move(files)](const std::filesystem::path& path) -> std::optional<std::string> {
        if (os::normalPath(path) == name) return text;
        return files ? files(path) : std::nullopt;
    };
    return {.files = source, .useDisk = false};
}

}  // namespace

Result LightManager::loadFromFile(const std::filesystem::path& path, const LoadOptions& options) {
    return impl().resultOf(impl().loader.load(path, options));
}

Result LightManager::loadFromMemory(std::string_view text, const std::filesystem::path& name, FileSource files) {
    return loadFromFile(name, optionsForMemory(text, name, std::move(files)));
}

Result LightManager::loadFromLevel(Level level, const LoadOptions& options) {
    return impl().resultOf(impl().loader.load(std::move(level), options));
}

std::optional<Result> LightManager::reloadIfChanged() {
    auto diagnostics = impl().loader.reloadIfChanged();
    if (!diagnostics) return std::nullopt;
    return impl().resultOf(std::move(*diagnostics));
}

Result LightManager::saveToFile(const std::filesystem::path& path) {
    return impl().resultOf(impl().loader.save(path));
}

std::string LightManager::saveToMemory() const {
    return exportLevel(getSnapshot(), {});
}

void LightManager::clear() {
    impl().world.removeGameMade();
    impl().loader.unload();
}

const Level& LightManager::getLevel() const {
    return impl().world.level();
}

Level LightManager::getSnapshot() const {
    return impl().world.snapshot();
}

AddLevelResult LightManager::addLevel(const std::filesystem::path& path, sf::Vector2f offset,
                                      const LoadOptions& options) {
    Diagnostics diagnostics;
    const LevelHandle level = impl().loader.addChunk(path, impl().toPixels(offset), options, diagnostics);
    return {impl().resultOf(std::move(diagnostics)), level};
}

AddLevelResult LightManager::addLevelFromMemory(std::string_view text, sf::Vector2f offset,
                                                const std::filesystem::path& name, FileSource files) {
    return addLevel(name, offset, optionsForMemory(text, name, std::move(files)));
}

bool LightManager::removeLevel(LevelHandle level) {
    if (!impl().has(level)) return false;
    impl().loader.removeChunk(level);
    return true;
}

std::vector<AddedLevel> LightManager::getAddedLevels() const {
    std::vector<AddedLevel> levels;
    for (const LevelHandle handle : impl().world.chunks().handles()) {
        const engine::Chunk& chunk = impl().world.chunks()[handle.index];
        levels.push_back({handle, chunk.path, impl().toUnits(chunk.offset)});
    }
    return levels;
}

}  // namespace lightbake
