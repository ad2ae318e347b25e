#include <algorithm>
#include <cassert>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/engine/light_bounds.hpp>

namespace lightbake::engine {
namespace {

constexpr int boundsCellSide = tileSide / LightBounds::cellsAcross;

float largestOf(Color color) {
    return std::max({color.r, color.g, color.b});
}

float chromaOf(Color color) {
    return largestOf(color) - std::min({color.r, color.g, color.b});
}

}  // namespace

LightBounds LightBounds::of(const lighting::LightRows& rows) {
    assert(rows.width() == tileSide && rows.height() == tileSide);
    LightBounds bounds;
    std::array<float, tileSide> chroma{};
    for (int top = 0; top < tileSide; top += boundsCellSide) {
        // Column by column first, which compilers vectorise.
        std::array<float, tileSide> largest{};
        for (int y = top; y < top + boundsCellSide; ++y) {
            const float* red = rows.row(0, y);
            const float* green = rows.row(1, y);
            const float* blue = rows.row(2, y);
            for (int x = 0; x < tileSide; ++x) {
                const float high = std::max(red[x], std::max(green[x], blue[x]));
                const float low = std::min(red[x], std::min(green[x], blue[x]));
                largest[x] = std::max(largest[x], high);
                chroma[x] = std::max(chroma[x], high - low);
            }
        }
        for (int x = 0; x < tileSide; ++x) {
            float& cell = bounds.m_largest[top / boundsCellSide * cellsAcross + x / boundsCellSide];
            cell = std::max(cell, largest[x]);
        }
    }
    bounds.m_chroma = std::ranges::max(chroma);
    return bounds;
}

void LightBounds::addLamp(const Light& light, const lighting::Pose& pose, bool mayBeTinted, const Region& tile,
                          const Region& lit) {
    const Color color = light.cycle.colors.empty() ? light.color : Color{};
    const bool isOneColor = light.cycle.colors.empty() && pose.shape != Shape::Image;
    const float peak = light.intensity * color.a * largestOf(color);
    m_chroma += isOneColor && !mayBeTinted ? light.intensity * color.a * chromaOf(color) : peak;

    const Region part = tile.clipped(lit);
    const double reach = lighting::reachOf(pose);
    for (int y = (part.y - tile.y) / boundsCellSide; y * boundsCellSide < part.bottom() - tile.y; ++y) {
        for (int x = (part.x - tile.x) / boundsCellSide; x * boundsCellSide < part.right() - tile.x; ++x) {
            const Region cell{tile.x + x * boundsCellSide, tile.y + y * boundsCellSide, boundsCellSide, boundsCellSide,
                              tile.step};
            const Point way = cell.box().offsetFrom(pose.center);
            m_largest[y * cellsAcross + x] += peak * lighting::shapeBoundAt(pose, dot(way, way) / (reach * reach));
        }
    }
}

bool LightBounds::mayShiftHue(const LightBounds& other, const lighting::Sky::Summary& sky, float top) const {
    constexpr float unseen = 1.F / 255;
    const float skyChroma = largestOf(sky.high) - std::min({sky.low.r, sky.low.g, sky.low.b});
    if (m_chroma + other.m_chroma + skyChroma <= unseen) return false;
    float largest = 0;
    for (std::size_t cell = 0; cell < m_largest.size(); ++cell) {
        largest = std::max(largest, m_largest[cell] + other.m_largest[cell]);
    }
    return largest + largestOf(sky.high) > top + unseen;
}

}  // namespace lightbake::engine
