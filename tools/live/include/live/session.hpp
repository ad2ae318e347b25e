#pragma once

#include <future>

#include "check/check.hpp"
#include "live/draft.hpp"
#include "live/journal.hpp"
#include "live/level_watch.hpp"

namespace lightbake::live {

/// A level that is open for editing. It follows the files, checks them in the background, and keeps unsaved edits safe.
class Session {
public:
    /// Restores the last session's unsaved edits. Throws a `Failure` if the level is not a readable file.
    Session(const std::filesystem::path& path, const LoadOptions& options);

    /// Never waits. True if there is anything new to show.
    bool poll();

    /// The last level that had no errors, with the edits.
    [[nodiscard]] Draft& draft() { return m_draft; }
    [[nodiscard]] const Draft& draft() const { return m_draft; }

    /// Errors that prevent showing the files or journalling the edits.
    [[nodiscard]] Diagnostics faults() const;

    /// For the level with its edits. They follow a moment after each change.
    [[nodiscard]] const check::Findings& findings() const { return m_findings; }

    /// Merges the edits into the files as they are now. Throws a `Failure` if it cannot, and loses nothing.
    void save();

    /// Brings the journal up to date. False if unsaved edits would not outlast the session.
    bool keepEdits();
    [[nodiscard]] const std::filesystem::path& journalPath() const { return m_journal.path(); }

private:
    void take(LoadedLevel loaded);

    LevelWatch m_watch;
    Journal m_journal;
    Draft m_draft;
    int m_checkedRevision = 0;
    Diagnostics m_loadErrors;
    std::optional<Diagnostic> m_journalFault;
    std::future<check::Findings> m_checking;
    check::Findings m_findings;
};

}  // namespace lightbake::live
