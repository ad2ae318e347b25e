#include <lightbake/bounce/solver.hpp>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>

#include "radiosity.hpp"
#include "sampler.hpp"

namespace lightbake::bounce {
namespace {

/// Estimates how many points of a square are gathered, given the edges in its range.
double gathersIn(const Box& square, std::span<const Edge> edges) {
    constexpr double inTheOpen = 300;
    constexpr double perEdge = 4;
    constexpr double perPixelOfEdge = 0.5;
    double gathers = inTheOpen;
    for (const Edge& edge : edges) {
        const Box part = edge.box().clipped(square);
        // Very short faces share a probe, so they count for less.
        const double extent = part.width() + part.height();
        if (!part.empty()) gathers += std::min(perEdge, extent) + perPixelOfEdge * extent;
    }
    return gathers;
}

}  // namespace

Solver::Solver(std::shared_ptr<const DirectLight> direct, double faceDepth)
    : TiledBounce(direct->level().settings.pixelSize),
      m_faceDepth(faceDepth),
      m_direct(std::move(direct)),
      m_level(m_direct->level()),
      m_radiosity(std::make_unique<Radiosity>(*m_direct, m_colors, m_faceDepth)) {
    for (std::uint32_t wall = 0; wall < m_level.walls.size(); ++wall) m_colors.set(wall, &m_level.walls[wall], wall);
    for (std::uint32_t light = 0; light < m_level.lights.size() && !m_level.walls.empty(); ++light) {
        m_lights.set(light, reachOfBounce(light));
        m_extent = m_extent.joined(reachOfBounce(light));
    }
    // Images are rendered in bands, so the cache must hold all the rows of tiles that the threads are in.
    const double width = std::clamp<double>(m_extent.width(), 0, limits::side);
    const std::size_t rows = 2 + std::thread::hardware_concurrency() / 4;
    setMemoryBudget(std::max(std::size_t{8} << 20, rows * static_cast<std::size_t>(width * Square::side * 4)));
}

Solver::~Solver() = default;

Box Solver::reachOfBounce(std::uint32_t light) const {
    return boundsOf(lighting::poseAtRest(m_level.lights[light])).grown(spreadOf(m_faceDepth));
}

std::vector<std::uint32_t> Solver::lightsNear(Square square) const {
    std::vector<std::uint32_t> lights;
    m_lights.find(square.box(), lights);
    std::erase_if(lights, [&](std::uint32_t light) {
        return !spreadsTo(boundsOf(lighting::poseAtRest(m_level.lights[light])), square.box(), spreadOf(m_faceDepth));
    });
    return lights;
}

bool Solver::mayLight(Square square) const {
    return m_lights.touches(square.box());
}

void Solver::forEachNearLights(const Region& squares, const std::function<void(Square)>& visit) const {
    std::vector<std::uint32_t> lights;
    m_lights.find(squares.box(), lights);
    std::vector<bool> reached(static_cast<std::size_t>(squares.width) * squares.height);
    const auto at = [&](int row, int column) {
        return reached.begin() + (std::ptrdiff_t{row - squares.y} * squares.width + (column - squares.x));
    };
    for (const std::uint32_t light : lights) {
        const Region part = Square::under(reachOfBounce(light)).clipped(squares);
        if (part.empty()) continue;
        for (int row = part.y; row < part.bottom(); ++row) std::fill_n(at(row, part.x), part.width, true);
    }
    for (Square square{squares.y, squares.x}; square.row < squares.bottom(); ++square.row) {
        for (square.column = squares.x; square.column < squares.right(); ++square.column) {
            if (*at(square.row, square.column)) visit(square);
        }
    }
}

std::vector<Square> Solver::squaresInRange() const {
    if (m_extent.empty()) return {};
    m_direct->checkLimits(Region::within(m_extent, 1), 1);
    geometry::BoxIndex walls;
    for (std::uint32_t wall = 0; wall < m_level.walls.size(); ++wall) walls.set(wall, m_direct->walls().boundsOf(wall));
    std::vector<Square> squares;
    std::vector<std::uint32_t> found;
    forEachNearLights(Square::under(m_extent), [&](Square square) {
        walls.find(square.box().grown(range), found);
        if (!found.empty()) squares.push_back(square);
        if (squares.size() * Square::side * Square::side <= limits::pixelsWritten) return;
        throw Failure(codes::limitExceeded, m_level.path, "bounce would cover more than the limit of 2^32 pixels",
                      "split the level into smaller ones");
    });
    return squares;
}

std::uint64_t Solver::hashOf(Square square) const {
    return mayLight(square) ? m_radiosity->hashOf(m_radiosity->districtOf(square)) : 0;
}

void Solver::checkLimits(const Region& region) const {
    const Region squares = lighting::squaresReadBy(region, pixelSize()).clipped(Square::under(m_extent));
    if (squares.empty()) return;
    m_direct->checkLimits(Region::within(squares.box().grown(2 * range), 1), 1);
    double pairs = 0;
    std::vector<Edge> edges;
    // The faces in sight of the region gather too.
    forEachNearLights(Square::under(squares.box().grown(range)), [&](Square square) {
        edges.clear();
        m_direct->walls().edgesIn(square.box().grown(range), edges);
        pairs += gathersIn(square.box(), edges) * static_cast<double>(edges.size());
        if (pairs <= static_cast<double>(limits::bounceEdgePairs)) return;
        throw Failure(codes::limitExceeded, m_level.path,
                      "bounce would take more than the limit of 2^33 sample-edge pairs",
                      "use simpler walls, or set `bounce` to 0");
    });
}

image::Image Solver::makeTile(Square square) const {
    // Work runs down the map, and a square needs no face farther away than this.
    constexpr double farthestFace = 4 * range;
    m_direct->releaseAbove(square.box().top - farthestFace);
    Sampler sampler(*m_radiosity, square, pixelSize());
    sampler.paint({});
    return sampler.takeTile();
}

}  // namespace lightbake::bounce
