#pragma once

#include <climits>
#include <numeric>
#include <span>

#include "bundled.hpp"
#include "scanline.hpp"

namespace lightbake::geometry {

/// Sweeps the rows of some convex shapes from the left, and keeps a list of those that it is in.
template <typename Item>
class ShapeSweep {
public:
    void scan(const Bundled<Item>& items, const Region& region) {
        m_found.clear();
        m_starts.assign(region.height + 2, 0);
        const Box box = region.box();
        items.forEachNear(box, [&](const Item& item) {
            if (!item.bounds.touches(box)) return;
            const Region cells = region.clipped(Region::within(item.bounds, region.step));
            if (cells.empty()) return;
            item.shape.forEachSpan(cells, [&](int row, int begin, int end) {
                m_found.push_back({&item, row - region.y, begin, end});
                ++m_starts[row - region.y + 2];
            });
        });
        // A counting sort by row.
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        if (m_spans.size() < m_found.size()) m_spans.resize(m_found.capacity());
        for (const Span& span : m_found) m_spans[m_starts[span.line + 1]++] = span;
    }

    void startRow(int line) {
        m_next = m_spans.data() + m_starts[line];
        m_last = m_spans.data() + m_starts[line + 1];
        if (m_last - m_next > 1) std::ranges::sort(m_next, m_last, {}, &Span::begin);
        m_open.clear();
        m_items.clear();
        m_nextChange = m_next != m_last ? m_next->begin : INT_MAX;
    }

    /// Moves on to `column`, and returns the next at which the list changes.
    int advance(int column) {
        if (column < m_nextChange) return m_nextChange;
        std::erase_if(m_open, [&](const Span& span) { return span.end <= column; });
        for (; m_next != m_last && m_next->begin <= column; ++m_next) {
            if (m_next->end <= column) continue;
            // In the order of the cast, or a sum's rounding would depend on the region.
            m_open.insert(std::ranges::upper_bound(m_open, m_next->item, {}, &Span::item), *m_next);
        }
        m_nextChange = m_next != m_last ? m_next->begin : INT_MAX;
        m_items.clear();
        for (const Span& span : m_open) {
            m_items.push_back(span.item);
            m_nextChange = std::min(m_nextChange, span.end);
        }
        return m_nextChange;
    }

    /// Those that the column is in.
    [[nodiscard]] std::span<const Item* const> open() const { return m_items; }

private:
    struct Span {
        const Item* item;
        int line;
        int begin;
        int end;
    };

    std::vector<Span> m_found;
    std::vector<Span> m_spans;
    std::vector<std::uint32_t> m_starts;
    std::vector<Span> m_open;
    std::vector<const Item*> m_items;
    Span* m_next = nullptr;
    Span* m_last = nullptr;
    int m_nextChange = 0;
};

}  // namespace lightbake::geometry
