#include "git_commit.hpp"

#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/load.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <sstream>

#include "check/git.hpp"

namespace lightbake::diff {
namespace {

std::string firstLineOf(std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
}

bool isObjectName(std::string_view text) {
    return text.size() >= 40 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// The hash in a Git LFS pointer. Empty for any other file.
std::string lfsObjectOf(std::string_view bytes) {
    constexpr std::size_t maxPointerBytes = 1024;
    constexpr std::string_view label = "\noid sha256:";
    if (bytes.size() > maxPointerBytes || !bytes.starts_with("version https://git-lfs")) return {};
    const std::size_t at = bytes.find(label);
    const std::string object = at == std::string_view::npos ? "" : firstLineOf(bytes.substr(at + label.size()));
    return isObjectName(object) ? object : "";
}

}  // namespace

GitCommit::GitCommit(const std::filesystem::path& folder, std::string revision, std::filesystem::path errorFile)
    : m_revision(std::move(revision)), m_errorFile(std::move(errorFile)) {
    m_prefix = pathFromUtf8(firstLineOf(run(folder, {"rev-parse", "--show-prefix"})));
    m_root.repository = folder;
    for (const std::filesystem::path& part : m_prefix) {
        if (!part.empty()) m_root.repository = m_root.repository.parent_path();
    }
    m_root.object = resolveRevision();
}

std::optional<std::string> GitCommit::query(const std::filesystem::path& folder,
                                            const std::vector<std::string>& arguments) {
    std::optional<os::ProgramResult> result = check::runGit(folder, arguments, m_errorFile);
    if (!result) {
        throw Failure(codes::usage, {}, "--git needs git, which could not be started",
                      "install it and put it on the PATH, or name two levels to compare");
    }
    if (result->status == 0) return std::move(result->output);
    if (result->status == 1) return std::nullopt;
    const std::string message = firstLineOf(filesOf()(m_errorFile).value_or(""));
    if (message.empty()) return std::nullopt;
    throw Failure(codes::cannotRead, folder, fmt::format("git cannot read {} here: {}", inQuotes(m_revision), message));
}

std::string GitCommit::run(const std::filesystem::path& folder, const std::vector<std::string>& arguments) {
    if (std::optional<std::string> output = query(folder, arguments)) return std::move(*output);
    throw Failure(codes::cannotRead, folder, fmt::format("`git {}` failed here", arguments.front()));
}

std::string GitCommit::resolveRevision() {
    const auto verified = [this](const std::string& name) {
        return firstLineOf(query(top(), {"rev-parse", "--verify", "--quiet", name}).value_or(""));
    };
    // No revision starts with a dash. And in two steps, since ":/words" would take the suffix for more words.
    const std::string object = m_revision.starts_with('-') ? "" : verified(m_revision);
    std::string commit = isObjectName(object) ? verified(object + "^{commit}") : "";
    if (isObjectName(commit)) return commit;
    throw Failure(codes::usage, {}, fmt::format("git knows no revision {}", inQuotes(m_revision)),
                  "name a branch, a tag or a commit, like main or HEAD~1; a shallow clone must fetch it first");
}

const GitCommit::Listing& GitCommit::listingOf(const Entry& folder) {
    const std::pair key(folder.repository, folder.object);
    if (const auto known = m_listings.find(key); known != m_listings.end()) return known->second;
    if (std::error_code error;
        folder.kind == Entry::Kind::Submodule &&
        !(exists(folder.repository / ".git", error) && query(folder.repository, {"cat-file", "-e", folder.object}))) {
        throw Failure(codes::cannotRead, folder.repository,
                      fmt::format("this submodule lacks the commit that it was at in {}", inQuotes(m_revision)),
                      "run `git submodule update --init`, and `git fetch` in it");
    }
    Listing listing;
    // Each is "MODE TYPE OBJECT\tNAME".
    std::istringstream records(run(folder.repository, {"ls-tree", "-z", "--full-tree", folder.object}));
    for (std::string record; std::getline(records, record, '\0');) {
        const std::size_t tab = record.find('\t');
        const std::size_t start = record.rfind(' ', tab) + 1;
        const std::string name = record.substr(tab + 1);
        Entry entry{Entry::Kind::File, record.substr(start, tab - start), folder.repository};
        if (record.starts_with("040")) entry.kind = Entry::Kind::Folder;
        if (record.starts_with("120")) entry.kind = Entry::Kind::Link;
        if (record.starts_with("160")) entry.kind = Entry::Kind::Submodule;
        if (isUtf8(name)) listing.emplace(name, std::move(entry));
    }
    return m_listings[key] = std::move(listing);
}

std::optional<GitCommit::Entry> GitCommit::find(const std::filesystem::path& path, int linksLeft) {
    Entry entry = m_root;
    std::filesystem::path folder;
    for (auto part = path.begin(); part != path.end(); ++part) {
        if (part->empty() || *part == ".") continue;
        if (entry.kind == Entry::Kind::File) return std::nullopt;
        const Listing& listing = listingOf(entry);
        const auto found = listing.find(pathToText(*part));
        if (found == listing.end()) return std::nullopt;
        entry = found->second;
        if (entry.kind == Entry::Kind::Link) {
            const std::string written = readBlob(entry, path);
            if (linksLeft == 0 || !isUtf8(written)) return std::nullopt;
            std::filesystem::path target = folder / pathFromUtf8(written);
            while (++part != path.end()) target /= *part;
            return find(target.lexically_normal(), linksLeft - 1);
        }
        folder /= *part;
        if (entry.kind == Entry::Kind::Submodule) entry.repository = top() / folder;
    }
    return entry;
}

std::vector<std::string> GitCommit::namesIn(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    const std::optional<Entry> entry = find(folder);
    if (!entry || entry->kind == Entry::Kind::File) return names;
    for (const auto& named : listingOf(*entry)) names.push_back(named.first);
    return names;
}

std::string GitCommit::readBlob(const Entry& entry, const std::filesystem::path& path) {
    const std::optional<double> size = parseNumber(run(entry.repository, {"cat-file", "-s", entry.object}));
    if (size > static_cast<double>(limits::decodedImageBytes)) {
        throw Failure(codes::limitExceeded, {},
                      fmt::format("{}:{} is over the limit of {} MiB for a file of a revision", m_revision,
                                  pathToText(path), limits::decodedImageBytes >> 20));
    }
    return run(entry.repository, {"cat-file", "blob", entry.object});
}

std::filesystem::path GitCommit::lfsStoreOf(const std::filesystem::path& repository) {
    const std::string gitFolder = firstLineOf(run(repository, {"rev-parse", "--git-common-dir"}));
    const std::string storage = firstLineOf(query(repository, {"config", "--path", "lfs.storage"}).value_or("lfs"));
    return repository / pathFromUtf8(gitFolder) / pathFromUtf8(storage) / "objects";
}

bool GitCommit::extract(const std::filesystem::path& path, const std::filesystem::path& target) {
    const std::optional<Entry> entry = find(path);
    if (!entry || entry->kind != Entry::Kind::File) return false;
    const std::string bytes = readBlob(*entry, path);
    std::error_code error;
    create_directories(target.parent_path(), error);  // Writing reports what went wrong.
    const std::string object = lfsObjectOf(bytes);
    if (object.empty()) {
        writeAtomically(target, bytes);
        return true;
    }
    // Straight from the store: the smudge filter would download, and write to the repository.
    const auto stored = lfsStoreOf(entry->repository) / object.substr(0, 2) / object.substr(2, 2) / object;
    if (!is_regular_file(stored, error)) {
        throw Failure(codes::cannotRead, {},
                      fmt::format("{}:{} is in Git LFS, and has not been downloaded", m_revision, pathToText(path)),
                      fmt::format("run `git lfs fetch origin {}`", m_root.object));
    }
    if (!copy_file(stored, target, error))
        throw Failure(codes::cannotWrite, target, "cannot write this file: " + error.message());
    return true;
}

}  // namespace lightbake::diff
