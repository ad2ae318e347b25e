#include "outlines.hpp"
#include "scanline.hpp"

namespace lightbake::geometry {
namespace {

void appendPartlySeen(Runs& runs, int row, int begin, int end, float share) {
    Run* last = runs.runs.empty() ? nullptr : &runs.runs.back();
    if (last && last->row == row && last->end == begin && last->shares != Run::whole) {
        last->end = end;
    } else {
        runs.runs.push_back({row, begin, end, static_cast<int>(runs.shares.size())});
    }
    for (int cell = begin; cell < end; ++cell) runs.shares.push_back(share);
}

}  // namespace

void fillOpenSpace(const Outlines& outlines, const Region& region, Runs& runs) {
    thread_local SparseRows scratch;
    SparseRows& changes = scratch;
    changes.reset(region.width, region.height);

    const Scanner scanner(region);
    const Box box = region.box();
    for (const Side& side : outlines.sides) {
        if (side.bottom < box.top || side.top > box.bottom) continue;
        const int lastRow = scanner.rowFrom(side.bottom);
        for (int row = scanner.rowFrom(side.top); row < lastRow; ++row) {
            changes.add(row - region.y, scanner.columnFrom(side.slant.xAt(region.centerOf(row))) - region.x,
                        side.weight);
        }
    }

    const float sharePerPoint = 1 / static_cast<float>(outlines.points);
    for (int row = region.y; row < region.bottom(); ++row) {
        int begin = 0;
        int seen = 0;
        changes.drain(row - region.y, [&](int column, int change) {
            const int end = region.x + column;
            if (seen >= outlines.points) {
                runs.runs.push_back({row, begin, end});
            } else if (seen > 0) {
                appendPartlySeen(runs, row, begin, end, static_cast<float>(seen) * sharePerPoint);
            }
            begin = end;
            seen += change;
        });
    }
}

}  // namespace lightbake::geometry
