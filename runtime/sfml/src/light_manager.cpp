#include <lightbake/light_manager.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <ostream>
#include <utility>

#include "level_keeper.hpp"
#include "renderer.hpp"
#include "usable.hpp"
#include "world.hpp"

namespace lightbake {

using runtime::isUsable;

struct LightManager::Impl {
    runtime::World world;
    runtime::LightStore& lights = world.lights();
    runtime::WallStore& walls = world.walls();
    runtime::LevelKeeper keeper{world};
    runtime::Renderer renderer{world};
};

std::ostream& operator<<(std::ostream& stream, const Result& result) {
    for (const Diagnostic& diagnostic : result.diagnostics) stream << diagnostic;
    return stream;
}

LightManager::LightManager() : m_impl(std::make_unique<Impl>()) {}
LightManager::LightManager(LightManager&&) noexcept = default;
LightManager& LightManager::operator=(LightManager&&) noexcept = default;
LightManager::~LightManager() = default;

Result LightManager::loadFromFile(const std::filesystem::path& path, const LoadOptions& options) {
    return {m_impl->keeper.load(path, options)};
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
    return {m_impl->keeper.load(std::move(level), options)};
}

std::optional<Result> LightManager::reloadIfChanged() {
    auto diagnostics = m_impl->keeper.reloadIfChanged();
    if (!diagnostics) return std::nullopt;
    return Result{std::move(*diagnostics)};
}

Result LightManager::saveToFile(const std::filesystem::path& path) {
    return {m_impl->keeper.save(path)};
}

void LightManager::clear() {
    m_impl->world.removeGameMade();
    m_impl->keeper.unload();
}

const Level& LightManager::getLevel() const {
    return m_impl->world.level();
}

Level LightManager::getSnapshot() const {
    return m_impl->world.snapshot();
}

LightHandle LightManager::createLight(sf::Vector2f position) {
    Light light = getLevel().defaults;
    light.position = fromSfml(position);
    return createLight(light);
}

LightHandle LightManager::createLight(sf::Vector2f position, std::string_view preset) {
    const auto found = getLevel().presets.find(lowerCase(preset));
    if (found == getLevel().presets.end()) return {};
    Light light = found->second;
    light.preset = found->first;
    light.position = fromSfml(position);
    return createLight(light);
}

LightHandle LightManager::addLight(const Light& light) {
    if (!isUsable(light) || getLightCount() >= limits::lights) return {};
    return m_impl->lights.add(light, m_impl->world.imageOf(light));
}

bool LightManager::removeLight(LightHandle light) {
    if (!contains(light)) return false;
    m_impl->lights.remove(light);
    return true;
}

LightHandle LightManager::findLight(std::string_view id) const {
    return m_impl->lights.find(id);
}

LightHandle LightManager::findLevelLight(std::size_t index) const {
    const std::vector<LightHandle>& handles = m_impl->world.levelLights();
    return index < handles.size() && contains(handles[index]) ? handles[index] : LightHandle{};
}

std::vector<LightHandle> LightManager::getLights() const {
    return m_impl->lights.handles();
}

std::size_t LightManager::getLightCount() const {
    return m_impl->lights.size();
}

bool LightManager::contains(LightHandle light) const {
    return m_impl->lights.contains(light);
}

std::optional<Light> LightManager::getLight(LightHandle light) const {
    if (!contains(light)) return std::nullopt;
    return m_impl->lights[light];
}

bool LightManager::setLight(LightHandle light, const Light& value) {
    if (!contains(light) || !isUsable(value)) return false;
    m_impl->lights.set(light, value, m_impl->world.imageOf(value));
    return true;
}

std::optional<Light> LightManager::getPosedLight(LightHandle light) const {
    if (!contains(light)) return std::nullopt;
    return m_impl->lights.posed(light, m_impl->world.seconds());
}

bool LightManager::setPosition(LightHandle light, sf::Vector2f position) {
    return m_impl->lights.setField(light, &Light::position, fromSfml(position));
}

bool LightManager::setColor(LightHandle light, sf::Color color) {
    return m_impl->lights.setField(light, &Light::color, fromSfml(color));
}

bool LightManager::setIntensity(LightHandle light, float intensity) {
    return m_impl->lights.setField(light, &Light::intensity, intensity);
}

bool LightManager::setRadius(LightHandle light, float radius) {
    return m_impl->lights.setField(light, &Light::radius, radius);
}

bool LightManager::setAngle(LightHandle light, float degrees) {
    return m_impl->lights.setField(light, &Light::angle, degrees);
}

bool LightManager::setEnabled(LightHandle light, bool enabled) {
    return m_impl->lights.setField(light, &Light::enabled, enabled);
}

bool LightManager::setGroupEnabled(std::string_view group, bool enabled) {
    return m_impl->keeper.switchGroup(group, enabled);
}

WallHandle LightManager::addWall(const Wall& wall) {
    return isUsable(wall) ? m_impl->walls.add(wall) : WallHandle{};
}

bool LightManager::removeWall(WallHandle wall) {
    if (!m_impl->walls.contains(wall)) return false;
    m_impl->walls.remove(wall);
    return true;
}

WallHandle LightManager::findWall(std::string_view id) const {
    return m_impl->walls.find(id);
}

std::optional<Wall> LightManager::getWall(WallHandle wall) const {
    if (!m_impl->walls.contains(wall)) return std::nullopt;
    return m_impl->walls[wall];
}

bool LightManager::setWallEnabled(WallHandle wall, bool enabled) {
    if (!m_impl->walls.contains(wall)) return false;
    m_impl->walls.setEnabled(wall, enabled);
    return true;
}

bool LightManager::setWallEnabled(std::string_view id, bool enabled) {
    return m_impl->keeper.switchWalls(id, enabled);
}

bool LightManager::setWallGrid(sf::Vector2u cellCount, sf::Vector2f cellSize,
                               const std::function<bool(unsigned column, unsigned row)>& isSolid, sf::Vector2f origin) {
    return m_impl->walls.setGrid({cellCount.x, cellCount.y, fromSfml(cellSize), fromSfml(origin)}, isSolid);
}

void LightManager::setAmbient(sf::Color color) {
    Settings settings = getSettings();
    settings.ambient = fromSfml(color);
    setSettings(settings);
}

const Settings& LightManager::getSettings() const {
    return m_impl->world.settings();
}

bool LightManager::setSettings(const Settings& settings) {
    if (!isUsable(settings)) return false;
    m_impl->world.setSettings(settings);
    return true;
}

void LightManager::update(sf::Time elapsed) {
    setTime(getTime() + elapsed);
}

void LightManager::setTime(sf::Time time) {
    m_impl->world.setMicroseconds(time.asMicroseconds());
}

sf::Time LightManager::getTime() const {
    return sf::microseconds(m_impl->world.microseconds());
}

Color LightManager::lightAt(sf::Vector2f point) const {
    return m_impl->world.lightAt(fromSfml(point));
}

float LightManager::brightnessAt(sf::Vector2f point) const {
    return lighting::brightnessOf(lightAt(point));
}

bool LightManager::isSolidAt(sf::Vector2f point) const {
    return isUsable(fromSfml(point)) && m_impl->walls.geometry().isSolid({point.x, point.y});
}

void LightManager::setMemoryBudget(std::size_t bytes) {
    m_impl->renderer.setMemoryBudget(bytes);
}

void LightManager::setMaximumTextureSize(unsigned pixels) {
    m_impl->renderer.setMaximumTextureSize(pixels);
}

const DrawStatistics& LightManager::getStatistics() const {
    return m_impl->renderer.statistics();
}

void LightManager::draw(sf::RenderTarget& target, sf::RenderStates states) const {
    m_impl->renderer.draw(target, states);
}

}  // namespace lightbake
