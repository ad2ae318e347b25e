#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/inspection.hpp"
#include "check/light_sum.hpp"
#include "check/zones/open_pixels.hpp"

namespace lightbake::check {

/// The worst pixel of a broken promise.
struct Breach {
    OpenPixel pixel;
    float brightness = 0;
    double seconds = 0;
    bool timed = false;  ///< One sweep of time saw all the lights that move or cycle, so `seconds` is the game's.
};

struct Verdict {
    bool hasOpenPixel = false;
    std::optional<Breach> breach;
};

/// Judges zones at every pixel and every moment. Flicker and pulse are held at their worst. Lights that move, turn or
/// cycle are swept through time in troupes, and each troupe gives its worst, as sooner or later they do.
class ZoneJudge {
public:
    struct Share {
        std::uint32_t light = 0;
        float brightness = 0;
    };

    /// `Extreme::Darkest` judges `min`.
    ZoneJudge(Inspection& inspection, Extreme extreme);

    /// Throws a `limit-exceeded` `Failure` if the zones together are too much work.
    void checkLimits(const std::vector<std::size_t>& zones) const;

    [[nodiscard]] Verdict judge(const Zone& zone) const;

    /// The lights that reach the pixel then, the strongest first.
    [[nodiscard]] std::vector<Share> sharesIn(const Breach& breach) const;

private:
    struct Cast;

    [[nodiscard]] Region cellsOf(const geometry::Obstacle& outline) const;
    [[nodiscard]] std::vector<std::uint32_t> lightsIn(const geometry::Box& box) const;
    [[nodiscard]] Light heldAtWorst(std::uint32_t light) const;
    [[nodiscard]] bool canWorsen(const Light& light) const;
    [[nodiscard]] Cast castOf(const Region& region) const;
    [[nodiscard]] std::optional<Breach> worstIn(std::vector<OpenPixel> pixels, float promise) const;
    [[nodiscard]] LightSum steadyLight(const Cast& cast, LightSum empty) const;
    void dropSafe(std::vector<OpenPixel>& pixels, const LightSum& sum, float promise, float allowed) const;
    void dropFarFromBreach(const Cast& cast, float promise, std::vector<OpenPixel>& pixels) const;
    [[nodiscard]] Breach sweep(const Cast& cast, int fineness, float promise, std::vector<OpenPixel>& pixels) const;

    /// How far `brightness` is on the wrong side of `promise`.
    [[nodiscard]] float excess(float brightness, float promise) const {
        return m_extreme == Extreme::Darkest ? promise - brightness : brightness - promise;
    }

    const Level& m_level;
    Extreme m_extreme;
    const geometry::Walls& m_walls;
    const geometry::BoxIndex& m_lights;
    const lighting::Bounce* m_bounce;
    std::vector<const lighting::LightImage*> m_images;  ///< For each light.
};

}  // namespace lightbake::check
