#pragma once

#include <gtest/gtest.h>

#include <lightbake/engine/scene.hpp>
#include <lightbake/lighting/obstacles.hpp>

#include "check/zones/judge.hpp"

namespace lightbake::test {

/// The extremes of the brightnesses that were seen.
struct SeenRange {
    float least = 1;
    float most = 0;

    void take(float value) {
        EXPECT_FALSE(std::isnan(value));
        *this = {std::min(least, value), std::max(most, value)};
    }
};

/// A level with all that a `ZoneJudge` needs.
class JudgedLevel {
public:
    explicit JudgedLevel(Level level, lighting::ImageLoader loader = {})
        : m_level(std::move(level)), m_walls(lighting::wallsOf(m_level)), m_images(std::move(loader)) {
        for (std::uint32_t index = 0; index < m_level.lights.size(); ++index)
            m_lights.set(index, lighting::boundsOverTime(m_level.lights[index]));
    }

    check::ZoneJudge judge(check::Extreme extreme, check::ZoneWorkLimits limits = {}) {
        const auto imageOf = [this](const Light& light) {
            return light.shape == Shape::Image ? m_images.get(light.image) : nullptr;
        };
        return {{m_level, m_walls, m_lights, nullptr, imageOf}, extreme, {}, limits};
    }

    check::Verdict verdictOn(const Outline& outline, check::Extreme extreme, float promise) {
        return judge(extreme).judge({outline, "", promise, promise});
    }

private:
    Level m_level;
    geometry::Walls m_walls;
    geometry::BoxIndex m_lights;
    lighting::LightImages m_images;
};

}  // namespace lightbake::test
