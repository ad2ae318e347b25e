#include "frame.hpp"

namespace lightbake::runtime {

void Batch::add(std::span<const Corner> corners, sf::Color color) {
    sf::Vertex vertex;
    vertex.color = color;
    for (std::size_t last = 2; last < corners.size(); ++last) {
        for (const Corner* corner : {corners.data(), &corners[last - 1], &corners[last]}) {
            vertex.position = {static_cast<float>(corner->position.x), static_cast<float>(corner->position.y)};
            vertex.texCoords = {static_cast<float>(corner->texel.x), static_cast<float>(corner->texel.y)};
            m_vertices.push_back(vertex);
        }
    }
}

void Batch::add(const geometry::Box& box, geometry::Vec texel, sf::Color color) {
    const auto corner = [&](double across, double down) {
        return Corner{{box.left + across, box.top + down}, {texel.x + across, texel.y + down}};
    };
    const std::array corners{corner(0, 0), corner(box.width(), 0), corner(box.width(), box.height()),
                             corner(0, box.height())};
    add(corners, color);
}

void Frame::clear() {
    bare.clear();
    for (Layer* layer : {&tiles, &added, &subtracted, &liveTiles}) {
        for (Batch& batch : layer->pages) batch.clear();
        layer->stamps.clear();
    }
    hasSprites = false;
}

void Frame::reservePages(std::size_t count) {
    for (Layer* layer : {&tiles, &added, &subtracted, &liveTiles}) layer->pages.resize(count);
}

}  // namespace lightbake::runtime
