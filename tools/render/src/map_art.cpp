#include "render/map_art.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/limits.hpp>

#include "map_canvas.hpp"
#include "map_kernels.hpp"
#include "render/illuminate.hpp"
#include "render/parallel.hpp"

namespace lightbake::render {
namespace {

image::Image decodePremultiplied(const ArtImage& art, image::Budget& budget) {
    image::Image decoded =
        art.embedded.empty() ? image::decode(art.path, budget) : image::decode(art.embedded, art.path, budget);
    const auto byte = [](float value) { return static_cast<std::uint32_t>(std::lround(value * 255)); };
    for (int y = 0; y < decoded.height; ++y) {
        auto* row = reinterpret_cast<std::uint32_t*>(decoded.rows().row(y));
        if (const auto& key = art.colorKey) {
            std::replace(row, row + decoded.width, byte(key->r) | byte(key->g) << 8 | byte(key->b) << 16 | 255U << 24,
                         0U);
        }
        if (decoded.alpha) premultiplyPixels(row, decoded.width);
    }
    return decoded;
}

/// Streams a map that is just one untransformed image, like a background. Returns null for any other map.
std::unique_ptr<image::RowSource> openSingleImage(const Level& level, image::Budget& budget) {
    const MapArt& art = *level.art;
    if (art.images.size() != 1 || art.layers.empty()) return nullptr;
    const ArtLayer& layer = art.layers.back();
    const ArtImage& only = art.images.front();
    if (!layer.blocks.empty() || layer.stamps.size() != 1 || layer.tint != Color{} || only.colorKey) return nullptr;
    const Sprite& sprite = art.sprites[layer.stamps.front().sprite];
    if (sprite.image == Sprite::plain || sprite.source != Rect{} || sprite.tint != Color{} ||
        layer.stamps.front().position != level.origin)
        return nullptr;

    const image::Info info =
        only.embedded.empty() ? image::readInfo(only.path) : image::readInfo(only.embedded, only.path);
    if (Size{info.width, info.height} != level.size || sprite.placement(info.width, info.height) != Affine{}) {
        return nullptr;
    }
    const bool hidesLayersBelow = !info.alpha && layer.blend == LayerBlend::Normal;
    if (art.layers.size() > 1 && !hidesLayersBelow) return nullptr;
    return only.embedded.empty() ? image::openRows(only.path, budget)
                                 : image::openRows(only.embedded, only.path, budget);
}

class MapSource final : public image::RowSource {
public:
    MapSource(const Level& level, image::Budget& budget)
        : m_art(*level.art),
          m_picture{static_cast<int>(level.origin.x), static_cast<int>(level.origin.y), level.size->width,
                    level.size->height},
          m_images(m_art.images.size()) {
        forEachInParallel(m_images.size(), {},
                          [&](std::size_t i) { m_images[i] = decodePremultiplied(m_art.images[i], budget); });
        m_brushes.reserve(m_art.sprites.size());
        for (const Sprite& sprite : m_art.sprites) {
            m_brushes.push_back(sprite.image == Sprite::plain
                                    ? makeBrush(sprite, m_white, level.path)
                                    : makeBrush(sprite, m_images[sprite.image], m_art.images[sprite.image].path));
        }
        double pixels = 0;
        for (const ArtLayer& layer : m_art.layers) m_layers.push_back(indexLayer(layer, pixels));
        if (pixels > static_cast<double>(limits::lightPixels)) {
            throw Failure(codes::limitExceeded, level.path,
                          "the map's tiles and images add up to more than 2^40 pixels",
                          "leave layers out with \"hide\", or use --light-only");
        }
    }

    [[nodiscard]] image::Info info() const override { return {m_picture.width, m_picture.height, !m_art.opaque}; }

    void draw(const Region& area, image::Buffer& /*fetched*/, const image::Rows& rows) override {
        const Region world{area.x + m_picture.x, area.y + m_picture.y, area.width, area.height};
        const Box box = world.box();
        Canvas canvas(world, rows);
        std::vector<std::uint32_t> found;
        std::vector<Cell> cells;
        for (std::size_t i = 0; i < m_layers.size(); ++i) {
            const ArtLayer& layer = m_art.layers[i];
            const LayerIndex& index = m_layers[i];
            index.blocks.find(box, found);
            cells.clear();
            for (const std::uint32_t block : found)
                collectCells(layer.grid, layer.blocks[block], index.reach, box, cells);
            if (found.size() > 1 || layer.order != CellOrder::RightDown) sortCells(layer, cells);
            for (const Cell& cell : cells)
                canvas.draw(m_brushes[cell.sprite], layer.grid.at(cell.column, cell.row), layer);

            index.stamps.find(box, found);
            for (const std::uint32_t stamp : found) {
                canvas.draw(m_brushes[layer.stamps[stamp].sprite], layer.stamps[stamp].position, layer);
            }
        }
    }

private:
    struct LayerIndex {
        Box reach;  ///< What any of its tiles may cover, from a cell's place before any stagger.
        geometry::BoxIndex blocks;
        geometry::BoxIndex stamps;
    };

    struct Cell {
        int column;
        int row;
        std::uint32_t sprite;
    };

    /// Adds the pixels that the layer may draw to `pixels`.
    LayerIndex indexLayer(const ArtLayer& layer, double& pixels) const {
        const auto count = [&](const Box& box) {
            if (box.empty()) return;
            pixels += std::min<double>(box.width(), m_picture.width) * std::min<double>(box.height(), m_picture.height);
        };
        LayerIndex index;
        for (const CellBlock& block : layer.blocks) {
            for (const std::uint32_t cell : block.cells) {
                if (cell == 0) continue;
                index.reach = index.reach.joined(m_brushes[cell - 1].bounds);
                count(m_brushes[cell - 1].bounds);
            }
        }
        index.reach = index.reach.joined(index.reach.moved(layer.grid.stagger));

        const Affine place{layer.grid.columnStep, layer.grid.rowStep, layer.grid.origin};
        for (std::uint32_t i = 0; i < layer.blocks.size(); ++i) {
            const CellBlock& block = layer.blocks[i];
            Box box;
            for (const double column : {block.column, block.column + block.width - 1}) {
                for (const double row : {block.row, block.row + block.height - 1}) {
                    box = box.joined(index.reach.moved(place({column, row})));
                }
            }
            index.blocks.set(i, box.clipped(m_picture.box()));
        }
        for (std::uint32_t i = 0; i < layer.stamps.size(); ++i) {
            const Stamp& stamp = layer.stamps[i];
            const Box box = m_brushes[stamp.sprite].bounds.moved(stamp.position).clipped(m_picture.box());
            index.stamps.set(i, box);
            count(box);
        }
        return index;
    }

    static void collectCells(const CellGrid& grid, const CellBlock& block, const Box& reach, const Box& band,
                             std::vector<Cell>& cells) {
        const Affine place{grid.columnStep, grid.rowStep, grid.origin};
        for (int y = 0; y < block.height; ++y) {
            const Point start = place({1.0 * block.column, 1.0 * (block.row + y)});
            double left = 0;
            double right = block.width;
            keepWithin(start.y, grid.columnStep.y, band.top - reach.bottom, band.bottom - reach.top, left, right);
            keepWithin(start.x, grid.columnStep.x, band.left - reach.right, band.right - reach.left, left, right);
            if (left >= right) continue;
            const std::uint32_t* row = block.cells.data() + static_cast<std::size_t>(y) * block.width;
            for (int x = static_cast<int>(left); x < right; ++x) {
                if (row[x] != 0) cells.push_back({block.column + x, block.row + y, row[x] - 1});
            }
        }
    }

    static void sortCells(const ArtLayer& layer, std::vector<Cell>& cells) {
        const double across = layer.order == CellOrder::LeftDown || layer.order == CellOrder::LeftUp ? -1 : 1;
        const double down = layer.order == CellOrder::RightUp || layer.order == CellOrder::LeftUp ? -1 : 1;
        const auto key = [&](const Cell& cell) {
            if (layer.order != CellOrder::TopToBottom) return std::pair(cell.row * down, cell.column * across);
            const Point place = layer.grid.at(cell.column, cell.row);
            return std::pair(place.y, place.x);
        };
        std::stable_sort(cells.begin(), cells.end(), [&](const Cell& a, const Cell& b) { return key(a) < key(b); });
    }

    const MapArt& m_art;
    Region m_picture;
    image::Image m_white{1, 1, false, {255, 255, 255, 255}};
    std::vector<image::Image> m_images;
    std::vector<Brush> m_brushes;
    std::vector<LayerIndex> m_layers;
};

}  // namespace

std::unique_ptr<image::RowSource> openMapArt(const Level& level, image::Budget& budget) {
    assert(level.art);
    if (!level.art->problems.empty()) throw Failure(level.art->problems.front());
    if (auto single = openSingleImage(level, budget)) return single;
    return std::make_unique<MapSource>(level, budget);
}

}  // namespace lightbake::render
