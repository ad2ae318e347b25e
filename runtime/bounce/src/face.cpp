#include "face.hpp"

#include <lightbake/geometry/lattice.hpp>

namespace lightbake::bounce {
namespace {

constexpr double maxPatchLength = 4;

// Snapping, and the extension of lines, move a wall by less than this.
constexpr double wallTolerance = 1.0 / 32;

Rgb tintOf(const Color& color) {
    return Rgb{color.r, color.g, color.b} * color.a;
}

/// The other edges that come within a patch's `standOff` of the face, and some more.
std::vector<Edge> edgesMeeting(const Face& face, const geometry::Walls& walls) {
    constexpr double margin = 4 * Face::standOff;
    std::vector<Edge> edges;
    walls.edgesIn(face.edge.box().grown(margin), edges);
    std::erase_if(edges, [&](const Edge& edge) {
        const double one = face.heightOf(edge.from);
        const double other = face.heightOf(edge.to);
        return edge.kind == Edge::Kind::Buried || std::min(one, other) > margin || std::max(one, other) < -margin;
    });
    return edges;
}

/// In ascending order, and ending with the face's length.
std::vector<double> cutsOf(const Face& face, std::span<const Edge> others) {
    std::vector<double> cuts{face.length};
    for (const Edge& edge : others) {
        const double one = face.heightOf(edge.from);
        const double other = face.heightOf(edge.to);
        if (std::abs(one - other) < 1e-6 || std::min(one, other) > wallTolerance || std::max(one, other) < 0) continue;
        const Point meeting = edge.from + (edge.to - edge.from) * std::clamp(one / (one - other), 0.0, 1.0);
        const double cut = dot(meeting - face.edge.from, face.along);
        if (cut > 1e-6 && cut < face.length - 1e-6) cuts.push_back(cut);
    }
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end(), [](double a, double b) { return b - a < 1e-6; }), cuts.end());
    return cuts;
}

}  // namespace

PatchColors::PatchColors(std::span<const Rgb> colors) : m_count(static_cast<int>(colors.size())) {
    if (std::all_of(colors.begin(), colors.end(), [](Rgb color) { return color.largest() == 0; })) return;
    m_values.resize(3 * colors.size() + padding);
    for (int i = 0; i < m_count; ++i) {
        m_values[i] = colors[i].r;
        m_values[m_count + i] = colors[i].g;
        m_values[2 * m_count + i] = colors[i].b;
    }
}

Face::Face(const Edge& side)
    : edge(side),
      length(lightbake::length(side.to - side.from)),
      along((side.to - side.from) * (1 / length)),
      normal{along.y, -along.x} {}

void Face::cutIntoPatches(const geometry::Walls& walls, const WallColors& colors) {
    const std::vector<Edge> others = edgesMeeting(*this, walls);
    ends = {0};
    double start = 0;
    for (const double end : cutsOf(*this, others)) {
        const int pieces = std::max(1, static_cast<int>(std::ceil((end - start) / maxPatchLength)));
        for (int i = 1; i <= pieces; ++i) ends.push_back(static_cast<float>(start + (end - start) * i / pieces));
        const int last = static_cast<int>(ends.size()) - 1;
        stretches.push_back({this, last - pieces, last, ends[last - pieces], ends[last],
                             static_cast<float>(pieces / std::max(end - start, 1e-6))});
        start = end;
    }
    patches.resize(ends.size() - 1);
    ends.resize(ends.size() + PatchColors::padding, ends.back());
    for (int i = 0; i < count(); ++i) {
        const Point foot = centerOf(i) + normal * 1e-4;
        const Point eye = eyeOf(i);
        const auto cramps = [&](const Edge& other) {
            return crosses(other, foot, eye) || distanceTo(other, eye) < standOff / 2;
        };
        if (std::none_of(others.begin(), others.end(), cramps))
            patches[i] = {tintOf(colors.at(centerOf(i), wallTolerance, edge.kind)), true};
    }
}

Point Face::eyeOf(int patch) const {
    return geometry::snapped(centerOf(patch) + normal * standOff);
}

}  // namespace lightbake::bounce
