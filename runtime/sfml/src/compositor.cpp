#include "compositor.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <lightbake/engine/stamps.hpp>
#include <lightbake/sfml_conversions.hpp>
#include <lightbake/sfml_versions.hpp>

#include "srgb_pause.hpp"

namespace lightbake::runtime {
namespace {

using Factor = sf::BlendMode::Factor;
using Equation = sf::BlendMode::Equation;

std::atomic<bool> isExiting = false;

sf::BlendMode colorBlend(Factor source, Factor destination, Equation equation = Equation::Add) {
    return {source, destination, equation, Factor::Zero, Factor::One, Equation::Add};
}

sf::BlendMode alphaBlend(Factor source, Factor destination) {
    return {Factor::Zero, Factor::One, Equation::Add, source, destination, Equation::Add};
}

sf::BlendMode blendOf(const Settings& settings, Compositor::Output output) {
    if (output == Compositor::Output::Light)
        return colorBlend(Factor::Zero, settings.mode == Mode::Reveal ? Factor::SrcAlpha : Factor::SrcColor);
    if (settings.mode == Mode::Reveal) return colorBlend(Factor::OneMinusSrcAlpha, Factor::SrcAlpha);
    // Scene times light, plus light times scene, doubles light that was halved.
    return colorBlend(Factor::DstColor, settings.overbright ? Factor::SrcColor : Factor::Zero);
}

}  // namespace

void Compositor::Deleter::operator()(Compositor* compositor) const {
    if (!isExiting) {
        delete compositor;
        return;
    }
    // Kept reachable, so that leak checkers stay quiet.
    static auto* const abandoned = new std::vector<Compositor*>;
    abandoned->push_back(compositor);
}

Compositor::Pointer Compositor::create(unsigned maxTextureSide) {
    Pointer compositor(new Compositor(maxTextureSide));
    // This runs before the destructor of any manager with static lifetime that exists by now.
    std::atexit([] { isExiting = true; });
    return compositor;
}

Compositor::Compositor(unsigned maxTextureSide) : m_maxSide(std::min(maxTextureSide, sf::Texture::getMaximumSize())) {}

Size Compositor::pageSizeFor(unsigned maxTextureSide) {
    const int side = static_cast<int>(std::clamp<unsigned>(maxTextureSide, engine::tileSide, 4096));
    return {side == 4096 ? 1024 : std::min(side, 2048), side};
}

bool Compositor::makePages(std::size_t count) {
    const Size size = pageSizeFor(m_maxSide);
    while (m_pages.size() < count) {
        if (sfml::create(m_pages.emplace_back(), sf::Vector2u(sf::Vector2i(size.width, size.height)))) continue;
        m_pages.pop_back();
        return false;
    }
    return true;
}

void Compositor::upload(std::size_t page, const Region& texels, const std::uint8_t* pixels) {
    if (!makePages(page + 1)) return;
    sfml::upload(m_pages[page], pixels, sf::Vector2u(sf::Vector2i(texels.width, texels.height)),
                 sf::Vector2u(sf::Vector2i(texels.x, texels.y)));
}

sf::RenderTexture* Compositor::clearedLightTexture(sf::Vector2u size) {
    if (!m_light) m_light = std::make_unique<sf::RenderTexture>();
    if (m_light->getSize() != size && !sfml::create(*m_light, size)) return nullptr;
    sfml::followNewContext(*m_light);
    m_light->clear(sf::Color::White);
    return m_light.get();
}

const sf::Texture& Compositor::stampSheet() {
    if (m_stamps.getSize().x == 0 && sfml::create(m_stamps, {engine::stampSheetSide, engine::stampSheetSide})) {
        m_stamps.update(engine::paintStampSheet().rgba.data());
        m_stamps.setSmooth(true);
    }
    return m_stamps;
}

void Compositor::draw(const engine::Frame& frame, const Camera& camera, sf::RenderTarget& target,
                      sf::RenderStates states, Output output, DrawStatistics& statistics) {
    if (!makePages(frame.tiles.pages.size())) return;
    m_drawCalls = m_spriteDrawCalls = 0;
    const sf::View gameView = target.getView();
    const sf::Vector2f screen(sfml::sizeOf(target.getViewport(gameView)));
    sf::View pixels = gameView;
    pixels.setCenter(screen / 2.F);
    pixels.setSize(screen);
    sfml::setDegrees(pixels, 0);
    target.setView(pixels);

    states.transform = camera.toScreen;
    states.blendMode = blendOf(frame.settings, output);
    states.shader = nullptr;
    sfml::countTexturesInPixels(states);
    if (camera.aligned && !frame.hasSprites && frame.settings.mode == Mode::Multiply) {
        const SrgbPause pause(target);
        drawBatch(frame.bare, nullptr, target, states);
        drawLayer(frame.tiles, target, states);
        drawLayer(frame.liveTiles, target, states);
    } else {
        drawThroughBuffer(frame, camera, target, states);
    }
    target.setView(gameView);

    statistics.drawCalls = m_drawCalls;
    statistics.spriteDrawCalls = m_spriteDrawCalls;
    const sf::Vector2u buffer = m_buffer ? m_buffer->getSize() : sf::Vector2u();
    statistics.largestTexture =
        std::max({m_pages.empty() ? 0 : m_pages.front().getSize().y, m_stamps.getSize().x, buffer.x, buffer.y});
}

/// A view that exceeds the maximum texture size is drawn in parts.
void Compositor::drawThroughBuffer(const engine::Frame& frame, const Camera& camera, sf::RenderTarget& target,
                                   sf::RenderStates states) {
    const Region all{0, 0, camera.cells.width, camera.cells.height, 1};
    const int margin = camera.aligned ? 0 : 1;
    const int side = static_cast<int>(m_maxSide) - 2 * margin;
    const Color& darkness = frame.settings.darkness;
    const Rgba8 tint =
        toRgba8(frame.settings.mode == Mode::Reveal ? Color{darkness.r, darkness.g, darkness.b, 1} : Color{});
    for (int y = 0; y < all.height; y += side) {
        for (int x = 0; x < all.width; x += side) {
            const Region part = all.clipped({x, y, side, side});
            const Region held = all.clipped({x - margin, y - margin, side + 2 * margin, side + 2 * margin});
            if (!fillBuffer(frame, held)) return;
            if (m_buffer->isSmooth() != camera.smooth) m_buffer->setSmooth(camera.smooth);
            m_quad.clear();
            m_quad.add(part.box(), {static_cast<double>(x - held.x), static_cast<double>(y - held.y)}, tint);
            const SrgbPause pause(target);
            drawBatch(m_quad, &m_buffer->getTexture(), target, states);
        }
    }
}

bool Compositor::fillBuffer(const engine::Frame& frame, const Region& cells) {
    const sf::Vector2u needed(sf::Vector2i(cells.width, cells.height));
    sf::Vector2u size = m_buffer ? m_buffer->getSize() : sf::Vector2u();
    if (size.x < needed.x || size.y < needed.y) {
        // Round up, or a zoom would reallocate it each frame.
        const auto roomy = [this](unsigned side) { return std::min((side + 127) / 128 * 128, m_maxSide); };
        size = {std::max(size.x, roomy(needed.x)), std::max(size.y, roomy(needed.y))};
        m_buffer = std::make_unique<sf::RenderTexture>();
        if (!sfml::create(*m_buffer, size)) {
            m_buffer.reset();
            return false;
        }
    }
    const sf::Vector2f extent(needed);
    sf::View view(sf::Vector2f(sf::Vector2i(cells.x, cells.y)) + extent / 2.F, extent);
    view.setViewport({{0, 0}, {extent.x / static_cast<float>(size.x), extent.y / static_cast<float>(size.y)}});
    sfml::followNewContext(*m_buffer);
    m_buffer->setView(view);
    const auto [red, green, blue, alpha] = frame.background;
    m_buffer->clear({red, green, blue, alpha});

    const bool reveals = frame.settings.mode == Mode::Reveal;
    const sf::BlendMode replace = reveals ? alphaBlend(Factor::One, Factor::Zero) : sf::BlendNone;
    // Each hole uncovers its share of what is still covered.
    const sf::BlendMode add =
        reveals ? alphaBlend(Factor::One, Factor::OneMinusSrcAlpha) : sf::BlendMode(Factor::One, Factor::One);
    drawBatch(frame.skies, nullptr, *m_buffer, replace);
    drawLayer(frame.tiles, *m_buffer, replace);
    const int callsBefore = m_drawCalls;
    drawLayer(frame.added, *m_buffer, add);
    drawLayer(frame.subtracted, *m_buffer, colorBlend(Factor::One, Factor::One, Equation::ReverseSubtract));
    m_spriteDrawCalls += m_drawCalls - callsBefore;
    drawLayer(frame.liveTiles, *m_buffer, replace);
    m_buffer->display();
    return true;
}

void Compositor::drawLayer(const engine::Layer& layer, sf::RenderTarget& target, sf::RenderStates states) {
    for (std::size_t page = 0; page < layer.pages.size(); ++page) {
        drawBatch(layer.pages[page], &m_pages[page], target, states);
    }
    if (!layer.stamps.vertices().empty()) drawBatch(layer.stamps, &stampSheet(), target, states);
}

void Compositor::drawBatch(const engine::Batch& batch, const sf::Texture* texture, sf::RenderTarget& target,
                           sf::RenderStates states) {
    if (batch.vertices().empty()) return;
    states.texture = texture;
    m_vertices.resize(std::max(m_vertices.size(), batch.vertices().size()));
    std::ranges::transform(batch.vertices(), m_vertices.begin(), [](const engine::Vertex& from) {
        return sf::Vertex{
            {from.x, from.y}, {from.color[0], from.color[1], from.color[2], from.color[3]}, {from.u, from.v}};
    });
    target.draw(m_vertices.data(), batch.vertices().size(), sf::PrimitiveType::Triangles, states);
    ++m_drawCalls;
}

}  // namespace lightbake::runtime
