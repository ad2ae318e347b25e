#include "lsp/checker.hpp"

#include <algorithm>

#include "check/check.hpp"
#include "check/rule.hpp"

namespace lightbake::lsp {
namespace {

Diagnostics withoutPlaces(check::Findings findings) {
    Diagnostics diagnostics;
    for (check::Finding& finding : findings) diagnostics.push_back(std::move(finding.diagnostic));
    return diagnostics;
}

/// Maps offsets from one text to the next, treating everything between the first and last difference as replaced.
class TextShift {
public:
    TextShift(std::string_view from, std::string_view to)
        : m_sameUntil(std::ranges::mismatch(from, to).in1 - from.begin()) {
        const auto [left, right] =
            std::mismatch(from.rbegin(), from.rend() - m_sameUntil, to.rbegin(), to.rend() - m_sameUntil);
        m_oldEnd = from.rend() - left;
        m_newEnd = to.rend() - right;
    }

    std::uint32_t operator()(std::ptrdiff_t offset) const {
        if (offset >= m_oldEnd) return static_cast<std::uint32_t>(offset - m_oldEnd + m_newEnd);
        return static_cast<std::uint32_t>(std::min(offset, m_sameUntil));
    }

private:
    std::ptrdiff_t m_sameUntil;
    std::ptrdiff_t m_oldEnd = 0;
    std::ptrdiff_t m_newEnd = 0;
};

}  // namespace

void Checker::noteChange() {
    cancel();
    m_lastIsCurrent = m_runningIsCurrent = false;
    m_interim.reset();
}

bool Checker::hasNews() const {
    return isRunning() && m_running.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

const Diagnostics& Checker::diagnostics(const std::shared_ptr<const LoadedLevel>& loaded, Deadline deadline) {
    while (!m_lastIsCurrent) {
        if (!isRunning()) {
            m_cancellation = {};
            const auto run = [](const std::shared_ptr<const LoadedLevel>& level,
                                const check::Cancellation& cancellation) -> std::optional<Check> {
                try {
                    return Check{level->sources, withoutPlaces(check::checkLevel(*level, cancellation))};
                } catch (const check::Cancelled&) {
                    return std::nullopt;
                }
            };
            m_running = std::async(deadline ? std::launch::async : std::launch::deferred, run, loaded, m_cancellation);
            m_runningIsCurrent = true;
        }
        if (deadline && m_running.wait_until(*deadline) != std::future_status::ready) {
            if (!m_interim) m_interim = interimFor(*loaded);
            return *m_interim;
        }
        std::optional<Check> done = m_running.get();
        if (!done) continue;
        m_last = std::move(*done);
        m_lastIsCurrent = m_runningIsCurrent;
        m_interim.reset();
    }
    return m_last.diagnostics;
}

Diagnostics Checker::interimFor(const LoadedLevel& loaded) const {
    Diagnostics found = withoutPlaces(check::checkQuickly(loaded));
    if (!loaded) return found;  // The other rules will not run.
    for (std::uint32_t file = 0; file < std::min(loaded.sources.size(), m_last.sources.size()); ++file) {
        if (loaded.sources[file]->path != m_last.sources[file]->path) continue;
        const TextShift shift(m_last.sources[file]->text, loaded.sources[file]->text);
        for (const Diagnostic& old : m_last.diagnostics) {
            const Span span = old.location.span;
            const check::Rule* rule = check::findRule(old.code);
            if (span.file != file || !rule || rule->needs != check::Needs::WholeLevel) continue;
            Diagnostic& moved = found.emplace_back(old);
            moved.location = locate(loaded.sources, {file, shift(span.begin), shift(span.end)});
            moved.fix.reset();
        }
    }
    return found;
}

}  // namespace lightbake::lsp
