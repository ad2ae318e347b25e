#include "draw_order.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/aseprite.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>
#include <numeric>
#include <set>
#include <tuple>

#include "faults.hpp"

namespace lightbake::aseprite {
namespace {

std::uint64_t pixelsIn(const Region& area) {
    return static_cast<std::uint64_t>(area.width) * area.height;
}

/// Of the groups that are open at one time.
std::uint64_t groupPixelsOf(const std::vector<DrawStep>& steps) {
    std::uint64_t pixels = 0;
    for (const DrawStep& step : steps) {
        if (!step.inside.empty()) pixels = std::max(pixels, pixelsIn(step.area) + groupPixelsOf(step.inside));
    }
    return pixels;
}

class DrawPlanner {
public:
    explicit DrawPlanner(const Sprite& sprite) : m_sprite(sprite), m_members(sprite.layers.size()) {
        for (std::size_t index = 0; index < sprite.layers.size(); ++index) {
            const std::optional<std::size_t> parent = sprite.layers[index].parent;
            (parent && sprite.composesGroups ? m_members[*parent] : m_outermost).push_back(index);
        }
    }

    DrawOrder plan() {
        DrawOrder order{stepsOf(m_outermost)};
        order.workingBytes = sizeof(Pixel) * (m_tilePixels + groupPixelsOf(order.steps));
        if (order.workingBytes + sizeof(Pixel) * m_sprite.width * m_sprite.height > limits::decodedImageBytes)
            failAsTooLarge(fmt::format("take at most {} MiB to flatten", limits::decodedImageBytes >> 20));
        return order;
    }

private:
    /// A z-index moves a cel by that many layers, hidden ones and groups included.
    std::vector<DrawStep> stepsOf(const std::vector<std::size_t>& layers) {
        std::vector<int> places(layers.size());
        std::iota(places.begin(), places.end(), 0);
        std::ranges::sort(places, {}, [&](int place) {
            const Layer& layer = m_sprite.layers[layers[place]];
            const int zIndex = layer.cel ? layer.cel->zIndex : 0;
            return std::tuple(!layer.isBackground, place + zIndex, zIndex);
        });
        std::vector<DrawStep> steps;
        for (const int place : places) {
            const Layer& layer = m_sprite.layers[layers[place]];
            DrawStep step{&layer, layer.cel ? areaOf(layer, *layer.cel) : Region(), stepsOf(m_members[layers[place]])};
            for (const DrawStep& member : step.inside) step.area = boundsOf(step.area, member.area);
            if (step.area.empty()) continue;
            if (layer.kind != Layer::Kind::Image) spend(pixelsIn(step.area));
            if (layer.cel) spend(pixelsIn(layer.cel->box));
            steps.push_back(std::move(step));
        }
        return steps;
    }

    static Region boundsOf(const Region& sofar, const Region& more) {
        if (sofar.empty()) return more;
        const int left = std::min(sofar.x, more.x);
        const int top = std::min(sofar.y, more.y);
        return {left, top, std::max(sofar.right(), more.right()) - left, std::max(sofar.bottom(), more.bottom()) - top};
    }

    Region areaOf(const Layer& layer, const Cel& cel) {
        Region box = cel.box;
        if (layer.kind == Layer::Kind::Tilemap) {
            const Tileset& tileset = tilesetOf(layer);
            const auto side = [](std::int64_t tiles, int tile) {
                return static_cast<int>(std::min<std::int64_t>(tiles * tile, limits::side));
            };
            box = {box.x, box.y, side(box.width, tileset.width), side(box.height, tileset.height)};
        }
        return box.clipped({0, 0, m_sprite.width, m_sprite.height});
    }

    const Tileset& tilesetOf(const Layer& layer) {
        const auto found = m_sprite.tilesets.find(layer.tileset);
        if (found == m_sprite.tilesets.end())
            failAsDamaged(fmt::format("the layer {} has no tileset", inQuotes(layer.name)));
        const Tileset& tileset = found->second;
        if (!tileset.data)
            failAsUnsupported(fmt::format("the tiles of the layer {} are in another file", inQuotes(layer.name)));
        if (m_usedTilesets.insert(layer.tileset).second) {
            spend(tileset.pixels());
            m_tilePixels += tileset.pixels();
        }
        return tileset;
    }

    void spend(std::uint64_t pixels) {
        if (pixels > m_pixelsLeft)
            failAsTooLarge(fmt::format("have at most {} pixels in the layers and tilesets that it shows", maxPixels));
        m_pixelsLeft -= pixels;
    }

    const Sprite& m_sprite;
    std::vector<std::size_t> m_outermost;
    std::vector<std::vector<std::size_t>> m_members;  ///< Of each group that is flattened alone.
    std::set<std::uint32_t> m_usedTilesets;
    std::uint64_t m_tilePixels = 0;
    std::uint64_t m_pixelsLeft = maxPixels;
};

}  // namespace

DrawOrder drawOrderOf(const Sprite& sprite) {
    return DrawPlanner(sprite).plan();
}

}  // namespace lightbake::aseprite
