#include "renderer.hpp"

#include <algorithm>

#include <lightbake/sfml_versions.hpp>
#include "camera.hpp"
#include "stamps.hpp"

namespace lightbake::runtime {

using Clock = std::chrono::steady_clock;

Renderer::Renderer(World& world) : m_world(world) {
    setMemoryBudget(std::size_t{128} << 20);
}

void Renderer::setMemoryBudget(std::size_t bytes) {
    m_world.setShadowBudget(bytes / 4);
    m_atlasBudget = bytes - bytes / 4;
    m_compositor.reset();
}

void Renderer::setMaximumTextureSize(unsigned pixels) {
    m_mostTextureSide = std::max<unsigned>(pixels, stampSheetSide);
    m_compositor.reset();
}

void Renderer::prepare() {
    m_compositor = Compositor::create(m_mostTextureSide);
    const auto upload = [this](const Patch& patch, const std::uint8_t* pixels) {
        const Clock::time_point start = Clock::now();
        m_compositor->upload(patch, pixels);
        m_uploadTime += Clock::now() - start;
    };
    m_planner = std::make_unique<FramePlanner>(m_world, m_compositor->pageSide(), m_atlasBudget, upload);
}

void Renderer::draw(sf::RenderTarget& target, const sf::RenderStates& states) {
    m_statistics = {};
    const sf::View& view = target.getView();
    const auto camera =
        cameraOf(view, sfml::sizeOf(target.getViewport(view)), states.transform, m_world.settings().pixelSize);
    if (!camera || camera->cells.empty()) return;
    if (!m_compositor) prepare();

    m_uploadTime = {};
    const Clock::time_point start = Clock::now();
    const Frame& frame = m_planner->plan(camera->cells, m_statistics);
    m_statistics.ownTime = Clock::now() - start - m_uploadTime;
    m_compositor->draw(frame, *camera, target, states, m_statistics);
    m_statistics.driverTime = Clock::now() - start - m_statistics.ownTime;
}

}  // namespace lightbake::runtime
