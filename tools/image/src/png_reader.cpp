// Every kind of PNG, on ISA-L and Highway. libspng takes about nine times as long over the same file.
#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "decoder.hpp"
#include "png_rows.hpp"

namespace lightbake::image {
namespace {

constexpr int rowsAtOnce = 32;

class PngSource final : public RowSource {
public:
    explicit PngSource(PngChunks chunks)
        : m_chunks(std::move(chunks)),
          m_inflater(m_chunks),
          m_rows(m_chunks, m_inflater, m_chunks.header().info.width) {}

    [[nodiscard]] Info info() const override { return m_chunks.header().info; }
    [[nodiscard]] bool sequential() const override { return true; }

    void fetch(const Region& area, Buffer& fetched) override {
        // Only the first area has rows to skip, so no `draw` is running.
        for (; m_nextRow < area.y; m_nextRow += rowsAtOnce) {
            const int count = std::min(area.y - m_nextRow, rowsAtOnce);
            m_rows.inflate(count, fetched);
            m_rows.undoFiltersUpTo(fetched, area.right(), count);
        }
        m_rows.inflate(area.height, fetched);
        m_nextRow = area.bottom();
    }

    void draw(const Region& area, Buffer& fetched, const Rows& rows) override { m_rows.draw(fetched, area.x, rows); }

    void finish() override {
        if (m_nextRow == info().height) m_inflater.finish();
        m_chunks.finish();
    }

private:
    PngChunks m_chunks;
    PngInflater m_inflater;
    PngRows m_rows;
    int m_nextRow = 0;
};

/// The pixels that one pass of Adam7 holds: the first, and how far apart they are.
struct InterlacePass {
    int left;
    int top;
    int across;
    int down;
};

void decodePass(const InterlacePass& pass, const PngChunks& chunks, PngInflater& inflater, const Rows& picture) {
    const int width = (picture.width - pass.left + pass.across - 1) / pass.across;
    const int height = (picture.height - pass.top + pass.down - 1) / pass.down;
    if (width == 0) return;  // An empty pass has no filter bytes either.
    PngRows rows(chunks, inflater, width);
    Buffer filtered;
    Buffer memory;
    for (int first = 0; first < height; first += rowsAtOnce) {
        const Rows strip = memory.reserveRows(width, std::min(height - first, rowsAtOnce));
        rows.inflate(strip.height, filtered);
        rows.draw(filtered, 0, strip);
        for (int y = 0; y < strip.height; ++y) {
            const std::uint8_t* from = strip.row(y);
            std::uint8_t* to = picture.at(pass.left, pass.top + (first + y) * pass.down);
            for (int x = 0; x < width; ++x) std::memcpy(to + 4 * x * pass.across, from + 4 * x, 4);
        }
    }
}

void decodeInterlaced(PngChunks chunks, Image& image) {
    constexpr std::array<InterlacePass, 7> passes{
        {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}};
    const auto inflater = std::make_unique<PngInflater>(chunks);
    for (const InterlacePass& pass : passes) decodePass(pass, chunks, *inflater, image.rows());
    inflater->finish();
    chunks.finish();
}

}  // namespace

Decoder openPng(Input input) {
    const PngChunks chunks(std::move(input));
    Decoder decoder{.info = chunks.header().info, .ending = "IEND\xAE\x42\x60\x82"};
    if (chunks.header().interlaced) {
        decoder.whole = [chunks](Image& image) { decodeInterlaced(chunks, image); };
    } else {
        decoder.stream = [chunks] { return std::make_unique<PngSource>(chunks); };
    }
    return decoder;
}

}  // namespace lightbake::image
