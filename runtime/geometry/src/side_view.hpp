#pragma once

#include <atomic>
#include <lightbake/geometry/sun_shadows.hpp>
#include <mutex>
#include <optional>
#include <vector>

#include "skyline.hpp"

namespace lightbake::geometry {

/// The sun in the plane. Shadows are endless, so every wall may hide a part of a wide sun from every cell. It is
/// therefore cast ahead, as hard shadows in evenly spaced directions, whose cost follows what is in sight.
class SideView {
public:
    static constexpr int softDirections = 128;

    SideView(const Walls& walls, const SunView& view);

    /// The walls must be as they were. Thread-safe.
    void fill(const Walls& walls, const Region& cells, Visibility& visibility) const;

private:
    struct Ray {
        Point way;
        std::mutex mutex;
        std::optional<Skyline> skyline;
    };

    /// Threads that all need them cast different ones.
    void castAll() const;

    std::vector<Edge> m_edges;
    double m_faceDepth;
    mutable std::vector<Ray> m_rays;
    mutable std::atomic<bool> m_isCast = false;
};

}  // namespace lightbake::geometry
