// Making, moving and finding casters, and giving them lights.
#include <fmt/core.h>

#include <cmath>
#include <lightbake/limits.hpp>
#include <lightbake/outline_points.hpp>
#include <optional>

#include "light_manager_impl.hpp"

namespace lightbake {

bool LightManager::Impl::acceptsTransform(Point position, float degrees) {
    return accepts(position, "position") &&
           (std::isfinite(degrees) ||
            refuse(fmt::format(R"("degrees" takes a finite number, and this is {})", degrees)));
}

CasterHandle LightManager::addCaster(const Wall& wall, sf::Vector2f position, float degrees) {
    Impl& self = impl();
    const Caster caster{self.scaled(wall, self.toPixels()), self.toPixels(position), engine::unwound(degrees)};
    if (!self.accepts(caster.wall) || !self.acceptsTransform(caster.position, degrees)) return {};
    if (const std::size_t points = pointsOf(wall.outline).size(); points > limits::casterPoints) {
        return self.refuse<CasterHandle>(
            fmt::format("a caster may have at most {} points, and this has {}", limits::casterPoints, points));
    }
    if (self.casters.size() >= limits::casters) return self.refuse<CasterHandle>(engine::CasterStore::describeLimit());
    return self.casters.add(caster);
}

bool LightManager::removeCaster(CasterHandle caster) {
    if (!impl().has(caster)) return false;
    impl().casters.remove(caster);
    return true;
}

CasterHandle LightManager::findCaster(std::string_view id) const {
    return impl().findIn(impl().casters, id, "caster with the id");
}

std::vector<CasterHandle> LightManager::getCasters() const {
    return impl().casters.handles();
}

bool LightManager::contains(CasterHandle caster) const {
    return impl().casters.contains(caster);
}

std::optional<Caster> LightManager::getCaster(CasterHandle caster) const {
    if (!impl().has(caster)) return std::nullopt;
    const auto& [wall, position, angle] = impl().casters[caster];
    return Caster{impl().scaled(wall, impl().toUnits()), impl().toUnits()(position), angle};
}

bool LightManager::setTransform(CasterHandle caster, sf::Vector2f position, float degrees) {
    Impl& self = impl();
    const Point at = self.toPixels(position);
    if (!self.has(caster) || !self.acceptsTransform(at, degrees)) return false;
    self.casters.setTransform(caster, at, engine::unwound(degrees));
    return true;
}

bool LightManager::setEnabled(CasterHandle caster, bool enabled) {
    if (!impl().has(caster)) return false;
    impl().casters.setEnabled(caster, enabled);
    return true;
}

bool LightManager::setOwner(LightHandle light, CasterHandle owner) {
    if (!impl().has(light) || (owner && !impl().has(owner))) return false;
    impl().casters.setOwner(light, owner);
    return true;
}

CasterHandle LightManager::getOwner(LightHandle light) const {
    return impl().has(light) ? impl().casters.ownerOf(light) : CasterHandle{};
}

}  // namespace lightbake
