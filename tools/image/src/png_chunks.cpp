// Follows the PNG specification (ISO/IEC 15948), sections 5 and 11. As in SFML, gamma and profiles are ignored.
#include "png_chunks.hpp"

#include <crc.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace lightbake::image {
namespace {

std::uint32_t fromBigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

bool allowsDepth(PngColor color, int depth) {
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    switch (color) {
        case PngColor::Grey:
            return packed || depth == 8 || depth == 16;
        case PngColor::Palette:
            return packed || depth == 8;
        case PngColor::Rgb:
        case PngColor::GreyAlpha:
        case PngColor::Rgba:
            return depth == 8 || depth == 16;
    }
    return false;
}

}  // namespace

int PngHeader::channels() const {
    if (color == PngColor::Rgba) return 4;
    if (color == PngColor::Rgb) return 3;
    return color == PngColor::GreyAlpha ? 2 : 1;
}

PngChunks::PngChunks(Input input) : m_input(std::move(input)) {
    std::string signature(pngSignature.size(), 0);
    m_input.readExactly(signature.data(), signature.size());
    if (signature != pngSignature) m_input.failAsDamaged("its line ends were changed, as if it were text");
    beginChunk();
    if (m_type != "IHDR" || m_left != 13) m_input.failAsDamaged("it does not start with an IHDR chunk");
    readImageHeader();
    for (beginChunk(); m_type != "IDAT"; beginChunk()) {
        if (m_type == "PLTE") {
            readPalette();
        } else if (m_type == "tRNS") {
            readTransparency();
        } else if (m_type == "IHDR" || m_type == "IEND") {
            m_input.failAsDamaged(fmt::format("a chunk called {} comes before the pixels", m_type));
        } else {
            skipChunk();
        }
    }
    if (m_header.color == PngColor::Palette && m_paletteSize == 0) m_input.failAsDamaged("it has no palette");
}

std::size_t PngChunks::readPixelData(std::uint8_t* to, std::size_t count) {
    std::size_t given = 0;
    while (given < count && m_type == "IDAT") {
        const std::size_t part = std::min<std::size_t>(count - given, m_left);
        readPart(to + given, part);
        given += part;
        if (m_left == 0) {
            checkSum();
            beginChunk();
        }
    }
    return given;
}

void PngChunks::finish() {
    std::vector<std::uint8_t> unused(m_type == "IDAT" ? 1 << 16 : 0);
    while (m_type == "IDAT") readPixelData(unused.data(), unused.size());
    for (; m_type != "IEND"; beginChunk()) skipChunk();
    readSmallChunk(0);
}

void PngChunks::beginChunk() {
    std::string start(8, 0);
    m_input.readExactly(start.data(), start.size());
    m_left = fromBigEndian(start.substr(0, 4));
    m_type = start.substr(4);
    const auto isLetter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
    if (!std::ranges::all_of(m_type, isLetter)) m_input.failAsDamaged("a chunk has no name");
    m_crc = crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(m_type.data()), m_type.size());
}

void PngChunks::readPart(void* to, std::size_t count) {
    m_input.readExactly(to, count);
    m_crc = crc32_gzip_refl(m_crc, static_cast<const unsigned char*>(to), count);
    m_left -= static_cast<std::uint32_t>(count);
}

void PngChunks::checkSum() {
    std::string sum(4, 0);
    m_input.readExactly(sum.data(), sum.size());
    if (fromBigEndian(sum) != m_crc)
        m_input.failAsDamaged(fmt::format("the checksum of its {} chunk is wrong", m_type));
}

std::string PngChunks::readSmallChunk(std::size_t maxSize) {
    if (m_left > maxSize) m_input.failAsDamaged(fmt::format("its {} chunk is too long", m_type));
    std::string data(m_left, 0);
    readPart(data.data(), data.size());
    checkSum();
    return data;
}

void PngChunks::skipChunk() {
    const bool isCritical = (m_type[0] & 0x20) == 0;
    // A stray palette or more pixel data after the last row changes nothing.
    if (isCritical && m_type != "PLTE" && m_type != "IDAT") {
        m_input.fail(fmt::format("this PNG has a chunk called {} that can be neither read nor ignored", m_type),
                     "save it again");
    }
    m_input.skip(std::uint64_t{m_left} + 4);
}

void PngChunks::readImageHeader() {
    const std::string data = readSmallChunk(13);
    const std::uint32_t width = fromBigEndian(data.substr(0, 4));
    const std::uint32_t height = fromBigEndian(data.substr(4, 4));
    m_input.checkSides(width, height);
    m_header.depth = static_cast<std::uint8_t>(data[8]);
    m_header.color = static_cast<PngColor>(data[9]);
    m_header.interlaced = data[12] == 1;
    if (!allowsDepth(m_header.color, m_header.depth) || data[10] != 0 || data[11] != 0 || (data[12] & ~1) != 0) {
        m_input.failAsDamaged("its header names no kind of PNG");
    }
    m_header.info = {static_cast<int>(width), static_cast<int>(height), m_header.channels() % 2 == 0};
    m_header.palette.fill({0, 0, 0, 255});
    if (m_header.color == PngColor::Grey) {
        const int white = (1 << std::min(m_header.depth, 8)) - 1;
        for (int shade = 0; shade <= white; ++shade)
            std::fill_n(m_header.palette[shade].begin(), 3, shade * 255 / white);
    }
}

void PngChunks::readPalette() {
    const std::string data = readSmallChunk(3 * m_header.palette.size());
    if (m_header.color != PngColor::Palette) return;
    if (data.empty() || data.size() % 3 != 0) m_input.failAsDamaged("its palette is not a list of colours");
    for (std::size_t i = 0; i < data.size(); ++i) m_header.palette[i / 3][i % 3] = data[i];
    m_paletteSize = data.size() / 3;
}

void PngChunks::readTransparency() {
    const std::string data = readSmallChunk(m_header.palette.size());
    const auto lowByte = [&](int channel) { return static_cast<std::uint8_t>(data[2 * channel + 1]); };
    const std::size_t channels = m_header.channels();
    if (m_header.color == PngColor::Palette) {
        if (m_paletteSize == 0) return;
        // An index past the palette stays opaque black.
        for (std::size_t i = 0; i < std::min(data.size(), m_paletteSize); ++i) m_header.palette[i][3] = data[i];
    } else if (channels % 2 == 0 || data.size() != 2 * channels) {
        return;
    } else if (m_header.depth == 16) {
        PngHeader::DeepColor& clear = m_header.deepClearColor.emplace();
        for (std::size_t i = 0; i < channels; ++i)
            clear[i] = static_cast<std::uint16_t>(fromBigEndian(data.substr(2 * i, 2)));
    } else if (m_header.color == PngColor::Grey) {
        m_header.palette[lowByte(0) & ((1 << m_header.depth) - 1)][3] = 0;
    } else {
        m_header.clearColor = {lowByte(0), lowByte(1), lowByte(2), 255};
    }
    m_header.info.alpha = true;
}

}  // namespace lightbake::image
