#pragma once

#include <cstdint>
#include <lightbake/geometry/edge.hpp>
#include <memory>
#include <optional>
#include <vector>

namespace lightbake::geometry {

/// A way out of a wall.
struct Exit {
    Point point;      ///< Just clear of the wall.
    Point direction;  ///< A unit vector.
};

struct Prism;

/// The union of a set of obstacles, with points snapped to 1/256 px. The union is computed lazily for each square of
/// the world, so a change costs only what it touches. Const functions are thread-safe.
///
/// The union holds what stops a ray along the floor. `seenFrom` gives that for a higher lamp, and `findPrisms` gives
/// every obstacle with its heights.
class Walls {
public:
    using Id = std::uint32_t;

    Walls();
    Walls(Walls&&) noexcept;
    Walls& operator=(Walls&&) noexcept;
    ~Walls();

    enum class Windows { Open, Shut };

    /// A view of the same obstacles, whose union holds those that are opaque from the floor up to `height`.
    [[nodiscard]] Walls seenFrom(float height, Windows windows = Windows::Open) const;

    /// Whether the union holds such an obstacle.
    [[nodiscard]] bool unites(const Extrusion& extrusion) const;

    /// The ids of removed obstacles are reused.
    Id add(const Obstacle& obstacle);
    void remove(Id id);
    [[nodiscard]] Box boundsOf(Id id) const;

    /// Holds all that adding or removing the obstacle changes: it may join or part other glass.
    [[nodiscard]] Box influenceOf(Id id) const;

    /// Encloses every obstacle.
    [[nodiscard]] const Box& extent() const;
    [[nodiscard]] bool empty() const;
    [[nodiscard]] std::size_t pointCount() const;

    /// The top that the sun finds on an endless obstacle, and the front of one that has none.
    void setDefaults(float height, float front);
    [[nodiscard]] float defaultHeight() const;
    [[nodiscard]] float frontOf(const Extrusion& extrusion) const;

    /// Every obstacle is endless and opaque, and has no front.
    [[nodiscard]] bool isFlat() const;
    [[nodiscard]] bool hasGlass() const;

    /// The sun finds no obstacle taller.
    [[nodiscard]] float tallest() const;

    /// Changes with every edit. No two sets of obstacles share one.
    [[nodiscard]] std::uint64_t revision() const;

    /// Changes with the obstacles in and near `area`.
    [[nodiscard]] std::uint64_t revisionIn(const Box& area) const;

    /// Appends those whose bounds touch `area`. They last until the next edit.
    void findPrisms(const Box& area, std::vector<const Prism*>& prisms) const;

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
    void setFloor(const Box& floor);
    [[nodiscard]] const Box& floor() const;

    /// Replaces `exits` with the nearest ones, in the order down, right, left, up. There are none for a point that is
    /// clear of all walls, or deeper in than `reach`.
    void nearestExits(Point point, double reach, std::vector<Exit>& exits) const;

    /// Of the nearest exits, one onto the floor wins, then the one that `facing` points to, and then the first. With
    /// none, it is the point itself.
    [[nodiscard]] Point nearestOpenPoint(Point point, double reach = 16'384, Point facing = {}) const;

    /// The floor below a point that lies on a wall's front.
    [[nodiscard]] std::optional<Point> footOf(Point point) const;

    /// Where a lamp casts its shadows from: the foot of the front that it hangs on, or else the nearest open point.
    /// Windows count as shut.
    [[nodiscard]] Point castingPoint(Point center, double reach, Point facing) const;

private:
    struct Impl;

    Walls(std::shared_ptr<Impl> impl, float height, Windows windows);

    std::shared_ptr<Impl> m_impl;
    float m_height = 0;
    Windows m_windows = Windows::Open;
};

/// `facing` points along `one` more than along `other`. A facing of 0,0 points nowhere.
[[nodiscard]] inline bool favours(Point facing, const Exit& one, const Exit& other) {
    return dot(facing, one.direction - other.direction) > 0.01;
}

}  // namespace lightbake::geometry
