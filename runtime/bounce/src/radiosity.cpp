// Gathering radiosity. Visibility from a point is exact, and so is the angle that each patch subtends, so indirect
// shadows are smooth. Virtual point lights on the faces would each cast a hard shadow.
#include "radiosity.hpp"

#include <lightbake/geometry/lattice.hpp>
#include <lightbake/geometry/sight.hpp>
#include <lightbake/hash.hpp>

#include "gather_kernels.hpp"

namespace lightbake::bounce {
namespace {

// Bounce changes slowly along a face, so it is gathered at every fourth patch and interpolated.
constexpr int patchesPerGather = 4;

/// Skips faces whose line passes within `minHeight` of the eye, so that a face does not light itself.
Rgb gather(const Block& block, Stage stage, Point eye, double minHeight) {
    struct Scratch {
        std::vector<Edge> edges;
        std::vector<const Face*> faces;
        std::vector<geometry::VisibleSegment> segments;
        std::vector<SeenPatches> seen;
    };
    thread_local Scratch scratch;
    auto& [edges, faces, segments, seen] = scratch;
    edges.clear();
    faces.clear();
    seen.clear();
    bool anyGlow = false;
    for (const Face* face : block.inSight) {
        const double height = face->heightOf(eye);
        const double foot = dot(eye - face->edge.from, face->along);
        const double aside = std::max({0.0, -foot, foot - face->length});
        if (height <= 0 || height * height + aside * aside >= range * range) continue;
        edges.push_back(face->edge);
        faces.push_back(face);
        anyGlow |= !face->light[stage].black();
    }
    if (!anyGlow) return {};

    geometry::findVisibleSegments(edges, eye, segments);
    for (const geometry::VisibleSegment& segment : segments) {
        const Face& face = *faces[segment.edge];
        const double height = face.heightOf(eye);
        if (face.light[stage].black() || height < minHeight) continue;
        const double foot = dot(eye - face.edge.from, face.along);
        const double inRange = std::sqrt(range * range - height * height);
        const auto from = static_cast<float>(foot + std::max(dot(segment.last, face.along), -inRange));
        const auto to = static_cast<float>(foot + std::min(dot(segment.first, face.along), inRange));
        if (!(from < to)) continue;
        const int first = face.patchAt(from);
        seen.push_back({&face.ends[first], face.light[stage].planes() + first, face.count(), from,
                        std::min(to, face.ends.back()), static_cast<float>(foot), static_cast<float>(height)});
    }
    return sumOfGlow(seen);
}

/// Interpolates between the two nearest patches, unless another wall separates them.
Rgb lightAlong(const Face& face, const PatchColors& light, float distance) {
    const int patch = face.patchAt(distance);
    const int other = patch + (distance < face.middleOf(patch) ? -1 : 1);
    if (other < 0 || std::binary_search(face.stretches.begin(), face.stretches.end(), std::max(patch, other))) {
        return light.at(patch);
    }
    const float share =
        std::abs(distance - face.middleOf(patch)) / std::max(face.ends[patch + 1] - face.ends[patch], 1e-6F);
    return light.at(patch) + (light.at(other) - light.at(patch)) * std::min(share, 0.5F);
}

/// Hashes the patches within `reach` of `box` that are not black. Returns whether there were any.
bool hashPatches(const Face& face, const PatchColors& light, const Box& box, double reach, Hash& hash) {
    bool any = false;
    for (int patch = 0; patch < face.count() && !light.black(); ++patch) {
        const Point away = box.offsetFrom(face.centerOf(patch));
        const Rgb color = light.at(patch);
        if (dot(away, away) > reach * reach || color.largest() == 0) continue;
        hash.add(std::bit_cast<std::uint64_t>(std::array{color.r, color.g}));
        hash.add(std::bit_cast<std::uint64_t>(std::array{color.b, face.middleOf(patch)}));
        any = true;
    }
    return any;
}

}  // namespace

Radiosity::Radiosity(const DirectLight& direct, double faceDepth)
    : m_direct(direct), m_faceDepth(faceDepth), m_colors(direct.level().walls), m_index(direct.walls(), faceDepth) {}

const PatchColors& Radiosity::lightOf(Face& face, Stage stage) {
    std::call_once(face.solved[stage], [&] {
        if (stage == FirstBounce) face.cutIntoPatches(m_direct.walls(), m_colors);
        const auto earlier = static_cast<Stage>(std::max(stage - 1, 0));
        const PatchColors& before = stage == FirstBounce ? face.light[stage] : lightOf(face, earlier);
        std::vector<Rgb> colors = stage == FirstBounce ? directLightOn(face) : bounceOn(face, earlier);
        for (int patch = 0; patch < face.count(); ++patch) {
            if (stage != AtSurface)
                colors[patch] = colors[patch] * face.patches[patch].tint * m_direct.level().settings.bounce;
            colors[patch] = colors[patch] + before.at(patch);
        }
        face.light[stage] = PatchColors(colors);
    });
    return face.light[stage];
}

std::vector<Rgb> Radiosity::directLightOn(const Face& face) const {
    const Box front = face.edge.box().grown(2 * Face::standOff);
    std::vector<lighting::Lamp> near;
    m_direct.lampsOn(front, near);
    std::erase_if(near, [&](const lighting::Lamp& lamp) {
        if (!lamp.coverage || lamp.pose.shadowStrength < 1) return false;
        return face.heightOf(lamp.coverage->origin()) < -lamp.pose.softness - 1 || !lamp.bounds().touches(front);
    });
    std::vector<Rgb> colors(face.count());
    const lighting::ShadeParams params = lighting::shadeParamsOf(m_direct.level().settings, nullptr);
    thread_local lighting::LightRows rows;
    for (int patch = 0; patch < face.count() && !near.empty(); ++patch) {
        lighting::shade(params, near, Region::at(face.eyeOf(patch), 1 / geometry::latticePerPixel), rows);
        colors[patch] = {*rows.row(0, 0), *rows.row(1, 0), *rows.row(2, 0)};
    }
    return colors;
}

std::vector<Rgb> Radiosity::bounceOn(const Face& face, Stage source) {
    std::vector<Rgb> colors(face.count());
    const auto gatherAt = [&](int patch) {
        if (!face.patches[patch].open) return;
        const Point eye = face.eyeOf(patch);
        Block& block = m_index.blockAt(m_index.districtOf(Square::at(eye)), eye);
        if (isLit(block, source)) colors[patch] = gather(block, source, eye, 2 * Face::standOff);
    };
    int first = 0;
    for (const int end : face.stretches) {
        gatherAt(first);
        for (int from = first; from + 1 < end; from += patchesPerGather) {
            const int to = std::min(from + patchesPerGather, end - 1);
            gatherAt(to);
            const Rgb rise = (colors[to] - colors[from]) * (1 / static_cast<float>(to - from));
            for (int patch = from + 1; patch < to; ++patch) colors[patch] = colors[patch - 1] + rise;
        }
        first = end;
    }
    return colors;
}

bool Radiosity::isLit(Block& block, Stage stage) {
    std::call_once(block.solved[stage], [&] {
        for (Face* face : block.inSight) block.lit[stage] |= !lightOf(*face, stage).black();
    });
    return block.lit[stage];
}

Rgb Radiosity::bounceAt(District& district, Point point) {
    Block& block = m_index.blockAt(district, point);
    const bool lit = isLit(block, BothBounces);
    if (!lit && block.solids.empty()) return {};
    if (m_direct.walls().isSolid(point)) return insideSolid(district, point);
    return lit ? gather(block, BothBounces, point, 1e-6) : Rgb{};
}

Rgb Radiosity::insideSolid(District& district, Point point) {
    const Block& block = m_index.blockAt(district, point);
    Rgb brightest;
    for (Face* face : block.solids) {
        const double height = face->heightOf(point);
        if (height > 0 || height <= -m_faceDepth) continue;
        const double distance = std::clamp(dot(point - face->edge.from, face->along), 0.0, face->length);
        const Point way = face->edge.from + face->along * distance - point;
        if (dot(way, way) >= m_faceDepth * m_faceDepth) continue;
        const double depth = length(way);
        const Rgb light = lightAlong(*face, lightOf(*face, AtSurface), static_cast<float>(distance));
        const Rgb faded = light * static_cast<float>(1 - depth / m_faceDepth);
        if (faded.r <= brightest.r && faded.g <= brightest.g && faded.b <= brightest.b) continue;
        // Light does not leave one solid and enter the next.
        const Point justInside = point + way * 0.999;
        const auto parts = [&](const Face* other) { return other != face && crosses(other->edge, point, justInside); };
        if (std::any_of(block.solids.begin(), block.solids.end(), parts)) continue;
        brightest = {std::max(brightest.r, faded.r), std::max(brightest.g, faded.g), std::max(brightest.b, faded.b)};
    }
    return brightest;
}

std::uint64_t Radiosity::hashOf(District& district) {
    std::vector<Face*> inSight;
    std::vector<Face*> solids;
    for (int row = 0; row < District::blocksPerSide; ++row) {
        for (int column = 0; column < District::blocksPerSide; ++column) {
            const Point center =
                Point{district.box.left, district.box.top} + Point{column + 0.5, row + 0.5} * Block::side;
            const Block& block = m_index.blockAt(district, center);
            inSight.insert(inSight.end(), block.inSight.begin(), block.inSight.end());
            solids.insert(solids.end(), block.solids.begin(), block.solids.end());
        }
    }
    std::sort(inSight.begin(), inSight.end());
    std::sort(solids.begin(), solids.end());
    constexpr double patchesAside = 8;
    Hash hash;
    bool anyLight = false;
    for (Face* face : district.faces) {
        const bool seen = std::binary_search(inSight.begin(), inSight.end(), face);
        const bool near = std::binary_search(solids.begin(), solids.end(), face);
        // Even a hidden face may bound the solid that the square lies in.
        const Edge& edge = face->edge;
        if (!seen && !near && !edge.box().touches(district.box.grown(1))) continue;
        hash.addNumber(edge.from.x).addNumber(edge.from.y).addNumber(edge.to.x).addNumber(edge.to.y);
        if (seen) anyLight |= hashPatches(*face, lightOf(*face, BothBounces), district.box, range + patchesAside, hash);
        if (near)
            anyLight |= hashPatches(*face, lightOf(*face, AtSurface), district.box, m_faceDepth + patchesAside, hash);
    }
    return anyLight ? hash.value() : 0;
}

}  // namespace lightbake::bounce
