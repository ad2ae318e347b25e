#pragma once

#include <chrono>
#include <future>
#include <lightbake/load.hpp>
#include <memory>
#include <optional>

#include "check/cancellation.hpp"

namespace lightbake::lsp {

/// When to stop waiting for a check. Nullopt means never.
using Deadline = std::optional<std::chrono::steady_clock::time_point>;

/// Runs the rules on each new text of one level. Those that shade it can take far longer than a keystroke, so they
/// run on a thread of their own.
class Checker {
public:
    Checker() = default;
    Checker(const Checker&) = delete;
    Checker& operator=(const Checker&) = delete;

    /// Cancels a check that is running, and waits until it has stopped.
    ~Checker() { cancel(); }

    /// Cancels the check of the old text.
    void noteChange();

    /// Asks a check that is running to stop, and does not wait for it.
    void cancel() { m_cancellation.request(); }

    /// If the full check misses the deadline, it keeps running. This then returns the loader's and the quick rules'
    /// findings, plus the slow rules' previous findings shifted to match the new text.
    const Diagnostics& diagnostics(const std::shared_ptr<const LoadedLevel>& loaded, Deadline deadline);

    [[nodiscard]] bool isRunning() const { return m_running.valid(); }

    /// Whether calling `diagnostics` again would return more, or start checking the newest text.
    [[nodiscard]] bool hasNews() const;

private:
    struct Check {
        SourceFiles sources;
        Diagnostics diagnostics;
    };

    [[nodiscard]] Diagnostics interimFor(const LoadedLevel& loaded) const;

    Check m_last;
    check::Cancellation m_cancellation;
    std::future<std::optional<Check>> m_running;  ///< Yields nullopt if cancelled.
    std::optional<Diagnostics> m_interim;
    bool m_lastIsCurrent = false;
    bool m_runningIsCurrent = false;
};

}  // namespace lightbake::lsp
