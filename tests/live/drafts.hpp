#pragma once

#include <gtest/gtest.h>

#include "live/handles.hpp"
#include "live/session.hpp"
#include "support/workspace.hpp"

namespace lightbake::live {

inline Item lightAt(std::size_t index) {
    return {ItemKind::Light, index};
}

inline void changeOne(Draft& draft, Item item, std::optional<Values> values) {
    draft.change(std::array{ItemChange{item, std::move(values)}});
    draft.endStep();
}

inline void reshape(Draft& draft, Item item, const Geometry& geometry) {
    changeOne(draft, item, valuesWith(draft.loaded(), item, geometry));
}

inline void moveBy(Draft& draft, std::size_t light, Point by) {
    reshape(draft, lightAt(light), movedBy(*geometryOf(draft.level(), lightAt(light)), by));
}

inline void resize(Draft& draft, std::size_t light, float radius) {
    auto geometry = std::get<LightGeometry>(*geometryOf(draft.level(), lightAt(light)));
    geometry.radius = radius;
    reshape(draft, lightAt(light), geometry);
}

inline void setKey(Draft& draft, Item item, std::string_view key, std::string_view value) {
    Values values = valuesOf(draft.loaded(), item);
    setValue(values, key, value);
    changeOne(draft, item, values);
}

inline std::size_t addLight(Draft& draft, Point position) {
    return draft.add(std::array{NewItem{ItemKind::Light, "", valuesAt(position)}}).front().index;
}

}  // namespace lightbake::live
