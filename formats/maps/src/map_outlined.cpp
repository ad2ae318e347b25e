// The part of `MapImport` that makes walls, zones and areas.

#include <algorithm>
#include <lightbake/fields.hpp>
#include <lightbake/text.hpp>
#include <unordered_map>

#include "cell_union.hpp"
#include "map_import.hpp"
#include "map_walls.hpp"

namespace lightbake::maps {

/// All but the outline. Walls of cells keep no `data`, and take only newer keys: a torch's `color` is not its wall's.
OutlinedDraft MapImport::draftOf(Scope scope, const MapObject& object, const Picked& picked, bool isCell) {
    OutlinedDraft draft(scope);
    draft.origin.span = object.span;
    draft.origin.isTraced = scope == Scope::Wall && picked.roles.isTraced;
    for (const Selector* filter : picked.roles.filters) {
        if (filter->takes == scope && filter->outlinedDefaults) draft.take(*filter->outlinedDefaults);
    }
    if (auto* wall = std::get_if<Wall>(&draft.thing); wall && !object.enabled) wall->enabled = false;

    std::vector<const MapProperty*> rest;
    for (const MapProperty* property : picked.properties) {
        const Key* key = keyOfProperty(property->name, scope);
        const bool isKey = key && key->name != "id" && (!isCell || scope != Scope::Wall || key->isNewer);
        if (!isKey || !m_lightMaker.setOtherKey(*key, *property, draft.owner(), draft.origin)) rest.push_back(property);
    }
    if (std::string data = isCell ? "" : dataOf(rest); !data.empty()) draft.data() = std::move(data);
    return draft;
}

void MapImport::addOutlinedObject(Scope scope, const MapObject& object, const Picked& picked) {
    const OutlinedDraft draft = draftOf(scope, object, picked, false);
    OutlinedList& list = m_outlined[draft.thing.index()];
    const std::size_t first = list.drafts.size();
    const auto addAll = [&](const std::vector<MapObject>& shapes, const Affine* toWorld) {
        for (const MapObject& shape : shapes) {
            auto outline = outlineOf(shape, toWorld ? shape.toWorld.then(*toWorld) : shape.toWorld);
            if (outline) addOutlined(draft, std::move(*outline));
        }
    };
    if (draft.origin.isTraced) {
        addAll(m_artShapes.of(object), nullptr);
    } else if (object.collision && scope == Scope::Wall) {
        addAll(*object.collision, &object.shapesToWorld);
    } else {
        addAll(m_evenOdd.solidsOf(object), nullptr);
    }
    // Only walls may share an id.
    const std::size_t count = list.drafts.size() - first;
    if (!object.name.empty() && (count == 1 || (count > 1 && scope == Scope::Wall)))
        list.named.push_back({first, trimmed(object.name), count});
}

void MapImport::addOutlinedCells(Scope scope, CellLayer& cells, std::span<const Picked> kinds) {
    if (std::ranges::none_of(kinds, [&](const Picked& kind) { return kind.roles.is(scope); })) return;
    // Kinds with equal keys are one group, whose cells can be merged.
    std::vector<OutlinedDraft> drafts;
    std::map<std::tuple<std::uint64_t, bool, std::vector<std::string>>, std::uint32_t> groupOfKeys;
    std::vector<std::uint32_t> groups(kinds.size());
    std::vector<std::vector<MapObject>> traced(kinds.size());
    CellLayer shaped{cells.grid, cells.outline, std::move(cells.blocks), cells.kinds};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (!kinds[i].roles.is(scope)) continue;
        MapObject& kind = shaped.kinds[i];
        OutlinedDraft draft = draftOf(scope, kind, kinds[i], true);
        if (scope != Scope::Wall) kind.collision = nullptr;
        if (draft.origin.isTraced) {
            traced[i] = m_artShapes.of(kind);
            if (traced[i].empty()) continue;
            kind.collision = &traced[i];
            kind.shapesToWorld = {};
        }
        const auto [group, isNew] = groupOfKeys.try_emplace(
            {hashOfValues(keysOf(scope), draft.owner()), draft.origin.isTraced, draft.origin.ignoredRules},
            static_cast<std::uint32_t>(drafts.size() + 1));
        if (isNew) drafts.push_back(std::move(draft));
        groups[i] = group->second;
    }
    // An area is feathered along its outline, so its cells must have no outline between them.
    std::vector<std::vector<Outline>> areas(scope == Scope::Area ? drafts.size() : 0);
    std::size_t pieces = 0;
    m_tallies.back().cells[OutlinedDraft(scope).thing.index()] +=
        outlineCells(shaped, groups, [&](Outline outline, std::uint32_t group) {
            if (areas.empty()) return addOutlined(drafts[group - 1], std::move(outline));
            if (++pieces > limits::wallEdges / 4) refuseWallEdges(drafts[group - 1].origin.span, "area");
            areas[group - 1].push_back(std::move(outline));
        });
    for (std::size_t group = 0; group < areas.size(); ++group) {
        if (!areas[group].empty()) addOutlined(drafts[group], unionOfCells(areas[group]));
    }
    cells.blocks = std::move(shaped.blocks);
}

void MapImport::addOutlined(const OutlinedDraft& keys, Outline outline) {
    const std::size_t kind = keys.thing.index();
    OutlinedList& list = m_outlined[kind];
    OutlinedDraft& draft = list.drafts.emplace_back(keys);
    // The loader counts again, with the level's own. This count only bounds memory.
    list.edges += edgeCountOf(outline);
    if (list.edges > limits::wallEdges) refuseWallEdges(draft.origin.span, outlinedKinds[kind].noun);
    m_propertyCost += draft.data().size() + draft.id().size() + bytesOfNames(draft.origin.ignoredRules);
    if (const auto* zone = std::get_if<Zone>(&draft.thing)) m_propertyCost += bytesOfNames(zone->states);
    spendOnProperties({}, draft.origin.span);
    draft.outline() = std::move(outline);
    ++m_tallies.back().outlined[kind];
}

void MapImport::nameOutlined(OutlinedList& list) {
    if (list.named.empty()) return;
    std::unordered_map<std::string, int> uses;
    for (const std::string_view id : list.drafts.front().idsOfItsKind(m_loader.result().level)) ++uses[lowerCase(id)];
    for (const Named& named : list.named) ++uses[lowerCase(named.name)];
    for (const Named& named : list.named) {
        if (uses[lowerCase(named.name)] > 1) continue;
        for (OutlinedDraft& draft : std::span(list.drafts).subspan(named.index, named.count)) draft.id() = named.name;
    }
}

}  // namespace lightbake::maps
