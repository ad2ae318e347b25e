#include "render/map_art.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cassert>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/normal_maps.hpp>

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

/// Flat where the image has no normal map.
image::Image decodeNormals(const ArtImage& art, image::Budget& budget) {
    image::Image shown = decodePremultiplied(art, budget);
    image::Image normals;
    if (!art.normals.empty()) {
        normals = image::decode(art.normals, budget);
        checkNormalMapSize(art.normals, {normals.width, normals.height}, {shown.width, shown.height});
    }
    for (std::size_t at = 0; at < shown.rgba.size(); at += 4) {
        for (std::size_t channel = 0; channel < 2; ++channel) {
            const int slope = normals.rgba.empty() ? 0 : (normals.rgba[at + channel] - 128) * normals.rgba[at + 3];
            shown.rgba[at + channel] =
                static_cast<std::uint8_t>(((128 * 255 + slope) * shown.rgba[at + 3] + 255 * 255 / 2) / (255 * 255));
        }
        shown.rgba[at + 2] = shown.rgba[at + 3];
    }
    return shown;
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

/// A map whose images are decoded, and whose layers are indexed.
class MapPainter {
public:
    enum class Paint { Art, Normals };

    MapPainter(const Level& level, Paint paint, image::Budget& budget)
        : m_art(*level.art),
          m_paint(paint),
          m_picture{static_cast<int>(level.origin.x), static_cast<int>(level.origin.y), level.size->width,
                    level.size->height},
          m_images(m_art.images.size()) {
        if (!m_art.problems.empty()) throw Failure(m_art.problems.front());
        const auto decode = paint == Paint::Art ? decodePremultiplied : decodeNormals;
        forEachInParallel(m_images.size(), {}, [&](std::size_t i) { m_images[i] = decode(m_art.images[i], budget); });
        if (paint == Paint::Normals) m_plain.rgba = {128, 128, 255, 255};
        m_brushes.reserve(m_art.sprites.size());
        for (const Sprite& sprite : m_art.sprites) {
            Brush& brush =
                m_brushes.emplace_back(sprite.image == Sprite::plain ? makeBrush(sprite, m_plain, level.path)
                                                                     : makeBrush(sprite, m_images[sprite.image],
                                                                                 m_art.images[sprite.image].path));
            if (paint == Paint::Normals)
                brush.normalTurn = turnOfNormals(brush.toSource.inverse(), level.settings.normalGreen);
        }
        double pixels = 0;
        for (const ArtLayer& layer : m_art.layers) m_layers.push_back(indexLayer(layer, pixels));
        if (pixels > static_cast<double>(limits::lightPixels)) {
            throw Failure(codes::limitExceeded, level.path,
                          "the map's tiles and images add up to more than 2^40 pixels",
                          "leave layers out with \"hide\", or use --light-only");
        }
    }

    [[nodiscard]] const Region& picture() const { return m_picture; }

    /// Draws the layers from `first` up to `end`.
    void draw(std::size_t first, std::size_t end, const Region& area, const image::Rows& rows) const {
        const Region world{area.x + m_picture.x, area.y + m_picture.y, area.width, area.height};
        const Box box = world.box();
        Canvas canvas(world, rows);
        std::vector<std::uint32_t> found;
        std::vector<Cell> cells;
        for (std::size_t i = first; i < end; ++i) {
            const ArtLayer& layer = m_art.layers[i];
            // A layer that only tints what is under it has no surface of its own.
            if (m_paint == Paint::Normals && (layer.isUnlit || layer.blend != LayerBlend::Normal)) continue;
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
    Paint m_paint;
    Region m_picture;
    image::Image m_plain{1, 1, false, {255, 255, 255, 255}};
    std::vector<image::Image> m_images;
    std::vector<Brush> m_brushes;
    std::vector<LayerIndex> m_layers;
};

class LayerSource final : public image::RowSource {
public:
    LayerSource(std::shared_ptr<const MapPainter> painter, std::size_t first, std::size_t end, bool isOpaque)
        : m_painter(std::move(painter)), m_first(first), m_end(end), m_isOpaque(isOpaque) {}

    [[nodiscard]] image::Info info() const override {
        return {m_painter->picture().width, m_painter->picture().height, !m_isOpaque};
    }

    void draw(const Region& area, image::Buffer& /*fetched*/, const image::Rows& rows) override {
        m_painter->draw(m_first, m_end, area, rows);
    }

private:
    std::shared_ptr<const MapPainter> m_painter;
    std::size_t m_first;
    std::size_t m_end;
    bool m_isOpaque;
};

}  // namespace

std::unique_ptr<image::RowSource> openMapArt(const Level& level, image::Budget& budget) {
    assert(level.art);
    if (auto single = level.art->problems.empty() ? openSingleImage(level, budget) : nullptr) return single;
    return std::make_unique<LayerSource>(std::make_shared<MapPainter>(level, MapPainter::Paint::Art, budget), 0,
                                         level.art->layers.size(), level.art->opaque);
}

std::vector<MapRun> openMapRuns(const Level& level, image::Budget& budget) {
    const std::vector<ArtLayer>& layers = level.art->layers;
    std::vector<MapRun> runs;
    if (std::ranges::none_of(layers, &ArtLayer::isUnlit)) {
        runs.push_back({openMapArt(level, budget)});
        return runs;
    }
    const auto painter = std::make_shared<MapPainter>(level, MapPainter::Paint::Art, budget);
    for (std::size_t first = 0, end = 0; first < layers.size(); first = end) {
        // An unlit layer that is added or multiplied must meet the picture as it is lit.
        const auto standsAlone = [&](std::size_t layer) {
            return first > 0 && layers[layer].blend != LayerBlend::Normal && (layers[layer].isUnlit || layer == first);
        };
        for (++end; end < layers.size() && layers[end].isUnlit == layers[first].isUnlit && !standsAlone(first) &&
                    !standsAlone(end);)
            ++end;
        runs.push_back({std::make_unique<LayerSource>(painter, first, end, first == 0 && level.art->opaque),
                        layers[first].isUnlit, layers[first].blend});
    }
    if (runs.size() <= limits::artRuns) return runs;
    throw Failure(codes::limitExceeded, level.path,
                  fmt::format("lit and unlit layers may take turns at most {} times", limits::artRuns),
                  R"(name fewer layers in "unlit", or move them together)");
}

std::unique_ptr<image::RowSource> openMapNormals(const Level& level, image::Budget& budget) {
    return std::make_unique<LayerSource>(std::make_shared<MapPainter>(level, MapPainter::Paint::Normals, budget), 0,
                                         level.art->layers.size(), false);
}

void checkNormalMapSize(const std::filesystem::path& normals, Size size, Size ofArt) {
    if (size == ofArt) return;
    throw Failure(codes::badImage, normals,
                  fmt::format("this normal map is {} by {} pixels, and its art is {} by {}", size.width, size.height,
                              ofArt.width, ofArt.height),
                  "export it at the size of the art");
}

}  // namespace lightbake::render
