#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/engine/bounce_inputs.hpp>
#include <lightbake/engine/scene.hpp>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace lightbake::engine {

struct GridLayout {
    unsigned columns = 0;
    unsigned rows = 0;
    Point cellSize;
    Point origin;

    bool operator==(const GridLayout&) const = default;
};

/// The solid cells of a game's tile map, as walls in the scene and the bounce. Rows are cut into strips, and each run
/// of solid cells in a strip is one rectangle, so a changed cell replaces only its own strip.
class WallGrid {
public:
    WallGrid(Scene& scene, BounceInputs& bounce) : m_scene(scene), m_bounce(bounce) {}

    /// Describes the limit that the layout is past, if any.
    [[nodiscard]] static std::optional<std::string> faultOf(const GridLayout& layout);

    /// The layout must have no fault. Returns false, and changes nothing, if the cells have more than `maxEdges`.
    bool set(const GridLayout& layout, const std::function<bool(unsigned, unsigned)>& isSolid, std::uint64_t maxEdges);

    /// Replaces the cells with the rectangles of a saved game, which last until the next `set`.
    void restore(const std::vector<Rect>& saved);

    /// Call when the world gains bounce.
    void tellBounce();

    [[nodiscard]] std::vector<Rect> rects() const;
    [[nodiscard]] std::uint64_t edgeCount() const { return m_edgeCount; }

private:
    /// A bit for each of up to 32 cells of one row.
    using Strip = std::uint32_t;

    struct Restored {
        Rect rect;
        geometry::Walls::Id obstacle = 0;
    };

    void setStrip(std::size_t index, Strip cells);
    [[nodiscard]] std::vector<Rect> runsOf(std::size_t index, Strip cells) const;

    Scene& m_scene;
    BounceInputs& m_bounce;
    GridLayout m_layout;
    std::vector<Strip> m_strips;
    std::multimap<std::size_t, geometry::Walls::Id> m_stripObstacles;
    std::vector<Restored> m_restored;
    std::uint64_t m_edgeCount = 0;
};

}  // namespace lightbake::engine
