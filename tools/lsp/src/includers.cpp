#include "includers.hpp"

#include <algorithm>
#include <deque>
#include <lightbake/diagnostic.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "reading.hpp"

namespace lightbake::lsp {
namespace {

/// The JSON files round a folder, the nearest first.
std::vector<std::filesystem::path> jsonFilesNear(const std::filesystem::path& start, const std::filesystem::path& top) {
    int entriesLeft = 5000;
    std::vector<std::filesystem::path> files;
    std::set<std::filesystem::path> seen{start};
    for (std::deque folders{start}; !folders.empty() && entriesLeft > 0; folders.pop_front()) {
        const std::filesystem::path folder = folders.front();
        if (folder != top && seen.insert(folder.parent_path()).second) folders.push_back(folder.parent_path());
        const std::size_t before = files.size();
        std::error_code error;
        for (std::filesystem::directory_iterator at(folder, error); !error && at != end(at) && entriesLeft-- > 0;
             at.increment(error)) {
            const std::string name = pathToText(at->path().filename());
            std::error_code ignored;
            if (name.starts_with('.') || name == "node_modules") continue;
            if (!at->is_directory(ignored)) {
                if (kindOfFile(at->path()) == FileKind::Json) files.push_back(at->path());
            } else if (!at->is_symlink(ignored) && seen.insert(at->path()).second) {
                folders.push_back(at->path());
            }
        }
        std::sort(files.begin() + static_cast<std::ptrdiff_t>(before), files.end());
    }
    return files;
}

std::vector<std::filesystem::path> includesOf(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> paths;
    try {
        const SourceFile source = readSource(file);
        if (lowerCase(source.text).find("\"include\"") == std::string::npos) return paths;
        const JsonDocument document(source.text);
        const auto add = [&](JsonValue item) {
            paths.push_back(os::normalPath(file.parent_path() / pathFromText(includedPath(item))));
        };
        const JsonValue include = memberFor(document.root(), "include");
        add(include);
        for (const JsonValue item : include.items()) add(item);
    } catch (const Failure&) {
        paths.clear();  // An unreadable file includes nothing.
    }
    return paths;
}

/// The highest folder to search.
std::filesystem::path topFor(const std::filesystem::path& folder, std::span<const std::filesystem::path> workspace) {
    for (const std::filesystem::path& root : workspace) {
        const std::filesystem::path inside = folder.lexically_relative(root);
        if (!inside.empty() && *inside.begin() != "..") return (root / "").parent_path();
    }
    return folder.parent_path().parent_path();
}

}  // namespace

std::vector<std::filesystem::path> findIncluders(const std::filesystem::path& file,
                                                 std::span<const std::filesystem::path> workspace) {
    const std::filesystem::path folder = file.parent_path();
    std::uintmax_t bytesLeft = 16 << 20;
    std::vector<std::pair<std::filesystem::path, std::vector<std::filesystem::path>>> candidates;
    for (const std::filesystem::path& path : jsonFilesNear(folder, topFor(folder, workspace))) {
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(path, error);
        if (error || size > bytesLeft / 2 || path == file) continue;
        bytesLeft -= size;
        candidates.emplace_back(path, includesOf(path));
    }
    std::vector<std::filesystem::path> chain;
    for (std::filesystem::path inner = file; chain.size() < limits::includeDepth;) {
        const auto outer = std::ranges::find_if(
            candidates, [&inner](const auto& candidate) { return std::ranges::count(candidate.second, inner) > 0; });
        if (outer == candidates.end()) break;
        inner = outer->first;
        chain.insert(chain.begin(), inner);
        candidates.erase(outer);
    }
    return chain;
}

}  // namespace lightbake::lsp
