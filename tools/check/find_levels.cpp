#include "check/find_levels.hpp"

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/file_kind.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>
#include <set>

namespace lightbake::check {
namespace {

void searchFolder(const std::filesystem::path& folder, std::vector<Candidate>& found) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = lowerCase(pathToText(entry->path().filename()));
        if (name.starts_with('.')) continue;
        const std::filesystem::path path = folder == "." ? entry->path().filename() : entry->path();
        const bool certain = name.ends_with(".lights") || name.ends_with(".lights.json");
        std::error_code gone;
        if (entry->is_directory(gone)) {
            if (!entry->is_symlink(gone) && name != "node_modules") searchFolder(path, found);
        } else if ((certain || kindOfFile(path) == FileKind::Json) && entry->is_regular_file(gone)) {
            found.push_back({path, certain});
        }
    }
    if (error) throw Failure(codes::cannotRead, folder, "cannot list this folder: " + error.message());
}

}  // namespace

std::vector<Candidate> findCandidates(std::span<const std::string> paths) {
    std::vector<Candidate> found;
    for (const std::string& path : paths) {
        std::error_code absent;
        if (std::filesystem::is_directory(path, absent)) {
            const auto first = static_cast<std::ptrdiff_t>(found.size());
            searchFolder(path, found);
            std::ranges::sort(found.begin() + first, found.end(), {}, &Candidate::path);
        } else {
            found.push_back({path, true});
        }
    }
    if (paths.size() > 1) {
        std::set<std::filesystem::path> named;
        for (const Candidate& candidate : found) {
            if (candidate.certain) named.insert(candidate.path.lexically_normal());
        }
        std::set<std::filesystem::path> seen;
        std::erase_if(found, [&](const Candidate& candidate) {
            const std::filesystem::path path = candidate.path.lexically_normal();
            return (!candidate.certain && named.contains(path)) || !seen.insert(path).second;
        });
    }
    return found;
}

bool isMeantAsLevel(const std::filesystem::path& path) {
    const bool named = equalsIgnoringCase(pathToText(path.filename()), "level.json");
    std::string text;
    try {
        text = readTextBytes(path);
        text = decodeSource(path, text).text;
    } catch (const Failure&) {
        // Its keys can still be looked for in its bytes, and loading it will say what is wrong.
    }
    const std::string lower = lowerCase(text);
    const bool mentionsKey =
        lower.find("\"lights\"") != std::string::npos || lower.find("\"ambient\"") != std::string::npos;
    if (!named && !mentionsKey) return false;

    const JsonDocument document(text);
    if (isMapJson(document.root())) return false;
    if (named || !document.isNestedSoundly()) return true;
    for (const JsonMember member : document.root().members()) {
        const std::string_view key = member.name.string();
        if (equalsIgnoringCase(key, "lights") || equalsIgnoringCase(key, "ambient")) return true;
    }
    return false;
}

}  // namespace lightbake::check
