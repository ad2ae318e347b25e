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
    m_isTinted = false;
    m_parts.clear();
    m_buried = {};
    m_seen.clear();
    m_shares.clear();
    m_lit.assign(region.height, {region.right(), region.x});
}

void SharePlanes::startEmitter(const Emitter& emitter, double reach, const Region& cells) {
    m_parts.push_back({&emitter, cells, m_seen.size()});
    m_reach = reach;
}

void SharePlanes::add(const geometry::Runs& runs, int channel) {
    m_isTinted |= channel != Visibility::allChannels;
    const auto firstShare = static_cast<int>(m_shares.size());
    m_shares.insert(m_shares.end(), runs.shares.begin(),
                    runs.shares.begin() + std::min<std::ptrdiff_t>(runs.used, std::ssize(runs.shares)));
    for (Run run : runs.runs) {
        Extent& lit = m_lit[run.row - m_region.y];
        lit = {std::min(lit.begin, run.begin), std::max(lit.end, run.end)};
        if (run.shares != Run::whole) run.shares += firstShare;
        m_seen.push_back({run, channel});
    }
}

void SharePlanes::weigh(const geometry::FloatPolygon& corners, Point center, const Region& reached,
                        std::vector<float>& totals) {
    for (int row = reached.y; row < reached.bottom(); ++row) {
        const auto [begin, end] = m_lit[row - m_region.y];
        const Region cells = reached.clipped({begin, row, end - begin, 1});
        if (cells.empty()) continue;
        const std::size_t first = indexOf(cells.x, row);
        geometry::weighEmitter(corners, center, m_reach, cells, &m_weights[first]);
        addProducts(&m_weights[first], nullptr, cells.width, &totals[first]);
    }
}

void SharePlanes::weighBuried() {
    constexpr float buriedShare = 0.25F;
    clear(m_buriedTotals);
    for (const BuriedPart& part : m_buried)
        weigh(part.corners, part.center, m_region.clipped(Region::within(part.reach, m_region.step)), m_buriedTotals);
    std::transform(m_totals.begin(), m_totals.end(), m_buriedTotals.begin(), m_totals.begin(),
                   [](float open, float buried) { return std::max(open, buriedShare * buried); });
}

void SharePlanes::sum(std::span<const Seen> seen) {
    for (const auto& [run, channel] : seen) {
        std::vector<float>& sums = channel == Visibility::allChannels ? m_white : m_tints[channel];
        const std::size_t first = indexOf(run.begin, run.row);
        addProducts(m_parts.empty() ? nullptr : &m_weights[first],
                    run.shares == Run::whole ? nullptr : &m_shares[run.shares], run.end - run.begin, &sums[first]);
    }
}

void SharePlanes::forEachChannel(float shadowStrength, const RunsVisitor& visit) {
    if (shadowStrength == 1 && m_seen.empty()) return;
    m_shares.resize(m_shares.size() + geometry::Runs::padding);
    clear(m_white);
    if (m_isTinted) std::ranges::for_each(m_tints, [this](std::vector<float>& plane) { clear(plane); });
    if (m_parts.empty()) {
        sum(m_seen);
    } else {
        clear(m_totals);
        m_weights.resize(std::max(m_weights.size(), m_totals.size()));
    }
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        const std::size_t end = part + 1 < m_parts.size() ? m_parts[part + 1].firstSeen : m_seen.size();
        const Emitter& emitter = *m_parts[part].emitter;
        weigh(emitter.inFloats, emitter.lamp.pose.center, m_parts[part].cells, m_totals);
        sum(std::span(m_seen).first(end).subspan(m_parts[part].firstSeen));
    }
    if (!m_parts.empty() && !m_buried.empty()) weighBuried();

    for (int channel = m_isTinted ? 0 : Visibility::allChannels; channel < (m_isTinted ? 3 : 0); ++channel) {
        std::vector<float>& sums = m_isTinted ? m_tints[channel] : m_white;
        if (m_isTinted) addProducts(m_white.data(), nullptr, m_region.width * m_region.height, sums.data());
        m_runs.clear();
        for (int row = m_region.y; row < m_region.bottom(); ++row) {
            const auto [begin, end] =
                shadowStrength < 1 ? Extent{m_region.x, m_region.right()} : m_lit[row - m_region.y];
            if (begin >= end) continue;
            const std::size_t first = indexOf(begin, row);
            m_runs.runs.push_back({row, begin, end, m_runs.used});
            finishShares(&sums[first], m_parts.empty() ? nullptr : &m_totals[first], shadowStrength, end - begin,
                         m_runs.takeShares(end - begin));
        }
        visit(m_runs, channel);
    }
}

}  // namespace lightbake::lighting
