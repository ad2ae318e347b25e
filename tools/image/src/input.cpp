#include "input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/os/files.hpp>
#include <utility>

namespace lightbake::image {

Input::Input(std::filesystem::path path) : m_name(std::move(path)) {
    std::error_code error;
    const auto status = std::filesystem::status(m_name, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        throw Failure(codes::missingFile, m_name, "there is no such image");
    }
    if (!error && !is_regular_file(status)) fail("this is not a regular file, so it cannot be an image");
    if (!error) m_size = std::filesystem::file_size(m_name, error);
    if (!error) {
        m_file = os::openFile(m_name, os::OpenMode::Read);
        if (m_file) return;
        error = {errno, std::generic_category()};
    }
    throw Failure(codes::cannotRead, m_name, "cannot read this image: " + error.message());
}

Input::Input(std::string_view bytes, std::filesystem::path name)
    : m_name(std::move(name)), m_bytes(bytes), m_size(bytes.size()) {}

std::size_t Input::read(void* to, std::size_t count) noexcept {
    count = std::min<std::uint64_t>(count, m_size - m_position);
    if (m_file) {
        count = std::fread(to, 1, count, m_file.get());
    } else {
        std::copy_n(m_bytes.data() + m_position, count, static_cast<char*>(to));
    }
    m_position += count;
    return count;
}

void Input::readExactly(void* to, std::size_t count) {
    if (read(to, count) != count) failAsCutOff();
}

void Input::skip(std::uint64_t count) noexcept {
    count = std::min(count, m_size - m_position);
    if (m_file) os::skipBytes(m_file.get(), static_cast<std::int64_t>(count));
    m_position += count;
}

void Input::rewind() {
    if (m_file) std::rewind(m_file.get());
    m_position = 0;
}

std::uint64_t Input::littleEndianAt(std::uint64_t offset) {
    std::array<std::uint8_t, 4> bytes{};
    rewind();
    skip(offset);
    readExactly(bytes.data(), bytes.size());
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint64_t{bytes[3]} << 24;
}

void Input::checkSides(std::int64_t width, std::int64_t height) const {
    if (width <= 0 || height <= 0) failAsDamaged("it has no pixels");
    if (std::max(width, height) > limits::side) {
        throw Failure(
            codes::limitExceeded, m_name,
            fmt::format("this image is {} by {} pixels, and the limit for a side is {}", width, height, limits::side));
    }
}

void Input::fail(const std::string& message, const std::string& help) const {
    if (m_file && std::ferror(m_file.get())) throw Failure(codes::cannotRead, m_name, "cannot read all of this image");
    throw Failure(codes::badImage, m_name, message, help);
}

void Input::failAsCutOff() const {
    fail("this image is cut off: the file ends too early", "save or copy it again");
}

void Input::failAsDamaged(const std::string& cause) const {
    fail("this image is damaged: " + cause, "save or copy it again");
}

}  // namespace lightbake::image
