#include <array>

#include "model.hpp"
#include "panorama.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "panorama_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "lane_packer.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::bounce::HWY_NAMESPACE {

/// The edges that an eye may see. An edge's nearness along a ray is the ray's dot product with its `slope`.
struct FacingEdges {
    int count = 0;
    std::vector<std::int32_t> indices;
    std::vector<float> starts;  ///< Turns, as are `ends`, and then numbers of rays.
    std::vector<float> ends;
    std::vector<float> slopeX;
    std::vector<float> slopeY;
};

HWY_INLINE Floats turnOf(Floats x, Floats y) {
    const Floats across = hn::Div(x, hn::Add(hn::Add(hn::Abs(x), hn::Abs(y)), all(1e-30)));
    return hn::IfThenElse(hn::Lt(y, all(0)), hn::Add(all(3), across), hn::Sub(all(1), across));
}

/// With `rays`, turns become numbers of even rays, and edges that lie between two are left out.
FacingEdges& findFacing(const EdgePlanes& edges, Point eye, int rays) {
    thread_local FacingEdges scratch;
    FacingEdges& facing = scratch;
    growTo(edges.fromX.size(), facing.indices, facing.starts, facing.ends, facing.slopeX, facing.slopeY);
    std::size_t count = 0;
    for (std::size_t i = 0; i < edges.fromX.size(); i += laneCount()) {
        // A facing edge runs anticlockwise.
        const Floats startX = hn::Sub(hn::LoadU(Tag(), &edges.toX[i]), all(eye.x));
        const Floats startY = hn::Sub(hn::LoadU(Tag(), &edges.toY[i]), all(eye.y));
        const Floats endX = hn::Sub(hn::LoadU(Tag(), &edges.fromX[i]), all(eye.x));
        const Floats endY = hn::Sub(hn::LoadU(Tag(), &edges.fromY[i]), all(eye.y));
        const Floats alongX = hn::Sub(endX, startX);
        const Floats alongY = hn::Sub(endY, startY);
        const Floats area = hn::MulSub(startX, alongY, hn::Mul(startY, alongX));
        const Floats gapX = hn::Max(hn::Min(startX, endX), hn::Min(hn::Max(startX, endX), all(0)));
        const Floats gapY = hn::Max(hn::Min(startY, endY), hn::Min(hn::Max(startY, endY), all(0)));
        auto isSeen =
            hn::And(hn::Gt(area, all(1e-12)), hn::Lt(hn::MulAdd(gapX, gapX, hn::Mul(gapY, gapY)), all(range * range)));
        if (hn::AllFalse(Tag(), isSeen)) continue;
        Floats start = turnOf(startX, startY);
        Floats end = turnOf(endX, endY);
        // Rounding may swap the ends of an edge that is seen edge on, and it would then seem to go all round.
        isSeen = hn::And(isSeen, hn::Or(hn::Lt(start, end), hn::Gt(start, hn::Add(end, all(1)))));
        if (rays > 0) {
            start = hn::Round(hn::Mul(start, all(rays / 4)));
            end = hn::Round(hn::Mul(end, all(rays / 4)));
            isSeen = hn::AndNot(hn::Eq(start, end), isSeen);
            if (hn::AllFalse(Tag(), isSeen)) continue;
        }
        const Floats perArea = hn::Div(all(1), hn::Max(area, all(1e-12)));
        storePacked(start, isSeen, &facing.starts[count]);
        storePacked(end, isSeen, &facing.ends[count]);
        storePacked(hn::Mul(alongY, perArea), isSeen, &facing.slopeX[count]);
        storePacked(hn::Mul(hn::Neg(alongX), perArea), isSeen, &facing.slopeY[count]);
        count += storePacked(hn::Iota(IntTag(), static_cast<std::int32_t>(i)), isSeen, &facing.indices[count]);
    }
    facing.count = static_cast<int>(count);
    return facing;
}

HWY_INLINE void aim(Floats turn, Floats& x, Floats& y) {
    x = hn::Sub(hn::Abs(hn::Sub(turn, all(2))), all(1));
    y = hn::CopySign(hn::Sub(all(1), hn::Abs(x)), hn::Sub(all(2), turn));
}

void aimRays(Panorama& panorama) {
    for (int i = 0; i < panorama.count; i += laneCount()) {
        const Floats turn =
            hn::Mul(hn::Add(hn::LoadU(Tag(), &panorama.turns[i]), hn::LoadU(Tag(), &panorama.turns[i + 1])), all(0.5));
        Floats x;
        Floats y;
        aim(turn, x, y);
        hn::StoreU(x, Tag(), &panorama.rayX[i]);
        hn::StoreU(y, Tag(), &panorama.rayY[i]);
    }
}

HWY_INLINE void cover(const FacingEdges& facing, int edge, int begin, int end, Panorama& panorama) {
    for (int i = begin & -laneCount(); i < end; i += laneCount()) {
        const Floats ray = hn::Add(hn::Iota(Tag(), 0), all(i));
        const Floats nearness = hn::MulAdd(hn::LoadU(Tag(), &panorama.rayX[i]), all(facing.slopeX[edge]),
                                           hn::Mul(hn::LoadU(Tag(), &panorama.rayY[i]), all(facing.slopeY[edge])));
        const Floats nearest = hn::LoadU(Tag(), &panorama.nearness[i]);
        const auto wins = hn::And(hn::And(hn::Ge(ray, all(begin)), hn::Lt(ray, all(end))), hn::Gt(nearness, nearest));
        hn::StoreU(hn::IfThenElse(wins, nearness, nearest), Tag(), &panorama.nearness[i]);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(IntTag(), wins), hn::Set(IntTag(), facing.indices[edge]),
                                  hn::LoadU(IntTag(), &panorama.edges[i])),
                   IntTag(), &panorama.edges[i]);
    }
}

void castRays(const FacingEdges& facing, Panorama& panorama) {
    for (int i = 0; i < panorama.count; i += laneCount()) {
        hn::StoreU(all(0), Tag(), &panorama.nearness[i]);
        hn::StoreU(hn::Set(IntTag(), -1), IntTag(), &panorama.edges[i]);
    }
    for (int edge = 0; edge < facing.count; ++edge) {
        const auto begin = static_cast<int>(facing.starts[edge]);
        const auto end = static_cast<int>(facing.ends[edge]);
        if (begin > end) cover(facing, edge, begin, panorama.count, panorama);
        cover(facing, edge, begin > end ? 0 : begin, end, panorama);
    }
}

/// The same for a few rays and edges, with no branch to mispredict.
void castFewRays(const FacingEdges& facing, Panorama& panorama) {
    for (int i = 0; i < panorama.count; i += laneCount()) {
        const Floats ray = hn::Add(hn::Iota(Tag(), 0), all(i));
        const Floats x = hn::LoadU(Tag(), &panorama.rayX[i]);
        const Floats y = hn::LoadU(Tag(), &panorama.rayY[i]);
        Floats nearest = all(0);
        auto met = hn::Set(IntTag(), -1);
        for (int edge = 0; edge < facing.count; ++edge) {
            const Floats start = all(facing.starts[edge]);
            const Floats end = all(facing.ends[edge]);
            const auto isCovered = hn::Xor(hn::Xor(hn::Ge(ray, start), hn::Ge(ray, end)), hn::Gt(start, end));
            const Floats nearness = hn::IfThenElseZero(
                isCovered, hn::MulAdd(x, all(facing.slopeX[edge]), hn::Mul(y, all(facing.slopeY[edge]))));
            met = hn::IfThenElse(hn::RebindMask(IntTag(), hn::Gt(nearness, nearest)),
                                 hn::Set(IntTag(), facing.indices[edge]), met);
            nearest = hn::Max(nearest, nearness);
        }
        hn::StoreU(met, IntTag(), &panorama.edges[i]);
    }
}

/// Sorts the starts and the ends into the panorama's turns by counting the smaller ones, which has no branch to
/// mispredict.
void rankTurns(const FacingEdges& facing, std::array<std::vector<float>, 2>& ranks, Panorama& panorama) {
    // True is -1.
    const auto isLess = [](Floats one, Floats other)
                            HWY_ATTR { return hn::BitCast(IntTag(), hn::VecFromMask(Tag(), hn::Lt(one, other))); };
    for (int i = 0; i < facing.count; i += laneCount()) {
        const Floats start = hn::LoadU(Tag(), &facing.starts[i]);
        const Floats end = hn::LoadU(Tag(), &facing.ends[i]);
        auto startRank = hn::Set(IntTag(), 1);
        auto endRank = startRank;
        for (int other = 0; other < facing.count; ++other) {
            const Floats otherStart = all(facing.starts[other]);
            const Floats otherEnd = all(facing.ends[other]);
            startRank = hn::Sub(startRank, hn::Add(isLess(otherStart, start), isLess(otherEnd, start)));
            endRank = hn::Sub(endRank, hn::Add(isLess(otherStart, end), isLess(otherEnd, end)));
        }
        hn::StoreU(hn::ConvertTo(Tag(), startRank), Tag(), &ranks[0][i]);
        hn::StoreU(hn::ConvertTo(Tag(), endRank), Tag(), &ranks[1][i]);
    }
    for (int i = 0; i < facing.count; ++i) {
        panorama.turns[static_cast<int>(ranks[0][i])] = facing.starts[i];
        panorama.turns[static_cast<int>(ranks[1][i])] = facing.ends[i];
    }
}

/// Fills `starts` with the first ray of each run of rays that meet one edge, and then the end. Returns how many runs.
int findRuns(const Panorama& panorama, std::vector<std::int32_t>& starts) {
    growTo(panorama.count, starts);
    starts[0] = 0;
    std::size_t count = 1;
    for (int i = 1; i < panorama.count; i += laneCount()) {
        const auto differs =
            hn::Ne(hn::LoadU(IntTag(), &panorama.edges[i]), hn::LoadU(IntTag(), &panorama.edges[i - 1]));
        count += storePacked(hn::Iota(IntTag(), i),
                             hn::RebindMask(Tag(), hn::And(differs, hn::FirstN(IntTag(), panorama.count - i))),
                             &starts[count]);
    }
    hn::StoreU(hn::Set(IntTag(), panorama.count), IntTag(), &starts[count]);
    return static_cast<int>(count);
}

void measureRuns(const EdgePlanes& edges, Point eye, double minHeight, const Panorama& panorama, SeenEdges& seen) {
    thread_local std::vector<std::int32_t> scratch;
    std::vector<std::int32_t>& starts = scratch;
    const int runs = findRuns(panorama, starts);
    growTo(runs, seen.edges, seen.froms, seen.tos, seen.feet, seen.heights);
    std::size_t count = 0;
    for (int i = 0; i < runs; i += laneCount()) {
        const auto first = hn::LoadU(IntTag(), &starts[i]);
        const auto met = hn::GatherIndex(IntTag(), panorama.edges.data(), first);
        const auto isEdge = hn::And(hn::FirstN(IntTag(), runs - i), hn::Gt(met, hn::Set(IntTag(), -1)));
        const auto edge = hn::IfThenElseZero(isEdge, met);
        const Floats fromX = hn::GatherIndex(Tag(), edges.fromX.data(), edge);
        const Floats fromY = hn::GatherIndex(Tag(), edges.fromY.data(), edge);
        const Floats wayX = hn::Sub(hn::GatherIndex(Tag(), edges.toX.data(), edge), fromX);
        const Floats wayY = hn::Sub(hn::GatherIndex(Tag(), edges.toY.data(), edge), fromY);
        const Floats length = hn::Max(hn::Sqrt(hn::MulAdd(wayX, wayX, hn::Mul(wayY, wayY))), all(1e-12));
        const auto along = [&](Floats x, Floats y) HWY_ATTR { return hn::MulAdd(x, wayX, hn::Mul(y, wayY)); };
        const auto across = [&](Floats x, Floats y) HWY_ATTR { return hn::MulSub(y, wayX, hn::Mul(x, wayY)); };
        const Floats foot = hn::Div(along(hn::Sub(all(eye.x), fromX), hn::Sub(all(eye.y), fromY)), length);
        const Floats height = hn::Div(across(hn::Sub(fromX, all(eye.x)), hn::Sub(fromY, all(eye.y))), length);
        const auto hitOf = [&](auto ray) HWY_ATTR {
            Floats x;
            Floats y;
            aim(hn::GatherIndex(Tag(), panorama.turns.data(), ray), x, y);
            const Floats aside = hn::Div(hn::Mul(height, along(x, y)), hn::Max(across(x, y), all(1e-20)));
            return hn::Clamp(hn::Add(foot, hn::Clamp(aside, all(-range), all(range))), all(0), length);
        };
        const Floats from = hitOf(hn::LoadU(IntTag(), &starts[i + 1]));
        const Floats to = hitOf(first);
        const auto isSeen = hn::And(hn::And(hn::RebindMask(Tag(), isEdge), hn::Lt(from, to)),
                                    hn::And(hn::Ge(height, all(minHeight)), hn::Lt(height, all(range))));
        storePacked(from, isSeen, &seen.froms[count]);
        storePacked(to, isSeen, &seen.tos[count]);
        storePacked(foot, isSeen, &seen.feet[count]);
        storePacked(height, isSeen, &seen.heights[count]);
        count += storePacked(edge, isSeen, &seen.edges[count]);
    }
    seen.count = static_cast<int>(count);
}

void lookExactly(const EdgePlanes& edges, Point eye, double minHeight, SeenEdges& seen) {
    thread_local Panorama view;
    Panorama& panorama = view;
    FacingEdges& facing = findFacing(edges, eye, 0);
    seen.count = 0;
    if (facing.count == 0) return;
    panorama.count = 2 * facing.count + 1;
    growTo(panorama.count, panorama.turns, panorama.rayX, panorama.rayY, panorama.nearness, panorama.edges);
    std::fill_n(panorama.turns.begin(), panorama.count, 0.F);
    panorama.turns[panorama.count] = 4;
    thread_local std::array<std::vector<float>, 2> scratch;
    std::array<std::vector<float>, 2>& ranks = scratch;
    growTo(facing.count, ranks[0], ranks[1]);
    rankTurns(facing, ranks, panorama);
    // Equal turns share a rank, and leave gaps after it.
    float last = 0;
    for (int i = 1; i < panorama.count; ++i) last = panorama.turns[i] = std::max(last, panorama.turns[i]);
    facing.starts.swap(ranks[0]);
    facing.ends.swap(ranks[1]);
    aimRays(panorama);
    (facing.count <= 3 * laneCount() ? castFewRays : castRays)(facing, panorama);
    measureRuns(edges, eye, minHeight, panorama, seen);
}

void lookEvenly(const EdgePlanes& edges, Point eye, Panorama& panorama) {
    if (panorama.count != Panorama::evenRays) {
        panorama.count = Panorama::evenRays;
        growTo(panorama.count, panorama.turns, panorama.rayX, panorama.rayY, panorama.nearness, panorama.edges);
        for (int i = 0; i <= panorama.count; ++i) panorama.turns[i] = 4.F * static_cast<float>(i) / Panorama::evenRays;
        aimRays(panorama);
    }
    castRays(findFacing(edges, eye, Panorama::evenRays), panorama);
}

}  // namespace lightbake::bounce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::bounce {

HWY_EXPORT(lookExactly);
HWY_EXPORT(lookEvenly);

void lookExactly(const EdgePlanes& edges, Point eye, double minHeight, SeenEdges& seen) {
    HWY_DYNAMIC_DISPATCH(lookExactly)(edges, eye, minHeight, seen);
}

void lookEvenly(const EdgePlanes& edges, Point eye, Panorama& panorama) {
    HWY_DYNAMIC_DISPATCH(lookEvenly)(edges, eye, panorama);
}

}  // namespace lightbake::bounce
#endif
