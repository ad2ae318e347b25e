// Gathering radiosity, whose indirect shadows are smooth. Virtual point lights on the faces would each cast a hard one.
#include "radiosity.hpp"

#include <lightbake/geometry/lattice.hpp>
#include <lightbake/hash.hpp>
#include <tuple>

namespace lightbake::bounce {
namespace {

// Bounce changes slowly along a face, so it is gathered at every fourth patch and interpolated.
constexpr int patchesPerGather = 4;

// In a crowded block, a shorter face takes its bounce from a probe, so that finer outlines cost no more gathers.
constexpr double shortFace = 4;

// One shorter than this that sees no probe lies in a crevice, and reflects only direct light.
constexpr double speck = 0.5;

/// Interpolates between the two nearest patches, unless another wall separates them.
Rgb lightAlong(const Face& face, const PatchColors& light, float distance) {
    const auto endsBefore = [distance](const Face::Stretch& stretch) { return stretch.to <= distance; };
    const Face::Stretch& stretch = *std::partition_point(face.stretches.begin(), face.stretches.end() - 1, endsBefore);
    const int patch = stretch.patchAt(distance);
    const int other = patch + (distance < face.middleOf(patch) ? -1 : 1);
    if (other < stretch.first || other == stretch.end) return light.at(patch);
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

Radiosity::Radiosity(const DirectLight& direct, const WallColors& colors, double faceDepth)
    : m_direct(direct),
      m_faceDepth(std::min(faceDepth, maxFaceDepth)),
      m_colors(colors),
      m_index(direct.walls(), m_faceDepth) {}

const PatchColors& Radiosity::lightOf(Face& face, Stage stage) {
    face.solved[stage].ensure(m_epoch, [&] {
        face.cut.ensure([&] { face.cutIntoPatches(m_direct.walls(), m_colors); });
        const auto earlier = static_cast<Stage>(std::max(stage - 1, 0));
        static const PatchColors none;
        const PatchColors& before = stage == FirstBounce ? none : lightOf(face, earlier);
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
    // Sums then round alike however the lights are listed.
    std::ranges::sort(near, {}, [](const lighting::Lamp& lamp) {
        const lighting::Pose& pose = lamp.pose;
        return std::tie(pose.center.x, pose.center.y, pose.radius, pose.strength, pose.red, pose.green, pose.angle);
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
        Block& block = blockOf(face, patch);
        if (!isLit(block, source)) return;
        const std::optional<Rgb> probed = probedLightOn(face, patch, block, source);
        colors[patch] = probed ? *probed : block.surroundings.gather(source, face.eyeOf(patch), 2 * Face::standOff);
    };
    for (const Face::Stretch& stretch : face.stretches) {
        gatherAt(stretch.first);
        for (int from = stretch.first; from + 1 < stretch.end; from += patchesPerGather) {
            const int to = std::min(from + patchesPerGather, stretch.end - 1);
            gatherAt(to);
            const Rgb rise = (colors[to] - colors[from]) * (1 / static_cast<float>(to - from));
            for (int patch = from + 1; patch < to; ++patch) colors[patch] = colors[patch - 1] + rise;
        }
    }
    return colors;
}

Block& Radiosity::blockOf(const Face& face, int patch) {
    const Point eye = face.eyeOf(patch);
    return m_index.blockAt(m_index.districtOf(Square::at(eye)), eye);
}

std::optional<Rgb> Radiosity::probedLightOn(const Face& face, int patch, Block& block, Stage source) {
    if (block.probes.empty() || face.length >= shortFace) return std::nullopt;
    using Probe = Block::Probe;
    const Point eye = face.eyeOf(patch);
    const Point corner = block.box.middle() - Point{Block::side / 2.0, Block::side / 2.0} + offGrid;
    const Point ahead = (eye + face.normal * (0.5 * Probe::spacing) - corner) * (1.0 / Probe::spacing);
    const auto indexOf = [](double at, int turn) {
        const double index = turn == 0 ? std::round(at) : std::floor(at) + std::ceil(at) - std::round(at);
        return static_cast<int>(std::clamp(index, 0.0, Probe::perSide - 1.0));
    };
    // The four round a point ahead of it, the nearest first.
    for (int turn = 0; turn < 4; ++turn) {
        const int column = indexOf(ahead.x, turn % 2);
        const int row = indexOf(ahead.y, turn / 2);
        const Point place = corner + Point{1.0 * column, 1.0 * row} * Probe::spacing;
        const double distance = length(place - eye);
        const double clear = distance + Face::standOff;
        if (face.heightOf(place) <= 0 || distance == 0 ||
            m_direct.walls().rayLength(eye, (place - eye) * (1 / distance), clear) < clear)
            continue;
        Probe& probe = block.probes[row * Probe::perSide + column];
        probe.solved[source].ensure(m_epoch, [&] {
            probe.light[source] = std::make_unique<Sectors>(block.surroundings.gatherSectors(source, place));
        });
        return probe.light[source]->facing(face.normal);
    }
    return face.length < speck ? std::optional(Rgb()) : std::nullopt;
}

bool Radiosity::isLit(Block& block, Stage stage) {
    block.solved[stage].ensure(m_epoch, [&] {
        block.lit[stage] = false;
        // Each block starts elsewhere, or threads would queue up for the same faces.
        const std::size_t count = block.inSight.size();
        const std::size_t start = Hash().addNumber(block.box.left).addNumber(block.box.top).value() % (count + 1);
        for (std::size_t i = start; i < start + count; ++i)
            block.lit[stage] |= !lightOf(*block.inSight[i < count ? i : i - count], stage).black();
        if (!block.lit[stage]) return;
        block.surrounded.ensure([&] {
            block.surroundings = Surroundings(block.inSight, block.box.middle());
            if (block.surroundings.isCrowded())
                block.probes = std::vector<Block::Probe>(std::size_t{Block::Probe::perSide} * Block::Probe::perSide);
        });
    });
    return block.lit[stage];
}

bool Radiosity::solveAhead(Face& face, Stage stage, Deadline deadline) {
    if (face.solved[stage].isDone(m_epoch)) return true;
    if (stage != FirstBounce) {
        const auto earlier = static_cast<Stage>(stage - 1);
        if (!solveAhead(face, earlier, deadline)) return false;
        for (int patch = 0; patch < face.count(); patch += patchesPerGather) {
            if (face.patches[patch].open && !solveAhead(blockOf(face, patch), earlier, deadline)) return false;
        }
    }
    // The clock is read after the work, so that every call makes progress.
    lightOf(face, stage);
    return !deadline.hasPassed();
}

bool Radiosity::solveAhead(Block& block, Stage stage, Deadline deadline) {
    if (block.solved[stage].isDone(m_epoch)) return true;
    if (!std::ranges::all_of(block.inSight, [&](Face* face) { return solveAhead(*face, stage, deadline); }))
        return false;
    static_cast<void>(isLit(block, stage));
    return true;
}

bool Radiosity::solveAhead(District& district, Deadline deadline) {
    for (int index = 0; index < District::blocksPerSide * District::blocksPerSide; ++index) {
        Block& block = m_index.blockAt(district, district.centerOfBlock(index));
        if (!solveAhead(block, BothBounces, deadline) ||
            !std::ranges::all_of(block.solids, [&](Face* face) { return solveAhead(*face, AtSurface, deadline); }))
            return false;
    }
    return true;
}

Rgb Radiosity::inTheOpen(District& district, Point point) {
    Block& block = m_index.blockAt(district, point);
    return isLit(block, BothBounces) ? block.surroundings.gather(BothBounces, point, 1e-6) : Rgb{};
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
    for (int index = 0; index < District::blocksPerSide * District::blocksPerSide; ++index) {
        const Block& block = m_index.blockAt(district, district.centerOfBlock(index));
        inSight.insert(inSight.end(), block.inSight.begin(), block.inSight.end());
        solids.insert(solids.end(), block.solids.begin(), block.solids.end());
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
