// The SIMD kernel for soft shadow volumes, with a cell in each lane. Each cell keeps a bit for each sample of the
// source (Schwarz and Stamminger, 2007), so that what several volumes hide together is exact.
#include <bit>
#include <vector>

#include "fill_volumes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "volume_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::geometry::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

using BitsTag = hn::RebindToUnsigned<Tag>;
using Bits = hn::Vec<BitsTag>;

/// A `SampleMask` for each lane.
struct LaneMasks {
    alignas(64) std::uint32_t rows[SourceGrid::rows][16];

    [[nodiscard]] HWY_INLINE Bits get(int row) const { return hn::Load(BitsTag(), rows[row]); }
    HWY_INLINE void set(int row, Bits bits) { hn::Store(bits, BitsTag(), rows[row]); }

    HWY_INLINE void clear() {
        for (int row = 0; row < SourceGrid::rows; ++row) set(row, hn::Zero(BitsTag()));
    }

    [[nodiscard]] HWY_INLINE bool holdsAll(const SampleMask& samples) const {
        Bits missing = hn::Zero(BitsTag());
        for (int row = 0; row < SourceGrid::rows; ++row)
            missing = hn::Or(missing, hn::AndNot(get(row), hn::Set(BitsTag(), samples[row])));
        return hn::AllTrue(BitsTag(), hn::Eq(missing, hn::Zero(BitsTag())));
    }

    [[nodiscard]] HWY_INLINE Floats count() const {
        Bits sum = hn::Zero(BitsTag());
        for (int row = 0; row < SourceGrid::rows; ++row) sum = hn::Add(sum, hn::PopulationCount(get(row)));
        return hn::ConvertTo(Tag(), hn::BitCast(IntTag(), sum));
    }
};

struct GlassMasks {
    LaneMasks hidden;
    Tint tint;
};

/// One vector of cells, in one row.
class SampleShader {
public:
    /// `first` is the centre of the block's first cell, from which the lanes are `columns` away.
    HWY_INLINE SampleShader(const RayBundle& rays, Point first, double step, Floats columns)
        : m_rays(rays), m_grid(*rays.grid), m_first(first), m_step(step) {
        m_columns.set(columns);
    }

    /// Adds the samples that the volume hides, and marks the lanes whose source it may touch. Returns whether any is.
    HWY_INLINE bool add(const ShadowVolume& volume, LaneMasks& hidden, Stored& touched) const {
        Floats touches = all(1);
        std::array<Cut, 5> cuts;
        std::size_t count = 0;
        for (const VolumePlane& plane : volume.usedPlanes()) {
            const Floats center = valueOf(plane.center);
            const Floats u = valueOf(plane.u);
            const Floats v = valueOf(plane.v);
            const Floats rim = hn::Mul(hn::Sqrt(hn::MulAdd(u, u, hn::Mul(v, v))), all(m_rays.rimWeight));
            const Floats middle = hn::Mul(center, all(m_rays.centerWeight));
            touches = hn::IfThenZeroElse(hn::Lt(hn::Add(middle, rim), all(0)), touches);
            if (hn::AllTrue(Tag(), hn::Eq(touches, all(0)))) return false;
            if (!hn::AllTrue(Tag(), hn::Gt(middle, rim))) cuts[count++].set(center, u, v);
        }
        touched.set(hn::Max(touched.get(), touches));
        for (int row = 0; row < SourceGrid::rows; ++row) {
            Floats low = all(-farAlong);
            Floats high = all(farAlong);
            const Floats along = all(m_grid.along[row]);
            const Floats across = all(m_grid.across[row]);
            for (const Cut& cut : std::span(cuts.data(), count)) {
                const Floats place = hn::MulAdd(along, cut.perAlong.get(), hn::Mul(across, cut.perAcross.get()));
                low = hn::Max(low, hn::Min(place, cut.side.get()));
                high = hn::Min(high, hn::Max(place, cut.side.get()));
            }
            hidden.set(row, hn::Or(hidden.get(row), hn::AndNot(samplesFrom(high, row), samplesFrom(low, row))));
        }
        return true;
    }

private:
    static constexpr float farAlong = 1e9F;

    /// Where a plane cuts the rows.
    struct Cut {
        Stored perAlong;
        Stored perAcross;
        Stored side;  ///< The end of a row that passes the test.

        HWY_INLINE void set(Floats center, Floats u, Floats v) {
            const Floats least = hn::MulAdd(hn::Add(hn::Abs(center), hn::Abs(v)), all(4 / farAlong), all(1e-30F));
            const Floats scale = hn::Div(all(-1), hn::CopySign(hn::Max(hn::Abs(u), least), u));
            perAlong.set(hn::Mul(center, scale));
            perAcross.set(hn::Mul(v, scale));
            side.set(hn::CopySign(all(farAlong), u));
        }
    };

    [[nodiscard]] HWY_INLINE Floats valueOf(const Linear& function) const {
        return hn::MulAdd(m_columns.get(), all(function.slope.x * m_step), all(function.at(m_first)));
    }

    /// Those of a row that are at or past a tangent.
    [[nodiscard]] HWY_INLINE Bits samplesFrom(Floats tangent, int row) const {
        Floats even = tangent;
        if (m_grid.spacing == SourceGrid::Spacing::Sine)
            even = hn::Div(tangent, hn::Sqrt(hn::MulAdd(tangent, tangent, all(1))));
        if (m_grid.spacing == SourceGrid::Spacing::Angle) even = hn::CopySign(bearingOf(all(1), tangent), tangent);
        constexpr float half = SourceGrid::columns / 2.F;
        const Floats column = hn::MulAdd(even, all(m_grid.scale * half), all(half + 1 - m_grid.stagger[row]));
        const Bits first = hn::BitCast(BitsTag(), hn::ConvertTo(IntTag(), clamped(column, 0, SourceGrid::columns)));
        return hn::Shl(hn::Set(BitsTag(), UINT32_MAX), first);
    }

    const RayBundle& m_rays;
    const SourceGrid& m_grid;
    Point m_first;
    double m_step;
    Stored m_columns;
};

/// Adds up the samples' colours. Each glass parts them into those that pass through it and those that do not.
void addThroughGlass(LaneMasks& samples, std::span<const GlassMasks> glasses, const Tint& tint, Stored* sums) {
    for (; !glasses.empty(); glasses = glasses.subspan(1)) {
        const GlassMasks& glass = glasses.front();
        LaneMasks through;
        Bits any = hn::Zero(BitsTag());
        for (int row = 0; row < SourceGrid::rows; ++row) {
            through.set(row, hn::And(samples.get(row), glass.hidden.get(row)));
            samples.set(row, hn::AndNot(glass.hidden.get(row), samples.get(row)));
            any = hn::Or(any, through.get(row));
        }
        const Tint tinted{tint[0] * glass.tint[0], tint[1] * glass.tint[1], tint[2] * glass.tint[2]};
        constexpr float unseen = 1e-3F;  // Also bounds the depth of the recursion, for all but the palest glass.
        if (std::ranges::max(tinted) > unseen && !hn::AllTrue(BitsTag(), hn::Eq(any, hn::Zero(BitsTag()))))
            addThroughGlass(through, glasses.subspan(1), tinted, sums);
    }
    const Floats count = samples.count();
    for (std::size_t channel = 0; channel < 3; ++channel)
        sums[channel].set(hn::MulAdd(count, all(tint[channel]), sums[channel].get()));
}

/// Of the samples that united walls leave, gives the share that the other volumes leave. False if that is all.
bool shareSamples(const SampleShader& shader, const SourceGrid& grid, Volumes volumes, Stored* shares) {
    thread_local std::vector<GlassMasks> glasses;
    glasses.clear();
    const Volumes united = volumes[0]->role == ShadowVolume::Role::United ? takeGroup(volumes) : Volumes();
    LaneMasks opaque;
    opaque.clear();
    Stored touchesOpaque{};
    Stored unread{};
    bool isAnyOpaque = false;
    while (!volumes.empty()) {
        const Volumes group = takeGroup(volumes);
        const bool isGlass = group[0]->role == ShadowVolume::Role::Glass;
        LaneMasks& hidden = isGlass ? glasses.emplace_back(GlassMasks{{}, group[0]->tint}).hidden : opaque;
        bool isAny = false;
        int added = 0;
        for (const ShadowVolume* volume : group) {
            if (!shader.add(*volume, hidden, isGlass ? unread : touchesOpaque)) continue;
            isAny = true;
            // Under a low sun, many more may follow.
            if (isGlass || ++added % 4 != 0 || !opaque.holdsAll(grid.samples)) continue;
            for (std::size_t channel = 0; channel < 3; ++channel) shares[channel].set(all(0));
            return true;
        }
        if (isGlass && !isAny) glasses.pop_back();
        isAnyOpaque = isAnyOpaque || (!isGlass && isAny);
    }
    if (!isAnyOpaque && glasses.empty()) return false;

    LaneMasks samples;
    samples.clear();
    for (const ShadowVolume* volume : united) shader.add(*volume, samples, unread);
    for (int row = 0; row < SourceGrid::rows; ++row)
        samples.set(row, hn::AndNot(samples.get(row), hn::Set(BitsTag(), grid.samples[row])));
    const Floats total = samples.count();
    for (int row = 0; row < SourceGrid::rows; ++row) samples.set(row, hn::AndNot(opaque.get(row), samples.get(row)));
    for (std::size_t channel = 0; channel < 3; ++channel) shares[channel].set(all(0));
    addThroughGlass(samples, glasses, {1, 1, 1}, shares);
    // Where united walls leave less than a sample, it passes unless another wall is in front of the source too.
    const Floats sliver = hn::Sub(all(1), touchesOpaque.get());
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const Floats share = hn::Div(shares[channel].get(), hn::Max(total, all(1)));
        shares[channel].set(hn::IfThenElse(hn::Gt(total, all(0)), share, sliver));
    }
    return true;
}

void shadeVolumeBlock(const RayBundle& rays, Volumes volumes, const BitRows& cells, const Region& block,
                      Visibility& visibility) {
    // Lanes count from a column that is fixed to the world, so a cell's share rounds alike in every region.
    const int home = block.x & -volumeBlockWidth;
    const int word = home >> 6;
    const BitRows::Word inBlock = BitRows::maskOf(word, block.x, block.right());
    for (int row = block.y; row < block.bottom(); ++row) {
        const BitRows::Word wanted = cells.at(row, word) & visibility.litAt(row, word) & inBlock;
        for (int first = home; first < block.right(); first += laneCount()) {
            BitRows::Word bits = wanted & BitRows::maskOf(word, first, first + laneCount());
            if (bits == 0) continue;
            const SampleShader shader(rays, {block.centerOf(home), block.centerOf(row)}, block.step,
                                      hn::Iota(Tag(), static_cast<float>(first - home)));
            Stored shares[3];
            if (!shareSamples(shader, *rays.grid, volumes, shares)) continue;
            for (; bits != 0; bits &= bits - 1) {
                const int lane = std::countr_zero(bits) - (first & 63);
                visibility.multiply(row, word, bits & (~bits + 1),
                                    {shares[0].lanes[lane], shares[1].lanes[lane], shares[2].lanes[lane]});
            }
        }
    }
}

}  // namespace lightbake::geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::geometry {

HWY_EXPORT(shadeVolumeBlock);

void shadeVolumeBlock(const RayBundle& rays, Volumes volumes, const BitRows& cells, const Region& block,
                      Visibility& visibility) {
    HWY_DYNAMIC_DISPATCH(shadeVolumeBlock)(rays, volumes, cells, block, visibility);
}

}  // namespace lightbake::geometry
#endif
