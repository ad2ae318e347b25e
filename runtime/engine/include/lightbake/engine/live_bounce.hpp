#pragma once

#include <lightbake/engine/bounce_scene.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <map>
#include <memory>
#include <optional>

namespace lightbake::engine {

/// The bounce of the world as it is now, for queries: each takes it from the bake where that still holds, and otherwise
/// works out its own few texels. Not thread-safe.
class LiveBounce final : public lighting::Bounce {
public:
    /// The version of a square that has none.
    static constexpr std::uint64_t black = 0;

    /// The version of every square that the bake is still right for. It is even, and a solved square's is odd.
    [[nodiscard]] std::uint64_t baked() const { return 2 * m_bakeCount + 2; }

    [[nodiscard]] BounceInputs& inputs() { return m_inputs; }

    /// `bakedFrom` are its inputs. Without them it is only fit to show until the squares are worked out.
    void setBake(std::shared_ptr<lighting::BakedBounce> bake, std::optional<BounceInputs> bakedFrom);
    void setMemoryBudget(std::size_t bytes);

    /// Null if there is none that fits the settings.
    [[nodiscard]] const lighting::BakedBounce* bake() const;
    [[nodiscard]] bool isBakeProvisional() const { return !m_bakedFrom; }

    /// Equal for equal tiles.
    [[nodiscard]] std::uint64_t versionOf(Square square) const;

    /// Changes when any version may have.
    [[nodiscard]] std::uint64_t revision() const { return m_inputs.revision() + m_bakeCount; }

    /// Call before any light's image is freed.
    void forgetImages();

    void addTo(const Region& region, lighting::LightRows& rows) const override;

private:
    [[nodiscard]] Rgba8 texelOf(Square square, int x, int y) const;

    mutable BounceInputs m_inputs;
    std::shared_ptr<lighting::BakedBounce> m_bake;
    mutable std::optional<BounceInputs> m_bakedFrom;
    std::uint64_t m_bakeCount = 0;
    std::size_t m_budget = 0;
    mutable BounceScene m_scene;
    mutable std::map<Square, std::uint64_t> m_solved;  ///< Versions that the scene gives without catching up.
};

}  // namespace lightbake::engine
