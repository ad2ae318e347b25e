#include "side_view.hpp"

#include <algorithm>

#include "fill_volumes.hpp"

namespace lightbake::geometry {
namespace {

/// The mean of several visibilities. Cells that see all are counted apart, so the result rounds alike in every region.
class ShareSums {
public:
    void reset(const Region& cells) {
        m_cells = cells;
        m_wholeRegions = 0;
        m_isUsed = false;
    }

    void addWhole() { ++m_wholeRegions; }

    void add(const Runs& runs, int channel) {
        if (!std::exchange(m_isUsed, true)) {
            m_changes.assign(indexOf(m_cells.x, m_cells.bottom()), 0);
            m_partial.assign(m_changes.size(), {});
        }
        for (const Run& run : runs.runs) {
            if (run.shares == Run::whole) {
                ++m_changes[indexOf(run.begin, run.row)];
                --m_changes[indexOf(run.end, run.row)];
                continue;
            }
            for (int at = 0; at < run.end - run.begin; ++at) {
                Tint& sum = m_partial[indexOf(run.begin + at, run.row)];
                for (int each = 0; each < 3; ++each)
                    sum[each] += channel < 0 || channel == each ? runs.shares[run.shares + at] : 0;
            }
        }
    }

    void showMean(int count, Visibility& visibility) const {
        const auto meanOf = [count](int whole, const Tint& partial) {
            const auto mean = [&](float sum) { return (static_cast<float>(whole) + sum) / static_cast<float>(count); };
            return Tint{mean(partial[0]), mean(partial[1]), mean(partial[2])};
        };
        visibility.show(m_cells);
        if (!m_isUsed) {
            const Tint mean = meanOf(m_wholeRegions, {});
            return BitRows::forEachWord(
                m_cells, [&](int row, int word, BitRows::Word mask) { visibility.multiply(row, word, mask, mean); });
        }
        for (int row = m_cells.y; row < m_cells.bottom(); ++row) {
            int whole = m_wholeRegions;
            for (int begin = m_cells.x, end = begin; begin < m_cells.right(); begin = end) {
                const std::size_t first = indexOf(begin, row);
                whole += m_changes[first];
                const auto goesOn = [&](std::size_t cell) {
                    return m_changes[cell] == 0 && m_partial[cell] == m_partial[first];
                };
                for (++end; end < m_cells.right() && (end & 63) != 0 && goesOn(first + (end - begin));) ++end;
                visibility.multiply(row, begin >> 6, BitRows::maskOf(begin >> 6, begin, end),
                                    meanOf(whole, m_partial[first]));
            }
        }
    }

private:
    [[nodiscard]] std::size_t indexOf(int column, int row) const {
        return static_cast<std::size_t>(row - m_cells.y) * (m_cells.width + 1) + (column - m_cells.x);
    }

    Region m_cells;
    int m_wholeRegions = 0;
    bool m_isUsed = false;
    std::vector<int> m_changes;  ///< To the count of whole shares, from each cell to the next.
    std::vector<Tint> m_partial;
};

void tintByGlass(const Walls& walls, Point way, const BitRows& cells, Visibility& visibility) {
    const Receivers receivers(cells, cells.region(), visibility);
    if (receivers.bounds.empty()) return;
    thread_local VolumeFinder finder;
    finder.start(RayBundle::toSun(way * -1, 0, 0, 0, nullptr), receivers.bounds.box());
    finder.addWalls(walls, endless, [&](const Extrusion& extrusion) {
        return extrusion.tint && !walls.unites(extrusion) ? std::optional(ShadowVolume::Role::Opaque) : std::nullopt;
    });
    fillVolumes(finder, receivers, visibility);
}

}  // namespace

SideView::SideView(const Walls& walls, const SunView& view)
    : m_edges(edgesInSideView(walls)), m_faceDepth(view.faceDepth), m_rays(view.softness > 0 ? softDirections : 1) {
    for (std::size_t index = 0; index < m_rays.size(); ++index) {
        const double place = (2.0 * static_cast<double>(index) + 1) / static_cast<double>(m_rays.size()) - 1;
        const Point way = headingOf(view.angle + place * view.softness);
        // A right angle in radians is not exact, and a slope of 1e16 would lose the place of a line.
        const auto tidied = [](double part) { return std::abs(part) < 1e-9 ? 0 : part; };
        m_rays[index].way = {tidied(way.x), tidied(way.y)};
    }
}

void SideView::castAll() const {
    for (const bool waits : {false, true}) {
        for (Ray& ray : m_rays) {
            const std::unique_lock lock =
                waits ? std::unique_lock(ray.mutex) : std::unique_lock(ray.mutex, std::try_to_lock);
            if (lock && !ray.skyline) ray.skyline.emplace(m_edges, ray.way, m_faceDepth);
        }
    }
    m_isCast = true;
}

void SideView::fill(const Walls& walls, const Region& cells, Visibility& visibility) const {
    if (!m_isCast) castAll();
    thread_local ShareSums sums;
    thread_local Runs runs;
    thread_local BitRows all;
    sums.reset(cells);
    all.fill(cells);
    for (const Ray& ray : m_rays) {
        const Cover cover = ray.skyline->fill(cells, runs);
        if (cover == Cover::None) continue;
        if (!walls.hasGlass() && m_rays.size() > 1) {
            cover == Cover::Whole ? sums.addWhole() : sums.add(runs, Visibility::allChannels);
            continue;
        }
        visibility.reset(cells);
        cover == Cover::Whole ? visibility.show(cells) : visibility.show(runs);
        if (walls.hasGlass()) tintByGlass(walls, ray.way, all, visibility);
        if (m_rays.size() == 1) return;
        visibility.forEachChannel(cells, runs, [](const Runs& some, int channel) { sums.add(some, channel); });
    }
    visibility.reset(cells);
    sums.showMean(static_cast<int>(m_rays.size()), visibility);
}

}  // namespace lightbake::geometry
