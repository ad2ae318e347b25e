#include <algorithm>
#include <lightbake/engine/still_sums.hpp>

namespace lightbake::engine {
namespace {

constexpr std::size_t bytesPerSum = sizeof(float) * 3 * tileSide * (tileSide + 16);

/// Kept small, since lookup is linear.
constexpr std::size_t maxSums = 256;

}  // namespace

StillSums::StillSums(std::size_t budgetBytes)
    : m_capacity(std::clamp<std::size_t>(budgetBytes / bytesPerSum, 1, maxSums)) {}

StillSum& StillSums::use(const SlotKey& key, std::uint64_t draw) {
    auto sum = std::ranges::find(m_sums, key, &StillSum::key);
    if (sum == m_sums.end()) {
        sum = std::ranges::find_if(m_sums, [&](const StillSum& each) { return draw - each.usedAt > drawsToKeep; });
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
    return m_sums.size() * bytesPerSum;
}

}  // namespace lightbake::engine
