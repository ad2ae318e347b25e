#include <tuple>

#include "face_light.hpp"

namespace lightbake::geometry {
namespace {

/// A ray to the cell that grazes a corner.
struct Graze {
    double share;  ///< Of the part, before this ray.
    const Wedge* wedge;

    bool operator<(const Graze& other) const { return std::tie(share, wedge) < std::tie(other.share, other.wedge); }
};

/// Walks over the part from one grazing ray to the next, and sums the stretches that are seen.
double shareAt(const Penumbra& penumbra, FaceLight& faces, Point cell, std::span<Graze> grazes) {
    const int maxCount = faces.maxCount();
    if (grazes.size() > 1) std::sort(grazes.begin(), grazes.end());
    const Cone cone = maxCount > 0 ? penumbra.part->coneAt(cell) : Cone{};
    double seen = 0;
    double from = 0;
    int count = penumbra.count;
    for (std::size_t i = 0;; ++i) {
        const bool isLast = i == grazes.size();
        const double to = isLast ? 1 : grazes[i].share;
        if (count <= maxCount && to - from > faintest) {
            if (count == 0) {
                seen += to - from;
            } else if (count > 0) {
                const Cone rays{i == 0 ? cone.first : cell - grazes[i - 1].wedge->corner,
                                isLast ? cone.last : cell - grazes[i].wedge->corner};
                seen += faces.over(cell, count, rays, from, to);
            }
        }
        if (isLast) return seen;
        count += grazes[i].wedge->change;
        from = to;
    }
}

/// If the edge's line comes near the source, the fade changes too sharply for a few rays.
bool isLoneFace(const Penumbra& penumbra) {
    if (!penumbra.wedges.empty() || penumbra.bands.size() != 1 || penumbra.count != 1) return false;
    const FaceBand& band = *penumbra.bands[0];
    const Ellipse& source = penumbra.part->ellipse;
    return cross(unitOf(band.to - band.from), band.from - source.center) > source.clearance;
}

void shareCellByCell(const Penumbra& penumbra, double faceDepth, const Region& cells, float* shares) {
    constexpr int batch = 16;
    thread_local std::vector<std::array<float, batch>> befores;
    thread_local std::vector<Graze> scratch;
    const std::size_t size = penumbra.wedges.size();
    if (scratch.size() < size) {
        scratch.resize(2 * size);
        befores.resize(2 * size);
    }
    const std::span<Graze> grazes = std::span(scratch).first(size);
    FaceLight faces(penumbra, faceDepth);
    for (int first = 0; first < cells.width; first += batch) {
        const Region some = cells.clipped({cells.x + first, cells.y, batch, 1});
        for (std::size_t i = 0; i < size; ++i)
            sharesBefore(*penumbra.part, penumbra.wedges[i]->corner, some, befores[i].data());
        for (int cell = 0; cell < some.width; ++cell) {
            for (std::size_t i = 0; i < size; ++i) grazes[i] = {befores[i][cell], penumbra.wedges[i]};
            shares[first + cell] =
                static_cast<float>(shareAt(penumbra, faces, nudgedCenterOf(some, some.x + cell), grazes));
        }
    }
}

}  // namespace

void sharePenumbra(const Penumbra& penumbra, double faceDepth, const Region& cells, float* shares) {
    if (penumbra.bands.empty() && penumbra.wedges.size() <= maxOpenWedges) return shareInOpen(penumbra, cells, shares);
    if (isLoneFace(penumbra))
        return shareLoneFace(penumbra.part->ellipse, *penumbra.bands[0], faceDepth, cells, shares);
    shareCellByCell(penumbra, faceDepth, cells, shares);
}

}  // namespace lightbake::geometry
