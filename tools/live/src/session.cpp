#include "live/session.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <utility>

namespace lightbake::live {

Session::Session(const std::filesystem::path& path, const LoadOptions& options)
    : m_watch(path, options), m_journal(path), m_draft(options) {
    LoadedLevel loaded = m_watch.load();
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        const bool isUnreadable = diagnostic.code == codes::cannotRead && !diagnostic.location.span;
        if (isUnreadable || diagnostic.code == codes::usage) throw Failure(diagnostic);
    }
    try {
        m_draft = Draft(options, m_journal.read());
    } catch (const Failure& failure) {
        m_journalFault = failure.diagnostic();
    }
    take(std::move(loaded));
}

void Session::take(LoadedLevel loaded) {
    m_loadErrors.clear();
    std::ranges::copy_if(loaded.diagnostics, std::back_inserter(m_loadErrors),
                         [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; });
    if (m_loadErrors.empty()) m_draft.rebase(std::make_shared<const LoadedLevel>(std::move(loaded)));
}

bool Session::poll() {
    if (std::optional<LoadedLevel> loaded = m_watch.poll()) {
        // The check starts at the next call, so the picture comes first.
        take(std::move(*loaded));
        return true;
    }
    if (!m_checking.valid() && m_checkedRevision != m_draft.revision()) {
        m_checkedRevision = m_draft.revision();
        m_checking = std::async(std::launch::async, [loaded = m_draft.shared()]() -> check::Findings {
            try {
                return check::checkLevel(*loaded);
            } catch (const Failure& failure) {
                return {{failure.diagnostic()}};
            }
        });
    }
    if (!m_checking.valid() || m_checking.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    m_findings = m_checking.get();
    return true;
}

Diagnostics Session::faults() const {
    Diagnostics faults = m_loadErrors;
    if (m_journalFault) faults.push_back(*m_journalFault);
    return faults;
}

void Session::save() {
    take(m_watch.load());
    if (!m_loadErrors.empty()) {
        throw Failure(codes::cannotWrite, m_loadErrors.front().location.file,
                      "nothing is saved while a file has errors", "fix them, and save again: your edits are kept");
    }
    try {
        m_draft.save();
    } catch (const Failure&) {
        take(m_watch.load());  // Some files may have been written.
        throw;
    }
    take(m_watch.load());
}

bool Session::keepEdits() {
    try {
        m_journal.write(m_draft.unsaved());
        // A damaged journal stays reported until it is deleted.
        std::error_code error;
        if (m_journalFault && (!m_draft.unsaved().empty() || m_journalFault->code != codes::cannotRead ||
                               !std::filesystem::exists(m_journal.path(), error))) {
            m_journalFault.reset();
        }
        return true;
    } catch (const Failure& failure) {
        m_journalFault = failure.diagnostic();
        return false;
    }
}

}  // namespace lightbake::live
