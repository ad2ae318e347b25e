#include "lsp/project.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>

#include "image/read.hpp"
#include "includers.hpp"
#include "lsp/positions.hpp"
#include "reading.hpp"

namespace lightbake::lsp {
namespace {

std::filesystem::path realPathOf(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = os::realPath(path, error);
    return error ? path : real;
}

bool hasLevelName(const std::filesystem::path& path) {
    const std::string name = lowerCase(pathToText(path.filename()));
    return name == "level.json" || name.ends_with(".lights.json");
}

/// An editor may hand us every JSON and text file that it opens.
bool looksLikeOurs(const Document& document, const LoadedLevel& loaded) {
    if (hasLevelName(document.source.path) || document.source.path.extension() == ".lights") return true;
    if (document.isList) {
        const auto isAboutLights = [](const Diagnostic& found) {
            return found.severity == Severity::Error && found.code != codes::syntax;
        };
        return !loaded.level.lights.empty() || std::ranges::any_of(loaded.diagnostics, isAboutLights);
    }
    const JsonDocument json(document.source.text);
    if (json.root()["$schema"].string().find("lightbake") != std::string_view::npos) return true;
    for (const JsonValue item : json.root().items()) return item["x"] && item["y"];
    for (const JsonMember member : json.root().members()) {
        const std::string name = " " + lowerCase(member.name.string()) + " ";
        if (std::string_view(" lights ambient darkness ").find(name) != std::string_view::npos) return true;
        if (name == " presets " && member.value.is(JsonKind::Object)) return true;
        if (name == " walls " && member.value.is(JsonKind::Array)) return true;
    }
    // A theme has a "background" too, and a tsconfig.json an "include".
    const auto isOursByName = [](const auto& source) { return source->isMap || hasKnownExtension(source->path); };
    return kindOfFile(loaded.level.background) == FileKind::Image || !loaded.level.lights.empty() ||
           (loaded.sources.size() > 1 && std::any_of(loaded.sources.begin() + 1, loaded.sources.end(), isOursByName));
}

}  // namespace

std::optional<std::uint32_t> Analysis::indexOf(const std::filesystem::path& path) const {
    const std::filesystem::path real = realPathOf(path);
    for (std::uint32_t index = 0; index < loaded().sources.size(); ++index) {
        if (realPathOf(loaded().sources[index]->path) == real) return index;
    }
    return {};
}

bool Analysis::needsDiskToConfirm(const Diagnostic& diagnostic) const {
    if (isOnDisk) return false;
    if (diagnostic.code == codes::unknownPreset) {
        // The preset may be in a file that this one includes, or in a level that includes this one.
        return loaded().level.presets.empty() ||
               std::ranges::count(loaded().diagnostics, codes::missingFile, &Diagnostic::code) > 0;
    }
    return diagnostic.code == codes::missingFile || diagnostic.code == codes::staleBake;
}

std::optional<std::uint32_t> indexIn(const Analysis* level, const Document& document) {
    return level ? level->indexOf(document.source.path) : std::nullopt;
}

void Project::open(std::string_view uri, std::string text, std::optional<std::int64_t> version) {
    Document document{std::string(uri), version, {pathOfUri(uri)}};
    change(document, std::move(text));
    if (isFileUri(uri)) lookForIncluders(document);
    const std::filesystem::path real = realPathOf(document.source.path);
    m_documents[real] = std::move(document);
}

void Project::change(Document& document, std::string text) {
    document.source = decodeSource(document.source.path, std::move(text));
    document.isList = kindOfFile(document.source.path, document.source.text) == FileKind::List;
    makeStale(document.source.path);
}

void Project::close(std::string_view uri) {
    const std::filesystem::path path = pathOfUri(uri);
    const std::filesystem::path real = realPathOf(path);
    m_documents.erase(real);
    makeStale(path);
    // The level may have come to include a file only after that file's includers were looked for.
    const auto level = m_analyses.find(real);
    if (level == m_analyses.end()) return;
    for (auto& [inner, document] : m_documents) {
        if (level->second.included.contains(inner)) lookForIncluders(document);
    }
}

void Project::noteDiskChange() {
    for (auto& [path, analysis] : m_analyses) analysis.isStale = true;
}

void Project::makeStale(const std::filesystem::path& path) {
    const std::filesystem::path real = realPathOf(path);
    for (auto& [root, analysis] : m_analyses) analysis.isStale = analysis.isStale || analysis.inputs.contains(real);
}

void Project::lookForIncluders(Document& document) const {
    const bool isLevel = hasLevelName(document.source.path) ||
                         (!document.isList && memberFor(JsonDocument(document.source.text).root(), "ambient"));
    if (!isLevel) document.includers = findIncluders(document.source.path, m_workspace);
}

Document* Project::find(const std::filesystem::path& path) {
    const auto found = m_documents.find(realPathOf(path));
    return found == m_documents.end() ? nullptr : &found->second;
}

Analysis& Project::load(const std::filesystem::path& path) {
    Analysis& analysis = m_analyses[realPathOf(path)];
    if (!std::exchange(analysis.isStale, false)) return analysis;
    LoadOptions options{.decodeImage = image::decodeForWalls};
    options.files = [this](const std::filesystem::path& wanted) {
        const Document* document = find(wanted);
        return document ? std::optional(document->source.text) : std::nullopt;
    };
    analysis.checker.noteChange();
    analysis.shared = std::make_shared<const LoadedLevel>(loadLevel(path, options));
    const LoadedLevel& loaded = analysis.loaded();
    analysis.inputs.clear();
    for (const std::filesystem::path& input : loaded.inputs) analysis.inputs.insert(realPathOf(input));

    // While a bracket or a quote is open, what the file holds is unknown, not gone.
    const bool isHalfTyped =
        std::ranges::any_of(loaded.diagnostics, [](const auto& found) { return found.code == codes::syntax; });
    if (!isHalfTyped) analysis.presets.clear();
    if (!isHalfTyped || loaded.origins.level.span) analysis.included.clear();
    for (const auto& [name, preset] : loaded.level.presets) analysis.presets[name] = preset;
    for (std::size_t i = 1; i < loaded.sources.size(); ++i)
        analysis.included.insert(realPathOf(loaded.sources[i]->path));

    Document* document = find(path);
    analysis.isOnDisk = !document || isFileUri(document->uri);
    if (document && !document->isOurs) document->isOurs = looksLikeOurs(*document, loaded);
    return analysis;
}

std::vector<Analysis*> Project::outermostLevels() {
    std::vector<std::filesystem::path> roots;
    for (const auto& [path, document] : m_documents)
        roots.insert(roots.end(), document.includers.begin(), document.includers.end());
    for (const bool lists : {false, true}) {
        for (const auto& [path, document] : m_documents) {
            if (document.isList == lists) roots.push_back(document.source.path);
        }
    }
    std::set<std::filesystem::path> wanted;
    std::set<std::filesystem::path> covered;
    std::map<std::filesystem::path, Analysis*> outermost;
    for (const std::filesystem::path& root : roots) {
        const std::filesystem::path real = realPathOf(root);
        if (covered.contains(real) || !wanted.insert(real).second) continue;
        Analysis& analysis = load(root);
        const auto isOpen = [this](const std::filesystem::path& path) { return m_documents.contains(path); };
        if (!isOpen(real) && std::ranges::none_of(analysis.included, isOpen)) continue;
        for (const std::filesystem::path& inner : analysis.included) {
            covered.insert(inner);
            outermost.erase(inner);
        }
        outermost[real] = &analysis;
    }
    for (auto entry = m_analyses.begin(); entry != m_analyses.end();) {
        Checker& checker = entry->second.checker;
        const bool isWanted = wanted.contains(entry->first);
        if (!isWanted) checker.cancel();
        // Erasing a check that is still running would block.
        entry = isWanted || (checker.isRunning() && !checker.hasNews()) ? std::next(entry) : m_analyses.erase(entry);
    }
    std::vector<Analysis*> found;
    found.reserve(outermost.size());
    for (const auto& [path, analysis] : outermost) found.push_back(analysis);
    return found;
}

std::vector<Analysis*> Project::levels() {
    std::vector<Analysis*> found = outermostLevels();
    std::erase_if(found, [this](const Analysis* analysis) {
        const Document* document = find(analysis->loaded().level.path);
        return document && !document->isOurs;
    });
    return found;
}

Analysis* Project::levelOf(const Document& document) {
    const std::filesystem::path real = realPathOf(document.source.path);
    for (Analysis* analysis : outermostLevels()) {
        if (analysis->included.contains(real) || realPathOf(analysis->loaded().level.path) == real) return analysis;
    }
    return nullptr;
}

void Project::cancelChecks() {
    for (auto& [path, analysis] : m_analyses) analysis.checker.cancel();
}

bool Project::anyChecker(bool (Checker::*test)() const) const {
    return std::ranges::any_of(m_analyses, [test](const auto& entry) { return (entry.second.checker.*test)(); });
}

}  // namespace lightbake::lsp
