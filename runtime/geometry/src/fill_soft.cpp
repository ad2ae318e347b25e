// Scan conversion of soft shadows. Only the cells in a wedge or a band get shares of their own.
#include "penumbra.hpp"
#include "shape_sweep.hpp"
#include "side_counts.hpp"

namespace lightbake::geometry {
namespace {

/// Appends a run, or lengthens the last, and returns where its shares go.
float* appendShares(int row, int begin, int end, Runs& runs) {
    Run* last = runs.runs.empty() ? nullptr : &runs.runs.back();
    if (last && last->row == row && last->end == begin && last->shares != Run::whole) {
        last->end = end;
    } else {
        runs.runs.push_back({row, begin, end, runs.used});
    }
    return runs.takeShares(end - begin);
}

void addPenumbra(const SoftShadows& shadows, Penumbra penumbra, const Region& cells, Runs& runs) {
    const auto entersSolid = [](const FaceBand* band) { return band->crossing == FaceBand::Crossing::IntoSolid; };
    if (std::ranges::none_of(penumbra.bands, entersSolid)) penumbra.bands = {};
    const auto uncovers = [](const Wedge* wedge) { return wedge->change < 0; };
    if (penumbra.count > std::ranges::count_if(penumbra.wedges, uncovers) + std::ssize(penumbra.bands)) return;
    const auto add = [&](int begin, int end) {
        const Region some{cells.x + begin, cells.y, end - begin, 1, cells.step};
        sharePenumbra(penumbra, shadows.faceDepth, some, appendShares(some.y, some.x, some.right(), runs));
    };

    // Wedges are cut short in the umbra, so counts cannot be trusted there.
    const auto centerOf = [&](int i) { return nudgedCenterOf(cells, cells.x + i); };
    const Edge stretch{centerOf(0), centerOf(cells.width - 1)};
    if (penumbra.count == 0 || (cells.width >= 4 && !shadows.umbra.mayHide(stretch))) return add(0, cells.width);
    if (cells.width >= 4 && shadows.umbra.hides(stretch)) return;
    for (int begin = 0, end = 0; begin < cells.width; begin = ++end) {
        while (end < cells.width && !shadows.umbra.hides(centerOf(end))) ++end;
        if (begin < end) add(begin, end);
    }
}

void fillPart(const SoftShadows& shadows, std::size_t part, const Region region, Runs& runs) {
    thread_local std::tuple<SideCounts, ShapeSweep<Wedge>, ShapeSweep<FaceBand>> scratch;
    SideCounts& counts = std::get<0>(scratch);
    ShapeSweep<Wedge>& wedges = std::get<1>(scratch);
    ShapeSweep<FaceBand>& bands = std::get<2>(scratch);
    counts.scan(shadows.parts[part].sides, region);
    wedges.scan(shadows.parts[part].wedges, region);
    bands.scan(shadows.parts[part].bands, region);
    const Scanner scanner(region);
    for (int row = region.y; row < region.bottom(); ++row) {
        const auto [center, radius] = shadows.reach;
        const double rise = region.centerOf(row) - center.y;
        const double halfChord = std::sqrt(std::max(0.0, radius * radius - rise * rise));
        const int left = scanner.columnFrom(center.x - halfChord);
        const int right = scanner.columnFrom(center.x + halfChord);
        wedges.startRow(row - region.y);
        bands.startRow(row - region.y);
        counts.drain(row, [&](int begin, int end, int count) {
            begin = std::max(begin, left);
            end = std::min(end, right);
            for (int next = 0; begin < end; begin = next) {
                next = std::min({end, wedges.advance(begin), bands.advance(begin)});
                if (count == 0 && wedges.open().empty()) {
                    runs.runs.push_back({row, begin, next});
                } else if (!wedges.open().empty() || !bands.open().empty()) {
                    const Penumbra penumbra{&shadows.source.parts[part], count, wedges.open(), bands.open()};
                    addPenumbra(shadows, penumbra, {begin, row, next - begin, 1, region.step}, runs);
                }
            }
        });
    }
}

/// The weighted sum of the parts of a source.
class PartSums {
public:
    void fill(const SoftShadows& shadows, const Region& region, Runs& runs) {
        m_region = region;
        m_sums.resize(std::max(m_sums.size(), static_cast<std::size_t>(region.width) * region.height));
        m_extents.assign(region.height, {region.right(), region.x});
        for (std::size_t part = 0; part < shadows.source.parts.size(); ++part) {
            m_partRuns.clear();
            fillPart(shadows, part, region, m_partRuns);
            add(static_cast<float>(shadows.source.parts[part].weight));
        }
        for (int row = region.y; row < region.bottom(); ++row) {
            const auto [begin, end] = m_extents[row - region.y];
            if (begin >= end) continue;
            std::copy_n(sumsAt(row, begin), end - begin, appendShares(row, begin, end, runs));
            std::fill_n(sumsAt(row, begin), end - begin, 0.F);
        }
    }

private:
    float* sumsAt(int row, int column) {
        return &m_sums[static_cast<std::size_t>(row - m_region.y) * m_region.width + (column - m_region.x)];
    }

    void add(float weight) {
        for (const Run run : m_partRuns.runs) {
            auto& [begin, end] = m_extents[run.row - m_region.y];
            begin = std::min(begin, run.begin);
            end = std::max(end, run.end);
            float* sums = sumsAt(run.row, run.begin);
            if (run.shares == Run::whole) {
                for (int i = 0; i < run.end - run.begin; ++i) sums[i] += weight;
            } else {
                const float* shares = &m_partRuns.shares[run.shares];
                for (int i = 0; i < run.end - run.begin; ++i) sums[i] += weight * shares[i];
            }
        }
    }

    Region m_region;
    Runs m_partRuns;
    std::vector<float> m_sums;                   ///< All 0 between calls.
    std::vector<std::pair<int, int>> m_extents;  ///< The columns of each row that any part lights.
};

}  // namespace

void fillSoftShadows(const SoftShadows& shadows, const Region& region, Runs& runs) {
    if (shadows.source.parts.size() == 1) return fillPart(shadows, 0, region, runs);
    thread_local PartSums sums;
    sums.fill(shadows, region, runs);
}

}  // namespace lightbake::geometry
