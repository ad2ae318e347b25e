#pragma once

#include <cstdint>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <map>
#include <memory>
#include <vector>

namespace lightbake::engine {

using lighting::Square;

/// The lights and walls that bounce in a world as it is now, and which of them matter to each square.
class BounceInputs {
public:
    // An entry never changes, so a solver can go on with the old one.
    struct LightEntry {
        Light light;
        const lighting::LightImage* image = nullptr;
        Box bounds;
        std::uint64_t hash = 0;
    };
    struct WallEntry {
        Wall wall;
        std::uint64_t rank = 0;  ///< As for `bounce::WallColors`.
        std::uint64_t hash = 0;
    };

    /// Lights and walls may be set only while it has bounce. It drops them when that ends.
    void setSettings(const Settings& settings, const Box& floor);
    [[nodiscard]] bool hasBounce() const { return m_settings.bounce > 0; }

    /// Ids should be small. A light that does not bounce is removed.
    void setLight(std::uint32_t id, const Light& light, const lighting::LightImage* image);
    void removeLight(std::uint32_t id);
    void setWall(std::uint32_t id, const Wall& wall, std::uint64_t rank);
    void removeWall(std::uint32_t id);

    /// Call before any image is freed, since another may take its address.
    void noteNewImages() { ++m_imageEpoch; }

    /// An empty set whose hashes can be compared with this one's.
    [[nodiscard]] BounceInputs withNoEntries() const;

    /// Equal for equal bounce in the square, and 0 only if it has none.
    [[nodiscard]] std::uint64_t hashOf(Square square);

    /// The same for all squares at once.
    [[nodiscard]] std::uint64_t hash() const { return m_settingsHash + m_entriesHash; }

    /// Changes with every change.
    [[nodiscard]] std::uint64_t revision() const { return m_lightRevision + m_wallRevision; }

    /// Encloses all bounce. It does not shrink when a light or a wall is removed.
    [[nodiscard]] Box extent() const;

    [[nodiscard]] const Settings& settings() const { return m_settings; }
    [[nodiscard]] const Box& floor() const { return m_floor; }
    [[nodiscard]] const std::vector<std::shared_ptr<const LightEntry>>& lights() const { return m_lights; }
    [[nodiscard]] const std::vector<std::shared_ptr<const WallEntry>>& walls() const { return m_walls; }

private:
    struct SquareHashes {
        std::uint64_t lightRevision = 0;
        std::uint64_t wallRevision = 0;
        Box reach;  ///< Walls in here may matter.
        std::uint64_t lights = 0;
        std::uint64_t walls = 0;
    };

    Settings m_settings;
    Box m_floor;
    std::vector<std::shared_ptr<const LightEntry>> m_lights;
    std::vector<std::shared_ptr<const WallEntry>> m_walls;
    geometry::BoxIndex m_lightBounds;
    geometry::BoxIndex m_wallBounds;
    Box m_lightExtent;
    Box m_wallExtent;
    std::uint64_t m_settingsHash = 0;
    std::uint64_t m_entriesHash = 0;
    std::uint64_t m_imageEpoch = 0;
    std::uint64_t m_lightRevision = 1;
    std::uint64_t m_wallRevision = 1;
    std::map<Square, SquareHashes> m_squares;
    std::vector<std::uint32_t> m_found;
};

}  // namespace lightbake::engine
