// Making, finding and changing areas.
#include <optional>
#include <vector>

#include "light_manager_impl.hpp"

namespace lightbake {

AreaHandle LightManager::addArea(const Area& area) {
    const Area inPixels = impl().scaled(area, impl().toPixels());
    if (!impl().accepts(inPixels)) return {};
    if (!impl().areas.hasRoomFor({&inPixels, 1})) return impl().refuse<AreaHandle>(engine::AreaStore::describeLimit());
    return impl().areas.add(inPixels, {impl().areas.newLayer()});
}

bool LightManager::removeArea(AreaHandle area) {
    if (!impl().has(area)) return false;
    impl().areas.remove(area);
    return true;
}

AreaHandle LightManager::findArea(std::string_view id) const {
    return impl().findIn(impl().areas, id, "area with the id");
}

AreaHandle LightManager::findArea(std::string_view id, LevelHandle level) const {
    if (!impl().has(level)) return {};
    return impl().findAmong(impl().areas, impl().world.chunks()[level.index].contents.areas(), id,
                            "area of that level with the id");
}

std::vector<AreaHandle> LightManager::getAreas() const {
    return impl().areas.handles();
}

std::optional<Area> LightManager::getArea(AreaHandle area) const {
    if (!impl().has(area)) return std::nullopt;
    return impl().scaled(impl().areas[area], impl().toUnits());
}

bool LightManager::setArea(AreaHandle area, const Area& given) {
    const Area inPixels = impl().scaled(given, impl().toPixels());
    if (!impl().has(area) || !impl().accepts(inPixels)) return false;
    if (!impl().areas.hasRoomFor({&inPixels, 1}, {&area, 1})) return impl().refuse(engine::AreaStore::describeLimit());
    impl().areas.replace(area, inPixels);
    return true;
}

bool LightManager::setAmbient(AreaHandle area, sf::Color color) {
    if (!impl().has(area)) return false;
    impl().areas.setAmbient(area, fromSfml(color));
    return true;
}

}  // namespace lightbake
