#include "png_rows.hpp"

#include <algorithm>
#include <cstring>

#include "filter_kernels.hpp"

namespace lightbake::image {

PngRows::PngRows(const PngChunks& chunks, PngInflater& inflater, int width)
    : m_input(chunks.input()),
      m_header(chunks.header()),
      m_inflater(inflater),
      m_depth(std::min(m_header.depth, 8)),
      m_stride(1 + static_cast<std::size_t>(samplesUpTo(width)) * m_header.channels()) {
    const std::size_t size = std::size_t{4} * width;
    std::memset(m_high.above.reserve(size), 0, size + Buffer::margin);
    if (m_header.deepClearColor) std::memset(m_low.above.reserve(size), 0, size + Buffer::margin);
}

void PngRows::inflate(int count, Buffer& filtered) {
    const std::size_t size = m_stride * count;
    if (m_header.depth == 16) {
        inflatePlanes(count, filtered);
    } else {
        m_inflater.inflate(filtered.reserve(size), size);
    }
    for (std::size_t at = 0; at < size; at += m_stride) {
        if (filtered.data()[at] > static_cast<int>(PngFilter::Paeth))
            m_input.failAsDamaged("a row has an unknown filter");
    }
}

void PngRows::draw(const Buffer& filtered, int left, const Rows& rows) {
    if (left == 0 && m_header.channels() >= 3 && !m_header.clearColor && !m_header.deepClearColor) {
        unfilter(filtered.data(), m_high, rows);
        return;
    }
    const int right = left + rows.width;
    undoFiltersUpTo(filtered, right, rows.height);
    for (int y = 0; y < rows.height; ++y) {
        expand(m_high.samples.row(y), left, right, rows.row(y));
        if (m_header.deepClearColor) clearDeepColor(y, left, right, rows.row(y));
    }
}

void PngRows::undoFiltersUpTo(const Buffer& filtered, int right, int count) {
    m_high.samples = m_high.memory.reserveRows(samplesUpTo(right), count);
    unfilter(filtered.data(), m_high, m_high.samples);
    if (!m_header.deepClearColor) return;
    m_low.samples = m_low.memory.reserveRows(samplesUpTo(right), count);
    unfilter(filtered.data() + m_stride * count, m_low, m_low.samples);
}

/// Outputs all the rows of the high plane, then those of the low one if it is needed.
void PngRows::inflatePlanes(int count, Buffer& filtered) {
    const std::size_t kept = m_stride - 1;
    const std::size_t size = (1 + 2 * kept) * count;
    m_inflater.inflate(m_deepRows.reserve(size), size);
    const int planes = m_header.deepClearColor ? 2 : 1;
    std::uint8_t* out = filtered.reserve(m_stride * count * planes);
    for (int plane = 0; plane < planes; ++plane) {
        const std::uint8_t* deep = m_deepRows.data();
        for (int y = 0; y < count; ++y, deep += 2 * kept, out += kept) {
            *out++ = *deep++;
            for (std::size_t i = 0; i < kept; ++i) out[i] = deep[2 * i + plane];
        }
    }
}

void PngRows::unfilter(const std::uint8_t* filtered, Plane& plane, const Rows& samples) const {
    undoFilters({filtered, m_stride, m_header.channels()}, plane.above.data(), samples);
}

void PngRows::expand(const std::uint8_t* samples, int begin, int end, std::uint8_t* rgba) const {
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

void PngRows::clearDeepColor(int y, int begin, int end, std::uint8_t* rgba) const {
    const int channels = m_header.channels();
    for (int x = begin; x < end; ++x, rgba += 4) {
        const std::uint8_t* high = m_high.samples.at(x, y);
        const std::uint8_t* low = m_low.samples.at(x, y);
        PngHeader::DeepColor color{};
        for (int i = 0; i < channels; ++i) color[i] = static_cast<std::uint16_t>(high[i] << 8 | low[i]);
        if (color == m_header.deepClearColor) rgba[3] = 0;
    }
}

}  // namespace lightbake::image
