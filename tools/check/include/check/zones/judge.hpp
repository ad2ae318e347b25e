#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/light_image.hpp>
#include <map>
#include <optional>
#include <vector>

#include "check/zones/search.hpp"

namespace lightbake::check {

/// A level with its lights and walls in one on/off state. Everything here must outlive the judge.
struct LitLevel {
    const Level& level;
    const geometry::Walls& walls;
    const geometry::BoxIndex& lights;  ///< By `lighting::boundsOverTime`.
    const lighting::Bounce* bounce = nullptr;
    std::function<const lighting::LightImage*(const Light&)> imageOf;
    ShadowCache* shadows = nullptr;  ///< Of these walls, to share with other judges.
};

/// In the steps of `WorkBudget`.
struct ZoneWorkLimits {
    std::uint64_t perTile = 1ULL << 26;  ///< Per 256-pixel tile of a zone.
    std::uint64_t total = 1ULL << 30;    ///< For all zones of one judge.
};

struct Verdict {
    bool hasOpenPixel = false;
    std::optional<Breach> breach;
    std::uint64_t steps = 0;
};

/// Judges zones at every pixel and every moment. Neither the order of the lights nor the number of threads changes a
/// verdict.
class ZoneJudge {
public:
    struct Share {
        std::uint32_t light = 0;
        float brightness = 0;
    };

    /// `Extreme::Darkest` judges `min`, and `Brightest` judges `max`.
    ZoneJudge(const LitLevel& lit, Extreme extreme, Cancellation cancellation = {}, ZoneWorkLimits workLimits = {});

    /// Throws a `limit-exceeded` `Failure` if the zones together are too large to start on.
    void checkLimits(const std::vector<std::size_t>& zones) const;

    /// Throws a `limit-exceeded` `Failure` past the limits on work, and `Cancelled`.
    [[nodiscard]] Verdict judge(const Zone& zone);

    /// The lights that reach the breach's pixel at its moment, strongest first.
    [[nodiscard]] std::vector<Share> sharesIn(const Breach& breach) const;

private:
    [[nodiscard]] Region cellsOf(const geometry::Obstacle& outline) const;
    [[nodiscard]] std::vector<LoadedLight> lightsIn(const Box& box) const;
    [[nodiscard]] Verdict judgeTiles(const Zone& zone) const;
    [[nodiscard]] Verdict judgeTile(const std::vector<OpenPixel>& pixels, float toBeat, bool isBroken) const;
    [[nodiscard]] std::optional<Breach> worstIn(const std::vector<OpenPixel>& pixels, float toBeat,
                                                WorkBudget& budget) const;

    /// How far `brightness` is on the wrong side of `threshold`.
    [[nodiscard]] float excess(float brightness, float threshold) const {
        return m_extreme == Extreme::Darkest ? threshold - brightness : brightness - threshold;
    }

    const Level& m_level;
    const geometry::Walls& m_walls;
    lighting::Sky m_sky{m_level, m_walls};
    const geometry::BoxIndex& m_lights;
    const lighting::Bounce* m_bounce;
    Extreme m_extreme;
    Cancellation m_cancellation;
    ZoneWorkLimits m_workLimits;
    std::uint64_t m_steps = 0;
    ShadowCache m_ownShadows{m_walls, m_level.settings.wallLightDepth};
    ShadowCache& m_stillShadows;
    std::vector<const lighting::LightImage*> m_images;                      ///< Per light.
    std::map<const lighting::LightImage*, lighting::ShapeBounds> m_shapes;  ///< Not for lights that are only summed.
};

}  // namespace lightbake::check
