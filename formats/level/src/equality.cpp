// Defaulted here and not in the headers, which games compile as C++17.
#include <lightbake/level.hpp>

namespace lightbake {

bool ActiveState::operator==(const ActiveState&) const = default;
bool Area::operator==(const Area&) const = default;
bool Caster::operator==(const Caster&) const = default;
bool Circle::operator==(const Circle&) const = default;
bool Cycle::operator==(const Cycle&) const = default;
bool Flicker::operator==(const Flicker&) const = default;
bool Hold::operator==(const Hold&) const = default;
bool Hours::operator==(const Hours&) const = default;
bool Light::operator==(const Light&) const = default;
bool Line::operator==(const Line&) const = default;
bool Opening::operator==(const Opening&) const = default;
bool Orbit::operator==(const Orbit&) const = default;
bool Polygon::operator==(const Polygon&) const = default;
bool Pulse::operator==(const Pulse&) const = default;
bool Rect::operator==(const Rect&) const = default;
bool Route::operator==(const Route&) const = default;
bool SavedCaster::operator==(const SavedCaster&) const = default;
bool Settings::operator==(const Settings&) const = default;
bool State::operator==(const State&) const = default;
bool Sun::operator==(const Sun&) const = default;
bool SunKeys::operator==(const SunKeys&) const = default;
bool Wall::operator==(const Wall&) const = default;
bool Zone::operator==(const Zone&) const = default;

}  // namespace lightbake
