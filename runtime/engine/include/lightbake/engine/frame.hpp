#pragma once

#include <cstddef>
#include <lightbake/box.hpp>
#include <lightbake/level.hpp>
#include <span>
#include <vector>

namespace lightbake::engine {

struct Vertex {
    float x = 0;
    float y = 0;
    Rgba8 color{};
    float u = 0;  ///< In texels, as is `v`.
    float v = 0;
};

/// Triangles for one draw call.
class Batch {
public:
    Batch() { m_vertices.reserve(4096); }

    struct Corner {
        Point position;
        Point texel;
    };

    /// A convex polygon.
    void add(std::span<const Corner> corners, Rgba8 color);

    /// An upright rectangle, one texel to a cell.
    void add(const Box& box, Point texel, Rgba8 color);

    void clear() { m_vertices.clear(); }
    [[nodiscard]] const std::vector<Vertex>& vertices() const { return m_vertices; }

private:
    std::vector<Vertex> m_vertices;
};

/// Triangles that share a blend mode.
struct Layer {
    std::vector<Batch> pages;  ///< By the page of the atlas that they show.
    Batch stamps;

    Batch& page(std::size_t index) {
        if (index >= pages.size()) pages.resize(index + 1);
        return pages[index];
    }
};

/// All that the GPU is to draw, in cells from the corner of the camera's region. Light is divided by its top value,
/// so that it fits in 8 bits. In `Mode::Reveal` it is in the alpha channel.
struct Frame {
    Settings settings;
    Rgba8 background;  ///< The light where nothing shines, outside areas.
    Batch bare;        ///< The tiles where nothing shines.
    Batch skies;       ///< The tiles where an area's ambient takes the place of `background`, under all else.
    Layer tiles;
    Layer added;
    Layer subtracted;
    Layer liveTiles;  ///< They overwrite any stamps that overlap them.
    Layer glow;       ///< The tiles that have any.
    bool hasGlow = false;
    bool hasSprites = false;  ///< If not, each cell is covered just once.

    void clear();
    void reservePages(std::size_t count);
};

}  // namespace lightbake::engine
