#include "request.hpp"

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/normal_maps.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

namespace lightbake::preview {
namespace {

/// At most `maxFields` fields: the last keeps its commas.
std::vector<std::string_view> splitAtCommas(std::string_view text, std::size_t maxFields) {
    std::vector<std::string_view> fields;
    for (auto comma = text.find(','); comma != text.npos && fields.size() + 1 < maxFields; comma = text.find(',')) {
        fields.push_back(text.substr(0, comma));
        text.remove_prefix(comma + 1);
    }
    fields.push_back(text);
    return fields;
}

/// Nullopt if the field is missing, not a number, or out of range.
std::optional<double> coordinateIn(const std::vector<std::string_view>& fields, std::size_t index) {
    const std::optional<double> number = index < fields.size() ? parseNumber(fields[index]) : std::nullopt;
    return number && std::abs(*number) <= limits::coordinate ? number : std::nullopt;
}

Light presetNamed(const Level& level, std::string_view name) {
    const auto found = level.presets.find(lowerCase(name));
    if (found != level.presets.end()) {
        Light light = found->second;
        light.preset = found->first;
        return light;
    }
    std::vector<std::string_view> names;
    names.reserve(level.presets.size());
    for (const auto& preset : level.presets) names.emplace_back(preset.first);
    throw Failure(codes::usage, level.path, "--light: this level has no preset called " + inQuotes(name),
                  names.empty() ? "leave the preset out" : "use " + alternatives(names));
}

Light parseTrialLight(const Level& level, const std::string& text) {
    const auto fields = splitAtCommas(text, 3);
    const auto x = coordinateIn(fields, 0);
    const auto y = coordinateIn(fields, 1);
    if (!x || !y) {
        throw Failure(codes::usage, {}, "--light takes X,Y or X,Y,PRESET, not " + inQuotes(text),
                      "for example --light 420,310,torch");
    }
    Light light = fields.size() == 3 ? presetNamed(level, trimmed(fields[2])) : level.defaults;
    light.position = {*x, *y};
    light.enabled = true;
    light.group.clear();  // Or the day might switch it off.
    return light;
}

Region parseCrop(const std::string& text) {
    const auto fields = splitAtCommas(text, 4);
    const auto whole = [&](std::size_t index) {
        const std::optional<double> number = coordinateIn(fields, index);
        const bool isSide = index >= 2;
        if (!number || *number != std::floor(*number) || (isSide && *number < 1)) {
            throw Failure(codes::usage, {}, "--crop takes X,Y,WIDTH,HEIGHT in whole pixels, not " + inQuotes(text),
                          "for example --crop 1200,800,640,360");
        }
        return static_cast<int>(*number);
    };
    return {whole(0), whole(1), whole(2), whole(3)};
}

}  // namespace

render::Options renderOptionsOf(const Request& request) {
    if (request.lightOnly && request.unlit) {
        throw Failure(codes::usage, {}, "--light-only and --unlit leave nothing to draw together", "use one of them");
    }

    if (request.unlit && (request.heatmap || request.animate)) {
        throw Failure(codes::usage, {}, "--unlit leaves no light for --heatmap or --animate to show", "leave it out");
    }
    if (request.day && !request.animate)
        throw Failure(codes::usage, {}, "--day needs --animate", "for a day in 12 seconds, add --animate 12");
    if (request.allStates && (request.animate || request.unlit))
        throw Failure(codes::usage, {}, "--all-states cannot go with --animate or --unlit", "use one of them");
    render::Options options{.scale = request.scale, .threads = request.threads};
    if (!request.crop.empty()) options.crop = parseCrop(request.crop);
    if (request.lightOnly) options.look = render::Look::LightOnly;
    if (request.unlit) options.look = render::Look::Unlit;
    return options;
}

void applyTrials(const Request& request, LoadedLevel& loaded) {
    Level& level = loaded.level;
    if (request.day && level.day.empty())
        throw Failure(codes::usage, level.path, R"(--day: this level has no "day")", "leave it out");
    if (!request.background.empty()) {
        level.background = loaded.inputs.emplace_back(pathFromUtf8(request.background));
        level.normals.clear();
        if (const std::filesystem::path normals = normalMapOf(level); !normals.empty())
            loaded.inputs.push_back(normals);
    }
    if (!request.ambient.empty()) {
        if (level.settings.mode == Mode::Reveal) {
            throw Failure(codes::usage, level.path, R"(--ambient has no effect when "mode" is "reveal")",
                          R"(let light through with the alpha of "darkness")");
        }
        const ParsedColor parsed = parseColor(request.ambient);
        if (!parsed.color) throw Failure(codes::usage, {}, "--ambient: " + parsed.message, parsed.help);
        level.settings.ambient = *parsed.color;
        for (std::vector<State>* states : {&level.day, &level.states}) {
            for (State& state : *states) state.ambient.reset();
        }
    }
    for (const std::string& light : request.lights) {
        level.lights.push_back(parseTrialLight(level, light));
        loaded.origins.lights.emplace_back();
    }
}

}  // namespace lightbake::preview
