#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <lightbake/codes.hpp>
#include <lightbake/export.hpp>
#include <lightbake/fields.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/reading/base64.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>
#include <map>

#include "checksum.hpp"
#include "json_lists.hpp"
#include "saved_game.hpp"

namespace lightbake {
namespace {

/// The members of one JSON object. An empty value is left out.
class ObjectText {
public:
    explicit ObjectText(std::string_view gap = ", ") : m_gap(gap) {}

    ObjectText& add(std::string_view name, std::string_view value) {
        if (value.empty()) return *this;
        if (!m_text.empty()) m_text += m_gap;
        m_text.append("\"").append(name).append("\": ").append(value);
        return *this;
    }

    [[nodiscard]] const std::string& members() const { return m_text; }
    [[nodiscard]] std::string text() const { return m_text.empty() ? "" : "{" + m_text + "}"; }

private:
    std::string_view m_gap;
    std::string m_text;
};

std::string idText(const std::string& id) {
    return id.empty() ? "" : jsonString(id);
}

bool isEmptyOrUnedited(const std::filesystem::path& path) {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(path, absent);
    if (absent || size == 0) return true;
    if (size > limits::textBytes) return false;
    return matchesItsChecksum(readTextBytes(path));
}

/// Hex wherever that is exact.
std::string colorText(const Color& color) {
    const std::string hex = toHex(color, true);
    if (parseColor(hex).color == color) return jsonString(hex);
    return jsonList(std::array{color.r, color.g, color.b, color.a}, [](float channel) { return jsonNumber(channel); });
}

std::string indicesText(const std::vector<std::size_t>& indices) {
    return jsonList(indices, [](std::size_t index) { return std::to_string(index); });
}

std::string flashText(const SavedFlash& flash) {
    ObjectText object;
    object.add("light", std::to_string(flash.light)).add("intensity", jsonNumber(flash.intensity));
    return object.add("elapsed", std::to_string(flash.elapsed)).add("duration", std::to_string(flash.duration)).text();
}

std::string holdText(const std::pair<const std::size_t, Hold>& held) {
    ObjectText object;
    object.add("index", std::to_string(held.first)).add("on", held.second.isOn ? "true" : "false");
    if (held.second.released > 0) object.add("released", jsonNumber(held.second.released));
    return object.add("until", jsonString(holdEndNames[static_cast<std::size_t>(held.second.until)])).text();
}

std::string activeStateText(const ActiveState& state) {
    ObjectText object;
    if (!state.name.empty()) object.add("name", jsonString(state.name));
    if (state.fadingFrom.empty()) return object.text();
    object.add("from", jsonTable(state.fadingFrom, [](float share) { return jsonNumber(share); }));
    return object.add("elapsed", std::to_string(state.elapsed)).add("duration", std::to_string(state.duration)).text();
}

class Exporter {
public:
    Exporter(const Level& level, const std::filesystem::path& folder) : m_level(level) {
        std::error_code error;
        m_folder = os::realPath(folder / ".", error);
    }

    std::string text() {
        static const Level plain;
        ObjectText object(",\n  ");
        object.add("version", "1");
        // An explicit size starts at 0,0, so leave it out for a map that starts elsewhere.
        if (m_level.size && (m_level.map.file.empty() || m_level.origin == Point{} || m_level.savedGame))
            object.add("size", jsonNumbers({1.0 * m_level.size->width, 1.0 * m_level.size->height}));
        object.add("background", pathText(m_level.background)).add("map", mapText());
        object.add("unlit", pathText(m_level.unlit));
        for (const Key& key : keysOf(Scope::Level)) {
            const auto differs = [this](const Key& one) { return !haveSameValue(one, &m_level, &plain); };
            if (key.type == KeyType::Group) object.add(key.name, groupText(key, &m_level, differs));
            if (!key.field || key.type == KeyType::Any || isInGroup(key)) continue;
            // A map would otherwise put its own values in their place.
            const bool isNeeded =
                (key.name == "ambient" && (m_level.settings.mode == Mode::Multiply || m_level.savedGame)) ||
                ((key.name == "wall_light_depth" || key.name == "wall_height") && !m_level.map.file.empty());
            if (isNeeded || differs(key)) object.add(key.name, valueText(key, &m_level));
        }
        ObjectText defaults = lightText(m_level.defaults, Light(), false);
        if (keepsDefaultPreset()) defaults.add("preset", jsonString(m_level.defaults.preset));
        object.add("data", dataText(m_level.data)).add("defaults", defaults.text());
        object.add("presets", block(m_level.presets, '{', [this](const auto& preset) {
                       return jsonString(preset.first) + ": {" +
                              lightText(preset.second, m_level.defaults, false).members() + "}";
                   }));
        const std::string lights = block(m_level.lights, '[', [this](const Light& light) { return placedText(light); });
        object.add("lights", lights.empty() ? "[]" : std::string_view(lights));
        std::vector<Wall> walls = m_level.walls;
        const std::vector<Rect> grid =
            m_level.savedGame ? takeGridFrom(walls, *m_level.savedGame) : std::vector<Rect>();
        object.add("walls", block(walls, '[', [this](const Wall& wall) { return outlinedText(wall, Scope::Wall); }));
        object.add("areas",
                   block(m_level.areas, '[', [this](const Area& area) { return outlinedText(area, Scope::Area); }));
        object.add("zones",
                   block(m_level.zones, '[', [this](const Zone& zone) { return outlinedText(zone, Scope::Zone); }));
        object.add("day",
                   block(m_level.day, '[', [this](const State& one) { return stateText(one, Scope::Keyframe); }));
        object.add("states", block(m_level.states, '{', [this](const State& state) {
                       return jsonString(state.name) + ": " + stateText(state, Scope::State);
                   }));
        if (m_level.savedGame) object.add("saved_game", savedGameText(*m_level.savedGame, grid));
        return withChecksum("{\n  " + object.members());
    }

private:
    std::string savedGameText(const SavedGame& saved, const std::vector<Rect>& grid) {
        ObjectText object;
        object.add("microseconds", std::to_string(saved.microseconds));
        if (m_level.origin != Point{}) object.add("origin", jsonNumbers({m_level.origin.x, m_level.origin.y}));
        if (saved.pixelsPerUnit) object.add("pixels_per_unit", jsonNumber(*saved.pixelsPerUnit));
        object.add("flashes", block(saved.flashes, '[', flashText));
        object.add("levels", block(saved.chunks, '[', [this](const SavedChunk& chunk) { return chunkText(chunk); }));
        object.add("casters", block(saved.casters, '[', [this](const SavedCaster& one) { return casterText(one); }));
        object.add("state", activeStateText(saved.state));
        object.add("held_lights", block(saved.heldLights, '[', holdText));
        object.add("held_walls", block(saved.heldWalls, '[', holdText));
        object.add("grid", block(grid, '[', jsonRect));
        object.add("images", block(saved.images, '{', [this](const auto& image) {
                       return pathText(image.first) + ": " + jsonString(toBase64(*image.second));
                   }));
        return object.text();
    }

    /// Of a keyframe or a state.
    std::string stateText(const State& state, Scope scope) {
        static const State plain;
        const auto differs = [&](const Key& key) { return !haveSameValue(key, &state, &plain); };
        ObjectText object;
        for (const Key& key : keysOf(scope)) {
            if (key.type == KeyType::Group) object.add(key.name, groupText(key, &state, differs));
            if (key.field && !isInGroup(key)) object.add(key.name, valueText(key, &state));
        }
        return "{" + object.members() + "}";
    }

    std::string chunkText(const SavedChunk& chunk) {
        ObjectText object;
        object.add("path", jsonString(pathToText(chunk.path)))
            .add("offset", jsonNumbers({chunk.offset.x, chunk.offset.y}));
        object.add("lights", indicesText(chunk.lights)).add("walls", indicesText(chunk.walls));
        return object.add("areas", chunk.areas.empty() ? "" : indicesText(chunk.areas)).text();
    }

    std::string casterText(const SavedCaster& saved) {
        const auto& [wall, position, angle] = saved.caster;
        ObjectText object;
        object.add("wall", outlinedText(wall, Scope::Wall)).add("position", jsonNumbers({position.x, position.y}));
        return object.add("angle", jsonNumber(angle)).add("lights", indicesText(saved.lights)).text();
    }

    [[nodiscard]] bool keepsDefaultPreset() const {
        return m_level.savedGame && m_level.presets.contains(m_level.defaults.preset);
    }

    /// A game may have put anything there.
    [[nodiscard]] std::string dataText(const std::string& data) const {
        if (data.empty()) return {};
        const JsonDocument document(data);
        const bool isJson = document.problems().empty();
        if (!m_level.savedGame) return isJson ? document.root().compact() : jsonString(data);
        // In the file it is nested up to five levels deep.
        const bool readsBack = isJson && isUtf8(data) && document.root().compact() == data && data != "null" &&
                               !document.root()[rawDataName] &&
                               JsonDocument("[[[[[" + data + "]]]]]").problems().empty();
        return readsBack ? data : ObjectText().add(rawDataName, jsonString(toBase64(data))).text();
    }

    [[nodiscard]] std::string valueText(const Key& key, const void* owner) {
        const Field field = key.field(const_cast<void*>(owner));  // Only read.
        if (key.type == KeyType::Any) return dataText(*std::get<std::string*>(field));
        if (key.name == "normals" && !m_level.normals.empty()) return pathText(m_level.normals);
        if (const auto* color = std::get_if<std::optional<Color>*>(&field)) return **color ? colorText(***color) : "";
        if (const auto* colors = std::get_if<ByName<Color>*>(&field)) return jsonTable(**colors, colorText);
        if (key.type == KeyType::Color) return colorText(*std::get<Color*>(field));
        if (key.type == KeyType::Colors) return jsonList(*std::get<std::vector<Color>*>(field), colorText);
        return valueOf(key, owner);
    }

    /// Empty if none of its keys differs.
    [[nodiscard]] std::string groupText(const Key& group, const void* owner, const auto& differs) {
        if (std::ranges::none_of(keysIn(group), differs)) return {};
        ObjectText object;
        for (const Key& key : keysIn(group)) {
            // A seed of 0 is no value, but asks for the default.
            if (key.type == KeyType::Integer && !differs(key)) continue;
            object.add(key.name.substr(group.name.size() + 1), valueText(key, owner));
        }
        return object.text();
    }

    /// One item a line.
    template <typename Items, typename Write>
    std::string block(const Items& items, char bracket, Write write) {
        std::string text;
        for (const auto& item : items)
            text.append(text.empty() ? std::string(1, bracket) : ",").append("\n    ") += write(item);
        if (!text.empty()) text += bracket == '[' ? "\n  ]" : "\n  }";
        return text;
    }

    std::string pathText(const std::filesystem::path& path) {
        if (path.empty()) return {};
        const auto [entry, isNew] = m_paths.try_emplace(path.native());
        if (isNew) {
            std::error_code error;
            const auto folder = os::absolutePath(path).parent_path();
            const auto relative = (os::realPath(folder, error) / path.filename()).lexically_relative(m_folder);
            // A save has copies of the files that it needs.
            if (relative.empty() && !m_level.savedGame && !error && folder.has_root_name()) {
                throw Failure(codes::cannotWrite, path, "an export on another drive cannot name this file",
                              "write the export to the level's drive");
            }
            const std::string text = pathToText(relative.empty() ? path : relative);
            // Without a dot or a slash, an image would read as a shape's name.
            entry->second = jsonString(text.find_first_of("./") == std::string::npos ? "./" + text : text);
        }
        return entry->second;
    }

    /// The map's lights and walls are among the level's by now, so it is named for its art alone.
    std::string mapText() {
        const MapReference& map = m_level.map;
        if (map.file.empty()) return {};
        ObjectText object;
        object.add("file", pathText(map.file)).add("level", map.level.empty() ? "" : jsonString(map.level));
        object.add("hide", map.hide.empty() ? "" : jsonList(map.hide, jsonString));
        object.add("unlit", map.unlit.empty() ? "" : jsonList(map.unlit, jsonString));
        return object.add("lights", "[]").add("walls", "[]").text();
    }

    std::string lightValue(const Key& key, const Light& light) {
        if (key.type == KeyType::Shape && light.shape == Shape::Image) {
            return light.image.empty() ? "\"soft\"" : pathText(light.image);
        }
        if (key.type == KeyType::Any) return light.data.empty() ? "null" : dataText(light.data);
        if (key.type == KeyType::Source && !light.source) return "false";
        std::string value = valueText(key, &light);
        if (!value.empty()) return value;
        return key.type == KeyType::Boolean ? "true" : "\"\"";
    }

    /// Writes the keys that differ from a default light or from `base`.
    ObjectText lightText(const Light& light, const Light& base, bool isPlaced) {
        static const Light plain;
        const auto differs = [&](const Key& key) {
            return !haveSameValue(key, &light, &plain) || !haveSameValue(key, &light, &base);
        };
        ObjectText object;
        if (isPlaced) object.add("id", idText(light.id));
        for (const Key& key : keysOf(Scope::Light)) {
            if (key.type == KeyType::Group) object.add(key.name, groupText(key, &light, differs));
            if (!key.field || key.name == "id" || key.name == "preset" || isInGroup(key)) continue;
            const bool isAlways =
                key.required || key.name == "color" || key.name == "intensity" || key.name == "radius";
            if ((isPlaced && isAlways) || differs(key)) object.add(key.name, lightValue(key, light));
        }
        return object;
    }

    std::string placedText(const Light& light) {
        const auto preset = m_level.presets.find(lowerCase(trimmed(light.preset)));
        const bool hasPreset = !light.preset.empty() && preset != m_level.presets.end();
        ObjectText object = lightText(light, hasPreset ? preset->second : m_level.defaults, true);
        if (m_level.savedGame && (!light.preset.empty() || keepsDefaultPreset())) {
            object.add("preset", jsonString(light.preset));
        } else if (hasPreset) {
            object.add("preset", jsonString(preset->first));
        }
        return object.text();
    }

    template <typename Thing>
    std::string outlinedText(const Thing& thing, Scope scope) {
        static const Thing plain;
        ObjectText object;
        object.add("id", idText(thing.id));
        const auto [name, numbers] = jsonOutline(thing.outline);
        object.add(name, numbers);
        for (const Key& key : keysOf(scope)) {
            if (!key.field || key.name == "id" || haveSameValue(key, &thing, &plain)) continue;
            object.add(key.name, valueText(key, &thing));
        }
        return object.text();
    }

    const Level& m_level;
    std::filesystem::path m_folder;
    std::map<std::filesystem::path::string_type, std::string> m_paths;
};

}  // namespace

std::string exportLevel(const Level& level, const std::filesystem::path& folder) {
    return Exporter(level, folder).text();
}

void writeExport(const Level& level, const std::filesystem::path& path) {
    const std::string text = exportLevel(level, path.parent_path());
    if (text.size() > limits::textBytes) {
        throw Failure(codes::limitExceeded, path,
                      fmt::format("this would be over the limit of {} MiB for a text file, and could not be loaded",
                                  limits::textBytes >> 20),
                      "split the level");
    }
    if (!isEmptyOrUnedited(path)) {
        throw Failure(codes::usage, path, "this file is not an unedited export or save, so it is not written over",
                      "name another file, or delete this one first");
    }
    writeAtomically(path, text);
}

}  // namespace lightbake
