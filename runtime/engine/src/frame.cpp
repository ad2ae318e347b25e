#include <lightbake/engine/frame.hpp>

namespace lightbake::engine {

void Batch::add(std::span<const Corner> corners, Rgba8 color) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    for (std::size_t last = 2; last < corners.size(); ++last) {
        for (const auto& [position, texel] : {corners[0], corners[last - 1], corners[last]}) {
            m_vertices.push_back({narrow(position.x), narrow(position.y), color, narrow(texel.x), narrow(texel.y)});
        }
    }
}

void Batch::add(const Box& box, Point texel, Rgba8 color) {
    const auto corner = [&](double across, double down) {
        return Corner{{box.left + across, box.top + down}, texel + Point{across, down}};
    };
    const std::array corners{corner(0, 0), corner(box.width(), 0), corner(box.width(), box.height()),
                             corner(0, box.height())};
    add(corners, color);
}

void Frame::clear() {
    bare.clear();
    skies.clear();
    for (Layer* layer : {&tiles, &added, &subtracted, &liveTiles, &glow}) {
        for (Batch& batch : layer->pages) batch.clear();
        layer->stamps.clear();
    }
    hasSprites = hasGlow = false;
}

void Frame::reservePages(std::size_t count) {
    for (Layer* layer : {&tiles, &added, &subtracted, &liveTiles, &glow}) layer->pages.resize(count);
}

}  // namespace lightbake::engine
