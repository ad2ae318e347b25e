#pragma once

#include <filesystem>
#include <lightbake/os/files.hpp>
#include <span>
#include <string_view>

namespace lightbake {

/// Writes a file whole or not at all. Until `commit`, whatever was at the path stays as it was. A link is written
/// through, and an old file's permissions are kept. A read-only file is refused. Every fault throws a `cannot-write`
/// `Failure`.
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

    /// Tells a program when an unfinished file appears and when it is gone, from any thread. Set it before any is made.
    static inline void (*onDraft)(const std::filesystem::path& path, bool exists) = nullptr;

    /// The path is named as an unfinished file is, which a program that was killed outright leaves behind.
    [[nodiscard]] static bool isDraft(const std::filesystem::path& path);

private:
    void close();
    [[noreturn]] void fail(std::error_code error) const;

    std::filesystem::path m_path;
    std::filesystem::path m_target;  ///< `m_path` with its links resolved.
    std::filesystem::path m_draft;
    os::File m_stream;
};

/// Through an `OutputFile`.
void writeWhole(const std::filesystem::path& path, std::string_view bytes);

/// NAME and then `suffix`, beside the level NAME.json or NAME.lights.json.
[[nodiscard]] std::filesystem::path pathBesideLevel(std::filesystem::path level, std::string_view suffix);

/// Throws a `usage` `Failure` if `output` is one of `inputs`, under any name.
void refuseToReplaceInput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs);

}  // namespace lightbake
