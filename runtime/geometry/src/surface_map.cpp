#include "surface_map.hpp"

#include <algorithm>
#include <tuple>

#include "prism.hpp"

namespace lightbake::geometry {
namespace {

using Word = BitRows::Word;

int rowsOfFront(float front, double step) {
    return static_cast<int>(front / step + 1e-6);
}

void paintTrapezoid(const Trapezoid& piece, BitRows& cells) {
    const Region region = cells.region();
    const Scanner scanner(region);
    for (int row = scanner.rowFrom(piece.bounds.top), end = scanner.rowFrom(piece.bounds.bottom); row < end; ++row) {
        const int left = scanner.columnFrom(piece.left.xAt(region.centerOf(row)));
        const int right = scanner.columnFrom(piece.right.xAt(region.centerOf(row)));
        if (left < right) cells.insert(row, left, right);
    }
}

}  // namespace

void SurfaceMap::findSolids(const Walls& walls, const Region& region) {
    m_prisms.clear();
    m_solids.clear();
    walls.findPrisms(region.box(), m_prisms);
    for (const Prism* prism : m_prisms) {
        const Extrusion shape = prism->extrusion.cappedAt(m_light == Light::Sun ? walls.defaultHeight() : endless);
        const bool stands = shape.solidHeight() > 0;
        if (shape.surface() == 0 || (!stands && m_viewing == Viewing::Floor)) continue;
        if (m_light == Light::Sun) {
            m_solids.push_back({shape.surface(), Surface::Kind::Standing, 0, prism});
            continue;
        }
        const Surface::Kind kind = !stands                                 ? Surface::Kind::Raised
                                   : shape.solidHeight() < shape.surface() ? Surface::Kind::Window
                                                                           : Surface::Kind::Standing;
        m_solids.push_back({shape.surface(), kind, walls.frontOf(shape), prism});
    }
}

void SurfaceMap::map(const Walls& walls, const Region& region, Light light, Viewing viewing) {
    if (walls.revision() == m_revision && region == m_region && light == m_light && viewing == m_viewing) return;
    std::tie(m_revision, m_region, m_light, m_viewing) = std::tuple(walls.revision(), region, light, viewing);
    findSolids(walls, region);
    Region mapped = region;
    for (const Solid& solid : m_solids) {
        const int height = region.height + rowsOfFront(solid.front, region.step);
        if (height > mapped.height && solid.prism->touches(region.box())) mapped.height = height;
    }
    if (mapped != region) findSolids(walls, mapped);

    const auto keyOf = [](const Solid& solid) { return std::tuple(solid.height, solid.kind, solid.front); };
    std::ranges::sort(m_solids, std::greater(), keyOf);
    m_count = 0;
    m_covered.reset(mapped);
    for (auto first = m_solids.begin(), last = first; first != m_solids.end(); first = last) {
        while (last != m_solids.end() && keyOf(*last) == keyOf(*first)) ++last;
        addSurface({first, last}, mapped);
    }
    m_fronts.clear();
    for (const Surface& surface : surfaces()) addFronts(surface, region);

    BitRows& floor = newSurface(mapped).cells;
    BitRows::forEachWord(mapped,
                         [&](int row, int word, Word mask) { floor.at(row, word) = ~m_covered.at(row, word) & mask; });
}

Surface& SurfaceMap::newSurface(const Region& bounds) {
    if (m_count == m_surfaces.size()) m_surfaces.emplace_back();
    Surface& surface = m_surfaces[m_count++];
    surface = {.bounds = bounds, .cells = std::move(surface.cells)};
    surface.cells.reset(bounds);
    return surface;
}

void SurfaceMap::addSurface(std::span<const Solid> solids, const Region& region) {
    Box bounds;
    for (const Solid& solid : solids) bounds = bounds.joined(solid.prism->bounds);
    const Region cells = region.clipped(Region::within(bounds.grown(region.step / 4), region.step));
    if (cells.empty()) return;
    Surface& surface = newSurface(cells);
    std::tie(surface.height, surface.kind, surface.front) = std::tie(solids[0].height, solids[0].kind, solids[0].front);
    const Box box = cells.box();
    for (const Solid& solid : solids) {
        solid.prism->inside.forEachNear(box, [&](const Trapezoid& piece) {
            if (piece.bounds.touches(box)) paintTrapezoid(piece, surface.cells);
        });
    }
    BitRows::forEachWord(cells, [&](int row, int word, Word /*mask*/) {
        surface.cells.at(row, word) &= ~m_covered.at(row, word);
        m_covered.at(row, word) |= surface.cells.at(row, word);
    });
}

void SurfaceMap::addFronts(const Surface& surface, const Region& region) {
    const int rows = rowsOfFront(surface.front, region.step);
    const Region cells = surface.bounds.clipped(region);
    if (rows == 0 || cells.empty()) return;
    const Region feet = m_covered.region().clipped({cells.x, cells.y + 1, cells.width, cells.height + rows - 1});
    BitRows::forEachWord(feet, [&](int footRow, int word, Word mask) {
        Word rising = ~m_covered.at(footRow, word) & mask;
        for (int row = footRow - 1; row >= std::max(cells.y, footRow - rows); --row) {
            rising &= m_covered.at(row, word);
            if (rising == 0) return;
            const Word bits = row < cells.bottom() ? rising & surface.cells.at(row, word) : 0;
            if (bits != 0) m_fronts.push_back({row, word, bits, footRow});
        }
    });
}

}  // namespace lightbake::geometry
