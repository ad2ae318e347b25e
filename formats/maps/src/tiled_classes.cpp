#include "tiled_classes.hpp"

#include <algorithm>
#include <lightbake/maps/class_files.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>

namespace lightbake::maps {
namespace {

/// A Tiled project in the folder, or else a file of object types, or empty.
std::string classFileIn(const std::filesystem::path& folder) {
    std::string project;
    std::string types;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = pathToText(entry->path().filename());
        if (isTiledProject(name) && (project.empty() || name < project)) project = name;
        if (isTiledObjectTypes(name)) types = name;
    }
    return project.empty() ? types : project;
}

/// From the map's folder. The search goes no higher than a level may name files.
std::string nearestClassFile(const std::filesystem::path& map, const LoadOptions& options) {
    std::error_code error;
    std::filesystem::path folder = os::realPath(os::absolutePath(map).parent_path(), error);
    for (std::string up; !error && folder.has_relative_path(); folder = folder.parent_path(), up += "../") {
        if (const std::string name = classFileIn(folder); !name.empty()) return up + name;
        if (options.root.empty() ? !options.forGame && std::filesystem::exists(folder / ".git", error)
                                 : std::filesystem::equivalent(folder, options.root, error))
            break;
    }
    return {};
}

}  // namespace

void TiledClasses::load() {
    if (std::exchange(m_loaded, true)) return;
    const SourceName& named = m_import.settings().project;
    if (!named.text.empty()) return readFile(m_import.files().open(named.text, named.span));

    const LoadOptions& options = m_import.loader().options();
    if (!options.useDisk) return;
    const std::string found = nearestClassFile(m_import.loader().source(m_mapFile).path, options);
    if (!found.empty()) readFile(m_import.files().open(found, Span{m_mapFile}));
    if (std::ranges::any_of(m_members, [](const auto& entry) { return !entry.second.empty(); })) {
        m_import.survey().project = found;
    }
}

const std::vector<Node>* TiledClasses::membersOf(std::string_view name, ClassUse use) {
    if (name.empty()) return nullptr;
    load();
    const auto found = m_members.find({name, use});
    return found == m_members.end() ? nullptr : &found->second;
}

void TiledClasses::readFile(const Node& root) {
    Node types = root;
    if (root.json().is(JsonKind::Object)) {
        for (const Node& type : root.list("propertyTypes")) addType(type);
        const Node path = root["objectTypesFile"];
        types = path.text().empty() ? Node() : m_import.files().open(path);
    }
    for (const Node& type : types.list("objecttype", nullptr)) addType(type);
}

void TiledClasses::addType(const Node& type) {
    if (type.kind() == "enum") return;
    if (m_import.settings().project.text.empty()) m_import.foundClassFile(type.span().file);
    const std::string_view name = type["name"].text();
    if (type.kind() != "class") {
        // As when Tiled opens the project, an object type replaces a class of its name.
        m_members[{name, ClassUse::Object}] = m_members[{name, ClassUse::Tile}] = type.list("property", "properties");
        return;
    }
    const std::vector<Node> members = type.list("members");
    const auto add = [&](ClassUse use) { m_members.try_emplace({name, use}, members); };
    if (!type["useAs"]) add(ClassUse::Property);  // Saved by Tiled 1.8, whose classes had no other use.
    for (const Node& use : type.list("useAs")) {
        if (use.text() == "property") add(ClassUse::Property);
        if (use.text() == "object") add(ClassUse::Object);
        if (use.text() == "tile") add(ClassUse::Tile);
        if (use.text() == "map") add(ClassUse::Map);
    }
}

}  // namespace lightbake::maps
