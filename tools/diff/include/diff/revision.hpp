#pragma once

#include <filesystem>
#include <lightbake/load.hpp>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "authoring/temp_files.hpp"

namespace lightbake::diff {

class GitCommit;

/// A level as it was at a git revision. The files that it uses, and no others, are copied to a temporary folder that
/// lasts as long as this object. The repository is only read.
class LevelRevision {
public:
    /// Throws a `Failure` if there is no git, no repository or no such revision.
    LevelRevision(const std::string& revision, const std::filesystem::path& level);
    LevelRevision(const LevelRevision&) = delete;
    LevelRevision& operator=(const LevelRevision&) = delete;
    ~LevelRevision();

    /// Returns nullopt if the revision has no such level.
    [[nodiscard]] std::optional<LoadedLevel> load(LoadOptions options);

    /// Names the copies as git would: "HEAD:levels/cellar.json".
    [[nodiscard]] std::string relabeled(std::string text) const;
    [[nodiscard]] Diagnostic relabeled(Diagnostic diagnostic) const;

private:
    /// `path` starts from the top of the work tree, as it does below.
    void copyOnce(const std::filesystem::path& path);

    /// Also the files that a loader looks for without being given their names.
    void copyWithCompanions(const std::filesystem::path& path);

    std::string m_revision;
    TempFolder m_temp;
    std::filesystem::path m_top;  ///< Of the copies.
    std::unique_ptr<GitCommit> m_commit;
    std::filesystem::path m_level;
    std::set<std::filesystem::path> m_tried;
};

}  // namespace lightbake::diff
