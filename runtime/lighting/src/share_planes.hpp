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

    /// The runs that follow are of this emitter, and lie in `cells`. `reach` is as for `geometry::weighEmitter`.
    void startEmitter(const Emitter& emitter, double reach, const Region& cells);

    void add(const geometry::Runs& runs, int channel);

    /// The falloff counts from these parts too. Where they far outweigh the emitters, the share fades, and so meets 0
    /// where the emitters' reach ends.
    void setBuried(std::span<const BuriedPart> buried) { m_buried = buried; }

    /// Gives the cells their shares, with only `shadowStrength` of what they do not see taken away.
    void forEachChannel(float shadowStrength, const RunsVisitor& visit);

private:
    struct Part {
        const Emitter* emitter = nullptr;
        Region cells;
        std::size_t firstSeen = 0;  ///< In `m_seen`.
    };

    struct Seen {
        geometry::Run run;  ///< Its shares are in `m_shares`.
        int channel = 0;
    };

    /// Columns from `begin` up to `end`.
    struct Extent {
        int begin = 0;
        int end = 0;
    };

    [[nodiscard]] std::size_t indexOf(int column, int row) const {
        return static_cast<std::size_t>(row - m_region.y) * m_region.width + (column - m_region.x);
    }
    void clear(std::vector<float>& plane) const;
    void weigh(const geometry::FloatPolygon& corners, Point center, const Region& reached, std::vector<float>& totals);
    void weighBuried();
    void sum(std::span<const Seen> seen);

    Region m_region;
    double m_reach = 0;
    bool m_isTinted = false;
    std::vector<Part> m_parts;
    std::span<const BuriedPart> m_buried;
    std::vector<Seen> m_seen;
    std::vector<float> m_shares;
    std::vector<Extent> m_lit;     ///< For each row. Weights cost the most, and only these cells need them.
    std::vector<float> m_weights;  ///< Of the last emitter.
    std::vector<float> m_totals;   ///< Of the weights.
    std::vector<float> m_buriedTotals;
    std::vector<float> m_white;
    std::array<std::vector<float>, 3> m_tints;  ///< What glass lets through, besides.
    geometry::Runs m_runs;
};

}  // namespace lightbake::lighting
