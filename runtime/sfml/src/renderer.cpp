#include "renderer.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <lightbake/engine/stamps.hpp>
#include <lightbake/sfml_versions.hpp>
#include <utility>

#include "camera.hpp"

namespace lightbake::runtime {

using Clock = std::chrono::steady_clock;

// The tiles of bounce get 1 / bounceShare of the atlas budget.
constexpr std::size_t bounceShare = 4;

Renderer::Renderer(engine::World& world) : m_world(world) {
    setMemoryBudget(std::size_t{128} << 20);
}

void Renderer::setMemoryBudget(std::size_t bytes) {
    if (m_atlasBudget == bytes - bytes / 4) return;
    m_world.setShadowBudget(bytes / 4);
    m_atlasBudget = bytes - bytes / 4;
    m_world.setBounceMemory(m_atlasBudget / bounceShare);
    m_compositor.reset();
    dropPlanner();
}

void Renderer::setMaximumTextureSize(unsigned pixels) {
    const unsigned side = std::max<unsigned>(pixels, engine::stampSheetSide);
    if (std::exchange(m_maxTextureSide, side) == side) return;
    m_compositor.reset();
    dropPlanner();
}

Compositor& Renderer::compositor() {
    if (!m_compositor) m_compositor = Compositor::create(m_maxTextureSide);
    return *m_compositor;
}

engine::FramePlanner& Renderer::planner() {
    const Size pageSize = Compositor::pageSizeFor(m_compositor ? m_compositor->maxTextureSide() : m_maxTextureSide);
    const bool hasBounce = m_world.scene().shadeParams().bounce != nullptr;
    const engine::Planes planes{m_world.scene().mayGlow(), m_normals != nullptr};
    if (m_planner && pageSize == m_pageSize && planes == m_planes && (m_leftRoomForBounce || !hasBounce))
        return *m_planner;
    dropPlanner();
    m_pageSize = pageSize;
    m_planes = planes;
    m_leftRoomForBounce = hasBounce;
    const std::size_t budget = m_atlasBudget - (hasBounce ? m_atlasBudget / bounceShare : 0);
    m_planner = std::make_unique<engine::FramePlanner>(m_world, pageSize, planes, budget,
                                                       std::bind_front(&Renderer::upload, this));
    return *m_planner;
}

void Renderer::dropPlanner() {
    m_planner.reset();
    m_queue.clear();
    m_queuedBytes = 0;
}

void Renderer::upload(engine::Plane plane, std::size_t page, const Region& texels, const std::uint8_t* pixels) {
    if (m_isPreparing) {
        const std::size_t bytes = std::size_t{4} * texels.width * texels.height;
        m_queue.push_back({plane, page, texels, {pixels, pixels + bytes}});
        m_queuedBytes += bytes;
        return;
    }
    const Clock::time_point start = Clock::now();
    m_compositor->upload(plane, page, texels, pixels);
    m_uploadTime += Clock::now() - start;
}

void Renderer::prepare(const Box& area, double worldPerPixel) {
    // A game that never draws must not pile them up.
    if (m_queuedBytes > m_atlasBudget) dropPlanner();
    const double step = stepFor(worldPerPixel, m_world.scene().settings().pixelSize);
    m_isPreparing = true;
    planner().prepare(Region::within(area.grown(2 * step), step));
    m_isPreparing = false;
}

void Renderer::draw(sf::RenderTarget& target, const sf::RenderStates& states, Compositor::Output output) {
    m_statistics = {};
    const sf::View& view = target.getView();
    const auto camera =
        cameraOf(view, sfml::sizeOf(target.getViewport(view)), states.transform, m_world.scene().settings().pixelSize);
    if (!camera || camera->cells.empty()) return;
    Compositor& textures = compositor();
    engine::FramePlanner& frames = planner();

    m_isPreparing = false;
    m_uploadTime = {};
    const Clock::time_point start = Clock::now();
    const auto queued = static_cast<int>(m_queue.size());
    for (const QueuedUpload& painted : std::exchange(m_queue, {}))
        upload(painted.plane, painted.page, painted.texels, painted.pixels.data());
    m_queuedBytes = 0;
    const engine::Frame& frame = frames.plan(camera->cells, m_statistics);
    m_statistics.uploads += queued;
    m_statistics.ownTime = Clock::now() - start - m_uploadTime;
    textures.draw(frame, *camera, target, states, output, m_normals, m_statistics);
    m_statistics.driverTime = Clock::now() - start - m_statistics.ownTime;
}

const sf::Texture* Renderer::drawLight(sf::View view, Point size, const sf::RenderStates& states) {
    if (!(size.x > 0 && size.y > 0 && std::isfinite(size.x + size.y))) return nullptr;
    size = size * std::min(1.0, compositor().maxTextureSide() / std::max(size.x, size.y));
    const auto texels = [](double side) { return static_cast<unsigned>(std::max(1.0, std::round(side))); };
    sf::RenderTexture* const target = compositor().clearedLightTexture({texels(size.x), texels(size.y)});
    if (!target) return nullptr;
    view.setViewport({{0, 0}, {1, 1}});
    target->setView(view);
    draw(*target, states, Compositor::Output::Light);
    target->display();
    return &target->getTexture();
}

}  // namespace lightbake::runtime
