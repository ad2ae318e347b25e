#include "renderer.hpp"

#include <algorithm>
#include <lightbake/engine/stamps.hpp>
#include <lightbake/sfml_versions.hpp>
#include <utility>

#include "camera.hpp"

namespace lightbake::runtime {

using Clock = std::chrono::steady_clock;

// A bake's decoded tiles get 1 / bounceShare of the atlas budget.
constexpr std::size_t bounceShare = 4;

Renderer::Renderer(engine::World& world) : m_world(world) {
    setMemoryBudget(std::size_t{128} << 20);
}

void Renderer::setMemoryBudget(std::size_t bytes) {
    if (m_atlasBudget == bytes - bytes / 4) return;
    m_world.setShadowBudget(bytes / 4);
    m_atlasBudget = bytes - bytes / 4;
    m_world.setBounceBudget(m_atlasBudget / bounceShare);
    m_compositor.reset();
}

void Renderer::setMaximumTextureSize(unsigned pixels) {
    const unsigned side = std::max<unsigned>(pixels, engine::stampSheetSide);
    if (std::exchange(m_maxTextureSide, side) != side) m_compositor.reset();
}

void Renderer::prepare() {
    m_compositor = Compositor::create(m_maxTextureSide);
    const auto upload = [this](const engine::AtlasSlot& slot, const std::uint8_t* pixels) {
        const Clock::time_point start = Clock::now();
        m_compositor->upload(slot, pixels);
        m_uploadTime += Clock::now() - start;
    };
    m_leftRoomForBounce = m_world.scene().shadeParams().bounce != nullptr;
    const std::size_t budget = m_atlasBudget - (m_leftRoomForBounce ? m_atlasBudget / bounceShare : 0);
    m_planner = std::make_unique<engine::FramePlanner>(m_world, m_compositor->pageSide(), budget, upload);
}

void Renderer::draw(sf::RenderTarget& target, const sf::RenderStates& states) {
    m_statistics = {};
    const sf::View& view = target.getView();
    const auto camera =
        cameraOf(view, sfml::sizeOf(target.getViewport(view)), states.transform, m_world.scene().settings().pixelSize);
    if (!camera || camera->cells.empty()) return;
    if (!m_compositor || (m_world.scene().shadeParams().bounce && !m_leftRoomForBounce)) prepare();

    m_uploadTime = {};
    const Clock::time_point start = Clock::now();
    const engine::Frame& frame = m_planner->plan(camera->cells, m_statistics);
    m_statistics.ownTime = Clock::now() - start - m_uploadTime;
    m_compositor->draw(frame, *camera, target, states, m_statistics);
    m_statistics.driverTime = Clock::now() - start - m_statistics.ownTime;
}

}  // namespace lightbake::runtime
