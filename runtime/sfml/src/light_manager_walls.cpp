// Making, finding and switching walls.
#include <functional>
#include <optional>

#include "light_manager_impl.hpp"

namespace lightbake {

WallHandle LightManager::addWall(const Wall& wall) {
    const Wall inPixels = impl().scaled(wall, impl().toPixels());
    if (!impl().accepts(inPixels)) return {};
    if (!impl().walls.hasRoomFor({&inPixels, 1})) return impl().refuse<WallHandle>(engine::WallStore::describeLimit());
    return impl().walls.add(inPixels);
}

bool LightManager::removeWall(WallHandle wall) {
    if (!impl().has(wall)) return false;
    impl().walls.remove(wall);
    return true;
}

WallHandle LightManager::findWall(std::string_view id) const {
    return impl().findIn(impl().walls, id, "wall with the id");
}

WallHandle LightManager::findWall(std::string_view id, LevelHandle level) const {
    if (!impl().has(level)) return {};
    return impl().findAmong(impl().walls, impl().world.chunks()[level.index].contents.walls(), id,
                            "wall of that level with the id");
}

std::optional<Wall> LightManager::getWall(WallHandle wall) const {
    if (!impl().has(wall)) return std::nullopt;
    Wall copy = impl().scaled(impl().walls[wall], impl().toUnits());
    copy.enabled = impl().walls.stands(wall);
    return copy;
}

bool LightManager::setWallEnabled(WallHandle wall, bool enabled) {
    if (!impl().has(wall)) return false;
    impl().loader.switchWall(wall, enabled);
    return true;
}

bool LightManager::setWallEnabled(std::string_view id, bool enabled) {
    return findWall(id) && impl().loader.switchWalls(id, enabled);
}

bool LightManager::setWallGrid(sf::Vector2u cellCount, sf::Vector2f cellSize,
                               const std::function<bool(unsigned column, unsigned row)>& isSolid, sf::Vector2f origin) {
    const auto fault =
        impl().walls.setGrid({cellCount.x, cellCount.y, impl().toPixels(cellSize), impl().toPixels(origin)}, isSolid);
    return !fault || impl().refuse(*fault);
}

}  // namespace lightbake
