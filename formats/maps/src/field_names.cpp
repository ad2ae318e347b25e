#include "field_names.hpp"

#include <lightbake/text.hpp>

#include "map_model.hpp"

namespace lightbake::maps {
namespace {

struct Synonyms {
    std::string_view key;
    double factor;
    std::string_view names;  ///< Squashed, with a space on both sides of each.
};

/// What engines and games call our keys.
constexpr Synonyms synonyms[] = {
    {"intensity", 1, " brightness energy strength power luminosity luminance "},
    {"radius", 1, " range distance dist rad reach size length outerradius maxradius maxdistance maxrange "},
    {"radius", 0.5, " diameter "},
    {"spread", 1,
     " cone coneangle conesize conewidth conespread fov fieldofview arc aperture spotangle beamangle outerangle "
     "spreadangle "},
    {"spread", 2, " halfangle "},
    {"angle", 1, " direction dir rotation heading facing orientation conedirection "},
    {"color", 1, " colour col tint tintcolor rgb rgba "},
    {"enabled", 1, " enable active activated on lit switchedon turnedon starton startson startsactive "},
    {"enabled", -1, " disabled off inactive "},
    {"shadows", 1, " shadow castshadow castshadows castsshadow castsshadows shadowenabled shadowsenabled "},
    {"shadows", -1, " xray noshadow noshadows "},
    {"softness", 1, " softnesslength sourceradius "},
    {"flicker.amount", 1, " flicker flickers flickering flickerstrength flickerintensity "},
    {"flicker.speed", 1, " flickerrate flickerfrequency "},
    {"pulse.amount", 1, " pulse pulses pulsing "},
};

/// Squashed, and without the words that say only whose it is, that it is a switch, or its unit.
std::string stemOf(std::string_view name) {
    std::string stem = normalizedName(name);
    for (const std::string_view prefix : {"is", "pointlight", "spotlight", "light", "lamp", "torch", "glow"}) {
        if (stem.starts_with(prefix)) stem.erase(0, prefix.size());
    }
    for (const std::string_view unit :
         {"degrees", "degree", "deg", "radians", "rad", "pixels", "px", "tiles", "percent"}) {
        if (stem.size() > unit.size() && stem.ends_with(unit)) return stem.substr(0, stem.size() - unit.size());
    }
    return stem;
}

}  // namespace

std::optional<LikelyKey> likelyKeyOf(std::string_view name) {
    const std::string lower = lowerCase(name);
    if (lower == "distance" || lower == "range" || lower == "r")
        return LikelyKey{&lightKey("radius"), Likeness::Disputed};
    const std::string stem = stemOf(name);
    for (const Synonyms& row : synonyms) {
        if (row.names.find(' ' + stem + ' ') != std::string_view::npos)
            return LikelyKey{&lightKey(row.key), Likeness::Synonym, row.factor};
    }
    for (const Key& key : keysOf(Scope::Light)) {
        if (!key.field || key.type == KeyType::Any) continue;
        if (key.isNewer && stem != normalizedName(key.name)) continue;  // A "weight" is no misspelt "height".
        if (isNearMiss(lower, key.name)) return LikelyKey{&key, Likeness::Misspelling};
        if (stem == normalizedName(key.name)) return LikelyKey{&key, Likeness::Synonym};
    }
    return std::nullopt;
}

}  // namespace lightbake::maps
