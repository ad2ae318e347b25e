#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lightbake::diff {

/// The files of one commit, read with git's plumbing, through symlinks, submodules and Git LFS. Paths start from the
/// top of the work tree. Each function throws a `Failure` if git does.
class GitCommit {
public:
    /// Of the repository that holds `folder`. git's messages pass through `errorFile`.
    GitCommit(const std::filesystem::path& folder, std::string revision, std::filesystem::path errorFile);

    [[nodiscard]] const std::filesystem::path& top() const { return m_root.repository; }

    /// The path of the constructor's `folder`.
    [[nodiscard]] const std::filesystem::path& prefix() const { return m_prefix; }

    /// Empty if there is no such folder.
    [[nodiscard]] std::vector<std::string> namesIn(const std::filesystem::path& folder);

    /// Writes the file to `target`. Returns false if the commit has none of that path.
    bool extract(const std::filesystem::path& path, const std::filesystem::path& target);

private:
    struct Entry {
        enum class Kind { File, Link, Folder, Submodule };

        Kind kind = Kind::Folder;
        std::string object;
        std::filesystem::path repository;  ///< The work tree of the one that holds `object`.
    };
    using Listing = std::map<std::string, Entry>;

    /// Returns nullopt if git exits with 1 or fails in silence, which is how its queries say no.
    std::optional<std::string> query(const std::filesystem::path& folder, const std::vector<std::string>& arguments);
    std::string run(const std::filesystem::path& folder, const std::vector<std::string>& arguments);
    std::string resolveRevision();

    const Listing& listingOf(const Entry& folder);

    /// Follows links.
    std::optional<Entry> find(const std::filesystem::path& path, int linksLeft = 40);
    std::string readBlob(const Entry& entry, const std::filesystem::path& path);
    std::filesystem::path lfsStoreOf(const std::filesystem::path& repository);

    std::string m_revision;
    std::filesystem::path m_errorFile;
    std::filesystem::path m_prefix;
    Entry m_root;
    std::map<std::pair<std::filesystem::path, std::string>, Listing> m_listings;
};

}  // namespace lightbake::diff
