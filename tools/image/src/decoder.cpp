#include "decoder.hpp"

#include <cassert>

namespace lightbake::image {

void ScanlineSource::draw(const Region& area, Buffer& /*fetched*/, const Rows& rows) {
    assert(area.y >= m_next);
    skipTo(area.y);
    const Rows whole = m_row.reserveRows(m_info.width, 1);
    for (int y = 0; y < area.height; ++y, ++m_next) {
        if (area.width == m_info.width) {
            readRow(rows.row(y));
        } else {
            readRow(whole.data);
            copyRows(whole.part({area.x, 0, area.width, 1}), rows.part({0, y, area.width, 1}));
        }
    }
}

void ScanlineSource::finish() {
    skipTo(m_info.height);
}

void ScanlineSource::skipTo(int y) {
    for (; m_next < y; ++m_next) readRow(m_row.reserveRows(m_info.width, 1).data);
}

}  // namespace lightbake::image
