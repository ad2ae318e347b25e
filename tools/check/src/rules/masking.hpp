#pragma once

#include <optional>
#include <vector>

#include "check/inspection.hpp"
#include "rules/doors.hpp"

namespace lightbake::check {

/// The sky wherever the light ever shines.
[[nodiscard]] lighting::Sky::Summary skyUnder(const Light& light, const lighting::Sky& sky);

/// Finds lights that a larger, steady light hides, by shading the place with and without them.
class Masking {
public:
    explicit Masking(Inspection& inspection);

    /// Nullopt if the light is visible at some time, or with some group or door switched. It must be in the level.
    [[nodiscard]] std::optional<FindingText> whatHides(const Light& light);

private:
    /// The largest change that a light makes to any channel of any cell.
    struct Effect {
        float shown = 0;
        float alone = 0;  ///< With no other light, and no clipping.
    };

    [[nodiscard]] const Light* largestMaskOver(const Light& light, const Box& bounds);
    [[nodiscard]] bool isAlwaysThere(const Light& other, const Light& light);
    [[nodiscard]] std::optional<Effect> effectOf(const Light& light, const Box& bounds, const Light& mask);
    [[nodiscard]] std::optional<FindingText> whySubtractingFails(const Light& light, const Box& bounds);
    [[nodiscard]] bool spend(std::size_t steps);

    Inspection& m_inspection;
    const Level& m_level;
    lighting::ShadeParams m_params;
    geometry::BoxIndex m_masks;  ///< Steady lights that subtract, or that saturate by themselves.
    double m_largestMask = 0;
    double m_stepsLeft = 1 << 24;
    std::optional<Doors> m_doors;
    std::vector<std::uint32_t> m_near;
};

}  // namespace lightbake::check
