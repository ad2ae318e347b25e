#include <algorithm>
#include <lightbake/engine/live_bounce.hpp>
#include <utility>

namespace lightbake::engine {

void LiveBounce::setBake(std::shared_ptr<lighting::BakedBounce> bake, std::optional<BounceInputs> bakedFrom) {
    m_bake = std::move(bake);
    m_bakedFrom = std::move(bakedFrom);
    ++m_bakeCount;
    setMemoryBudget(m_budget);
}

void LiveBounce::setMemoryBudget(std::size_t bytes) {
    m_budget = bytes;
    if (m_bake) m_bake->setMemoryBudget(bytes);
}

const lighting::BakedBounce* LiveBounce::bake() const {
    return m_bake && m_bake->pixelSize() == m_inputs.settings().pixelSize ? m_bake.get() : nullptr;
}

std::uint64_t LiveBounce::versionOf(Square square) const {
    if (m_bakedFrom && m_bakedFrom->hash() == m_inputs.hash()) return m_bake->mayLight(square) ? baked() : black;
    const std::uint64_t hash = m_inputs.hashOf(square);
    if (hash == 0 || !m_bakedFrom || m_bakedFrom->hashOf(square) != hash) return hash;
    return m_bake->mayLight(square) ? baked() : black;
}

void LiveBounce::forgetImages() {
    m_inputs.noteNewImages();
    m_scene.clear();
    m_solved.clear();
}

Rgba8 LiveBounce::texelOf(Square square, int x, int y) const {
    const std::uint64_t version = versionOf(square);
    Rgba8 texel{};
    if (version == black) return texel;
    if (version == baked()) {
        if (const auto tile = m_bake->tileOf(square)) std::copy_n(tile->at(x, y), texel.size(), texel.begin());
        return texel;
    }
    if (const auto solved = m_solved.find(square); solved == m_solved.end() || solved->second != version) {
        if (m_scene.catchUpWith(m_inputs)) m_solved.clear();
        m_solved[square] = version;
    }
    return m_scene.solver().texelAt(square, x, y);
}

void LiveBounce::addTo(const Region& region, lighting::LightRows& rows) const {
    const int pixelSize = m_inputs.settings().pixelSize;
    for (int y = 0; y < region.height; ++y) {
        for (int x = 0; x < region.width; ++x) {
            const Region block = Region::at({region.centerOf(region.x + x), region.centerOf(region.y + y)}, pixelSize);
            if (!block.box().touches(m_inputs.extent())) continue;
            const Square square = Square::at(block.box().middle());
            const Region blocks = square.blocks(pixelSize);
            lighting::addTexel(texelOf(square, block.x - blocks.x, block.y - blocks.y), x, y, rows);
        }
    }
}

}  // namespace lightbake::engine
