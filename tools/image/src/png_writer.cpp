#include "image/png_writer.hpp"

#include <zlib.h>

#include <cassert>
#include <lightbake/output_file.hpp>
#include <utility>

#include "png_chunks.hpp"

namespace lightbake::image {
namespace {

std::string toBigEndian(std::uint64_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::span<const unsigned char> asBytes(std::string_view text) {
    return {reinterpret_cast<const unsigned char*>(text.data()), text.size()};
}

}  // namespace

PngWriter::PngWriter(Output output, const Info& info) : m_output(std::move(output)), m_info(info) {
    m_output(asBytes(pngSignature));
    const auto color = static_cast<char>(info.alpha ? PngColor::Rgba : PngColor::Rgb);
    writeChunk("IHDR", toBigEndian(info.width) + toBigEndian(info.height) + std::string{8, color, 0, 0, 0});
}

PngWriter::PngWriter(OutputFile& file, const Info& info)
    : PngWriter([&file](std::span<const unsigned char> bytes) { file.write(bytes); }, info) {}

void PngWriter::animate(int frames) {
    assert(m_sequence == 0 && !m_started);
    constexpr int forEver = 0;
    writeChunk("acTL", toBigEndian(frames) + toBigEndian(forEver));
}

void PngWriter::beginFrame(int milliseconds, bool blendsOver) {
    if (m_started) endPixels();
    const std::string place = toBigEndian(m_info.width) + toBigEndian(m_info.height) + toBigEndian(0) + toBigEndian(0);
    const std::string delay = toBigEndian(milliseconds).substr(2) + toBigEndian(1000).substr(2);
    const std::string disposalAndBlend{0, static_cast<char>(blendsOver)};
    writeChunk("fcTL", toBigEndian(m_sequence++) + place + delay + disposalAndBlend);
}

void PngWriter::append(const PngBand& band) {
    const std::string_view zlibHeader = "\x78\x01";
    writePixels(std::exchange(m_started, true) ? "" : zlibHeader, &band);
    m_adler = static_cast<std::uint32_t>(adler32_combine(m_adler, band.adler, static_cast<z_off_t>(band.rawSize)));
}

void PngWriter::finish() {
    endPixels();
    writeChunk("IEND", "");
}

void PngWriter::endPixels() {
    const std::string emptyLastBlock{3, 0};
    writePixels(emptyLastBlock + toBigEndian(std::exchange(m_adler, 1)));
    m_started = false;
}

void PngWriter::writePixels(std::string_view head, const PngBand* band) {
    // The first frame is also the picture that a decoder without animation shows.
    if (m_sequence <= 1) return writeChunk("IDAT", head, band);
    writeChunk("fdAT", toBigEndian(m_sequence++).append(head), band);
}

void PngWriter::writeChunk(std::string_view type, std::string_view head, const PngBand* band) {
    const std::string start = toBigEndian(head.size() + (band ? band->size : 0)).append(type).append(head);
    m_output(asBytes(start));
    uLong crc = crc32_z(0, asBytes(start).data() + 4, start.size() - 4);
    if (band) {
        m_output({band->buffer.data(), band->size});
        crc = crc32_combine(crc, band->crc, static_cast<z_off_t>(band->size));
    }
    m_output(asBytes(toBigEndian(crc)));
}

std::string encodePng(const Rows& rows, bool alpha) {
    std::string file;
    PngWriter writer([&](auto bytes) { file.append(reinterpret_cast<const char*>(bytes.data()), bytes.size()); },
                     {rows.width, rows.height, alpha});
    PngBand band;
    const int height = bandHeight(rows.width);
    for (int y = 0; y < rows.height; y += height) {
        compressBand(rows.part({0, y, rows.width, std::min(height, rows.height - y)}), alpha, band);
        writer.append(band);
    }
    writer.finish();
    return file;
}

}  // namespace lightbake::image
