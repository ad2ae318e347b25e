#include "render/shrinker.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "pixel_kernels.hpp"

namespace lightbake::render {
namespace {

/// How the pixels along one side of the two pictures overlap, in whole numbers so that nothing drifts.
struct Overlap {
    std::int64_t large;
    std::int64_t small;

    [[nodiscard]] int first(int at) const { return static_cast<int>(at * large / small); }
    [[nodiscard]] int end(int at) const { return static_cast<int>(((at + 1) * large + small - 1) / small); }
    [[nodiscard]] int smallAt(int edge) const { return static_cast<int>(edge * small / large); }

    /// The share of the small pixel `at` that the large pixel `under` makes up.
    [[nodiscard]] float weight(int at, int under) const {
        const std::int64_t shared =
            std::min((at + 1) * large, (under + 1) * small) - std::max(at * large, under * small);
        return static_cast<float>(std::max<std::int64_t>(shared, 0)) / static_cast<float>(large);
    }
};

std::size_t sumCountOf(int width) {
    return std::size_t{4} * width + floatPadding;
}

}  // namespace

Shrinker::Shrinker(const Frame& frame) : m_frame(frame) {
    const Overlap across{frame.area.width, frame.width};
    for (int x = 0; x < frame.width; ++x) m_taps = std::max(m_taps, across.end(x) - across.first(x));
    for (int x = 0; x < frame.width; ++x) {
        const int first = m_firstTaps.emplace_back(std::min(across.first(x), frame.area.width - m_taps));
        for (int tap = 0; tap < m_taps; ++tap) m_weights.push_back(across.weight(x, first + tap));
    }
}

void Shrinker::shrink(int top, const image::Rows& rows, Part& part) const {
    const Overlap down{m_frame.area.height, m_frame.height};
    const int bottom = top + rows.height;
    part.top = down.smallAt(top);
    part.ended = part.memory.reserveRows(m_frame.width, down.smallAt(bottom) - part.top);
    part.head.clear();
    part.tail.clear();
    thread_local std::vector<float> columns;
    thread_local std::vector<float> whole;
    columns.resize(sumCountOf(rows.width));
    for (int y = part.top; down.first(y) < bottom; ++y) {
        const int first = std::max(down.first(y), top);
        for (int under = first; under < std::min(down.end(y), bottom); ++under) {
            addPixels(rows.row(under - top), rows.width, down.weight(y, under), under == first, columns.data());
        }
        std::vector<float>& sums = down.first(y) < top ? part.head : down.end(y) > bottom ? part.tail : whole;
        sums.resize(sumCountOf(m_frame.width));
        sumAcross(columns.data(), sums.data());
        if (&sums == &whole) roundSums(whole.data(), m_frame.width, part.ended.row(y - part.top));
    }
}

void Shrinker::sumAcross(const float* columns, float* sums) const {
    const float* weight = m_weights.data();
    for (const int first : m_firstTaps) {
        std::array<float, 4> sum{};
        for (int column = first; column < first + m_taps; ++column, ++weight) {
            for (int channel = 0; channel < 4; ++channel) sum[channel] += *weight * columns[4 * column + channel];
        }
        sums = std::ranges::copy(sum, sums).out;
    }
}

void Shrinker::join(Part& part, image::Buffer& memory, Band& band) {
    if (!part.head.empty()) {
        std::ranges::transform(m_openSums, part.head, m_openSums.begin(), std::plus());
        if (part.ended.height > 0) roundSums(m_openSums.data(), m_frame.width, part.ended.data);
    }
    if (!part.tail.empty()) m_openSums.swap(part.tail);

    // A band of a row or two would compress badly.
    constexpr int enoughRows = 12;
    const int before = m_gathered.height;
    if (before == 0)
        m_gathered = m_gatheredMemory.reserveRows(m_frame.width, enoughRows + image::bandHeight(m_frame.area.width));
    copyRows(part.ended, m_gathered.part({0, before, m_frame.width, part.ended.height}));
    m_gathered.height = before + part.ended.height;
    band.top = part.top - before;
    band.rows = {};
    if (m_gathered.height >= enoughRows || band.top + m_gathered.height == m_frame.height) {
        band.rows = std::exchange(m_gathered, {});
        std::swap(memory, m_gatheredMemory);
    }
}

}  // namespace lightbake::render
