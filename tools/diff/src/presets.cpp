#include "presets.hpp"

#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/text.hpp>
#include <set>

namespace lightbake::diff {

std::map<std::string, std::string> writtenPresetNames(const LoadedLevel& loaded) {
    std::map<std::string, std::string> names;
    std::set<std::uint32_t> files;
    for (const auto& [name, origin] : loaded.origins.presets) {
        names[name] = name;
        if (origin.span) files.insert(origin.span.file);
    }
    for (const std::uint32_t file : files) {
        const JsonDocument document(loaded.sources[file]->text);
        for (const JsonMember table : document.root().members()) {
            if (findKey(Scope::Level, table.name.string()) != findKey(Scope::Level, "presets")) continue;
            for (const JsonMember preset : table.value.members()) {
                const std::string_view written = trimmed(preset.name.string());
                names[lowerCase(written)] = written;
            }
        }
    }
    return names;
}

std::string baseOf(const LoadedLevel& loaded, const std::string& preset) {
    const auto found = loaded.origins.presetBases.find(preset);
    return found == loaded.origins.presetBases.end() ? "" : found->second;
}

std::optional<std::string> setterOf(std::string_view key, std::string preset, const LoadedLevel& before,
                                    const LoadedLevel& after) {
    // The loader refuses loops, so the chain ends.
    for (; !preset.empty(); preset = baseOf(after, preset)) {
        const auto old = before.origins.presets.find(preset);
        const auto now = after.origins.presets.find(preset);
        if (old == before.origins.presets.end() || now == after.origins.presets.end()) return std::nullopt;
        if (old->second.find(key) || now->second.find(key) || baseOf(before, preset) != baseOf(after, preset))
            return preset;
    }
    if (before.origins.defaults.find(key) || after.origins.defaults.find(key)) return "";
    return std::nullopt;
}

}  // namespace lightbake::diff
