// Distances from a source. Highway compiles this once for each target, so the guard toggles.
#if defined(LIGHTBAKE_NEAR_PIECES) == defined(HWY_TARGET_TOGGLE)
#ifdef LIGHTBAKE_NEAR_PIECES
#undef LIGHTBAKE_NEAR_PIECES
#else
#define LIGHTBAKE_NEAR_PIECES
#endif

#include <lightbake/geometry/source_shape.hpp>

#include "brush.hpp"

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

/// The offsets to cells from the nearest piece of a source, in pixels of the light's frame. They are worked out a
/// stretch of a row at a time, since a loop of their own is several times as fast as one that also paints.
class NearPieces {
public:
    /// Unless `needsDirection`, an offset may be its length and 0.
    HWY_NOINLINE NearPieces(const Pose& pose, const Region& region, const Brush& brush, bool needsDirection)
        : m_center(pose.center),
          m_shape(geometry::SourceShape::of(pose.source)),
          m_region(region),
          m_home(brush.home),
          m_along(brush.along),
          m_reach(fadeLengthOf(pose) + 1),
          m_isSimple(
              !needsDirection && m_shape.pieces().size() <= maxSimplePieces &&
              std::ranges::all_of(m_shape.pieces(), [](const Piece& piece) { return piece.inFloats.isRectangle; })) {
        for (std::vector<float>& axis : m_scratch.offsets)
            axis.resize(std::max<std::size_t>(axis.size(), region.width + geometry::Runs::padding));
        if (m_isSimple) return;
        const Box cells = region.box();
        Box inFrame;
        for (const Point corner : cornersOf({cells.left, cells.top, cells.width(), cells.height()}))
            inFrame = inFrame.joined(Box::around(inOwnFrame(corner - pose.center), m_reach));
        m_shape.find(inFrame, m_scratch.found);
    }

    /// Measures from the first of `runs` on, unless that is done. Narrows `from` and `to`, as `keepBetween` takes them,
    /// to the columns that any piece may light.
    HWY_INLINE void startRun(std::span<const geometry::Run> runs, float& from, float& to) {
        if (m_runsLeft == 0) measureTouching(runs);
        --m_runsLeft;
        from = std::max(from, m_lit.from);
        to = std::min(to, m_lit.to);
    }

    /// Indexed by the region's columns.
    [[nodiscard]] float* offsets(int axis) const { return m_scratch.offsets[axis].data(); }

private:
    using Piece = geometry::SourceShape::Piece;

    static constexpr std::size_t maxSimplePieces = 4;

    struct Scratch {
        std::vector<std::uint32_t> found;
        std::array<std::vector<float>, 2> offsets;
    };

    /// Counted from the column that holds the light's centre.
    struct Columns {
        float from = HUGE_VALF;
        float to = -HUGE_VALF;
    };

    /// The cells of runs that follow each other in a row with no gap.
    struct Stretch {
        Point home;  ///< Where the row's cell in the light's column is.
        Point perColumn;
        Columns columns;
    };

    static Scratch& scratch() {
        thread_local Scratch each;
        return each;
    }

    [[nodiscard]] Point inOwnFrame(Point offset) const { return {dot(m_along, offset), cross(m_along, offset)}; }

    /// Calls `visit(index, columns)` for whole vectors, which hold all that the painter reads for these columns.
    HWY_INLINE void forEachVector(const Stretch& stretch, Columns some, const auto& visit) const {
        const int shift = m_home - m_region.x;
        const int begin =
            (static_cast<int>(std::max(stretch.columns.from, some.from - columnsToSpare - 1)) + shift) & -laneCount();
        const int end = static_cast<int>(std::min(stretch.columns.to, some.to + columnsToSpare + 2)) + shift;
        Floats column = hn::Add(hn::Iota(Tag(), 0), all(begin - shift));
        for (int i = begin; i < end; i += laneCount(), column = hn::Add(column, all(laneCount()))) visit(i, column);
    }

    HWY_NOINLINE void measureTouching(std::span<const geometry::Run> runs) {
        geometry::Run cells = runs.front();
        for (m_runsLeft = 1;
             m_runsLeft < runs.size() && runs[m_runsLeft].row == cells.row && runs[m_runsLeft].begin == cells.end;) {
            cells.end = runs[m_runsLeft++].end;
        }
        const Stretch stretch{inOwnFrame(Point{m_region.centerOf(m_home), m_region.centerOf(cells.row)} - m_center),
                              inOwnFrame({m_region.step, 0}),
                              {static_cast<float>(cells.begin - m_home), static_cast<float>(cells.end - m_home)}};
        if (!m_isSimple) return measureOffsets(stretch);
        m_lit = reachedFrom(m_shape.bounds(), stretch);
        if (m_lit.from > m_lit.to) return;
        m_shape.pieces().size() == 1 ? measureLengths<1>(stretch) : measureLengths<std::dynamic_extent>(stretch);
    }

    [[nodiscard]] HWY_INLINE Columns reachedFrom(const Box& bounds, const Stretch& stretch) const {
        const Point half = Point{bounds.width(), bounds.height()} * 0.5;
        const Point toMiddle = bounds.middle() - stretch.home;
        const Point heading{m_along.x, -m_along.y};
        const Point slant{std::abs(heading.x), std::abs(heading.y)};
        const double miss = std::abs(cross(heading, toMiddle)) - (half.x * slant.y + half.y * slant.x);
        if (miss > m_reach) return {};
        const double chord = dot(half, slant) + std::sqrt(m_reach * m_reach - std::max(miss, 0.0) * miss);
        Columns columns{
            std::max(stretch.columns.from, static_cast<float>((dot(heading, toMiddle) - chord) / m_region.step)),
            std::min(stretch.columns.to, static_cast<float>((dot(heading, toMiddle) + chord) / m_region.step))};
        keepBetween(static_cast<float>(stretch.home.y), static_cast<float>(stretch.perColumn.y), bounds.top - m_reach,
                    bounds.bottom + m_reach, columns.from, columns.to);
        return columns.from <= columns.to ? columns : Columns();
    }

    template <std::size_t extent>
    HWY_INLINE void measureLengths(const Stretch& stretch) const {
        struct Axis {
            float home;
            float perColumn;
            float half;
        };
        const std::span<const Piece, extent> pieces(m_shape.pieces());
        std::array<std::array<Axis, 2>, std::min(extent, maxSimplePieces)> rectangles;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const geometry::FloatPolygon& rectangle = pieces[i].inFloats;
            const Point home = stretch.home - Point{rectangle.middleX, rectangle.middleY};
            const auto axisOf = [&](Point way, float half) {
                return Axis{static_cast<float>(dot(way, home)), static_cast<float>(dot(way, stretch.perColumn)), half};
            };
            rectangles[i] = {axisOf({rectangle.axisX, rectangle.axisY}, rectangle.halfLength),
                             axisOf({-rectangle.axisY, rectangle.axisX}, rectangle.halfWidth)};
        }
        const auto rounding = static_cast<float>(m_shape.rounding());
        float* const xs = offsets(0);
        float* const ys = offsets(1);
        forEachVector(stretch, m_lit, [&](int index, Floats column) HWY_ATTR {
            const auto beyond = [&](const Axis& axis) HWY_ATTR {
                return atLeastZero(
                    hn::Sub(hn::Abs(hn::MulAdd(column, all(axis.perColumn), all(axis.home))), all(axis.half)));
            };
            Floats least = all(1e30);
            for (std::size_t i = 0; i < pieces.size(); ++i) {
                const Floats along = beyond(rectangles[i][0]);
                least = hn::Min(least, hn::MulAdd(along, along, squared(beyond(rectangles[i][1]))));
            }
            hn::StoreU(atLeastZero(hn::Sub(hn::Sqrt(least), all(rounding))), Tag(), xs + index);
            hn::StoreU(all(0), Tag(), ys + index);
        });
    }

    HWY_INLINE void measureOffsets(const Stretch& stretch) {
        float* const xs = offsets(0);
        float* const ys = offsets(1);
        const auto outOfReach = static_cast<float>(m_reach + m_shape.rounding());
        forEachVector(stretch, stretch.columns, [&](int index, Floats /*column*/) HWY_ATTR {
            hn::StoreU(all(outOfReach), Tag(), xs + index);
            hn::StoreU(all(0), Tag(), ys + index);
        });
        m_lit = {};
        for (const std::uint32_t found : m_scratch.found) {
            const Piece& piece = m_shape.pieces()[found];
            const Columns reached = reachedFrom(piece.bounds, stretch);
            if (reached.from > reached.to) continue;
            m_lit = {std::min(m_lit.from, reached.from), std::max(m_lit.to, reached.to)};
            keepNearer(piece.inFloats, stretch, reached);
        }
        if (m_shape.rounding() > 0) takeOffRounding(stretch);
    }

    HWY_INLINE void keepNearer(const geometry::FloatPolygon& piece, const Stretch stretch, Columns reached) const {
        float* const xs = offsets(0);
        float* const ys = offsets(1);
        forEachVector(stretch, reached, [&](int index, Floats column) HWY_ATTR {
            Floats x = hn::MulAdd(column, all(stretch.perColumn.x), all(stretch.home.x));
            Floats y = hn::MulAdd(column, all(stretch.perColumn.y), all(stretch.home.y));
            piece.isRectangle ? offsetFromRectangle(piece, x, y) : offsetFromPolygon(piece, x, y);
            const Floats oldX = hn::LoadU(Tag(), xs + index);
            const Floats oldY = hn::LoadU(Tag(), ys + index);
            const auto isNearer = hn::Lt(hn::MulAdd(x, x, squared(y)), hn::MulAdd(oldX, oldX, squared(oldY)));
            hn::StoreU(hn::IfThenElse(isNearer, x, oldX), Tag(), xs + index);
            hn::StoreU(hn::IfThenElse(isNearer, y, oldY), Tag(), ys + index);
        });
    }

    HWY_INLINE void takeOffRounding(const Stretch& stretch) const {
        forEachVector(stretch, stretch.columns, [&](int index, Floats /*column*/) HWY_ATTR {
            const Floats x = hn::LoadU(Tag(), offsets(0) + index);
            const Floats y = hn::LoadU(Tag(), offsets(1) + index);
            const Floats distance = hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, all(1e-24))));
            const Floats kept = hn::Sub(all(1), hn::Div(all(m_shape.rounding()), distance));
            // Inside the source the offsets must be a plain 0, which every cone takes in.
            hn::StoreU(hn::IfThenElseZero(hn::Gt(kept, all(0)), hn::Mul(x, kept)), Tag(), offsets(0) + index);
            hn::StoreU(hn::IfThenElseZero(hn::Gt(kept, all(0)), hn::Mul(y, kept)), Tag(), offsets(1) + index);
        });
    }

    Point m_center;
    const geometry::SourceShape& m_shape;
    Region m_region;
    int m_home;
    Point m_along;
    double m_reach;
    bool m_isSimple;             ///< Lengths from a few rectangles take one pass.
    std::size_t m_runsLeft = 0;  ///< Measured, and not yet painted.
    Columns m_lit;
    Scratch& m_scratch = scratch();
};

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
