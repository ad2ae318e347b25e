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

/// The pieces of a source that may light a run, and their offsets to its cells.
class NearPieces {
public:
    NearPieces(const Pose& pose, const geometry::Runs& runs, const Region& region)
        : m_pose(pose), m_shape(geometry::SourceShape::of(pose.source)), m_reach(fadeLengthOf(pose) + 1) {
        Box cells;
        for (const geometry::Run& run : runs.runs)
            cells = cells.joined(Region{run.begin, run.row, run.end - run.begin, 1, region.step}.box());
        Box inFrame;
        for (const Point corner : cornersOf({cells.left, cells.top, cells.width(), cells.height()}))
            inFrame = inFrame.joined(Box::around(inFrameOf(pose, corner - pose.center), m_reach));
        m_shape.find(inFrame, m_scratch.found);
    }

    /// Narrows `from` and `to`, as `keepBetween` takes them, to the columns that any piece may light.
    HWY_INLINE void startRun(const Brush& brush, float homeU, float homeV, float& from, float& to) {
        const double across = double{m_pose.radius} * m_pose.stretch;
        float first = to;
        float last = from - 3;
        m_scratch.spans.clear();
        for (const std::uint32_t index : m_scratch.found) {
            const geometry::SourceShape::Piece& piece = m_shape.pieces()[index];
            const Box box = piece.bounds.grown(m_reach);
            Span span{&piece, from, to};
            if (std::abs(brush.vPerColumn) == 0 && (homeV * across < box.top || homeV * across > box.bottom)) continue;
            keepBetween(homeU, brush.uPerColumn, box.left / m_pose.radius, box.right / m_pose.radius, span.from,
                        span.to);
            keepBetween(homeV, brush.vPerColumn, box.top / across, box.bottom / across, span.from, span.to);
            if (!(span.from <= span.to)) continue;
            first = std::min(first, span.from);
            last = std::max(last, span.to);
            m_scratch.spans.push_back(span);
        }
        from = first;
        to = last;
    }

    /// Replaces `u` and `v` with the offsets from the nearest piece. `column` is that of the first lane.
    HWY_INLINE void measure(float column, Floats& u, Floats& v) const {
        const float across = m_pose.radius * m_pose.stretch;
        const Floats x = hn::Mul(u, all(m_pose.radius));
        const Floats y = hn::Mul(v, all(across));
        Floats least = all(m_reach + m_shape.rounding());
        Floats nearestX = least;
        Floats nearestY = all(0);
        least = squared(least);
        for (const Span& span : m_scratch.spans) {
            if (column > span.to || column + static_cast<float>(laneCount()) < span.from) continue;
            Floats offsetX = x;
            Floats offsetY = y;
            offsetFromPolygon(span.piece->inFloats, offsetX, offsetY);
            const Floats distance = hn::MulAdd(offsetX, offsetX, squared(offsetY));
            nearestX = hn::IfThenElse(hn::Lt(distance, least), offsetX, nearestX);
            nearestY = hn::IfThenElse(hn::Lt(distance, least), offsetY, nearestY);
            least = hn::Min(least, distance);
        }
        // Inside the source the offsets must be a plain 0, which every cone takes in.
        Floats kept = all(1);
        if (m_shape.rounding() > 0)
            kept = hn::Sub(kept, hn::Div(all(m_shape.rounding()), hn::Sqrt(hn::Add(least, all(1e-24)))));
        u = hn::IfThenElseZero(hn::Gt(kept, all(0)), hn::Mul(nearestX, hn::Mul(kept, all(1 / m_pose.radius))));
        v = hn::IfThenElseZero(hn::Gt(kept, all(0)), hn::Mul(nearestY, hn::Mul(kept, all(1 / across))));
    }

private:
    struct Span {
        const geometry::SourceShape::Piece* piece;
        float from;
        float to;
    };
    struct Scratch {
        std::vector<std::uint32_t> found;
        std::vector<Span> spans;
    };

    static Scratch& scratch() {
        thread_local Scratch each;
        return each;
    }

    const Pose& m_pose;
    const geometry::SourceShape& m_shape;
    double m_reach;
    Scratch& m_scratch = scratch();
};

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
