#include "still_sums.hpp"

#include <algorithm>
#include <functional>

namespace lightbake::runtime {
namespace {

constexpr std::size_t bytesASum = sizeof(float) * 3 * tileSide * (tileSide + 16);

/// They are searched one by one.
constexpr std::size_t mostSums = 256;

}  // namespace

void StillSum::addTo(const geometry::Region& region, lighting::LightRows& rows) const {
    for (int y = 0; y < region.height; ++y) {
        for (int channel = 0; channel < 3; ++channel) {
            const float* from = light.row(channel, y);
            std::transform(from, from + region.width, rows.row(channel, y), rows.row(channel, y), std::plus());
        }
    }
}

StillSums::StillSums(std::size_t budgetBytes)
    : m_capacity(std::clamp<std::size_t>(budgetBytes / bytesASum, 1, mostSums)) {}

StillSum& StillSums::use(const PatchKey& key, std::uint64_t draw) {
    auto sum = std::find_if(m_sums.begin(), m_sums.end(), [&](const StillSum& each) { return each.key == key; });
    if (sum == m_sums.end()) {
        sum = std::find_if(m_sums.begin(), m_sums.end(),
                           [&](const StillSum& each) { return draw - each.usedAt > drawsToKeep; });
        if (sum == m_sums.end()) {
            if (m_sums.size() < m_capacity) m_sums.emplace_back();
            sum = m_sums.end() - 1;
        }
        sum->key = key;
        sum->signature = 0;
    }
    sum->usedAt = draw;
    return *sum;
}

std::size_t StillSums::bytes() const {
    return m_sums.size() * bytesASum;
}

}  // namespace lightbake::runtime
