#include "find_levels.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>
#include <set>

#include "git_ignored.hpp"

namespace lightbake::check {
namespace {

namespace fs = std::filesystem;

/// The folder's entries, except hidden files, symlinks to folders and `node_modules`.
std::vector<fs::directory_entry> searchableEntries(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = lowerCase(pathToText(entry->path().filename()));
        std::error_code gone;
        if (name.starts_with('.') || name == "node_modules" || (entry->is_symlink(gone) && entry->is_directory(gone)))
            continue;
        entries.push_back(*entry);
    }
    if (error) throw Failure(codes::cannotRead, folder, "cannot list this folder: " + error.message());
    return entries;
}

std::set<fs::path> ignoredBelow(const fs::path& folder) {
    std::set<fs::path> ignored = ignoredByGit(folder);
    const auto isIgnored = [&](const fs::directory_entry& entry) { return ignored.contains(entry.path()); };
    // A folder that was asked for is searched even if git ignores all of it, as `build/*` does.
    if (!isTopOfWorkTree(folder) && std::ranges::all_of(searchableEntries(folder), isIgnored)) ignored.clear();
    return ignored;
}

/// `ignored` is null outside a git work tree.
void searchFolder(const fs::path& folder, const std::set<fs::path>* ignored, std::vector<Candidate>& found);

void startSearch(const fs::path& folder, std::vector<Candidate>& found) {
    if (!isInWorkTree(folder)) return searchFolder(folder, nullptr, found);
    const std::set<fs::path> ignored = ignoredBelow(folder);
    searchFolder(folder, &ignored, found);
}

void searchFolder(const fs::path& folder, const std::set<fs::path>* ignored, std::vector<Candidate>& found) {
    for (const fs::directory_entry& entry : searchableEntries(folder)) {
        const fs::path& path = entry.path();
        if (ignored && ignored->contains(path)) continue;
        const std::string name = lowerCase(pathToText(path.filename()));
        const bool certain = name.ends_with(".lights") || name.ends_with(".lights.json");
        std::error_code gone;
        if (!entry.is_directory(gone)) {
            if ((!certain && kindOfFile(path) != FileKind::Json) || !entry.is_regular_file(gone)) continue;
            found.push_back({path, certain});
        } else if (!isTopOfWorkTree(path)) {
            searchFolder(path, ignored, found);
        } else if (!ignored) {
            // Inside another work tree it would be a submodule, and someone else's to check.
            startSearch(path, found);
        }
    }
}

}  // namespace

std::vector<Candidate> findCandidates(std::span<const std::string> paths) {
    std::vector<Candidate> found;
    for (const std::string& argument : paths) {
        const std::filesystem::path path = pathFromUtf8(argument);
        std::error_code absent;
        if (std::filesystem::is_directory(path, absent)) {
            const auto first = static_cast<std::ptrdiff_t>(found.size());
            startSearch(path, found);
            for (auto at = found.begin() + first; path == "." && at != found.end(); ++at) {
                at->path = os::normalPath(at->path);
            }
            std::ranges::sort(found.begin() + first, found.end(), {}, &Candidate::path);
        } else {
            found.push_back({path, true});
        }
    }
    if (paths.size() > 1) {
        std::set<std::filesystem::path> named;
        for (const Candidate& candidate : found) {
            if (candidate.certain) named.insert(os::normalPath(candidate.path));
        }
        std::set<std::filesystem::path> seen;
        std::erase_if(found, [&](const Candidate& candidate) {
            const std::filesystem::path path = os::normalPath(candidate.path);
            return (!candidate.certain && named.contains(path)) || !seen.insert(path).second;
        });
    }
    return found;
}

}  // namespace lightbake::check
