#pragma once

#include <array>
#include <lightbake/geometry/coverage.hpp>
#include <map>
#include <memory>
#include <mutex>

namespace lightbake::check {

/// Casts the shadows of each viewpoint once, for work that shades the same lights on many regions. Thread-safe. It
/// starts afresh when it holds 128 MiB.
class ShadowCache {
public:
    explicit ShadowCache(const geometry::Walls& walls) : m_walls(walls) {}

    [[nodiscard]] std::shared_ptr<const geometry::Coverage> get(const geometry::Viewpoint& viewpoint);

private:
    struct Entry {
        geometry::Viewpoint viewpoint;
        std::shared_ptr<const geometry::Coverage> coverage;
    };

    const geometry::Walls& m_walls;
    std::mutex m_mutex;
    std::map<std::array<double, 4>, Entry> m_entries;  ///< By centre, reach and softness.
    std::size_t m_bytes = 0;
};

}  // namespace lightbake::check
