#include "share_planes.hpp"

#include <lightbake/geometry/source_shape.hpp>
#include <utility>

#include "row_kernels.hpp"

namespace lightbake::lighting {

using geometry::Run;
using geometry::Visibility;

void SharePlanes::clear(std::vector<float>& plane) const {
    plane.assign(static_cast<std::size_t>(m_region.width) * m_region.height + geometry::Runs::padding, 0);
}

void SharePlanes::reset(const Region& region) {
    m_region = region;
    m_isWeighed = m_isTinted = false;
    clear(m_white);
}

void SharePlanes::weigh(std::span<const Point> corners, Point center, double reach, const Region& cells) {
    if (!std::exchange(m_isWeighed, true)) clear(m_totals);
    m_weights.resize(std::max(m_weights.size(), m_totals.size()));
    for (int row = cells.y; row < cells.bottom(); ++row) {
        const std::size_t first = indexOf(cells.x, row);
        geometry::weighEmitter(corners, center, reach, {cells.x, row, cells.width, 1, cells.step}, &m_weights[first]);
        addProducts(&m_weights[first], nullptr, cells.width, &m_totals[first]);
    }
}

void SharePlanes::add(const geometry::Runs& runs, int channel) {
    if (channel != Visibility::allChannels && !std::exchange(m_isTinted, true)) {
        for (std::vector<float>& plane : m_tints) clear(plane);
    }
    std::vector<float>& sums = channel == Visibility::allChannels ? m_white : m_tints[channel];
    for (const Run& run : runs.runs) {
        const std::size_t first = indexOf(run.begin, run.row);
        addProducts(m_isWeighed ? &m_weights[first] : nullptr,
                    run.shares == Run::whole ? nullptr : &runs.shares[run.shares], run.end - run.begin, &sums[first]);
    }
}

void SharePlanes::forEachChannel(float shadowStrength, const RunsVisitor& visit) {
    const int count = m_region.width * m_region.height;
    for (int channel = m_isTinted ? 0 : Visibility::allChannels; channel < (m_isTinted ? 3 : 0); ++channel) {
        std::vector<float>& sums = m_isTinted ? m_tints[channel] : m_white;
        if (m_isTinted) addProducts(m_white.data(), nullptr, count, sums.data());
        m_runs.clear();
        for (int row = m_region.y; row < m_region.bottom(); ++row)
            m_runs.runs.push_back(
                {row, m_region.x, m_region.right(), m_runs.used + static_cast<int>(indexOf(m_region.x, row))});
        finishShares(sums.data(), m_isWeighed ? m_totals.data() : nullptr, shadowStrength, count,
                     m_runs.takeShares(count));
        visit(m_runs, channel);
    }
}

}  // namespace lightbake::lighting
