// The SIMD kernels that paint an area.
#include "area_kernels.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "area_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <lightbake/geometry/float_lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace lightbake::lighting::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;

void featherBlock(std::span<const AreaEdge> edges, double feather, const Region& block, const Region& wanted,
                  float* shares, std::size_t stride) {
    // Lengths are in feathers, and a share stays squared until the end. It starts as 0 or 1, its own square.
    const double scale = 1 / std::max(feather, 1e-6);
    const Point corner{block.centerOf(block.x), block.centerOf(block.y)};
    for (const auto& [from, to] : edges) {
        const double size = length(to - from);
        const Point along = (size > 0 ? (to - from) * (1 / size) : Point{1, 0}) * scale;
        const Point perCell = along * block.step;
        for (int y = 0; y < wanted.height; ++y) {
            // In doubles up to the row's first cell, since the edge may be long.
            const Point first = corner + Point{0, (wanted.y + y - block.y) * block.step};
            const Floats firstAcross = all(cross(along, first - from));
            const Floats firstBefore = all(dot(along, from - first));
            const Floats firstPast = all(dot(along, first - to));
            for (int x = 0; x < areaBlockSide; x += laneCount()) {
                const Floats column = hn::Iota(Tag(), static_cast<float>(x));
                const Floats across = hn::NegMulAdd(column, all(perCell.y), firstAcross);
                const Floats beyond = atLeastZero(hn::Max(hn::NegMulAdd(column, all(perCell.x), firstBefore),
                                                          hn::MulAdd(column, all(perCell.x), firstPast)));
                float* const at = shares + y * stride + x;
                hn::StoreU(hn::Min(hn::LoadU(Tag(), at), hn::MulAdd(across, across, hn::Mul(beyond, beyond))), Tag(),
                           at);
            }
        }
    }
    for (int y = 0; y < wanted.height; ++y) {
        for (int x = 0; x < areaBlockSide; x += laneCount()) {
            float* const at = shares + y * stride + x;
            hn::StoreU(hn::Sqrt(hn::LoadU(Tag(), at)), Tag(), at);
        }
    }
}

void blendRow(Color color, const float* shares, int begin, int end, int y, LightRows& rows) {
    const std::array channels{color.r, color.g, color.b};
    for (int channel = 0; channel < 3; ++channel) {
        float* const row = rows.row(channel, y);
        for (int x = begin; x < end; x += laneCount()) {
            // This form is exact for shares of 0 and 1.
            const Floats share = hn::LoadU(Tag(), shares + (x - begin));
            const Floats kept = hn::Mul(hn::Load(Tag(), row + x), hn::Sub(all(1), share));
            hn::Store(hn::MulAdd(share, all(channels[channel]), kept), Tag(), row + x);
        }
    }
}

void fillRun(Color color, int begin, int end, int y, LightRows& rows) {
    const std::array channels{color.r, color.g, color.b};
    for (int channel = 0; channel < 3; ++channel) {
        float* const row = rows.row(channel, y);
        int x = begin;
        for (; x + laneCount() <= end; x += laneCount()) hn::StoreU(all(channels[channel]), Tag(), row + x);
        std::fill(row + x, row + end, channels[channel]);
    }
}

}  // namespace lightbake::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lightbake::lighting {

HWY_EXPORT(featherBlock);
HWY_EXPORT(blendRow);
HWY_EXPORT(fillRun);

void featherBlock(std::span<const AreaEdge> edges, double feather, const Region& block, const Region& wanted,
                  float* shares, std::size_t stride) {
    HWY_DYNAMIC_DISPATCH(featherBlock)(edges, feather, block, wanted, shares, stride);
}

void blendRow(Color color, const float* shares, int begin, int end, int y, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(blendRow)(color, shares, begin, end, y, rows);
}

void fillRun(Color color, int begin, int end, int y, LightRows& rows) {
    HWY_DYNAMIC_DISPATCH(fillRun)(color, begin, end, y, rows);
}

}  // namespace lightbake::lighting
#endif
