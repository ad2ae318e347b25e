#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace lightbake::image {

/// The bytes of an image, from a file or from memory. Copies share the file position, so only one may keep reading.
class Input {
public:
    explicit Input(std::filesystem::path path);
    Input(std::string_view bytes, std::filesystem::path name);

    [[nodiscard]] const std::filesystem::path& name() const { return m_name; }
    [[nodiscard]] std::uint64_t size() const { return m_size; }

    /// Returns fewer bytes only at the end or on an error. It never throws, so C libraries may call it.
    std::size_t read(void* to, std::size_t count) noexcept;

    void readExactly(void* to, std::size_t count);
    void skip(std::uint64_t count) noexcept;
    void rewind();

    /// Reads a 32-bit field of a header.
    [[nodiscard]] std::uint64_t littleEndianAt(std::uint64_t offset);

    /// Throws a `limit-exceeded` `Failure` for a side that is too long, and `bad-image` for an empty one.
    void checkSides(std::int64_t width, std::int64_t height) const;

    /// These throw a `bad-image` `Failure`, or `cannot-read` if the disk was at fault.
    [[noreturn]] void fail(const std::string& message, const std::string& help = {}) const;
    [[noreturn]] void failAsCutOff() const;
    [[noreturn]] void failAsDamaged(const std::string& cause) const;

private:
    std::filesystem::path m_name;
    std::shared_ptr<std::FILE> m_file;
    std::string_view m_bytes;
    std::uint64_t m_size = 0;
    std::uint64_t m_position = 0;
};

}  // namespace lightbake::image
