#include <algorithm>
#include <lightbake/reading/fix_guard.hpp>

namespace lightbake {
namespace {

std::uint64_t packedPosition(std::uint32_t file, std::uint32_t offset) {
    return std::uint64_t{file} << 32 | offset;
}

}  // namespace

void FixGuard::require(Span name, Span text) {
    if (name) m_conditions.push_back({name, text});
}

void FixGuard::withdraw(Span name) {
    if (name) m_withdrawn.push_back(packedPosition(name.file, name.begin));
}

void FixGuard::noteError(Span where) {
    if (where) m_errors.push_back(packedPosition(where.file, where.begin));
}

void FixGuard::apply(LoadedLevel& loaded) {
    if (loaded.fixes.empty()) return;
    std::ranges::sort(m_errors);
    for (const auto& [name, text] : m_conditions) {
        const auto error = std::ranges::lower_bound(m_errors, packedPosition(text.file, text.begin));
        if (error != m_errors.end() && *error < packedPosition(text.file, text.end)) withdraw(name);
    }
    std::ranges::sort(m_withdrawn);
    const auto isWithdrawn = [this](const Edit& fix) {
        return std::ranges::binary_search(m_withdrawn, packedPosition(fix.span.file, fix.span.begin));
    };
    std::erase_if(loaded.fixes, isWithdrawn);
    for (Diagnostic& diagnostic : loaded.diagnostics) {
        if (!diagnostic.fix || !isWithdrawn(*diagnostic.fix)) continue;
        diagnostic.fix.reset();
        diagnostic.help += R"( if you mean that key; the game's own values go under "data")";
    }
}

}  // namespace lightbake
