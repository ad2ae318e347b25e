#include <algorithm>
#include <bit>
#include <cassert>
#include <lightbake/aseprite.hpp>
#include <lightbake/image_header.hpp>

#include "draw_order.hpp"
#include "faults.hpp"
#include "row_reader.hpp"

namespace lightbake::aseprite {
namespace {

/// The pixels of a part of the sprite.
struct Canvas {
    Region area;
    Pixel* pixels = nullptr;

    [[nodiscard]] Pixel* at(int x, int y) const {
        return pixels + static_cast<std::size_t>(y - area.y) * area.width + (x - area.x);
    }
};

class Flattener {
public:
    explicit Flattener(const Sprite& sprite) : m_sprite(sprite), m_depth(static_cast<std::size_t>(sprite.mode)) {}

    void flatten(const Canvas& canvas) {
        const DrawOrder order = drawOrderOf(m_sprite);
        // On a background layer the transparent index is a colour like any other.
        const auto isShownBackground = [](const Layer& layer) { return layer.isBackground && layer.isShown; };
        if (m_sprite.mode == ColorMode::Indexed && std::ranges::any_of(m_sprite.layers, isShownBackground))
            std::fill(canvas.pixels, canvas.at(0, m_sprite.height), m_sprite.palette[m_sprite.transparentIndex]);
        draw(order.steps, canvas);
    }

private:
    void draw(const std::vector<DrawStep>& steps, const Canvas& canvas) {
        for (const DrawStep& step : steps) {
            if (!step.layer->cel) {
                drawGroup(step, canvas);
            } else if (step.layer->kind == Layer::Kind::Tilemap) {
                drawTilemap(*step.layer, *step.layer->cel, step.area, canvas);
            } else {
                drawImage(*step.layer, *step.layer->cel, step.area, canvas);
            }
        }
    }

    void drawGroup(const DrawStep& step, const Canvas& canvas) {
        const Region& area = step.area;
        std::vector<Pixel> pixels(static_cast<std::size_t>(area.width) * area.height);
        const Canvas group{area, pixels.data()};
        draw(step.inside, group);
        for (int y = area.y; y < area.bottom(); ++y) {
            blendRow({group.at(area.x, y), group.at(area.right(), y)}, step.layer->blend, step.layer->opacity,
                     canvas.at(area.x, y));
        }
    }

    void drawImage(const Layer& layer, const Cel& cel, const Region& area, const Canvas& canvas) {
        RowReader rows(cel.data, cel.isCompressed, cel.box.width * m_depth);
        for (int y = cel.box.y; y < cel.box.bottom(); ++y) {
            const std::string_view row = rows.next();
            if (y < area.y || y >= area.bottom()) continue;
            m_row.clear();
            appendPixels(row.substr((area.x - cel.box.x) * m_depth, area.width * m_depth), m_row);
            blendRow(m_row, layer.blend, scaled(cel.opacity, layer.opacity), canvas.at(area.x, y));
        }
        rows.finish();
    }

    void drawTilemap(const Layer& layer, const Cel& cel, const Region& area, const Canvas& canvas) {
        const Tileset& tileset = m_sprite.tilesets.at(layer.tileset);
        const std::vector<Pixel>& tiles = tilesOf(tileset);
        RowReader rows(cel.data, true, cel.box.width * sizeof(std::uint32_t));
        std::int64_t top = cel.box.y;
        for (int row = 0; row < cel.box.height; ++row, top += tileset.height) {
            const std::string_view entries = rows.next();
            if (top >= area.bottom()) continue;
            const auto first = static_cast<int>(top);
            for (int y = std::max(first, area.y); y < std::min(first + tileset.height, area.bottom()); ++y) {
                m_row.clear();
                for (int x = area.x - cel.box.x; x < area.right() - cel.box.x; ++x) {
                    const std::uint32_t entry = littleEndian(entries.substr(x / tileset.width * sizeof entry, 4));
                    m_row.push_back(tilePixel(tileset, tiles, cel.masks, entry, x % tileset.width, y - first));
                }
                blendRow(m_row, layer.blend, scaled(cel.opacity, layer.opacity), canvas.at(area.x, y));
            }
        }
        rows.finish();
    }

    /// As in Aseprite, an id past the tileset's end is empty.
    static Pixel tilePixel(const Tileset& tileset, const std::vector<Pixel>& tiles, const TileMasks& masks,
                           std::uint32_t entry, int x, int y) {
        const std::size_t id = (entry & masks.id) >> std::countr_zero(masks.id);
        if (id >= tileset.count || (id == 0 && tileset.zeroIsEmpty)) return {};
        if ((entry & masks.flipX) != 0) x = tileset.width - 1 - x;
        if ((entry & masks.flipY) != 0) y = tileset.height - 1 - y;
        if ((entry & masks.transpose) != 0) std::swap(x, y);
        return x < tileset.width && y < tileset.height ? tiles[(id * tileset.height + y) * tileset.width + x] : Pixel{};
    }

    const std::vector<Pixel>& tilesOf(const Tileset& tileset) {
        const auto [entry, isNew] = m_tiles.try_emplace(&tileset);
        if (!isNew) return entry->second;
        // Memory is touched only as rows arrive, so a count that claims too much costs little.
        entry->second.reserve(tileset.pixels());
        RowReader rows(tileset.data.value_or(""), true, tileset.width * m_depth);
        while (entry->second.size() < tileset.pixels()) appendPixels(rows.next(), entry->second);
        rows.finish();
        return entry->second;
    }

    void appendPixels(std::string_view bytes, std::vector<Pixel>& pixels) const {
        const std::size_t count = bytes.size() / m_depth;
        pixels.resize(pixels.size() + count);
        const auto* from = reinterpret_cast<const std::uint8_t*>(bytes.data());
        for (Pixel& pixel : std::span(pixels).last(count)) {
            if (m_sprite.mode == ColorMode::Rgba) {
                pixel = {from[0], from[1], from[2], from[3]};
            } else if (m_sprite.mode == ColorMode::Greyscale) {
                pixel = {from[0], from[0], from[0], from[1]};
            } else if (*from != m_sprite.transparentIndex) {
                pixel = m_sprite.palette[*from];
            }
            from += m_depth;
        }
    }

    const Sprite& m_sprite;
    std::size_t m_depth;  ///< The file's bytes for a pixel.
    std::vector<Pixel> m_row;
    std::map<const Tileset*, std::vector<Pixel>> m_tiles;
};

template <typename Work>
auto blamingFile(const std::filesystem::path& name, const Work& work) {
    try {
        return work();
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        throw Failure(fault.code, name, fault.message, fault.help);
    }
}

}  // namespace

Summary inspect(std::string_view bytes, const std::filesystem::path& name) {
    return blamingFile(name, [bytes] {
        const Sprite sprite = parseSprite(bytes);
        return Summary{{sprite.width, sprite.height, true}, drawOrderOf(sprite).workingBytes};
    });
}

void flatten(std::string_view bytes, const std::filesystem::path& name, image::Image& picture) {
    blamingFile(name, [&] {
        const Sprite sprite = parseSprite(bytes);
        assert(picture.rgba.size() == sizeof(Pixel) * sprite.width * sprite.height);
        Flattener(sprite).flatten({{0, 0, sprite.width, sprite.height}, reinterpret_cast<Pixel*>(picture.rgba.data())});
    });
}

image::Image decode(std::string_view bytes, const std::filesystem::path& name) {
    const image::Info info = inspect(bytes, name).info;
    image::Image picture{info.width, info.height, info.alpha,
                         std::vector<std::uint8_t>(sizeof(Pixel) * info.width * info.height)};
    flatten(bytes, name, picture);
    return picture;
}

}  // namespace lightbake::aseprite
