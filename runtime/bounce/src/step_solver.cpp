#include <lightbake/bounce/step_solver.hpp>

#include "sampler.hpp"

namespace lightbake::bounce {

StepSolver::StepSolver(const DirectLight& direct, const WallColors& colors, double faceDepth)
    : m_pixelSize(direct.level().settings.pixelSize),
      m_radiosity(std::make_unique<Radiosity>(direct, colors, faceDepth)) {}

StepSolver::~StepSolver() = default;

void StepSolver::forgetLight() {
    m_samplers.clear();
    m_radiosity->forgetLight();
}

Sampler& StepSolver::samplerOf(Square square) {
    std::unique_lock lock(m_mutex);
    std::unique_ptr<Sampler>& sampler = m_samplers[square];
    lock.unlock();
    if (!sampler) sampler = std::make_unique<Sampler>(*m_radiosity, square, m_pixelSize);
    return *sampler;
}

std::optional<image::Image> StepSolver::tileOf(Square square, Deadline deadline) {
    Sampler& sampler = samplerOf(square);
    if (!sampler.paint(deadline)) return std::nullopt;
    image::Image tile = sampler.takeTile();
    const std::scoped_lock lock(m_mutex);
    m_samplers.erase(square);
    return tile;
}

Rgba8 StepSolver::texelAt(Square square, int x, int y) {
    constexpr std::size_t maxSamplers = 64;
    if (m_samplers.size() >= maxSamplers && !m_samplers.contains(square)) m_samplers.clear();
    return samplerOf(square).texelAt(x, y);
}

std::size_t StepSolver::squaresSeen() const {
    return m_radiosity->districtCount();
}

}  // namespace lightbake::bounce
