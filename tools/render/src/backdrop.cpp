#include "backdrop.hpp"

#include <cstring>

#include "render/map_art.hpp"

namespace lightbake::render {

Backdrop::Backdrop(const Level& level, image::Budget& budget) {
    if (!level.background.empty()) {
        m_art = image::openRows(level.background, budget);
    } else if (level.art) {
        m_art = openMapArt(level, budget);
    }
    if (!m_art) return;
    const image::Info info = m_art->info();
    m_place = {static_cast<int>(level.origin.x), static_cast<int>(level.origin.y), info.width, info.height};
}

void Backdrop::fetch(const Region& area, image::Buffer& fetched) {
    if (const Region part = artUnder(area); !part.empty()) m_art->fetch(part, fetched);
}

void Backdrop::draw(const Region& area, image::Buffer& fetched, const image::Rows& rows) {
    const Region part = artUnder(area);
    if (part.width != area.width || part.height != area.height) {
        for (int y = 0; y < rows.height; ++y) std::memset(rows.row(y), 255, std::size_t{4} * rows.width);
    }
    if (part.empty()) return;
    const Region inRows{m_place.x + part.x - area.x, m_place.y + part.y - area.y, part.width, part.height};
    m_art->draw(part, fetched, rows.part(inRows));
}

void Backdrop::finish() {
    if (m_art) m_art->finish();
}

Region Backdrop::artUnder(const Region& area) const {
    const Region shared = area.clipped(m_place);
    return {shared.x - m_place.x, shared.y - m_place.y, shared.width, shared.height};
}

}  // namespace lightbake::render
