#pragma once

#include <lightbake/maps/map_survey.hpp>
#include <limits>
#include <map>
#include <set>
#include <string>

#include "field_names.hpp"
#include "map_model.hpp"
#include "map_settings.hpp"

namespace lightbake::maps {

/// Computes the `fields` that a map probably needs. A unit is guessed from all of a property's values, so most of the
/// advice waits for `finish`.
class FieldHints {
public:
    FieldHints(Loader& loader, const MapSettings& settings, MapSurvey& survey)
        : m_loader(loader), m_settings(settings), m_survey(survey) {}

    /// A property set a key with no rule. If the key refused it, `firstDiagnostic` is the index that the error got.
    void noteUse(const Key& key, const MapProperty& property, std::optional<std::size_t> firstDiagnostic);

    /// A property goes to the data of a light whose other properties gave `draft`.
    void noteLeftover(const MapProperty& property, const LightDraft& draft);

    // Each of these reports immediately, once per name.

    void askForFormat(const Key& key, const MapProperty& property, const FieldRule* rule);
    void warnOfObject(const Key& key, const MapProperty& property);

    /// Whether the key is a newer one that the property does not fit, which must then mean something else.
    [[nodiscard]] bool meansSomethingElse(const Key& key, const MapProperty& property);

    /// Reports what looks meant for a key, and puts the members for `fields` in the survey.
    void finish(double tileSize);

private:
    /// All the values of one property that sets a key, or could.
    struct Source {
        LikelyKey likely;
        bool isUsed = false;  ///< It sets the key as the settings are.
        MapProperty first;    ///< For its name, its place and its unit.
        double min = std::numeric_limits<double>::infinity();
        double max = -std::numeric_limits<double>::infinity();
        bool hasFraction = false;
        bool hasBoolean = false;
        bool needsFormat = false;
        bool hasWrongType = false;
        bool wasRefused = false;
        std::optional<std::size_t> diagnostic;  ///< The first refusal, whose help is to show the rule.

        [[nodiscard]] bool hasNumbers() const { return min <= max; }
    };

    Source& sourceOf(const LikelyKey& likely, const MapProperty& property, bool isUsed);
    [[nodiscard]] static bool noteNumber(Source& source, const MapProperty& property);
    [[nodiscard]] bool fitsAsItIs(const Key& key, const MapProperty& property) const;
    [[nodiscard]] bool looksLikeRadians(const Source& source) const;
    [[nodiscard]] std::optional<double> guessScale(const Source& source) const;
    [[nodiscard]] std::optional<std::string> guessRule(const Source& source, bool isAlone) const;
    [[nodiscard]] std::string guessMember(const Key& key, const std::vector<const Source*>& sources) const;
    void advise(const Source& source, const std::string& setting);
    [[nodiscard]] std::string showField(const Key& key, std::string_view member) const;

    Loader& m_loader;
    const MapSettings& m_settings;
    MapSurvey& m_survey;
    double m_tileSize = 0;
    std::map<std::string, std::optional<LikelyKey>, std::less<>> m_likelyKeys;  ///< By a property's name.
    std::map<std::pair<const Key*, std::string>, Source> m_sources;             ///< By key, and name in lower case.
    std::set<std::string> m_mentioned;
};

}  // namespace lightbake::maps
