#include "backdrop.hpp"

#include <algorithm>
#include <cstring>
#include <lightbake/normal_maps.hpp>

#include "map_kernels.hpp"
#include "render/map_art.hpp"
#include "render/scene.hpp"

namespace lightbake::render {

Backdrop::Backdrop(const Level& level, const Options& options, image::Budget& budget) {
    const Look look = options.look;
    if (options.art && look != Look::LightOnly) {
        m_sheets.push_back({image::openRows(options.art->image), options.art->area});
    } else if (look != Look::LightOnly && look != Look::Normals) {
        addArt(level, budget);
    }
    const bool needsNormals = hasRelief(level) && (look == Look::Normals || (look == Look::Lit && !options.paint));
    if (needsNormals && options.art && options.art->normals) {
        m_sheets.push_back({image::openRows(options.art->normals), options.art->area, Role::Normals});
    } else if (needsNormals) {
        addNormals(level, budget);
    }
    if (m_sheets.empty()) m_sheets.emplace_back();
}

void Backdrop::add(const Level& level, std::unique_ptr<image::RowSource> source, Role role, LayerBlend blend) {
    const image::Info info = source->info();
    const Region place{static_cast<int>(level.origin.x), static_cast<int>(level.origin.y), info.width, info.height};
    m_sheets.push_back({std::move(source), place, role, blend});
}

void Backdrop::addArt(const Level& level, image::Budget& budget) {
    if (!level.background.empty()) {
        add(level, image::openRows(level.background, budget), Role::Lit);
    } else if (level.art) {
        for (MapRun& run : openMapRuns(level, budget))
            add(level, std::move(run.source), run.isUnlit ? Role::Unlit : Role::Lit, run.blend);
    } else {
        m_sheets.emplace_back();
    }
    if (!level.unlit.empty()) add(level, image::openRows(level.unlit, budget), Role::Unlit);
}

void Backdrop::addNormals(const Level& level, image::Budget& budget) {
    const std::filesystem::path path = normalMapOf(level);
    add(level, path.empty() ? openMapNormals(level, budget) : image::openRows(path, budget), Role::Normals);
    if (!path.empty())
        checkNormalMapSize(path, {m_sheets.back().place.width, m_sheets.back().place.height}, sizeOfArt(level));
}

bool Backdrop::sequential() const {
    return std::ranges::any_of(m_sheets, [](const Sheet& sheet) { return sheet.source && sheet.source->sequential(); });
}

void Backdrop::fetch(const Region& area, const image::Rows& picture, Strip& strip) {
    strip.area = area;
    strip.fetched.resize(m_sheets.size());
    strip.memory.resize(m_sheets.size());
    strip.rows.assign(1, picture);
    for (std::size_t i = 0; i < m_sheets.size(); ++i) {
        if (i > 0) strip.rows.push_back(strip.memory[i].reserveRows(area.width, area.height));
        if (const Region part = m_sheets[i].partUnder(area); !part.empty())
            m_sheets[i].source->fetch(part, strip.fetched[i]);
    }
}

void Backdrop::draw(Strip& strip) {
    const Region& area = strip.area;
    for (std::size_t i = 0; i < m_sheets.size(); ++i) {
        const Sheet& sheet = m_sheets[i];
        const image::Rows& rows = strip.rows[i];
        const Region part = sheet.partUnder(area);
        if (part.width != area.width || part.height != area.height) {
            const int outside = i == 0 && sheet.role != Role::Normals ? 255 : 0;
            for (int y = 0; y < rows.height; ++y) std::memset(rows.row(y), outside, std::size_t{4} * rows.width);
        }
        if (part.empty()) continue;
        const Region inRows{sheet.place.x + part.x - area.x, sheet.place.y + part.y - area.y, part.width, part.height};
        sheet.source->draw(part, strip.fetched[i], rows.part(inRows));
    }
}

LitArt Backdrop::litArtOf(const Strip& strip) const {
    LitArt art;
    for (std::size_t i = 0; i < m_sheets.size(); ++i) {
        if (m_sheets[i].role == Role::Lit) art.sheets.push_back(strip.rows[i]);
        if (m_sheets[i].role == Role::Normals) art.normals = strip.rows[i];
    }
    return art;
}

void Backdrop::flatten(const Strip& strip) const {
    const image::Rows& picture = strip.rows.front();
    for (std::size_t i = 1; i < m_sheets.size(); ++i) {
        for (int y = 0; y < picture.height && m_sheets[i].role != Role::Normals; ++y) {
            auto* const row = reinterpret_cast<std::uint32_t*>(strip.rows[i].row(y));
            premultiplyPixels(row, picture.width);
            blendPixels(row, 0, reinterpret_cast<std::uint32_t*>(picture.row(y)), 0, picture.width, 1,
                        {{}, m_sheets[i].blend});
        }
    }
}

void Backdrop::finish() {
    for (const Sheet& sheet : m_sheets) {
        if (sheet.source) sheet.source->finish();
    }
}

Region Backdrop::Sheet::partUnder(const Region& area) const {
    const Region shared = area.clipped(place);
    return {shared.x - place.x, shared.y - place.y, shared.width, shared.height};
}

}  // namespace lightbake::render
