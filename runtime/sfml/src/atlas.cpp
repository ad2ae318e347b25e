#include "atlas.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lightbake::runtime {

std::size_t Atlas::KeyHash::operator()(const PatchKey& key) const {
    const std::uint64_t place =
        std::uint64_t{static_cast<std::uint32_t>(key.x)} << 32 | static_cast<std::uint32_t>(key.y);
    return static_cast<std::size_t>(mixed(mixed(key.content, std::bit_cast<std::uint64_t>(key.step)), place));
}

Atlas::Atlas(unsigned pageSide, std::size_t budgetBytes) : m_pageSide(pageSide) {
    const std::size_t pages = std::max<std::size_t>(1, budgetBytes / (std::size_t{4} * pageSide * pageSide));
    m_capacity = pages * (pageSide / tileSide) * (pageSide / tileSide);
}

Patch& Atlas::use(const PatchKey& key, std::uint64_t draw) {
    auto found = m_byKey.find(key);
    if (found == m_byKey.end()) {
        const std::uint64_t usedAt = m_patches.empty() ? draw : m_patches.front().usedAt;
        const bool isWanted = usedAt != 0 && draw - usedAt <= drawsToKeep;
        if (usedAt == draw || (isWanted && m_patches.size() < m_capacity)) addPage();

        // The map's node is reused too, so that nothing is allocated.
        Patch& oldest = m_patches.front();
        auto node = m_byKey.extract(oldest.key);
        node.key() = oldest.key = key;
        oldest.signature = 0;
        found = m_byKey.insert(std::move(node)).position;
    }
    m_patches.splice(m_patches.end(), m_patches, found->second);
    found->second->usedAt = draw;
    return *found->second;
}

void Atlas::reserve(std::size_t patches) {
    while (m_patches.size() < std::min(patches, m_capacity)) addPage();
}

void Atlas::addPage() {
    const auto firstInUse = m_patches.begin();
    for (unsigned y = 0; y + tileSide <= m_pageSide; y += tileSide) {
        for (unsigned x = 0; x + tileSide <= m_pageSide; x += tileSide) {
            const PatchKey unused{.x = static_cast<int>(m_patches.size())};
            m_byKey.emplace(unused, m_patches.insert(firstInUse, {unused, m_pages, {x, y}}));
        }
    }
    ++m_pages;
}

}  // namespace lightbake::runtime
