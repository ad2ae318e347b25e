#include <algorithm>
#include <lightbake/geometry/visibility.hpp>

namespace lightbake::geometry {

void Visibility::reset(const Region& region) {
    m_lit.reset(region);
    m_partial.reset(region);
    m_hasPartial = m_isTinted = false;
    m_planes[0].resize(std::max(m_planes[0].size(), static_cast<std::size_t>(region.width) * region.height));
}

void Visibility::makeTintable() {
    if (std::exchange(m_isTinted, true)) return;
    m_tinted.reset(region());
    for (std::vector<float>& plane : m_planes) plane.resize(m_planes[0].size());
}

void Visibility::show(const Region& cells) {
    BitRows::forEachWord(cells, [this](int row, int word, Word mask) { m_lit.at(row, word) |= mask; });
}

void Visibility::show(const Runs& runs) {
    for (const Run& run : runs.runs) {
        if (run.begin >= run.end) continue;
        m_lit.insert(run.row, run.begin, run.end);
        if (run.shares == Run::whole) continue;
        m_hasPartial = true;
        m_partial.insert(run.row, run.begin, run.end);
        std::copy_n(&runs.shares[run.shares], run.end - run.begin, &m_planes[0][indexOf(run.begin, run.row)]);
    }
}

void Visibility::makeWhole(const BitRows& cells, const Region& part) {
    BitRows::forEachWord(part, [&](int row, int word, Word mask) {
        m_partial.at(row, word) &= ~(cells.at(row, word) & mask);
        if (m_isTinted) m_tinted.at(row, word) &= m_partial.at(row, word);
    });
}

void Visibility::multiply(int row, int word, Word bits, const Tint& share) {
    const bool isGrey = share[0] == share[1] && share[1] == share[2];
    if (isGrey && share[0] == 0) return hide(row, word, bits);
    bits &= m_lit.at(row, word);
    if (bits == 0 || (isGrey && share[0] == 1)) return;
    const auto forEachCell = [&](Word some, const auto& visit) {
        BitRows::forEachRun(word, some, [&](int begin, int end) {
            for (std::size_t cell = indexOf(begin, row), last = cell + (end - begin); cell < last; ++cell) visit(cell);
        });
    };
    forEachCell(bits & ~m_partial.at(row, word), [this](std::size_t cell) { m_planes[0][cell] = 1; });
    m_partial.at(row, word) |= bits;
    m_hasPartial = true;
    if (!isGrey) {
        makeTintable();
        forEachCell(bits & ~m_tinted.at(row, word),
                    [this](std::size_t cell) { m_planes[1][cell] = m_planes[2][cell] = m_planes[0][cell]; });
        m_tinted.at(row, word) |= bits;
    }
    for (std::size_t plane = 0; plane < (m_isTinted ? 3U : 1U); ++plane) {
        forEachCell(plane == 0 ? bits : bits & m_tinted.at(row, word),
                    [&](std::size_t cell) { m_planes[plane][cell] *= share[plane]; });
    }
}

void Visibility::copy(int row, int word, Word bits, const Visibility& from, int fromRow) {
    const auto take = [&](BitRows& own, Word given) {
        own.at(row, word) = (own.at(row, word) & ~bits) | (given & bits);
    };
    const auto takeShares = [&](std::size_t plane, Word given) {
        BitRows::forEachRun(word, given & bits, [&](int begin, int end) {
            std::copy_n(&from.m_planes[plane][from.indexOf(begin, fromRow)], end - begin,
                        &m_planes[plane][indexOf(begin, row)]);
        });
    };
    take(m_lit, from.m_lit.at(fromRow, word));
    m_hasPartial = m_hasPartial || from.m_hasPartial;
    if (!m_hasPartial) return;
    take(m_partial, from.m_partial.at(fromRow, word));
    takeShares(0, from.m_partial.at(fromRow, word));
    if (from.m_isTinted) makeTintable();
    if (!m_isTinted) return;
    const Word tinted = from.m_isTinted ? from.m_tinted.at(fromRow, word) : 0;
    take(m_tinted, tinted);
    takeShares(1, tinted);
    takeShares(2, tinted);
}

template <typename BitsAt, typename Fill>
void Visibility::appendRuns(const Region& cells, const BitsAt& bitsAt, const Fill& fill, Runs& runs) const {
    const auto wholeAt = [&](int row, int word) { return bitsAt(row, word) & ~m_partial.at(row, word); };
    BitRows::forEachRun(cells, wholeAt, [&](int row, int begin, int end) { runs.runs.push_back({row, begin, end}); });
    if (!m_hasPartial) return;
    const auto partialAt = [&](int row, int word) { return bitsAt(row, word) & m_partial.at(row, word); };
    BitRows::forEachRun(cells, partialAt, [&](int row, int begin, int end) {
        runs.runs.push_back({row, begin, end, runs.used});
        fill(row, begin, end, runs.takeShares(end - begin));
    });
}

void Visibility::findRuns(const Region& cells, int channel, Runs& runs) const {
    runs.clear();
    const std::vector<float>& plane = m_planes[std::max(channel, 0)];
    const auto fill = [&](int row, int begin, int end, float* shares) {
        std::copy_n(&plane[indexOf(begin, row)], end - begin, shares);
    };
    if (!m_isTinted)
        return appendRuns(
            cells, [this](int row, int word) { return m_lit.at(row, word); }, fill, runs);
    const Word flip = channel == allChannels ? ~Word{0} : 0;
    appendRuns(
        cells, [&](int row, int word) { return m_lit.at(row, word) & (m_tinted.at(row, word) ^ flip); }, fill, runs);
}

void Visibility::findBrightestRuns(const Region& cells, Runs& runs) const {
    findRuns(cells, allChannels, runs);
    if (!m_isTinted) return;
    const auto fill = [this](int row, int begin, int end, float* shares) {
        for (std::size_t cell = indexOf(begin, row); begin < end; ++begin, ++cell)
            *shares++ = std::max({m_planes[0][cell], m_planes[1][cell], m_planes[2][cell]});
    };
    appendRuns(
        cells, [this](int row, int word) { return m_lit.at(row, word) & m_tinted.at(row, word); }, fill, runs);
}

}  // namespace lightbake::geometry
