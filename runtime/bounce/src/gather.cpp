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
        float from = 0;
        for (const int end : face->stretches)
            m_stretches.push_back({face, std::exchange(from, face->ends[end]), face->ends[end]});
    }
    const std::size_t padded =
        (m_stretches.size() + EdgePlanes::padding - 1) / EdgePlanes::padding * EdgePlanes::padding;
    for (std::vector<float>* plane : {&m_edges.fromX, &m_edges.fromY, &m_edges.toX, &m_edges.toY})
        plane->resize(padded);
    for (std::size_t i = 0; i < m_stretches.size(); ++i) {
        const auto& [face, from, to] = m_stretches[i];
        // Faces that share a corner must share it exactly.
        const Point start = face->edge.from + face->along * from - center;
        const Point end = (to == face->ends.back() ? face->edge.to : face->edge.from + face->along * to) - center;
        m_edges.fromX[i] = static_cast<float>(start.x);
        m_edges.fromY[i] = static_cast<float>(start.y);
        m_edges.toX[i] = static_cast<float>(end.x);
        m_edges.toY[i] = static_cast<float>(end.y);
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
    thread_local std::pair<Panorama, std::vector<SeenPatches>> scratch;
    auto& [panorama, seen] = scratch;
    lookExactly(m_edges, eye - m_center, panorama);
    seen.clear();
    for (int first = 0, last = 0; first < panorama.count; first = last) {
        const std::int32_t edge = panorama.edges[first];
        for (last = first + 1; last < panorama.count && panorama.edges[last] == edge;) ++last;
        if (edge < 0 || panorama.turns[first] == panorama.turns[last]) continue;
        const Stretch& stretch = m_stretches[edge];
        const Face& face = *stretch.face;
        const double height = face.heightOf(eye);
        if (face.light[stage].black() || height < minHeight || height >= range) continue;
        const double foot = dot(eye - face.edge.from, face.along);
        const auto hitAt = [&](float turn) {
            const Point ray = directionOfTurn(turn);
            const double aside = height * dot(ray, face.along) / std::max(-dot(ray, face.normal), 1e-12);
            return std::clamp(static_cast<float>(foot + std::clamp(aside, -range, range)), stretch.from, stretch.to);
        };
        const float from = hitAt(panorama.turns[last]);
        const float to = hitAt(panorama.turns[first]);
        if (!(from < to)) continue;
        const int patch = face.patchAt(from);
        seen.push_back({&face.ends[patch], face.light[stage].planes() + patch, face.count(), from, to,
                        static_cast<float>(foot), static_cast<float>(height)});
    }
    return sumOfGlow(seen);
}

Sectors Surroundings::gatherSectors(Stage stage, Point eye, double minHeight) const {
    thread_local Panorama scratch;
    Panorama& panorama = scratch;
    lookEvenly(m_edges, eye - m_center, panorama);
    Sectors sectors;
    for (int ray = 0; ray < Panorama::evenRays; ++ray) {
        if (panorama.edges[ray] < 0) continue;
        const Face& face = *m_stretches[panorama.edges[ray]].face;
        const PatchColors& light = face.light[stage];
        if (light.black() || face.heightOf(eye) < minHeight) continue;
        const Point way{panorama.rayX[ray], panorama.rayY[ray]};
        const double depth = 1 / panorama.nearness[ray];
        const double reached = dot(way, way) * depth * depth / (range * range);
        if (reached >= 1) continue;
        const double angle = 4.0 / Panorama::evenRays / dot(way, way);
        const double fade = (1 - reached * reached) * (1 - reached * reached);
        const int patch = face.count() == 1
                              ? 0
                              : face.patchAt(static_cast<float>(dot(eye + way * depth - face.edge.from, face.along)));
        Rgb& sum = sectors.light[ray / (Panorama::evenRays / Sectors::count)];
        sum = sum + light.at(patch) * static_cast<float>(angle * fade * std::numbers::inv_pi);
    }
    return sectors;
}

}  // namespace lightbake::bounce
