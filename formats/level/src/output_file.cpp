#include <cerrno>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <random>
#include <string>
#include <utility>

namespace lightbake {
namespace {

constexpr std::string_view draftPrefix = ".lightbake-";
constexpr std::string_view draftSuffix = ".tmp";

std::error_code lastSystemError() {
    return {errno, std::generic_category()};
}

/// Also follows a link to a file that is not there yet.
std::filesystem::path withLinksResolved(std::filesystem::path path, std::error_code& error) {
    path = os::realPath(path, error);
    std::error_code missing;
    for (int links = 0; !error && std::filesystem::is_symlink(path, missing); ++links) {
        if (links == 40) error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
        if (error) break;
        const auto linked = std::filesystem::read_symlink(path, error);
        if (!error) path = os::realPath(path.parent_path() / linked, error);
    }
    return path;
}

/// Checked explicitly: a rename would replace a read-only file, and the superuser can open one.
bool isReadOnly(const std::filesystem::path& path, std::filesystem::file_status status) {
    using std::filesystem::perms;
    const perms writers = perms::owner_write | perms::group_write | perms::others_write;
    return (status.permissions() & writers) == perms::none || !os::openFile(path, os::OpenMode::Update);
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path) : m_path(std::move(path)) {
    std::error_code error;
    m_target = withLinksResolved(m_path, error);
    if (error) fail(error);
    const auto old = std::filesystem::status(m_target, error);
    if (exists(old) && !is_regular_file(old)) {
        throw Failure(codes::cannotWrite, m_path, "cannot write here: it is not a regular file");
    }
    if (exists(old) && isReadOnly(m_target, old)) {
        throw Failure(codes::cannotWrite, m_path, "this file is read-only, so it is not written over",
                      "make it writable, or check it out of version control");
    }
    // Beside the target, since a rename is only atomic within one file system.
    m_draft =
        m_target.parent_path() / std::to_string(std::random_device()()).insert(0, draftPrefix).append(draftSuffix);
    if (onDraft) onDraft(m_draft, true);
    m_stream = os::openFile(m_draft, os::OpenMode::CreateNew);
    if (!m_stream) {
        error = lastSystemError();
        if (onDraft) onDraft(m_draft, false);
        fail(error);
    }
    if (exists(old)) std::filesystem::permissions(m_draft, old.permissions(), error);
}

OutputFile::~OutputFile() {
    m_stream.reset();
    std::error_code ignored;
    std::filesystem::remove(m_draft, ignored);
    if (onDraft) onDraft(m_draft, false);
}

bool OutputFile::isTempFile(const std::filesystem::path& path) {
    const std::string name = pathToText(path.filename());
    return name.starts_with(draftPrefix) && name.ends_with(draftSuffix) &&
           name.find_first_not_of("0123456789", draftPrefix.size()) == name.size() - draftSuffix.size();
}

void OutputFile::write(std::string_view bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, m_stream.get()) != 1) fail(lastSystemError());
}

void OutputFile::write(std::span<const unsigned char> bytes) {
    write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

void OutputFile::commit() {
    close();
    if (const std::error_code error = os::replaceFile(m_draft, m_target)) fail(error);
}

void OutputFile::commitAsNew() {
    close();
    // Creating the file exclusively makes the loser of a race fail.
    if (!os::openFile(m_path, os::OpenMode::CreateNew)) fail(lastSystemError());
    commit();
}

void OutputFile::close() {
    if (m_stream && std::fclose(m_stream.release()) != 0) fail(lastSystemError());
}

void OutputFile::fail(std::error_code error) const {
    throw Failure(codes::cannotWrite, m_path, "cannot write this file: " + error.message());
}

void writeAtomically(const std::filesystem::path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

std::filesystem::path pathBesideLevel(std::filesystem::path level, std::string_view suffix) {
    level.replace_extension();
    if (level.extension() == ".lights") level.replace_extension();
    return level += pathFromUtf8(suffix);
}

void refuseToReplaceInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
    std::error_code error;
    const auto target = withLinksResolved(output, error);
    for (const std::filesystem::path& input : inputs) {
        if (std::filesystem::equivalent(output, input, error) ||
            (!target.empty() && target == withLinksResolved(input, error))) {
            throw Failure(codes::usage, output, "this is one of the level's own files, so it is not written over",
                          "name another file");
        }
    }
}

}  // namespace lightbake
