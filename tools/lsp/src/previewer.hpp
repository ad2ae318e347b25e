#pragma once

#include <functional>
#include <memory>

#include "check/cancellation.hpp"
#include "request.hpp"

namespace lightbake::lsp {

/// Answers `lightbake/preview`, for one preview at a time. While a level has errors, it draws the last text that had
/// none.
class Previewer {
public:
    /// Gives the reply, or throws `check::Cancelled`. It holds all that it needs, so it may run on another thread, but
    /// only one may run at a time.
    using Job = std::function<Json(const check::Cancellation&)>;

    /// Empty for a document that belongs to no level. Throws `BadParams`.
    [[nodiscard]] Job prepare(const Request& request);

    [[nodiscard]] bool isOpen() const { return m_painter != nullptr; }

private:
    struct Painter;

    std::shared_ptr<const LoadedLevel> m_lastGood;
    std::shared_ptr<Painter> m_painter;
};

}  // namespace lightbake::lsp
