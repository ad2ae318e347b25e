#include "authoring/brief.hpp"

#include <lightbake/text.hpp>

namespace lightbake {

std::string briefPlaceOf(const Location& location) {
    const std::string file = location.file.empty() ? "level" : pathToText(location.file.filename());
    return location.line > 0 ? file + ":" + std::to_string(location.line) : file;
}

std::string briefTextOf(const Diagnostic& diagnostic) {
    if (diagnostic.location.file.empty()) return diagnostic.message;
    return briefPlaceOf(diagnostic.location) + ": " + diagnostic.message;
}

}  // namespace lightbake
