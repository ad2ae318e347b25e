#pragma once

#include <lightbake/load.hpp>
#include <vector>

namespace lightbake {

/// Keeps a fix from making a level worse. A near miss of a key may be the game's own name, like "model", so it is
/// respelled only if the likely key accepts its value. Errors in a value can be found before its key is read or long
/// after, so fixes are checked once the whole level has been read.
class FixGuard {
public:
    /// The fix of `name` is safe only if no error starts within `text`.
    void require(Span name, Span text);

    /// The fix of `name` is not safe.
    void withdraw(Span name);

    /// An error that has no fix of its own.
    void noteError(Span where);

    /// Takes the unsafe fixes out of the level, and out of its diagnostics.
    void apply(LoadedLevel& loaded);

private:
    struct Condition {
        Span name;
        Span text;
    };

    std::vector<Condition> m_conditions;
    std::vector<std::uint64_t> m_errors;     ///< Where each starts, as file and offset in one number.
    std::vector<std::uint64_t> m_withdrawn;  ///< Where each name starts, packed likewise.
};

}  // namespace lightbake
