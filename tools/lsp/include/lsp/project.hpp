#pragma once

#include <lightbake/load.hpp>
#include <map>
#include <optional>
#include <set>

#include "lsp/checker.hpp"

namespace lightbake::lsp {

/// A file that is open in the editor, whose text stands in for the disk's.
struct Document {
    std::string uri;
    std::optional<std::int64_t> version;
    SourceFile source;
    bool isList = false;
    bool isOurs = false;  ///< It has looked like a level or a list. Other JSON and text files get no diagnostics.
    std::vector<std::filesystem::path> includers;
};

/// A level, loaded with the editor's text.
struct Analysis {
    /// Checks and previews on other threads hold it too.
    std::shared_ptr<const LoadedLevel> shared = std::make_shared<LoadedLevel>();
    std::map<std::string, Light> presets;      ///< This and `included` are from the last text that parsed.
    std::set<std::filesystem::path> included;  ///< Real paths, like `inputs`.
    std::set<std::filesystem::path> inputs;
    Checker checker;
    bool isStale = true;
    bool isOnDisk = true;  ///< False for a non-file URI, which relative paths cannot be resolved against.

    [[nodiscard]] const LoadedLevel& loaded() const { return *shared; }

    /// The index of a file among the level's sources.
    [[nodiscard]] std::optional<std::uint32_t> indexOf(const std::filesystem::path& path) const;

    /// Whether the diagnostic may be caused only by the level not being on disk.
    [[nodiscard]] bool needsDiskToConfirm(const Diagnostic& diagnostic) const;
};

/// The index of a document among the sources of its level, which may be null.
[[nodiscard]] std::optional<std::uint32_t> indexIn(const Analysis* level, const Document& document);

/// The open documents, and the levels that they belong to. An included file is judged through its level, which gives
/// it its presets, columns and scale. A level is loaded again only when asked for after a change.
class Project {
public:
    void setWorkspace(std::vector<std::filesystem::path> folders) { m_workspace = std::move(folders); }

    void open(std::string_view uri, std::string text, std::optional<std::int64_t> version);
    void change(Document& document, std::string text);
    void close(std::string_view uri);
    void noteDiskChange();

    [[nodiscard]] Document* find(const std::filesystem::path& path);
    [[nodiscard]] const std::map<std::filesystem::path, Document>& documents() const { return m_documents; }

    /// The levels to report on. The pointers are valid until the next change.
    [[nodiscard]] std::vector<Analysis*> levels();
    [[nodiscard]] Analysis* levelOf(const Document& document);

    [[nodiscard]] bool anyChecker(bool (Checker::*test)() const) const;

    void cancelChecks();

private:
    void makeStale(const std::filesystem::path& path);
    void lookForIncluders(Document& document) const;
    Analysis& load(const std::filesystem::path& path);
    [[nodiscard]] std::vector<Analysis*> outermostLevels();

    std::vector<std::filesystem::path> m_workspace;
    std::map<std::filesystem::path, Document> m_documents;  ///< By real path, as are the analyses.
    std::map<std::filesystem::path, Analysis> m_analyses;
};

}  // namespace lightbake::lsp
