#include <algorithm>
#include <array>

#include "model.hpp"
#include "occlusion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "occlusion_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "lane_packer.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::bounce::HWY_NAMESPACE {

// Only this many edges, those that look largest from the box, are tried as occluders.
constexpr std::size_t maxOccluders = 16;

// In pixels. It is more than floats can be off by.
constexpr double occlusionMargin = 0.01;

struct HalfPlane {
    HalfPlane() = default;

    /// All that lies to the right of a line, on screen.
    HalfPlane(Point on, Point way) {
        const Point normal = Point{-way.y, way.x} * (1 / length(way));
        x = static_cast<float>(normal.x);
        y = static_cast<float>(normal.y);
        least = static_cast<float>(dot(normal, on) + occlusionMargin);
    }

    float x = 0;
    float y = 0;
    float least = 0;
};

/// What an edge hides from every point of a box that is wholly in front of it.
std::array<HalfPlane, 3> umbraOf(Point from, Point to, const Box& box) {
    const std::array<Point, 4> corners{
        {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}};
    const auto narrowest = [&](Point end, double turn) {
        Point ray = end - corners[0];
        for (const Point corner : corners) {
            if (cross(ray, end - corner) * turn > 0) ray = end - corner;
        }
        return ray;
    };
    return {{{from, to - from}, {from, narrowest(from, -1) * -1}, {to, narrowest(to, 1)}}};
}

struct Candidates {
    std::size_t count = 0;
    EdgePlanes edges;
    std::vector<std::int32_t> indices;
    std::vector<float> sizes;  ///< How large each looks, or 0 unless the box is wholly in front of it.
};

void findCandidates(const Box& box, const EdgePlanes& edges, double nearness, Candidates& facing,
                    std::vector<std::int32_t>& near) {
    const Point center = box.middle();
    const double half = box.width() / 2;
    EdgePlanes& kept = facing.edges;
    growTo(edges.fromX.size(), kept.fromX, kept.fromY, kept.toX, kept.toY, facing.indices, facing.sizes, near);
    std::size_t nearCount = facing.count = 0;
    for (std::size_t i = 0; i < edges.fromX.size(); i += laneCount()) {
        const Floats fromX = hn::LoadU(Tag(), &edges.fromX[i]);
        const Floats fromY = hn::LoadU(Tag(), &edges.fromY[i]);
        const Floats toX = hn::LoadU(Tag(), &edges.toX[i]);
        const Floats toY = hn::LoadU(Tag(), &edges.toY[i]);
        const Floats wayX = hn::Sub(toX, fromX);
        const Floats wayY = hn::Sub(toY, fromY);
        const Floats length = hn::Sqrt(hn::MulAdd(wayX, wayX, hn::Mul(wayY, wayY)));
        const Floats perLength = hn::Div(all(1), hn::Max(length, all(1e-12)));
        const Floats x = hn::Sub(all(center.x), fromX);
        const Floats y = hn::Sub(all(center.y), fromY);
        const Floats height = hn::Mul(hn::MulSub(x, wayY, hn::Mul(y, wayX)), perLength);
        const Floats foot = hn::Mul(hn::MulAdd(x, wayX, hn::Mul(y, wayY)), perLength);
        const Floats beyond = hn::Sub(foot, hn::Clamp(foot, all(0), length));
        const Floats distanceSquared = hn::MulAdd(height, height, hn::Mul(beyond, beyond));
        const auto isWithin = [&](double gap) HWY_ATTR {
            const double reach = gap + 1.5 * half;
            return hn::And(hn::Gt(length, all(0)), hn::Lt(distanceSquared, all(reach * reach)));
        };
        const auto index = hn::Iota(IntTag(), static_cast<std::int32_t>(i));
        nearCount += storePacked(index, isWithin(nearness), &near[nearCount]);

        const Floats spread = hn::Mul(hn::Add(hn::Abs(wayX), hn::Abs(wayY)), hn::Mul(perLength, all(half)));
        const auto faces = hn::And(isWithin(range), hn::Gt(height, hn::Neg(spread)));
        const Floats size = hn::IfThenElseZero(hn::Gt(height, hn::Add(spread, all(occlusionMargin))),
                                               hn::Div(hn::Mul(length, height), distanceSquared));
        storePacked(size, faces, &facing.sizes[facing.count]);
        storePacked(fromX, faces, &kept.fromX[facing.count]);
        storePacked(fromY, faces, &kept.fromY[facing.count]);
        storePacked(toX, faces, &kept.toX[facing.count]);
        storePacked(toY, faces, &kept.toY[facing.count]);
        facing.count += storePacked(index, faces, &facing.indices[facing.count]);
    }
    near.resize(nearCount);
}

void findEdgesOf(const Box& box, const EdgePlanes& edges, double nearness, EdgesOfBox& found) {
    thread_local std::pair<Candidates, std::vector<std::pair<float, std::size_t>>> scratch;
    Candidates& facing = scratch.first;
    std::vector<std::pair<float, std::size_t>>& occluders = scratch.second;
    findCandidates(box, edges, nearness, facing, found.near);

    constexpr float worthTrying = 0.02F;  // Radians.
    occluders.clear();
    for (std::size_t i = 0; i < facing.count; ++i) {
        if (facing.sizes[i] > worthTrying) occluders.emplace_back(-facing.sizes[i], i);
    }
    const std::size_t tried = std::min(occluders.size(), maxOccluders);
    std::ranges::nth_element(occluders, occluders.begin() + static_cast<std::ptrdiff_t>(tried));
    std::array<std::array<HalfPlane, 3>, maxOccluders> umbras;
    for (std::size_t i = 0; i < tried; ++i)
        umbras[i] = umbraOf(facing.edges.from(occluders[i].second), facing.edges.to(occluders[i].second), box);

    growTo(facing.count, found.inSight);
    std::size_t count = 0;
    for (std::size_t i = 0; i < facing.count; i += laneCount()) {
        const Floats fromX = hn::LoadU(Tag(), &facing.edges.fromX[i]);
        const Floats fromY = hn::LoadU(Tag(), &facing.edges.fromY[i]);
        const Floats toX = hn::LoadU(Tag(), &facing.edges.toX[i]);
        const Floats toY = hn::LoadU(Tag(), &facing.edges.toY[i]);
        const auto holds = [&](HalfPlane side) HWY_ATTR {
            return hn::Gt(hn::Min(hn::MulAdd(fromX, all(side.x), hn::Mul(fromY, all(side.y))),
                                  hn::MulAdd(toX, all(side.x), hn::Mul(toY, all(side.y)))),
                          all(side.least));
        };
        auto isSeen = hn::FirstN(Tag(), facing.count - i);
        for (std::size_t umbra = 0; umbra < tried; ++umbra) {
            const std::array<HalfPlane, 3>& sides = umbras[umbra];
            isSeen = hn::AndNot(hn::And(holds(sides[0]), hn::And(holds(sides[1]), holds(sides[2]))), isSeen);
        }
        count += storePacked(hn::LoadU(IntTag(), &facing.indices[i]), isSeen, &found.inSight[count]);
    }
    found.inSight.resize(count);
}

}  // namespace lightbake::bounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::bounce {

HWY_EXPORT(findEdgesOf);

void findEdgesOf(const Box& box, const EdgePlanes& edges, double nearness, EdgesOfBox& found) {
    HWY_DYNAMIC_DISPATCH(findEdgesOf)(box, edges, nearness, found);
}

}  // namespace lightbake::bounce
#endif
