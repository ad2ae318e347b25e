#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "image/pixels.hpp"

namespace lightbake {
class OutputFile;
}

namespace lightbake::image {

/// Some rows of a PNG, compressed independently of the others. Reuse one to reuse its memory.
struct PngBand {
    Buffer buffer;
    std::size_t size = 0;     ///< Of the deflate blocks in `buffer`, which end on a whole byte.
    std::uint32_t crc = 0;    ///< Of those blocks.
    std::size_t rawSize = 0;  ///< Of the filtered rows.
    std::uint32_t adler = 1;  ///< Of the filtered rows.
};

/// Thread-safe. The same rows give the same bytes on any thread. Without `alpha` the fourth channel is dropped.
void compressBand(const Rows& rows, bool alpha, PngBand& band);

/// The rows in a band of this width: enough to compress well, and few enough to stay in the processor's cache.
[[nodiscard]] int bandHeight(int width);

/// Joins bands into an 8-bit RGB or RGBA file.
class PngWriter {
public:
    using Output = std::function<void(std::span<const unsigned char>)>;

    PngWriter(Output output, const Info& info);
    PngWriter(OutputFile& file, const Info& info);

    /// Makes it an animation that loops. Call it first, and then `beginFrame` before each frame's bands.
    void animate(int frames);

    /// Starts a full-size frame. With `blendsOver`, the previous frame shows through its transparent pixels.
    void beginFrame(int milliseconds, bool blendsOver);

    /// From the top down.
    void append(const PngBand& band);

    /// After the last band. It does not commit a file.
    void finish();

private:
    void writeChunk(std::string_view type, std::string_view head, const PngBand* band = nullptr);

    void writePixels(std::string_view head, const PngBand* band = nullptr);
    void endPixels();

    Output m_output;
    Info m_info;
    std::uint32_t m_sequence = 0;  ///< How many of an animation's numbered chunks have been written.
    std::uint32_t m_adler = 1;
    bool m_started = false;
};

/// A whole file, made on the calling thread.
[[nodiscard]] std::string encodePng(const Rows& rows, bool alpha);

}  // namespace lightbake::image
