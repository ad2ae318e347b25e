// Streams the usual kinds of PNG. Inflating and undoing the filters are separate steps, so that two cores can share
// them. libspng takes about nine times as long over the same file.
#include <algorithm>
#include <cstring>
#include <utility>

#include "image/decoder.hpp"
#include "image/filter_kernels.hpp"
#include "image/png_inflater.hpp"

namespace lightbake::image {
namespace {

class PngSource final : public RowSource {
public:
    explicit PngSource(PngChunks chunks)
        : m_chunks(std::move(chunks)),
          m_header(m_chunks.header()),
          m_inflater(m_chunks),
          m_depth(std::min(m_header.depth, 8)),
          m_stride(1 + static_cast<std::size_t>(samplesUpTo(m_header.info.width)) * m_header.channels()),
          m_above(m_aboveMemory.reserveRows(m_header.info.width, 1)) {
        std::memset(m_above.data, 0, m_above.stride + Buffer::margin);
    }

    [[nodiscard]] Info info() const override { return m_header.info; }
    [[nodiscard]] bool sequential() const override { return true; }

    void fetch(const Area& area, Buffer& fetched) override {
        // Only the first area has rows to pass over, so no `draw` is under way.
        while (m_nextRow < area.y) {
            const int count = std::min(area.y - m_nextRow, 32);
            inflateRows(count, fetched);
            unfilter(fetched, m_samples.reserveRows(samplesUpTo(area.right()), count));
        }
        inflateRows(area.height, fetched);
    }

    void draw(const Area& area, Buffer& fetched, const Rows& rows) override {
        if (area.x == 0 && m_header.channels() >= 3 && !m_header.clearColor) {
            unfilter(fetched, rows);
            return;
        }
        const Rows samples = m_samples.reserveRows(samplesUpTo(area.right()), area.height);
        unfilter(fetched, samples);
        for (int y = 0; y < area.height; ++y) expand(samples.row(y), area.x, area.right(), rows.row(y));
    }

    void finish() override {
        if (m_nextRow == m_header.info.height) m_inflater.finish();
        m_chunks.finish();
    }

private:
    /// Filters work on whole pixels, or on bytes where pixels are smaller.
    [[nodiscard]] int samplesUpTo(int x) const { return (x * m_depth + 7) / 8; }

    void inflateRows(int count, Buffer& filtered) {
        const std::size_t size = m_stride * count;
        if (m_header.depth == 16) {
            inflateHighBytes(count, filtered.reserve(size));
        } else {
            m_inflater.inflate(filtered.reserve(size), size);
        }
        for (std::size_t at = 0; at < size; at += m_stride) {
            if (filtered.data()[at] > static_cast<int>(PngFilter::Paeth)) {
                m_chunks.input().failAsDamaged("a row has an unknown filter");
            }
        }
        m_nextRow += count;
    }

    /// A filter never mixes the two bytes of a 16-bit channel, so the high ones alone are a filtered 8-bit row.
    void inflateHighBytes(int count, std::uint8_t* filtered) {
        const std::size_t kept = m_stride - 1;
        const std::size_t size = (1 + 2 * kept) * count;
        m_inflater.inflate(m_deepRows.reserve(size), size);
        const std::uint8_t* deep = m_deepRows.data();
        for (int y = 0; y < count; ++y, deep += 2 * kept, filtered += kept) {
            *filtered++ = *deep++;
            for (std::size_t i = 0; i < kept; ++i) filtered[i] = deep[2 * i];
        }
    }

    void unfilter(const Buffer& filtered, const Rows& samples) {
        undoFilters({filtered.data(), m_stride, m_header.channels()}, m_above.data, samples);
    }

    void expand(const std::uint8_t* samples, int begin, int end, std::uint8_t* rgba) const {
        const auto fill = [=](auto colorAt) {
            for (int x = begin; x < end; ++x) std::memcpy(rgba + 4 * (x - begin), colorAt(x).data(), 4);
        };
        using Rgba = PngHeader::Rgba;
        const Rgba* palette = m_header.palette.data();
        const int depth = m_depth;
        if (m_header.clearColor) {
            fill([=, clear = *m_header.clearColor](int x) {
                Rgba color{};
                std::memcpy(color.data(), samples + 4 * x, 4);
                if (color == clear) color[3] = 0;
                return color;
            });
        } else if (m_header.channels() >= 3) {
            std::copy(samples + 4 * begin, samples + 4 * end, rgba);
        } else if (m_header.color == PngColor::GreyAlpha) {
            fill([=](int x) { return Rgba{samples[4 * x], samples[4 * x], samples[4 * x], samples[4 * x + 1]}; });
        } else if (depth == 8) {
            fill([=](int x) { return palette[samples[4 * x]]; });
        } else {
            fill([=](int x) {
                const int bit = x * depth;
                return palette[samples[4 * (bit >> 3)] >> (8 - depth - (bit & 7)) & ((1 << depth) - 1)];
            });
        }
    }

    PngChunks m_chunks;
    const PngHeader m_header;
    PngInflater m_inflater;
    int m_depth;           ///< The bits of a channel that are kept.
    std::size_t m_stride;  ///< Of a filtered row, with its filter's byte.
    int m_nextRow = 0;
    Buffer m_aboveMemory;
    Rows m_above;
    Buffer m_samples;
    Buffer m_deepRows;
};

}  // namespace

Decoder openPng(Input input) {
    const PngChunks chunks(std::move(input));
    const PngHeader& header = chunks.header();
    Decoder decoder{.info = header.info, .stream = [chunks] { return std::make_unique<PngSource>(chunks); }};
    const bool deepClearColor = header.depth == 16 && header.info.alpha && header.channels() % 2 == 1;
    if (header.interlaced || deepClearColor) decoder = openRarePng(chunks.input(), header.info, header.interlaced);
    decoder.ending = "IEND\xAE\x42\x60\x82";
    return decoder;
}

}  // namespace lightbake::image
