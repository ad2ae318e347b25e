#include "diff/revision.hpp"

#include <lightbake/codes.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/maps/class_files.hpp>
#include <lightbake/normal_maps.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>

#include "git_commit.hpp"

namespace lightbake::diff {
namespace {

/// Returns nullopt if `path` is not in `folder`.
std::optional<std::filesystem::path> pathWithin(const std::filesystem::path& folder,
                                                const std::filesystem::path& path) {
    std::filesystem::path inside = os::normalPath(path).lexically_relative(folder);
    if (inside.empty() || *inside.begin() == "..") return std::nullopt;
    return inside;
}

}  // namespace

LevelRevision::LevelRevision(const std::string& revision, const std::filesystem::path& level)
    : m_revision(revision), m_top(m_temp.path() / "tree") {
    std::error_code error;
    const std::filesystem::path folder = os::realPath(os::absolutePath(level).parent_path(), error);
    m_commit = std::make_unique<GitCommit>(folder, revision, m_temp.pathForFile("errors"));
    m_level = m_commit->prefix() / level.filename();
}

LevelRevision::~LevelRevision() = default;

void LevelRevision::copyOnce(const std::filesystem::path& path) {
    // A commit from a stranger may have names that lead out of the folder on Windows.
    if (!pathWithin(m_top, m_top / path) || m_tried.contains(path)) return;
    m_commit->extract(path, m_temp.pathForFile(m_top.filename() / path));
    m_tried.insert(path);
}

void LevelRevision::copyWithCompanions(const std::filesystem::path& path) {
    if (m_tried.contains(path)) return;
    copyOnce(path);
    if (kindOfFile(path) == FileKind::Image) {
        for (const std::filesystem::path& normals : normalMapCandidates(path)) copyOnce(normals);
        return;
    }
    for (std::filesystem::path folder = path; folder.has_relative_path();) {
        folder = folder.parent_path();
        for (const std::string& name : m_commit->namesIn(folder)) {
            if (maps::isTiledProject(name) || maps::isTiledObjectTypes(name)) copyOnce(folder / pathFromUtf8(name));
        }
    }
}

std::optional<LoadedLevel> LevelRevision::load(LoadOptions options) {
    copyWithCompanions(m_level);
    std::error_code error;
    if (!is_regular_file(m_top / m_level, error)) return std::nullopt;
    const auto root =
        options.root.empty() ? std::nullopt : pathWithin(m_commit->top(), os::realPath(options.root, error));
    options.root = m_top / root.value_or("");
    const auto provide = [this](const std::filesystem::path& copy) {
        if (const auto path = pathWithin(m_top, copy)) copyWithCompanions(*path);
    };
    // The loader asks here first, and then finds the copy on the disk, where the renderer needs it too.
    options.files = [&provide](const std::filesystem::path& copy) -> std::optional<std::string> {
        provide(copy);
        return std::nullopt;
    };
    LoadedLevel loaded = loadLevel(m_top / m_level, options);
    // Its message would name the temporary folder, and offer a wider --root.
    for (Diagnostic& diagnostic : loaded.diagnostics) {
        if (diagnostic.code != codes::unsafePath || diagnostic.help.find("--root") == std::string::npos) continue;
        diagnostic.message =
            root ? "this leads outside --root" : "this leads outside the repository, so the revision does not hold it";
        diagnostic.help = "compare with a copy: lightbake diff OLD NEW";
    }
    // Even with no art drawn, the background gives the picture's size.
    if (!loaded.level.size && !loaded.level.background.empty()) provide(loaded.level.background);
    return loaded;
}

std::string LevelRevision::relabeled(std::string text) const {
    const std::string prefix = pathToText(m_top) + '/';
    const std::string label = printable(m_revision) + ':';
    for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at + label.size()))
        text.replace(at, prefix.size(), label);
    return text;
}

Diagnostic LevelRevision::relabeled(Diagnostic diagnostic) const {
    diagnostic.location.file = pathFromUtf8(relabeled(pathToText(diagnostic.location.file)));
    diagnostic.message = relabeled(std::move(diagnostic.message));
    diagnostic.help = relabeled(std::move(diagnostic.help));
    return diagnostic;
}

}  // namespace lightbake::diff
