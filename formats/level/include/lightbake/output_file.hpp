#pragma once

#include <filesystem>
#include <lightbake/os/files.hpp>
#include <span>
#include <string_view>

namespace lightbake {

/// Writes a file atomically: the path is untouched until `commit`. Symlinks are followed, an existing file's
/// permissions are kept, and a read-only file is refused. Every error throws a `cannot-write` `Failure`.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void write(std::span<const unsigned char> bytes);
    void commit();

    /// As `commit`, but fails if the path is taken.
    void commitAsNew();

    /// Called, on any thread, when a temporary file is created or removed. Set it before the first one is.
    static inline void (*onDraft)(const std::filesystem::path& path, bool exists) = nullptr;

    /// Whether the path is named like a temporary file, such as a killed program leaves behind.
    [[nodiscard]] static bool isTempFile(const std::filesystem::path& path);

private:
    void close();
    [[noreturn]] void fail(std::error_code error) const;

    std::filesystem::path m_path;
    std::filesystem::path m_target;  ///< `m_path` with its links resolved.
    std::filesystem::path m_draft;
    os::File m_stream;
};

/// Atomically, through an `OutputFile`.
void writeAtomically(const std::filesystem::path& path, std::string_view bytes);

/// NAME and then `suffix`, beside the level NAME.json or NAME.lights.json.
[[nodiscard]] std::filesystem::path pathBesideLevel(std::filesystem::path level, std::string_view suffix);

/// Throws a `usage` `Failure` if `output` is one of `inputs`, under any name.
void refuseToReplaceInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace lightbake
