#pragma once

#include <lightbake/lighting/shade.hpp>

namespace lightbake::lighting {

/// Turns one light's poses into lamps, and casts its shadows again only when a pose needs other ones. It is the only
/// place where shadows are cast. A copy shares the last cast.
class Shadows {
public:
    /// The lamp refers to the walls, which must be those of the last call, unless `invalidate` came between.
    [[nodiscard]] Lamp lampOf(const Pose& pose, const geometry::Walls& walls, float wallLightDepth);

    /// `lampOf` would not cast.
    [[nodiscard]] bool holdFor(const Pose& pose, float wallLightDepth) const;

    /// Keeps the memory to cast into.
    void invalidate() { m_isCast = false; }

    /// Only a change to the walls in this box changes the last cast.
    [[nodiscard]] Box dependsOn() const;

    [[nodiscard]] std::size_t bytes() const {
        return m_sourceBytes + (m_coverage ? m_coverage->bytes() : 0) + (m_relief ? m_relief->bytes() : 0);
    }

private:
    void cast(const geometry::Walls& walls);
    void castSource(const Pose& pose, const geometry::Walls& walls);
    [[nodiscard]] Lamp lastLampOf(const Pose& pose, const geometry::Walls& walls) const;

    geometry::Viewpoint m_viewpoint;
    std::shared_ptr<geometry::Coverage> m_coverage;
    std::shared_ptr<geometry::Relief> m_relief;
    bool m_needsRelief = false;
    bool m_isCast = false;
    bool m_isClear = false;  ///< No wall is near, so the coverage was not needed.

    SharedOutline m_outline;  ///< Of the last cast's source, as are the members that follow.
    float m_angle = 0;
    std::shared_ptr<const SourceShadows> m_source;
    Box m_sourceDependsOn;
    std::size_t m_sourceBytes = 0;
};

}  // namespace lightbake::lighting
