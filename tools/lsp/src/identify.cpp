#include "identify.hpp"

#include <algorithm>
#include <lightbake/file_kind.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/source_io.hpp>
#include <nlohmann/json.hpp>

#include "includers.hpp"

namespace lightbake::lsp {
namespace {

/// Other programs have a "level.json" too, and "lights" among their keys.
bool hasMostlyLevelKeys(JsonValue root) {
    std::size_t known = 0;
    for (const JsonMember member : root.members()) known += findKey(Scope::Level, member.name.string()) ? 1 : 0;
    return root.is(JsonKind::Object) && (root.size() == 0 || 2 * known > root.size());
}

bool isLevelOnDisk(const std::filesystem::path& path) {
    if (kindOfFile(path) != FileKind::Json) return false;
    std::string text = readSource(path).text;
    if (!hasMostlyLevelKeys(JsonDocument(text).root())) return false;
    Project visit;
    visit.open(uriOfPath(path), std::move(text), {});
    return !visit.levels().empty();
}

}  // namespace

Json identify(Project& project, const Client& client, JsonValue params) {
    const std::filesystem::path path = pathOfUri(neededString(params["textDocument"], "uri"));
    const auto readsIt = [&path](const Analysis* level) { return level->indexOf(path).has_value(); };
    try {
        if (std::ranges::none_of(project.levels(), readsIt) && !isLevelOnDisk(path) &&
            std::ranges::none_of(findIncluders(path, client.folders), isLevelOnDisk)) {
            return {};
        }
        const std::string text = readSource(path).text;
        const FileKind kind = kindOfFile(path, text);
        if (kind == FileKind::List) return "list";
        return kind == FileKind::Json && !isMapJson(JsonDocument(text).root()) ? Json("level") : Json();
    } catch (const Failure&) {
        return {};
    }
}

}  // namespace lightbake::lsp
