#pragma once

#include <functional>
#include <lightbake/maps/map_survey.hpp>
#include <set>
#include <string>

#include "field_hints.hpp"
#include "map_model.hpp"
#include "map_settings.hpp"

namespace lightbake::maps {

/// A JSON object of these properties, or empty if there are none.
[[nodiscard]] std::string dataOf(Properties properties);

/// The one ring that no other key takes, if nothing else is named as the radius. Else null.
[[nodiscard]] const MapProperty* ringForRadius(Properties properties, const MapSettings& settings);

/// Whether a property that the editor draws as a ring gives this light its radius, by any rule.
[[nodiscard]] bool hasRingAsRadius(Properties properties, const MapSettings& settings);

/// Turns objects into lights. The level's `fields` win over properties of the keys' names, and those over the shape.
class LightMaker {
public:
    LightMaker(Loader& loader, const MapSettings& settings, MapSurvey& survey)
        : m_loader(loader), m_settings(settings), m_survey(survey), m_hints(loader, settings, survey) {}

    [[nodiscard]] LightDraft make(const MapObject& object, Properties properties);

    /// Sets a key of anything but a light. One that lights have too obeys their `fields`. False if the property is
    /// left for `data`.
    bool setOtherKey(const Key& key, const MapProperty& property, void* owner, Origin& origin);

    /// Warns of unused `from` rules, and of properties that look meant for a key. `tileSize` is only for hints.
    void finish(double tileSize);

private:
    using PropertyRefs = std::vector<const MapProperty*>;

    // Each of these removes from `rest` the properties that it takes.

    /// Returns whether the radius is the object's own width.
    bool takeFields(LightDraft& draft, const MapObject& object, PropertyRefs& rest);
    void takeOwnNames(LightDraft& draft, PropertyRefs& rest);
    void takeRing(LightDraft& draft, Properties properties, PropertyRefs& rest);
    void takeChannels(LightDraft& draft, PropertyRefs& rest);

    /// The outline that gives the light, in the world: that of a polyline or merged cells, or any with a true `source`.
    [[nodiscard]] std::optional<Outline> takeSource(const MapObject& object, PropertyRefs& rest) const;

    /// Applies `rule`, if it is not null.
    void set(LightDraft& draft, const Key& key, const MapProperty& property, const FieldRule* rule);
    void assign(const Key& key, const MapProperty& property, const FieldRule* rule,
                const std::function<bool(const Value&)>& store);
    void setShape(LightDraft& draft, const MapObject& object, bool isMarker);
    void setSource(LightDraft& draft, Outline inWorld, Span where);
    void turnWithTile(LightDraft& draft, const MapObject& object);
    [[nodiscard]] std::optional<Value> plainValue(const Key& key, const MapProperty& property, const FieldRule* rule);

    Loader& m_loader;
    const MapSettings& m_settings;
    MapSurvey& m_survey;
    FieldHints m_hints;
    std::set<const FieldRule*> m_usedRules;
    bool m_madeAny = false;
};

}  // namespace lightbake::maps
