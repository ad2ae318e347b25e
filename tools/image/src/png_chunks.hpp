#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "image/pixels.hpp"
#include "input.hpp"

namespace lightbake::image {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

enum class PngColor : std::uint8_t { Grey = 0, Rgb = 2, Palette = 3, GreyAlpha = 4, Rgba = 6 };

/// All that comes before a PNG's pixels.
struct PngHeader {
    using Rgba = std::array<std::uint8_t, 4>;
    using DeepColor = std::array<std::uint16_t, 3>;  ///< A grey is followed by zeros.

    Info info;
    PngColor color = PngColor::Rgb;
    int depth = 8;  ///< Bits a channel.
    bool interlaced = false;
    std::array<Rgba, 256> palette{};          ///< Also of a grey picture.
    std::optional<Rgba> clearColor;           ///< The one colour of an 8-bit RGB picture that is transparent.
    std::optional<DeepColor> deepClearColor;  ///< The same, of a 16-bit picture.

    [[nodiscard]] int channels() const;
};

/// Walks the chunks of a PNG file, and checks the CRC of each one that affects the pixels.
class PngChunks {
public:
    /// Reads up to the first pixel data.
    explicit PngChunks(Input input);

    [[nodiscard]] const PngHeader& header() const { return m_header; }
    [[nodiscard]] const Input& input() const { return m_input; }

    /// Reads compressed pixel data across IDAT chunks. Returns fewer bytes only at its end.
    std::size_t readPixelData(std::uint8_t* to, std::size_t count);

    /// Goes through the rest of the file.
    void finish();

private:
    void beginChunk();
    void readPart(void* to, std::size_t count);
    void checkSum();
    std::string readSmallChunk(std::size_t maxSize);
    void skipChunk();
    void readImageHeader();
    void readPalette();
    void readTransparency();

    Input m_input;
    PngHeader m_header;
    std::string m_type;        ///< Of the chunk that is being read.
    std::uint32_t m_left = 0;  ///< Its unread bytes.
    std::uint32_t m_crc = 0;
    std::size_t m_paletteSize = 0;
};

}  // namespace lightbake::image
