#pragma once

#include <array>
#include <lightbake/geometry/bit_rows.hpp>
#include <lightbake/geometry/coverage.hpp>
#include <lightbake/geometry/extrusion.hpp>
#include <vector>

namespace lightbake::geometry {

/// Which point a cell stands for where a wall is raised over the floor.
enum class Viewing {
    Floor,  ///< The one under the wall, where a player stands.
    Tops,   ///< The wall's top, which the picture shows.
};

/// How much of a source each cell of a region sees. Most cells see all or none, and take one bit.
class Visibility {
public:
    using Word = BitRows::Word;

    /// Every cell sees nothing. Keeps its memory.
    void reset(const Region& region);

    [[nodiscard]] const Region& region() const { return m_lit.region(); }

    /// The cells that see any of it.
    [[nodiscard]] Word litAt(int row, int word) const { return m_lit.at(row, word); }

    void show(const Region& cells);
    void show(const Runs& runs);

    /// Those of the cells in `part` that see any of it then see all.
    void makeWhole(const BitRows& cells, const Region& part);

    void hide(int row, int word, Word bits) { m_lit.at(row, word) &= ~bits; }
    void multiply(int row, int word, Word bits, const Tint& share);

    /// Gives the cells the values that are in another row, of this or another visibility.
    void copy(int row, int word, Word bits, const Visibility& from, int fromRow);

    /// Calls `visit(runs, channel)` with the runs in `cells`: first, with `allChannels`, those that see every colour
    /// alike. Then, if glass tints any, with those for each of red, green and blue.
    template <typename Visit>
    void forEachChannel(const Region& cells, Runs& runs, const Visit& visit) const {
        for (int channel = allChannels; channel < (m_isTinted ? 3 : 0); ++channel) {
            findRuns(cells, channel, runs);
            if (!runs.runs.empty()) visit(runs, channel);
        }
    }

    /// Replaces `runs` with the cells, each at the share of its brightest channel.
    void findBrightestRuns(const Region& cells, Runs& runs) const;

    static constexpr int allChannels = -1;

private:
    void findRuns(const Region& cells, int channel, Runs& runs) const;

    /// Appends runs for the bits that `bitsAt` gives. `fill(row, begin, end, shares)` gives those that are partial.
    template <typename BitsAt, typename Fill>
    void appendRuns(const Region& cells, const BitsAt& bitsAt, const Fill& fill, Runs& runs) const;

    void makeTintable();
    [[nodiscard]] std::size_t indexOf(int column, int row) const {
        return static_cast<std::size_t>(row - region().y) * region().width + (column - region().x);
    }

    BitRows m_lit;
    BitRows m_partial;  ///< These have a share in the first plane. The other lit cells see all.
    BitRows m_tinted;   ///< These are partial, and have a share in every plane. Only valid with `m_isTinted`.
    bool m_hasPartial = false;
    bool m_isTinted = false;
    std::array<std::vector<float>, 3> m_planes;
};

/// The part of a colour that runs from `Visibility::forEachChannel` are for.
[[nodiscard]] inline Tint inChannel(const Tint& color, int channel) {
    if (channel == Visibility::allChannels) return color;
    Tint part{};
    part[channel] = color[channel];
    return part;
}

}  // namespace lightbake::geometry
