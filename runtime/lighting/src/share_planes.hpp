#pragma once

#include <array>
#include <lightbake/lighting/lamp.hpp>
#include <span>
#include <vector>

namespace lightbake::lighting {

/// The share of a lamp that each cell of a region sees: what one source gives, or the weighted mean over emitters.
class SharePlanes {
public:
    /// No cell sees anything. Keeps its memory.
    void reset(const Region& region);

    /// The runs that follow are of this emitter, and lie in `cells`. The rest is as for `geometry::weighEmitter`.
    void weigh(std::span<const Point> corners, Point center, double reach, const Region& cells);

    void add(const geometry::Runs& runs, int channel);

    /// Gives every cell its share, with only `shadowStrength` of what it does not see taken away.
    void forEachChannel(float shadowStrength, const RunsVisitor& visit);

private:
    [[nodiscard]] std::size_t indexOf(int column, int row) const {
        return static_cast<std::size_t>(row - m_region.y) * m_region.width + (column - m_region.x);
    }
    void clear(std::vector<float>& plane) const;

    Region m_region;
    bool m_isWeighed = false;
    bool m_isTinted = false;
    std::vector<float> m_weights;  ///< Of the last emitter.
    std::vector<float> m_totals;   ///< Of the weights.
    std::vector<float> m_white;
    std::array<std::vector<float>, 3> m_tints;  ///< What glass lets through, besides.
    geometry::Runs m_runs;
};

}  // namespace lightbake::lighting
