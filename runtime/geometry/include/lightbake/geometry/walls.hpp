#pragma once

#include <cstdint>
#include <lightbake/geometry/edge.hpp>
#include <memory>
#include <vector>

namespace lightbake::geometry {

/// A way out of a wall.
struct Exit {
    Point point;      ///< Just clear of the wall.
    Point direction;  ///< A unit vector.
};

/// The union of a set of obstacles, with points snapped to 1/256 px. The union is computed lazily for each square of
/// the world, so a change costs only what it touches. Const functions are thread-safe.
class Walls {
public:
    using Id = std::uint32_t;

    Walls();
    Walls(Walls&&) noexcept;
    Walls& operator=(Walls&&) noexcept;
    ~Walls();

    /// The ids of removed obstacles are reused.
    Id add(const Obstacle& obstacle);
    void remove(Id id);
    [[nodiscard]] Box boundsOf(Id id) const;
    [[nodiscard]] bool empty() const;
    [[nodiscard]] std::size_t pointCount() const;

    /// Whether the edges cross more than `limit` times, or are too dense to count. Computes no union.
    [[nodiscard]] bool crossMoreThan(std::uint64_t limit) const;

    /// Appends the edges that touch `area`. An edge that runs over several squares comes as pieces that overlap by
    /// a fraction of a pixel.
    void edgesIn(const Box& area, std::vector<Edge>& edges) const;

    [[nodiscard]] bool isSolid(Point point) const;

    /// No wall touches or covers any of `area`.
    [[nodiscard]] bool isClear(const Box& area) const;

    /// The distance to the first edge along a ray, up to `maxLength`. `direction` is a unit vector.
    [[nodiscard]] double rayLength(Point from, Point direction, double maxLength) const;

    /// The level's bounds, if known. They break ties between equally near exits.
    void setFloor(const Box& floor) { m_floor = floor; }
    [[nodiscard]] const Box& floor() const { return m_floor; }

    /// Replaces `exits` with the nearest ones, in the order down, right, left, up. There are none for a point that is
    /// clear of all walls, or deeper in than `reach`.
    void nearestExits(Point point, double reach, std::vector<Exit>& exits) const;

    /// Of the nearest exits, one onto the floor wins, then the one that `facing` points to, and then the first. With
    /// none, it is the point itself.
    [[nodiscard]] Point nearestOpenPoint(Point point, double reach = 16'384, Point facing = {}) const;

private:
    struct Impl;
    std::unique_ptr<Impl> m_impl;
    Box m_floor;
};

/// `facing` points along `one` more than along `other`. A facing of 0,0 points nowhere.
[[nodiscard]] inline bool favours(Point facing, const Exit& one, const Exit& other) {
    return dot(facing, one.direction - other.direction) > 0.01;
}

}  // namespace lightbake::geometry
