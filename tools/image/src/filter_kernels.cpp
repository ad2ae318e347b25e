// PNG's row filters (ISO/IEC 15948, section 9).
//
// Undoing a filter needs the finished pixel to the left, so one row cannot fill a vector. Instead each 32-bit lane
// takes a row of its own, and runs one pixel behind the lane of the row above: a wavefront, in which every step
// finishes one pixel of each row.
#include "filter_kernels.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "filter_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lightbake::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE int paethOf(int left, int up, int corner) {
    const int toLeft = std::abs(up - corner);
    const int toUp = std::abs(left - corner);
    const int toCorner = std::abs(left + up - 2 * corner);
    if (toLeft <= toUp && toLeft <= toCorner) return left;
    return toUp <= toCorner ? up : corner;
}

/// With no row above, Paeth's prediction is the left neighbour.
HWY_INLINE void filterPixels(const std::uint8_t* row, const std::uint8_t* above, int begin, int end, int channels,
                             std::uint8_t* out) {
    for (int x = begin; x < end; ++x) {
        for (int at = 4 * x, channel = 0; channel < channels; ++at, ++channel) {
            const int predicted =
                paethOf(x > 0 ? row[at - 4] : 0, above ? above[at] : 0, above && x > 0 ? above[at - 4] : 0);
            out[x * channels + channel] = static_cast<std::uint8_t>(row[at] - predicted);
        }
    }
}

#if HWY_TARGET == HWY_SCALAR || HWY_HAVE_SCALABLE

void undoFilterRows(const FilteredRows& filtered, const std::uint8_t* above, const Rows& samples) {
    for (int y = 0; y < samples.height; above = samples.row(y++)) {
        const std::uint8_t* in = filtered.data + y * filtered.stride;
        const int filter = *in++;
        std::uint8_t* out = samples.row(y);
        for (int at = 0; at < 4 * samples.width; ++at) {
            const int left = at >= 4 ? out[at - 4] : 0;
            const int up = above[at];
            const std::array predictions{0, left, up, (left + up) / 2, paethOf(left, up, at >= 4 ? above[at - 4] : 0)};
            out[at] = static_cast<std::uint8_t>(at % 4 < filtered.sampleSize ? *in++ + predictions[filter] : 255);
        }
    }
}

HWY_INLINE int filterVectors(const std::uint8_t*, const std::uint8_t*, int, int, std::uint8_t*) {
    return 1;
}

#else

using Words = hn::CappedTag<std::uint32_t, 16>;
using Bytes = hn::Repartition<std::uint8_t, Words>;
using ByteVector = hn::Vec<Bytes>;
using FourVectors = std::array<ByteVector, 4>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(Words()));

/// Paeth's prediction within 8 bits. It is the corner, unless the corner is at least twice as far from one of the
/// other two as from the second: then it is the farther.
HWY_INLINE ByteVector paethOf(ByteVector left, ByteVector up, ByteVector corner) {
    const auto low = hn::Min(left, up);
    const auto high = hn::Max(left, up);
    const auto overLow = hn::SaturatedSub(corner, low);
    const auto underHigh = hn::SaturatedSub(high, corner);
    const auto unlessHigh = hn::IfThenElse(hn::Gt(underHigh, hn::SaturatedSub(overLow, underHigh)), corner, low);
    return hn::IfThenElse(hn::Gt(overLow, hn::SaturatedSub(underHigh, overLow)), unlessHigh, high);
}

/// Loads each 16-byte block of a vector from a separate address.
template <class Tag>
HWY_INLINE hn::Vec<Tag> loadBlocks(Tag tag, const std::uint8_t* from, std::ptrdiff_t apart) {
    constexpr std::ptrdiff_t blocks = hn::MaxLanes(Tag()) / 16;
    if constexpr (blocks == 1) {
        return hn::LoadU(tag, from);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, loadBlocks(half, from + blocks / 2 * apart, apart), loadBlocks(half, from, apart));
    }
}

template <class Tag>
HWY_INLINE void storeBlocks(hn::Vec<Tag> vector, Tag tag, std::uint8_t* to, std::ptrdiff_t apart) {
    constexpr std::ptrdiff_t blocks = hn::MaxLanes(Tag()) / 16;
    if constexpr (blocks == 1) {
        hn::StoreU(vector, tag, to);
    } else {
        const hn::Half<Tag> half;
        storeBlocks(hn::LowerHalf(half, vector), half, to, apart);
        storeBlocks(hn::UpperHalf(half, vector), half, to + blocks / 2 * apart, apart);
    }
}

/// Transposes the 4 by 4 words that the vectors have in each block.
HWY_INLINE FourVectors transposed(const FourVectors& in) {
    const Words words;
    const auto lower = [&](ByteVector a, ByteVector b) HWY_ATTR {
        return hn::BitCast(Bytes(), hn::InterleaveLower(words, hn::BitCast(words, a), hn::BitCast(words, b)));
    };
    const auto upper = [&](ByteVector a, ByteVector b) HWY_ATTR {
        return hn::BitCast(Bytes(), hn::InterleaveUpper(words, hn::BitCast(words, a), hn::BitCast(words, b)));
    };
    const FourVectors half{lower(in[0], in[2]), lower(in[1], in[3]), upper(in[0], in[2]), upper(in[1], in[3])};
    return {lower(half[0], half[1]), upper(half[0], half[1]), lower(half[2], half[3]), upper(half[2], half[3])};
}

/// Undoes the filters of up to `lanes` rows. At step `t`, the lane of row `y` is at pixel `t - y`.
class Wavefront {
public:
    HWY_INLINE Wavefront(const FilteredRows& filtered, const std::uint8_t* above, const Rows& samples)
        : m_filtered(filtered), m_above(above), m_samples(samples) {
        HWY_ALIGN std::array<std::uint8_t, 4 * lanes> filters{};
        HWY_ALIGN std::array<std::uint8_t, 16> spread{};
        for (int i = 0; i < 4 * samples.height; ++i) filters[i] = filtered.data[i / 4 * filtered.stride];
        for (int i = 0; i < 16; ++i) spread[i] = static_cast<std::uint8_t>(i / 4 * filtered.sampleSize + i % 4);
        const auto uses = [&](PngFilter filter) HWY_ATTR {
            const auto wanted = hn::Set(Bytes(), static_cast<std::uint8_t>(filter));
            return hn::VecFromMask(Bytes(), hn::Eq(hn::Load(Bytes(), filters.data()), wanted));
        };
        // With the other neighbours at zero, Paeth's prediction is also that of None, Sub and Up.
        m_usesCorner = uses(PngFilter::Paeth);
        m_usesLeft = hn::Or(m_usesCorner, uses(PngFilter::Sub));
        m_usesUp = hn::Or(m_usesCorner, uses(PngFilter::Up));
        m_usesAverage = uses(PngFilter::Average);
        m_spread = hn::LoadDup128(Bytes(), spread.data());
        const Words words;
        const auto isLast = hn::Eq(hn::And(hn::Iota(Bytes(), 0), hn::Set(Bytes(), 3)), hn::Set(Bytes(), 3));
        m_fill = filtered.sampleSize < 4 ? hn::VecFromMask(Bytes(), isLast) : hn::Zero(Bytes());
        m_left = m_corner = hn::BitCast(Bytes(), hn::Zero(words));
    }

    HWY_INLINE void run() {
        const int steps = m_samples.width + m_samples.height - 1;
        int step = 0;
        while (step < steps) {
            if (step >= lanes && m_samples.height == lanes) {
                for (; step + 4 <= m_samples.width; step += 4) stepInside(step);
            }
            stepAtEdge(step);
            step += 4;
        }
    }

private:
    /// Four steps in which every lane is inside the picture.
    HWY_INLINE void stepInside(int step) {
        const std::ptrdiff_t size = m_filtered.sampleSize;
        const auto inStride = static_cast<std::ptrdiff_t>(m_filtered.stride) - size;
        const auto outStride = static_cast<std::ptrdiff_t>(m_samples.stride) - 4;
        stepFour<false>(step, m_filtered.data + 1 + step * size, inStride, m_samples.at(step, 0), outStride);
    }

    /// Four steps by way of a small tile, so that nothing outside the rows is written.
    HWY_INLINE void stepAtEdge(int step) {
        HWY_ALIGN std::array<std::uint8_t, 16 * lanes> tile{};
        for (int y = 0; y < m_samples.height; ++y) {
            const std::uint8_t* row = m_filtered.data + y * m_filtered.stride + 1;
            std::memcpy(&tile[16 * y], row + (step - y) * m_filtered.sampleSize, 16);
        }
        stepFour<true>(step, tile.data(), 16, tile.data(), 16);
        for (int y = 0; y < m_samples.height; ++y) {
            for (int x = std::max(step - y, 0); x < std::min(step - y + 4, m_samples.width); ++x) {
                std::memcpy(m_samples.at(x, y), &tile[16 * y + 4 * (x + y - step)], 4);
            }
        }
    }

    template <bool AtEdge>
    HWY_INLINE void stepFour(int step, const std::uint8_t* in, std::ptrdiff_t inStride, std::uint8_t* out,
                             std::ptrdiff_t outStride) {
        const auto load = [&](int y) HWY_ATTR {
            return hn::TableLookupBytes(loadBlocks(Bytes(), in + y * inStride, 4 * inStride), m_spread);
        };
        const FourVectors deltas = transposed({load(0), load(1), load(2), load(3)});
        const FourVectors done =
            transposed({stepOne<AtEdge>(step, deltas[0]), stepOne<AtEdge>(step + 1, deltas[1]),
                        stepOne<AtEdge>(step + 2, deltas[2]), stepOne<AtEdge>(step + 3, deltas[3])});
        for (int y = 0; y < 4; ++y) storeBlocks(hn::Or(done[y], m_fill), Bytes(), out + y * outStride, 4 * outStride);
    }

    template <bool AtEdge>
    HWY_INLINE ByteVector stepOne(int step, ByteVector delta) {
        const Words words;
        std::uint32_t topmost = 0;
        if (!AtEdge || step < m_samples.width) std::memcpy(&topmost, m_above + 4 * step, 4);
        const auto laneAbove =
            hn::IndicesFromVec(words, hn::And(hn::Iota(words, lanes - 1), hn::Set(words, lanes - 1)));
        const auto shifted = hn::TableLookupLanes(hn::BitCast(words, m_left), laneAbove);
        const auto up = hn::BitCast(Bytes(), hn::IfThenElse(hn::FirstN(words, 1), hn::Set(words, topmost), shifted));

        const auto odd = hn::And(hn::Xor(m_left, up), hn::Set(Bytes(), 1));
        const auto average = hn::And(hn::Sub(hn::AverageRound(m_left, up), odd), m_usesAverage);
        const auto paeth = paethOf(hn::And(m_left, m_usesLeft), hn::And(up, m_usesUp), hn::And(m_corner, m_usesCorner));
        m_left = hn::Add(hn::Add(delta, average), paeth);
        m_corner = up;
        // Left of the picture, everything counts as zero.
        if (AtEdge) m_left = hn::IfThenElseZero(hn::FirstN(Bytes(), 4 * std::min(step + 1, lanes)), m_left);
        return m_left;
    }

    ByteVector m_usesLeft, m_usesUp, m_usesCorner, m_usesAverage;
    ByteVector m_spread;  ///< Moves four packed samples a word apart.
    ByteVector m_fill;
    ByteVector m_left, m_corner;
    const FilteredRows m_filtered;
    const std::uint8_t* const m_above;
    const Rows m_samples;
};

void undoFilterRows(const FilteredRows& filtered, const std::uint8_t* above, const Rows& samples) {
    for (int y = 0; y < samples.height; y += lanes) {
        Wavefront({filtered.data + y * filtered.stride, filtered.stride, filtered.sampleSize},
                  y == 0 ? above : samples.row(y - 1),
                  samples.part({0, y, samples.width, std::min(lanes, samples.height - y)}))
            .run();
    }
}

/// Filters a row in whole vectors, starting at its second pixel. Returns the first pixel not filtered.
HWY_INLINE int filterVectors(const std::uint8_t* row, const std::uint8_t* above, int width, int channels,
                             std::uint8_t* out) {
    HWY_ALIGN static constexpr std::array<std::uint8_t, 16> colorBytes{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    HWY_ALIGN static constexpr std::array<std::int32_t, 16> colorWords{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    const Bytes bytes;
    const Words words;
    const auto packBlocks = hn::LoadDup128(bytes, colorBytes.data());
    const hn::RebindToSigned<Words> indices;
    const auto joinBlocks =
        hn::IndicesFromVec(words, hn::Min(hn::Load(indices, colorWords.data()), hn::Set(indices, lanes - 1)));
    int x = 1;
    for (; x + lanes <= width; x += lanes) {
        auto predicted = hn::LoadU(bytes, row + 4 * x - 4);
        if (above) predicted = paethOf(predicted, hn::LoadU(bytes, above + 4 * x), hn::LoadU(bytes, above + 4 * x - 4));
        auto delta = hn::Sub(hn::LoadU(bytes, row + 4 * x), predicted);
        if (channels == 3) {
            const auto packed = hn::BitCast(words, hn::TableLookupBytes(delta, packBlocks));
            delta = hn::BitCast(bytes, hn::TableLookupLanes(packed, joinBlocks));
        }
        hn::StoreU(delta, bytes, out + x * channels);
    }
    return x;
}

#endif

void applyFilterRows(const Rows& rows, int channels, std::uint8_t* out) {
    for (int y = 0; y < rows.height; ++y, out += rows.width * channels) {
        const std::uint8_t* above = y > 0 ? rows.row(y - 1) : nullptr;
        *out++ = static_cast<std::uint8_t>(above ? PngFilter::Paeth : PngFilter::Sub);
        filterPixels(rows.row(y), above, 0, 1, channels, out);
        const int stop = filterVectors(rows.row(y), above, rows.width, channels, out);
        filterPixels(rows.row(y), above, stop, rows.width, channels, out);
    }
}

}  // namespace lightbake::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::image {

HWY_EXPORT(undoFilterRows);
HWY_EXPORT(applyFilterRows);

void undoFilters(const FilteredRows& filtered, std::uint8_t* above, const Rows& samples) {
    assert(filtered.sampleSize >= 1 && filtered.sampleSize <= 4);
    HWY_DYNAMIC_DISPATCH(undoFilterRows)(filtered, above, samples);
    std::memcpy(above, samples.row(samples.height - 1), std::size_t{4} * samples.width);
}

void applyFilters(const Rows& rows, bool alpha, std::uint8_t* filtered) {
    HWY_DYNAMIC_DISPATCH(applyFilterRows)(rows, alpha ? 4 : 3, filtered);
}

}  // namespace lightbake::image
#endif
