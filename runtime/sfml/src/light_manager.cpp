#include <cmath>
#include <lightbake/engine/level_loader.hpp>
#include <lightbake/engine/usable.hpp>
#include <lightbake/engine/world.hpp>
#include <lightbake/export.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/light_manager.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <ostream>
#include <utility>

#include "image_decoder.hpp"
#include "renderer.hpp"

namespace lightbake {

using engine::isUsable;
using engine::normalized;

namespace {

/// A point that is not finite gets the ambient, as one that is far from every light does.
Point pointToQuery(sf::Vector2f point) {
    return std::isfinite(point.x + point.y) ? fromSfml(point) : Point{1e9, 1e9};
}

}  // namespace

struct LightManager::Impl {
    engine::World world{runtime::decodeWithSfml};
    engine::Scene& scene = world.scene();
    engine::LightStore& lights = world.lights();
    engine::WallStore& walls = world.walls();
    engine::LevelLoader loader{world};
    runtime::Renderer renderer{world};

    /// A game may never draw, so queries keep the cache within its budget too.
    const engine::Scene& sceneForQuery() {
        world.trimShadows();
        return scene;
    }
};

std::ostream& operator<<(std::ostream& stream, const Result& result) {
    for (const Diagnostic& diagnostic : result.diagnostics) stream << diagnostic;
    return stream;
}

LightManager::LightManager() : m_impl(std::make_unique<Impl>()) {}
LightManager::LightManager(LightManager&&) noexcept = default;
LightManager& LightManager::operator=(LightManager&&) noexcept = default;
LightManager::~LightManager() = default;

LightManager::Impl& LightManager::impl() const {
    if (!m_impl) m_impl = std::make_unique<Impl>();
    return *m_impl;
}

Result LightManager::loadFromFile(const std::filesystem::path& path, const LoadOptions& options) {
    return {impl().loader.load(path, options)};
}

Result LightManager::loadFromMemory(std::string_view text, const std::filesystem::path& name, FileSource files) {
    const auto source = [text = std::string(text), name = name.lexically_normal(),
                         files = std::move(files)](const std::filesystem::path& path) -> std::optional<std::string> {
        if (path.lexically_normal() == name) return text;
        return files ? files(path) : std::nullopt;
    };
    return loadFromFile(name, {.files = source, .useDisk = false});
}

Result LightManager::loadFromLevel(Level level, const LoadOptions& options) {
    return {impl().loader.load(std::move(level), options)};
}

std::optional<Result> LightManager::reloadIfChanged() {
    auto diagnostics = impl().loader.reloadIfChanged();
    if (!diagnostics) return std::nullopt;
    return Result{std::move(*diagnostics)};
}

Result LightManager::saveToFile(const std::filesystem::path& path) {
    return {impl().loader.save(path)};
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

LightHandle LightManager::createLight(sf::Vector2f position) {
    Light light = getLevel().defaults;
    light.position = fromSfml(position);
    const LightHandle handle = createLight(light);
    if (handle) impl().lights.followsDefaults(handle) = true;
    return handle;
}

LightHandle LightManager::createLight(sf::Vector2f position, std::string_view preset) {
    const auto found = getLevel().presets.find(lowerCase(preset));
    if (found == getLevel().presets.end()) return {};
    Light light = found->second;
    light.preset = found->first;
    light.position = fromSfml(position);
    return createLight(light);
}

LightHandle LightManager::addLight(const Light& given) {
    std::optional<Light> fixed;  // Games add thousands of lights a frame, so only one out of range is copied.
    if (!isUsable(given) && !isUsable(fixed.emplace(normalized(given)))) return {};
    if (getLightCount() >= limits::lights) return {};
    const Light& light = fixed ? *fixed : given;
    const auto image = impl().world.images().imageOf(light);
    return image ? impl().lights.add(light, *image) : LightHandle{};
}

bool LightManager::removeLight(LightHandle light) {
    if (!contains(light)) return false;
    impl().lights.remove(light);
    return true;
}

LightHandle LightManager::findLight(std::string_view id) const {
    return impl().lights.find(id);
}

LightHandle LightManager::findLevelLight(std::size_t index) const {
    const std::vector<LightHandle>& handles = impl().world.levelLights();
    return index < handles.size() && contains(handles[index]) ? handles[index] : LightHandle{};
}

std::vector<LightHandle> LightManager::getLights() const {
    return impl().lights.handles();
}

std::size_t LightManager::getLightCount() const {
    return impl().lights.size();
}

bool LightManager::contains(LightHandle light) const {
    return impl().lights.contains(light);
}

std::optional<Light> LightManager::getLight(LightHandle light) const {
    if (!contains(light)) return std::nullopt;
    return impl().lights[light];
}

bool LightManager::setLight(LightHandle light, const Light& given) {
    const Light value = normalized(given);
    if (!contains(light) || !isUsable(value)) return false;
    const auto image = impl().world.images().imageOf(value);
    if (image) impl().lights.set(light, value, *image);
    return image.has_value();
}

std::optional<Light> LightManager::getPosedLight(LightHandle light) const {
    if (!contains(light)) return std::nullopt;
    return lighting::withPose(impl().lights[light], impl().scene.posed(light.index).pose);
}

bool LightManager::setPosition(LightHandle light, sf::Vector2f position) {
    return isWithinLimits(fromSfml(position)) && impl().lights.setField(light, &Light::position, fromSfml(position));
}

bool LightManager::setColor(LightHandle light, sf::Color color) {
    return impl().lights.setField(light, &Light::color, fromSfml(color));
}

bool LightManager::setIntensity(LightHandle light, float intensity) {
    static const Key& key = *findKey(Scope::Light, "intensity");
    intensity = engine::fadedToZero(intensity);
    return isInRange(key, intensity) && impl().lights.setField(light, &Light::intensity, intensity);
}

bool LightManager::setRadius(LightHandle light, float radius) {
    return std::isfinite(radius) && impl().lights.setField(light, &Light::radius, engine::fadedToZero(radius));
}

bool LightManager::setAngle(LightHandle light, float degrees) {
    return std::isfinite(degrees) && impl().lights.setField(light, &Light::angle, engine::unwound(degrees));
}

bool LightManager::setEnabled(LightHandle light, bool enabled) {
    return impl().lights.setField(light, &Light::enabled, enabled);
}

bool LightManager::setGroupEnabled(std::string_view group, bool enabled) {
    return impl().loader.switchGroup(group, enabled);
}

WallHandle LightManager::addWall(const Wall& wall) {
    return isUsable(wall) && impl().walls.hasRoomFor(wall) ? impl().walls.add(wall) : WallHandle{};
}

bool LightManager::removeWall(WallHandle wall) {
    if (!impl().walls.contains(wall)) return false;
    impl().walls.remove(wall);
    return true;
}

WallHandle LightManager::findWall(std::string_view id) const {
    return impl().walls.find(id);
}

std::optional<Wall> LightManager::getWall(WallHandle wall) const {
    if (!impl().walls.contains(wall)) return std::nullopt;
    return impl().walls[wall];
}

bool LightManager::setWallEnabled(WallHandle wall, bool enabled) {
    if (!impl().walls.contains(wall)) return false;
    impl().loader.switchWall(wall, enabled);
    return true;
}

bool LightManager::setWallEnabled(std::string_view id, bool enabled) {
    return impl().loader.switchWalls(id, enabled);
}

bool LightManager::setWallGrid(sf::Vector2u cellCount, sf::Vector2f cellSize,
                               const std::function<bool(unsigned column, unsigned row)>& isSolid, sf::Vector2f origin) {
    return impl().walls.setGrid({cellCount.x, cellCount.y, fromSfml(cellSize), fromSfml(origin)}, isSolid);
}

void LightManager::setAmbient(sf::Color color) {
    Settings settings = getSettings();
    settings.ambient = fromSfml(color);
    setSettings(settings);
}

const Settings& LightManager::getSettings() const {
    return impl().scene.settings();
}

bool LightManager::setSettings(const Settings& settings) {
    if (!isUsable(settings)) return false;
    impl().world.setSettings(settings);
    return true;
}

void LightManager::update(sf::Time elapsed) {
    setTime(getTime() + elapsed);
}

void LightManager::setTime(sf::Time time) {
    impl().world.setMicroseconds(time.asMicroseconds());
}

sf::Time LightManager::getTime() const {
    return sf::microseconds(impl().world.microseconds());
}

Color LightManager::lightAt(sf::Vector2f point) const {
    return impl().sceneForQuery().lightAt(pointToQuery(point));
}

float LightManager::brightnessAt(sf::Vector2f point) const {
    return impl().sceneForQuery().brightnessAt(pointToQuery(point));
}

bool LightManager::isSolidAt(sf::Vector2f point) const {
    return isWithinLimits(fromSfml(point)) && impl().scene.walls().isSolid(fromSfml(point));
}

void LightManager::setMemoryBudget(std::size_t bytes) {
    impl().renderer.setMemoryBudget(bytes);
}

void LightManager::setMaximumTextureSize(unsigned pixels) {
    impl().renderer.setMaximumTextureSize(pixels);
}

const DrawStatistics& LightManager::getStatistics() const {
    return impl().renderer.statistics();
}

void LightManager::draw(sf::RenderTarget& target, sf::RenderStates states) const {
    impl().renderer.draw(target, states);
}

}  // namespace lightbake
