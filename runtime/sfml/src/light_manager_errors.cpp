// Why a call was refused.
#include <fmt/core.h>

#include <algorithm>
#include <lightbake/fields.hpp>
#include <lightbake/text.hpp>
#include <ostream>
#include <utility>

#include "light_manager_impl.hpp"

namespace lightbake {

std::ostream& operator<<(std::ostream& stream, const Result& result) {
    for (const Diagnostic& diagnostic : result.diagnostics) stream << diagnostic;
    return stream;
}

const std::string& LightManager::getLastError() const {
    return impl().lastError;
}

bool LightManager::Impl::refuseName(std::string_view name, std::span<const std::string_view> known,
                                    std::string_view kind, std::string_view plural) {
    const std::string help = helpWithName(name, known, plural);
    return refuse(fmt::format("there is no {} {}{}{}", kind, inQuotes(name), help.empty() ? "" : "; ", help));
}

bool LightManager::Impl::refuseHandle(bool isNull, std::string_view kind) {
    // In place, since games pass stale handles on every frame.
    lastError.assign("the ").append(kind).append("'s handle is ");
    lastError.append(isNull ? "null: nothing was made or found"
                            : "stale: it has been removed, or is another manager's");
    return false;
}

bool LightManager::Impl::accepts(Point point, std::string_view name) {
    if (isWithinLimits(point)) return true;
    const Key key{.name = name, .unit = "pixels", .min = -limits::coordinate, .max = limits::coordinate};
    return refuse(describeOutOfRange(key, fmt::format("[{}, {}]", point.x, point.y)));
}

Result LightManager::Impl::resultOf(Diagnostics diagnostics) {
    const auto error = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
    if (error != diagnostics.end()) refuse(trimmed(formatDiagnostic(*error)));
    return {std::move(diagnostics)};
}

}  // namespace lightbake
