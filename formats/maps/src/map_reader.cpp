#include <algorithm>
#include <lightbake/maps/map_reader.hpp>
#include <lightbake/maps/project_levels.hpp>
#include <lightbake/text.hpp>

#include "map_formats.hpp"

namespace lightbake {
namespace {

bool isLdtkProject(const maps::Node& root) {
    return !root.isXml() && root["defs"] && (root["levels"] || root["worlds"]);
}

void readAnyMap(maps::MapImport& import, const maps::Node& root) {
    if (root.json().is(JsonKind::Array)) root.refuse("a map, and not a list,");
    if (isLdtkProject(root)) return maps::readLdtk(import, root);

    const Span whole{root.span().file};
    if (const SourceName& level = import.settings().level; !level.text.empty()) {
        import.loader().warning(codes::noEffect, level.span, "only an LDtk project has levels to choose from");
    }
    if (root.kind() == "map" || (root["layers"] && root["tilewidth"])) return maps::readTiled(import, root);
    if (root["resolution"]) return maps::readUniversalVtt(import, root);
    if (root["layerInstances"]) {
        throw maps::MapError{whole, "this is one level of an LDtk project, and cannot be read without the rest",
                             "give the .ldtk file, and choose the level by its name"};
    }
    throw maps::MapError{whole, "this is not a Tiled map, an LDtk project or a Universal VTT map",
                         "give a .tmx, .tmj, .ldtk, .dd2vtt, .df2vtt or .uvtt file"};
}

}  // namespace

void readMap(Loader& loader, const MapRequest& request) {
    maps::MapSurvey survey;
    surveyMap(loader, request, survey);
}

void surveyMap(Loader& loader, const MapRequest& request, maps::MapSurvey& survey) {
    maps::MapSettings settings;
    if (request.setting) {
        settings = maps::readMapSettings(loader, request.setting);
    } else {
        settings.file.text = pathToText(loader.source(request.file).path.filename());
        settings.initAdvice = loader.advice("", ", or let `lightbake init` write one");
    }
    if (settings.file.text.empty()) return;

    maps::MapImport import(loader, settings, survey);
    try {
        const maps::Node root = request.setting ? import.files().open(settings.file.text, settings.file.span)
                                : request.root  ? maps::Node(request.root)
                                                : import.files().parse(request.file);

        MapReference& reference = loader.result().level.map;
        reference.file = loader.source(root.span().file).path;
        for (const SourceName& layer : settings.hide) reference.hide.push_back(layer.text);
        for (const SourceName& layer : settings.unlit) reference.unlit.push_back(layer.text);
        readAnyMap(import, root);
        import.finish();
    } catch (const maps::MapError& fault) {
        if (!fault.message.empty()) loader.error(fault.code, fault.span, fault.message, fault.help);
    }
}

ProjectLevels::ProjectLevels(const LoadedLevel& unchosen) : m_path(unchosen.level.path) {
    const auto isUnchosen = [](const Diagnostic& diagnostic) { return diagnostic.code == codes::missingKey; };
    if (!unchosen.level.map.level.empty() || std::ranges::none_of(unchosen.diagnostics, isUnchosen)) return;
    for (std::uint32_t file = 0; file < unchosen.sources.size(); ++file) {
        const std::shared_ptr<const SourceFile>& source = unchosen.sources[file];
        if (source->path != unchosen.level.map.file) continue;
        m_project = std::make_shared<ParsedFile>(ParsedFile{source, JsonDocument(source->text, file)});
        try {
            if (const maps::Node root(m_project->document.root()); isLdtkProject(root))
                m_names = maps::ldtkLevelNames(root);
        } catch (const maps::MapError&) {
            return;  // The load has reported it.
        }
    }
}

LoadedLevel ProjectLevels::load(std::size_t index, LoadOptions options) const {
    options.mapLevel = m_names.at(index);
    return loadLevel(m_path, options, readMap, m_project.get());
}

}  // namespace lightbake
