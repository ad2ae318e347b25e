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

using engine::Plane;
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

/// Haze shows as far as the art does, so a world that is drawn on a transparent target keeps its outline.
sf::RenderStates forGlow(sf::RenderStates states) {
    states.blendMode = colorBlend(Factor::DstAlpha, Factor::One);
    return states;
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

bool Compositor::makePages(Plane plane, std::size_t count) {
    const Size size = pageSizeFor(m_maxSide);
    std::deque<sf::Texture>& pages = pagesOf(plane);
    while (pages.size() < count) {
        if (sfml::create(pages.emplace_back(), sf::Vector2u(sf::Vector2i(size.width, size.height)))) continue;
        pages.pop_back();
        return false;
    }
    return true;
}

NormalShaders* Compositor::normalShaders() {
    if (!m_normalShaders) m_normalShaders = NormalShaders::create();
    return m_normalShaders->get();
}

void Compositor::upload(Plane plane, std::size_t page, const Region& texels, const std::uint8_t* pixels) {
    if (!makePages(plane, page + 1)) return;
    sfml::upload(pagesOf(plane)[page], pixels, sf::Vector2u(sf::Vector2i(texels.width, texels.height)),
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
                      sf::RenderStates states, Output output, const sf::Texture* normals, DrawStatistics& statistics) {
    const bool lightsScene = output == Output::LitScene && frame.settings.mode == Mode::Multiply;
    const Looks looks{lightsScene && normals && normalShaders() ? normals : nullptr, lightsScene && frame.hasGlow};
    const auto hasPages = [&](Plane plane) { return makePages(plane, frame.tiles.pages.size()); };
    if (!hasPages(Plane::Light) || (looks.hasGlow && !hasPages(Plane::Glow)) ||
        (looks.normals && !(hasPages(Plane::DirectionX) && hasPages(Plane::DirectionY))))
        return;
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
        drawDirectly(frame, looks, target, states);
    } else {
        drawThroughBuffers(frame, looks, camera, target, states);
    }
    target.setView(gameView);

    statistics.drawCalls = m_drawCalls;
    statistics.spriteDrawCalls = m_spriteDrawCalls;
    const sf::Vector2u buffer = bufferOf(Plane::Light) ? bufferOf(Plane::Light)->getSize() : sf::Vector2u();
    const std::deque<sf::Texture>& pages = pagesOf(Plane::Light);
    statistics.largestTexture =
        std::max({pages.empty() ? 0 : pages.front().getSize().y, m_stamps.getSize().x, buffer.x, buffer.y});
}

void Compositor::drawDirectly(const engine::Frame& frame, const Looks& looks, sf::RenderTarget& target,
                              const sf::RenderStates& states) {
    const SrgbPause pause(target);
    drawBatch(frame.bare, nullptr, target, states);
    for (const engine::Layer* layer : {&frame.tiles, &frame.liveTiles}) {
        if (!looks.normals) drawLayer(*layer, target, states);
        for (std::size_t page = 0; looks.normals && page < layer->pages.size(); ++page) {
            if (layer->pages[page].vertices().empty()) continue;
            const NormalShaders::Light light{pagesOf(Plane::Light)[page], pagesOf(Plane::DirectionX)[page],
                                             pagesOf(Plane::DirectionY)[page]};
            drawBatch(layer->pages[page], looks.normals, target,
                      normalShaders()->reliefStates(states, target, *looks.normals, light, frame.settings));
        }
    }
    if (looks.hasGlow) drawLayer(frame.glow, target, forGlow(states), Plane::Glow);
}

/// A view that exceeds the maximum texture size is drawn in parts.
void Compositor::drawThroughBuffers(const engine::Frame& frame, const Looks& looks, const Camera& camera,
                                    sf::RenderTarget& target, const sf::RenderStates& states) {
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
            const auto fill = [&](Plane plane, bool isWanted) {
                return isWanted ? fillBuffer(plane, frame, held, camera.smooth) : nullptr;
            };
            const sf::Texture* const light = fill(Plane::Light, true);
            const sf::Texture* const directionX = fill(Plane::DirectionX, looks.normals != nullptr);
            const sf::Texture* const directionY = fill(Plane::DirectionY, looks.normals != nullptr);
            const sf::Texture* const glow = fill(Plane::Glow, looks.hasGlow);
            if (!light) return;
            m_quad.clear();
            m_quad.add(part.box(), {static_cast<double>(x - held.x), static_cast<double>(y - held.y)}, tint);
            const SrgbPause pause(target);
            if (directionX && directionY) {
                drawBatch(m_quad, looks.normals, target,
                          normalShaders()->reliefStates(states, target, *looks.normals,
                                                        {*light, *directionX, *directionY, true}, frame.settings));
            } else {
                drawBatch(m_quad, light, target, states);
            }
            if (glow) drawBatch(m_quad, glow, target, forGlow(states));
        }
    }
}

const sf::Texture* Compositor::fillBuffer(Plane plane, const engine::Frame& frame, const Region& cells, bool isSmooth) {
    std::unique_ptr<sf::RenderTexture>& buffer = bufferOf(plane);
    const sf::Vector2u needed(sf::Vector2i(cells.width, cells.height));
    // Round up, or a zoom would reallocate it each frame.
    const auto roomy = [this](unsigned side) { return std::min((side + 127) / 128 * 128, m_maxSide); };
    m_bufferSize = {std::max(m_bufferSize.x, roomy(needed.x)), std::max(m_bufferSize.y, roomy(needed.y))};
    if (!buffer || buffer->getSize() != m_bufferSize) {
        buffer = std::make_unique<sf::RenderTexture>();
        if (!sfml::create(*buffer, m_bufferSize)) {
            buffer.reset();
            m_bufferSize = {};
            return nullptr;
        }
    }
    const sf::Vector2f extent(needed);
    sf::View view(sf::Vector2f(sf::Vector2i(cells.x, cells.y)) + extent / 2.F, extent);
    view.setViewport(
        {{0, 0}, {extent.x / static_cast<float>(m_bufferSize.x), extent.y / static_cast<float>(m_bufferSize.y)}});
    sfml::followNewContext(*buffer);
    buffer->setView(view);
    if (plane == Plane::Light) {
        drawLight(frame, *buffer);
    } else if (plane == Plane::Glow) {
        buffer->clear();
        drawLayer(frame.glow, *buffer, sf::BlendNone, plane);
    } else {
        buffer->clear({128, 128, 128});
        for (const engine::Layer* layer : {&frame.tiles, &frame.liveTiles})
            drawLayer(*layer, *buffer, sf::BlendNone, plane);
    }
    buffer->display();
    if (buffer->isSmooth() != isSmooth) buffer->setSmooth(isSmooth);
    return &buffer->getTexture();
}

void Compositor::drawLight(const engine::Frame& frame, sf::RenderTarget& buffer) {
    const auto [red, green, blue, alpha] = frame.background;
    buffer.clear({red, green, blue, alpha});
    const bool reveals = frame.settings.mode == Mode::Reveal;
    const sf::BlendMode replace = reveals ? alphaBlend(Factor::One, Factor::Zero) : sf::BlendNone;
    // Each hole uncovers its share of what is still covered.
    const sf::BlendMode add =
        reveals ? alphaBlend(Factor::One, Factor::OneMinusSrcAlpha) : sf::BlendMode(Factor::One, Factor::One);
    drawBatch(frame.skies, nullptr, buffer, replace);
    drawLayer(frame.tiles, buffer, replace);
    const int callsBefore = m_drawCalls;
    drawLayer(frame.added, buffer, add);
    drawLayer(frame.subtracted, buffer, colorBlend(Factor::One, Factor::One, Equation::ReverseSubtract));
    m_spriteDrawCalls += m_drawCalls - callsBefore;
    drawLayer(frame.liveTiles, buffer, replace);
}

void Compositor::drawLayer(const engine::Layer& layer, sf::RenderTarget& target, sf::RenderStates states, Plane plane) {
    for (std::size_t page = 0; page < layer.pages.size(); ++page) {
        drawBatch(layer.pages[page], &pagesOf(plane)[page], target, states);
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
