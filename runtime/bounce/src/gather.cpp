#include "gather.hpp"

#include <numbers>
#include <numeric>
#include <utility>

#include "gather_kernels.hpp"

namespace lightbake::bounce {

Rgb Sectors::facing(Point normal) const {
    Rgb sum;
    for (int sector = 0; sector < count; ++sector) {
        const double first = dot(normal, directionOfTurn(4.0 * sector / count));
        const double last = dot(normal, directionOfTurn(4.0 * (sector + 1) / count));
        const double inFront = (std::max(first, 0.0) + std::max(last, 0.0)) / (std::abs(first) + std::abs(last));
        sum = sum + light[sector] * static_cast<float>(inFront);
    }
    return sum;
}

Surroundings::Surroundings(std::span<Face* const> faces, Point center) : m_center(center) {
    m_stretches.reserve(faces.size());
    for (const Face* face : faces) {
        for (const Face::Stretch& stretch : face->stretches) m_stretches.push_back(&stretch);
    }
    m_edges = EdgePlanes(m_stretches.size());
    for (std::size_t i = 0; i < m_stretches.size(); ++i) {
        const Face::Stretch& stretch = *m_stretches[i];
        const Face& face = *stretch.face;
        // Faces that share a corner must share it exactly.
        const Point start = face.edge.from + face.along * stretch.from - center;
        const Point end =
            (stretch.end == face.count() ? face.edge.to : face.edge.from + face.along * stretch.to) - center;
        m_edges.set(i, start, end);
    }
}

bool Surroundings::isCrowded() const {
    constexpr std::size_t maxExact = 128;  // About where the two ways take equally long.
    return m_stretches.size() > maxExact;
}

Rgb Surroundings::gather(Stage stage, Point eye, double minHeight) const {
    if (isCrowded()) {
        const Sectors sectors = gatherSectors(stage, eye, minHeight);
        return std::accumulate(sectors.light.begin(), sectors.light.end(), Rgb());
    }
    thread_local std::pair<SeenEdges, std::vector<SeenPatches>> scratch;
    auto& [seen, glowing] = scratch;
    lookExactly(m_edges, eye - m_center, minHeight, seen);
    growTo(seen.count, glowing);
    std::size_t count = 0;
    for (int i = 0; i < seen.count; ++i) {
        const Face::Stretch& stretch = *m_stretches[seen.edges[i]];
        const Face& face = *stretch.face;
        if (face.light[stage].black()) continue;
        const float from = stretch.from + seen.froms[i];
        const int patch = stretch.patchAt(from);
        glowing[count++] = {&face.ends[patch],
                            face.light[stage].planes() + patch,
                            face.count(),
                            from,
                            std::min(stretch.from + seen.tos[i], stretch.to),
                            stretch.from + seen.feet[i],
                            seen.heights[i]};
    }
    return sumOfGlow({glowing.data(), count});
}

Sectors Surroundings::gatherSectors(Stage stage, Point eye, double minHeight) const {
    thread_local Panorama scratch;
    Panorama& panorama = scratch;
    lookEvenly(m_edges, eye - m_center, panorama);
    Sectors sectors;
    for (int ray = 0; ray < Panorama::evenRays; ++ray) {
        if (panorama.edges[ray] < 0) continue;
        const Face::Stretch& stretch = *m_stretches[panorama.edges[ray]];
        const Face& face = *stretch.face;
        const PatchColors& light = face.light[stage];
        if (light.black() || face.heightOf(eye) < minHeight) continue;
        const Point way{panorama.rayX[ray], panorama.rayY[ray]};
        const double depth = 1 / panorama.nearness[ray];
        const double reached = dot(way, way) * depth * depth / (range * range);
        if (reached >= 1) continue;
        const double angle = 4.0 / Panorama::evenRays / dot(way, way);
        const double fade = (1 - reached * reached) * (1 - reached * reached);
        const int patch = stretch.patchAt(static_cast<float>(dot(eye + way * depth - face.edge.from, face.along)));
        Rgb& sum = sectors.light[ray / (Panorama::evenRays / Sectors::count)];
        sum = sum + light.at(patch) * static_cast<float>(angle * fade * std::numbers::inv_pi);
    }
    return sectors;
}

}  // namespace lightbake::bounce
