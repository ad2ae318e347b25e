// Small changes to the files of a workspace.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

#include "support/workspace.hpp"

namespace lightbake::test {

/// With its first `from` replaced. Throws if there is none.
[[nodiscard]] inline std::string withReplaced(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    if (at == std::string::npos) throw std::invalid_argument("the text has no " + from);
    return text.replace(at, from.size(), to);
}

/// Without the first line that holds `part`, which must not be the text's first line. Throws if there is none.
[[nodiscard]] inline std::string withoutLine(std::string text, const std::string& part) {
    const std::size_t at = text.find(part);
    if (at == std::string::npos) throw std::invalid_argument("the text has no " + part);
    const std::size_t start = text.rfind('\n', at);
    return text.erase(start, text.find('\n', at) - start);
}

/// Removes the folder's files whose names start with `prefix`. Throws if there are none.
inline void removeFiles(const Workspace& workspace, const std::filesystem::path& folder, const std::string& prefix) {
    bool found = false;
    for (const std::string& name : workspace.list(folder)) {
        if (name.starts_with(prefix)) found = std::filesystem::remove(workspace / folder / name);
    }
    if (!found) throw std::invalid_argument("no file's name starts with " + prefix);
}

/// Every path in the workspace, with its bytes. A folder has none.
[[nodiscard]] inline std::map<std::string, std::string> contentsOf(const Workspace& workspace) {
    std::map<std::string, std::string> contents;
    for (const std::string& name : workspace.list({}, true)) {
        contents[name] = std::filesystem::is_directory(workspace / name) ? "" : workspace.read(name);
    }
    return contents;
}

}  // namespace lightbake::test
