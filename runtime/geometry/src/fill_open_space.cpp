#include "outlines.hpp"
#include "side_counts.hpp"

namespace lightbake::geometry {

void fillOpenSpace(const Outlines& outlines, const Region region, Runs& runs) {
    thread_local SideCounts scratch;
    SideCounts& counts = scratch;
    counts.scan(outlines.sides, region);
    for (int row = region.y; row < region.bottom(); ++row) {
        counts.drain(row, [&](int begin, int end, int count) {
            if (count > 0) runs.runs.push_back({row, begin, end});
        });
    }
}

}  // namespace lightbake::geometry
