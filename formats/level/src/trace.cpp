#include <algorithm>
#include <array>
#include <cassert>
#include <lightbake/reading/trace.hpp>
#include <lightbake/vectors.hpp>
#include <span>

namespace lightbake {
namespace {

/// Clockwise round a solid, and the other way round a hole.
using Ring = std::vector<Point>;

/// Follows the borders in one window of a bitmap, outside which all is open.
class BorderFollower {
public:
    BorderFollower(const Bitmap& bitmap, const Region& window)
        : m_window(window), m_stride(window.width + 2), m_pixels(m_stride * (window.height + 2)) {
        for (std::ptrdiff_t y = 0; y < window.height; ++y) {
            std::copy_n(bitmap.solid.begin() + (window.y + y) * bitmap.width + window.x, window.width,
                        m_pixels.begin() + (y + 1) * m_stride + 1);
        }
    }

    [[nodiscard]] std::vector<Ring> rings() {
        std::vector<Ring> found;
        for (int y = 0; y < m_window.height; ++y) {
            const std::ptrdiff_t row = (y + 1) * m_stride + 1;
            const std::uint8_t* here = m_pixels.data() + row;
            const std::uint8_t* above = here - m_stride;
            if (std::equal(here, here + m_window.width, above)) continue;
            for (int x = 0; x < m_window.width; ++x) {
                if (here[x] == 1 && above[x] == 0)
                    found.push_back(follow(row + x, {1.0 * (m_window.x + x), 1.0 * (m_window.y + y)}));
            }
        }
        return found;
    }

private:
    static constexpr std::uint8_t followed = 2;  ///< A solid pixel whose top edge is in a ring.

    /// Starts along the top of a pixel, and keeps the solid on its right.
    Ring follow(std::ptrdiff_t start, Point point) {
        // By heading: east, south, west and north. A corner has the index of the pixel below it and to its right.
        constexpr std::array<Point, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        const std::array<std::ptrdiff_t, 4> steps{1, m_stride, -1, -m_stride};
        const std::array<std::ptrdiff_t, 4> aheadLeft{-m_stride, 0, -1, -m_stride - 1};
        Ring ring;
        std::ptrdiff_t corner = start;
        std::size_t heading = 0;
        do {
            if (heading == 0) m_pixels[corner] = followed;
            corner += steps[heading];
            point = point + headings[heading];
            const bool left = m_pixels[corner + aheadLeft[heading]] != 0;
            const bool right = m_pixels[corner + aheadLeft[(heading + 1) % 4]] != 0;
            if (right && !left) continue;
            const std::size_t next = (heading + (left ? 3 : 1)) % 4;
            if (left && !right) {
                // Pixels that meet only at a corner get a neck, so that no light slips between them.
                ring.push_back(point - headings[heading] * 0.5);
                ring.push_back(point + headings[next] * 0.5);
            } else {
                ring.push_back(point);
            }
            heading = next;
        } while (corner != start || heading != 0);
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (ring.back() == ring.front()) ring.pop_back();
        return ring;
    }

    Region m_window;
    std::ptrdiff_t m_stride;
    std::vector<std::uint8_t> m_pixels;
};

/// Whether one edge from the first point to the last cuts off nothing solid, and strays at most a pixel.
bool isShortcut(std::span<const Point> chain) {
    const Point from = chain.front();
    const Point to = chain.back();
    return std::ranges::all_of(chain.subspan(1, chain.size() - 2), [&](Point point) {
        if (cross(to - from, point - from) < 0) return false;
        const Point away = point - nearestOnSegment(point, from, to);
        return dot(away, away) <= 1 + 1e-9;
    });
}

/// Takes the longest shortcut from each point that it keeps. Points on the window's border stay.
Ring simplifiedRing(Ring ring, const Box& window) {
    constexpr std::size_t maxSkipped = 64;  // These two bound the work for each point.
    constexpr std::size_t maxMisses = 12;
    const auto isOnBorder = [&](Point p) {
        return p.x == window.left || p.x == window.right || p.y == window.top || p.y == window.bottom;
    };
    ring.push_back(ring.front());
    Ring kept;
    for (std::size_t from = 0, best = 1; from + 1 < ring.size(); from = best++) {
        kept.push_back(ring[from]);
        for (std::size_t to = from + 2; to < ring.size() && to <= std::min(from + maxSkipped, best + maxMisses); ++to) {
            if (isOnBorder(ring[to - 1])) break;
            if (isShortcut(std::span(ring).subspan(from, to - from + 1))) best = to;
        }
    }
    return kept;
}

struct WindowShapes {
    std::vector<Ring> solids;  ///< With their holes filled.
    std::vector<Box> holes;
};

WindowShapes shapesIn(const Bitmap& bitmap, const Region& window, std::int64_t& cornersLeft) {
    constexpr double minHoleArea = 2;
    WindowShapes shapes;
    for (const Ring& ring : BorderFollower(bitmap, window).rings()) {
        cornersLeft -= std::ssize(ring);
        Ring simple = simplifiedRing(ring, window.box());
        if (signedAreaOf(ring) > 0) {
            shapes.solids.push_back(std::move(simple));
        } else if (-signedAreaOf(simple) >= minHoleArea) {
            shapes.holes.push_back(Box::holding(ring));
        }
    }
    return shapes;
}

/// A polygon has no holes, so the window is cut along the fewest rows that open them all.
std::vector<Ring> solidsIn(const Bitmap& bitmap, const Region& window, std::int64_t& cornersLeft) {
    WindowShapes whole = shapesIn(bitmap, window, cornersLeft);
    if (whole.holes.empty()) return std::move(whole.solids);
    std::ranges::sort(whole.holes, {}, &Box::bottom);
    std::vector<int> cuts{window.y};
    for (const Box& hole : whole.holes) {
        if (hole.top > cuts.back()) cuts.push_back(static_cast<int>(hole.bottom) - 1);
    }
    cuts.push_back(window.bottom() - 1);
    std::vector<Ring> solids;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Region band{window.x, cuts[i - 1], window.width, cuts[i] - cuts[i - 1] + 1};
        std::ranges::move(shapesIn(bitmap, band, cornersLeft).solids, std::back_inserter(solids));
    }
    return solids;
}

}  // namespace

std::optional<std::vector<Outline>> trace(const Bitmap& bitmap, const Region& area, std::int64_t& cornersLeft) {
    assert(area.empty() || area == area.clipped({0, 0, bitmap.width, bitmap.height}));
    // Small pieces keep the search for walls local. Windows share a row or a column, so that none splits a neck.
    constexpr int step = 256;
    std::vector<Outline> outlines;
    if (area.empty()) return outlines;
    for (int y = area.y; y == area.y || y + 1 < area.bottom(); y += step) {
        for (int x = area.x; x == area.x || x + 1 < area.right(); x += step) {
            for (Ring& ring : solidsIn(bitmap, area.clipped({x, y, step + 1, step + 1}), cornersLeft)) {
                for (Point& point : ring) point = point - Point{1.0 * area.x, 1.0 * area.y};
                if (const Box box = Box::holding(ring); signedAreaOf(ring) == box.width() * box.height()) {
                    outlines.emplace_back(Rect{box.left, box.top, box.width(), box.height()});
                } else {
                    outlines.emplace_back(Polygon{std::move(ring)});
                }
            }
            if (cornersLeft < 0) return std::nullopt;
        }
    }
    return outlines;
}

}  // namespace lightbake
