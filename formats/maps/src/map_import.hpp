#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "art_builder.hpp"
#include "art_shapes.hpp"
#include "even_odd.hpp"
#include "map_lights.hpp"
#include "map_picker.hpp"
#include "outlined.hpp"

namespace lightbake::maps {

/// Takes the layers of a map in any format, and adds their lights, walls, zones, areas and art to the level.
class MapImport {
public:
    MapImport(Loader& loader, const MapSettings& settings, MapSurvey& survey);

    [[nodiscard]] Loader& loader() { return m_loader; }
    [[nodiscard]] const MapSettings& settings() const { return m_settings; }
    [[nodiscard]] MapSurvey& survey() { return m_survey; }
    [[nodiscard]] MapFiles& files() { return m_files; }
    [[nodiscard]] ArtBuilder& art() { return m_art; }

    /// The level gave an empty list of lights, so it wants the map for its art or walls alone.
    [[nodiscard]] bool wantsNoLights() const { return m_settings.lights && m_settings.lights->empty(); }

    // Each applies only if the level does not set the value itself.

    void setBounds(const Rect& bounds, Span where);
    void setAmbient(Color ambient);
    void setTileSize(double pixels);

    /// Takes the ambient light and the newer keys of a level from a map's properties. The last one wins.
    void takeMapProperties(const PropertyList& properties);

    void declareClass(std::string_view name) { m_picker.declareClass(name); }

    void declareTileset(std::string_view name) { m_picker.declareTileset(name); }

    /// Notes a file of class defaults that only a search of the disk found.
    void foundClassFile(std::uint32_t file) { m_foundClassFiles.insert(file); }

    /// Interns a generated string, so that it lives as long as the files' text.
    [[nodiscard]] std::string_view keep(std::string text) { return m_keptTexts.emplace_back(std::move(text)); }

    /// A list reaches a light's key as the text of its JSON. An empty one is not set.
    [[nodiscard]] MapProperty::Content keepList(std::string json);

    /// Converts a boolean, a number, a string or a list.
    [[nodiscard]] MapProperty::Content contentOf(JsonValue value);

    /// Counts cells against the limit, before they are read.
    void reserveCells(std::uint64_t count, Span where);

    /// Starts the layer that objects and cells are added to. Returns whether its art is needed.
    bool enter(const MapLayer& layer, bool visible = true);

    /// Adds the art of the layer that was entered last.
    void addArt(ArtLayer art);

    /// Whether the layer's objects and cells need their `art`.
    [[nodiscard]] bool tracesArt() const { return m_picker.tracesArt(); }
    void noteImageLayer(const MapLayer& layer) { m_picker.noteImageLayer(layer.name); }

    void addObject(MapObject object);
    void addCells(CellLayer& cells);

    /// What of an object, or of a kind of cell, would place a light or a wall if it were added.
    struct PartsUsed {
        bool center = false;
        bool box = false;
        bool shapes = false;
    };
    [[nodiscard]] PartsUsed partsUsed(MapObject object, bool isCell);

    void finish();

private:
    struct Tally {
        std::string_view layer;
        std::size_t lights = 0;
        std::array<std::size_t, outlinedKinds.size()> outlined{};
        std::array<std::size_t, outlinedKinds.size()> cells{};
    };

    /// An object whose name is the id of its light, or of all its walls, unless another has that name too.
    struct Named {
        std::size_t index;
        std::string_view name;
        std::size_t count = 1;
    };

    /// All the things of one kind.
    struct OutlinedList {
        std::vector<OutlinedDraft> drafts;
        std::vector<Named> named;
        std::uint64_t edges = 0;
    };

    struct ShapeLight {
        const MapObject* shape;
        std::vector<const MapProperty*> properties;
        Selectors filters;
    };

    /// The shapes on a tile, by what they are in the current layer.
    struct TileParts {
        std::vector<MapObject> collision;
        std::vector<ShapeLight> lights;
        std::vector<ShapeLight> lightsIfTileIsOne;  ///< Those too, and all others of a light's class.
    };

    struct Picked {
        std::vector<const MapProperty*> properties;
        MapPicker::Roles roles;
        std::span<const ShapeLight> shapeLights;
    };

    /// Also sets the object's `collision`.
    [[nodiscard]] Picked pick(MapObject& object, bool isCell);
    [[nodiscard]] const TileParts& partsOf(const std::vector<MapObject>& shapes);
    void addLights(const MapObject& object, const Picked& picked);

    /// Adds one light for each island of merged cells, and clears `isLight` in their kinds.
    void addMergedLights(CellLayer& cells, std::vector<Picked>& kinds);

    [[nodiscard]] std::vector<const MapProperty*> propertiesOf(const MapObject& object);
    void spendOnProperties(Properties properties, Span where);
    void noteFoundDefaults(Properties properties, Span where);
    void askToNameProject();
    void addLight(const MapObject& object, Properties properties, const Selectors& filters);
    [[nodiscard]] std::uint32_t lightDefaultsOf(const Selectors& filters);
    void nameLights();

    // In map_outlined.cpp.

    [[nodiscard]] OutlinedDraft draftOf(Scope scope, const MapObject& object, const Picked& picked, bool isCell);
    void addOutlinedObject(Scope scope, const MapObject& object, const Picked& picked);
    void addOutlinedCells(Scope scope, CellLayer& cells, std::span<const Picked> kinds);
    void addOutlined(const OutlinedDraft& keys, Outline outline);
    void nameOutlined(OutlinedList& list);

    [[nodiscard]] std::string describeOutlined(std::size_t kind) const;
    void report();

    Loader& m_loader;
    const MapSettings& m_settings;
    MapSurvey& m_survey;
    MapFiles m_files;
    ArtBuilder m_art;
    MapPicker m_picker;
    LightMaker m_lightMaker;
    EvenOddFill m_evenOdd;
    ArtShapes m_artShapes;

    std::deque<std::string> m_keptTexts;
    MapLayer m_layer;
    std::map<const std::vector<MapObject>*, TileParts> m_tileParts;
    std::vector<Tally> m_tallies;
    std::vector<LightDraft> m_lights;
    std::vector<std::uint32_t> m_lightDefaults;  ///< For each light, as `LevelAssembly::openDefaults` names them.
    std::map<Selectors, std::uint32_t> m_defaultsOfFilters;
    std::array<OutlinedList, outlinedKinds.size()> m_outlined;
    std::vector<Named> m_namedLights;
    std::set<std::uint32_t> m_foundClassFiles;
    std::optional<Span> m_takesFoundDefaults;           ///< The first object that takes a default from one of those.
    std::map<std::string_view, Span> m_foundLevelKeys;  ///< The level's keys that have such a default.
    double m_tileSize = 0;
    std::uint64_t m_cells = 0;
    std::uint64_t m_propertyCost = 0;
};

}  // namespace lightbake::maps
