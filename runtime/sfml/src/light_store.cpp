#include "light_store.hpp"

#include <algorithm>
#include <lightbake/geometry/lattice.hpp>

#include "usable.hpp"

namespace lightbake::runtime {
namespace {

bool shines(const Light& light) {
    return light.enabled && light.radius > 0 && light.intensity > 0 && light.spread > 0;
}

bool haveOneShape(lighting::Pose a, const lighting::Pose& b) {
    a.red = b.red;
    a.green = b.green;
    a.blue = b.blue;
    a.strength = b.strength;
    return a == b;
}

}  // namespace

LightHandle LightStore::add(const Light& light, const lighting::LightImage* image) {
    const LightHandle handle = m_pool.add();
    m_pool[handle.index].followsDefaults = false;
    reset(handle, light, image);
    return handle;
}

void LightStore::set(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    LightState& state = m_pool[handle.index];
    if (state.light == light && state.image == image) return;
    if (state.light.id != light.id || light.flicker.seed != 0) state.seed = lighting::flickerSeed(light);
    m_pool.rename(handle, state.light.id, light.id);
    state.light = light;
    state.light.flicker.seed = 0;
    state.image = image;
    state.activity.note(m_draw);
    refresh(handle.index);
}

void LightStore::reset(LightHandle handle, const Light& light, const lighting::LightImage* image) {
    LightState& state = m_pool[handle.index];
    m_pool.rename(handle, state.light.id, light.id);
    state.light = light;
    state.light.flicker.seed = 0;
    state.image = image;
    state.seed = lighting::flickerSeed(light);
    state.activity = state.shapeActivity = {};
    refresh(handle.index);
}

void LightStore::setImage(LightHandle handle, const lighting::LightImage* image) {
    LightState& state = m_pool[handle.index];
    if (state.light.shape != Shape::Image) return;
    state.image = image;
    refresh(handle.index);
    // The new picture may be at the address of an old one.
    state.revision = state.shapeRevision = ++m_revision;
}

void LightStore::remove(LightHandle handle) {
    LightState& state = m_pool[handle.index];
    m_pool.rename(handle, state.light.id, {});
    state.light.id.clear();
    m_reaches.remove(handle.index);
    m_casts.remove(handle.index);
    forgetShadows(handle.index);
    freeShadows(state);
    m_pool.remove(handle);
}

Light LightStore::withSeed(LightHandle handle) const {
    const LightState& state = m_pool[handle.index];
    Light light = state.light;
    if (state.seed != lighting::flickerSeed(light)) light.flicker.seed = state.seed;
    return light;
}

Light LightStore::posed(LightHandle handle, double seconds) const {
    const LightState& state = m_pool[handle.index];
    const lighting::Pose pose = lighting::poseAt(state.light, seconds, state.seed);
    Light light = state.light;
    light.position = {pose.center.x, pose.center.y};
    light.angle = pose.angle;
    light.color = {pose.red, pose.green, pose.blue, 1};
    light.intensity = pose.strength;
    light.flicker = {};
    light.pulse = {};
    light.cycle = {};
    light.orbit = {};
    light.route = {};
    light.spin = 0;
    return light;
}

bool LightStore::acceptChange(std::uint32_t index) {
    LightState& state = m_pool[index];
    if (!isWithinReachLimit(state.light)) return false;
    state.activity.note(m_draw);
    refresh(index);
    return true;
}

void LightStore::refresh(std::uint32_t index) {
    LightState& state = m_pool[index];
    const Light& light = state.light;
    if (!shines(light)) {
        m_reaches.remove(index);
        return;
    }
    state.animatesShape = lighting::moves(light) || lighting::turns(light);
    state.animated = lighting::isAnimated(light);
    repose(index);
    m_reaches.set(index, state.animated ? lighting::boundsOverTime(light) : state.bounds);
}

void LightStore::repose(std::uint32_t index) {
    LightState& state = m_pool[index];
    const lighting::Pose pose = lighting::poseAt(state.light, m_seconds, state.seed, state.image);
    state.posedAt = m_seconds;
    const bool isNew = state.bounds.empty();
    if (!isNew && pose == state.pose) return;
    state.revision = ++m_revision;
    if (isNew || !haveOneShape(pose, state.pose)) {
        state.shapeRevision = state.revision;
        state.shapeActivity.note(m_draw);
        state.bounds = lighting::boundsOf(pose);
        state.reach = lighting::reachOf(pose);
        if (m_hasWalls && !keepsShadows(state, pose)) forgetShadows(index);
    }
    state.pose = pose;
}

bool LightStore::keepsShadows(const LightState& state, const lighting::Pose& pose) const {
    geometry::Viewpoint old = lighting::viewpointOf(state.pose, m_wallLightDepth);
    // Only in a wall does turning a light move its shadows.
    if (state.isCast && state.coverage->origin() == geometry::snapped(old.center)) old.facing = pose.facing;
    return old == lighting::viewpointOf(pose, m_wallLightDepth);
}

void LightStore::gather(const geometry::Box& area, double seconds, std::vector<std::uint32_t>& indices) {
    m_seconds = seconds;
    m_reaches.find(area, indices);
    std::erase_if(indices, [&](std::uint32_t index) {
        const LightState& state = m_pool[index];
        if (state.animated && state.posedAt != seconds) repose(index);
        return !state.bounds.touches(area);
    });
}

lighting::Lamp LightStore::lampOf(std::uint32_t index) {
    LightState& state = m_pool[index];
    if (!m_hasWalls || !state.pose.shadows) return {state.pose, nullptr};
    if (!state.isCast) {
        const geometry::Viewpoint viewpoint = lighting::viewpointOf(state.pose, m_wallLightDepth);
        if (state.coverage) {
            m_shadowBytes -= state.coverage->bytes();
        } else if (!m_spareCoverages.empty()) {
            state.coverage = std::move(m_spareCoverages.back());
            m_spareCoverages.pop_back();
        }
        if (state.coverage) {
            state.coverage->recast(m_walls, viewpoint);
        } else {
            state.coverage = std::make_unique<geometry::Coverage>(m_walls, viewpoint);
        }
        m_shadowBytes += state.coverage->bytes();
        m_casts.set(index, state.coverage->dependsOn());
        state.isCast = true;
        ++m_castCount;
    }
    state.coverageUsedAt = m_draw;
    return {state.pose, state.coverage->unobstructed() ? nullptr : state.coverage.get()};
}

void LightStore::freeShadows(LightState& state) {
    constexpr std::size_t mostSpares = 128;
    constexpr std::size_t largestSpare = 16 << 10;
    state.isCast = false;
    if (!state.coverage) return;
    const std::size_t bytes = state.coverage->bytes();
    m_shadowBytes -= bytes;
    if (m_spareCoverages.size() < mostSpares && bytes <= largestSpare)
        m_spareCoverages.push_back(std::move(state.coverage));
    state.coverage.reset();
}

void LightStore::forgetShadows(std::uint32_t index) {
    LightState& state = m_pool[index];
    state.isCast = false;
    state.revision = state.shapeRevision = ++m_revision;
}

void LightStore::forgetAllShadows() {
    forEach([this](LightHandle handle) { forgetShadows(handle.index); });
}

void LightStore::setWallLightDepth(float depth) {
    if (std::exchange(m_wallLightDepth, depth) != depth) forgetAllShadows();
}

void LightStore::wallsChangedIn(const geometry::Box& area) {
    // Until the first wall nothing is cast, so nothing says which lights it touches.
    if (!std::exchange(m_hasWalls, true)) forgetAllShadows();
    m_casts.find(area, m_touched);
    for (const std::uint32_t index : m_touched) forgetShadows(index);
}

void LightStore::castAhead(std::chrono::milliseconds time, std::size_t bytes) {
    const auto end = std::chrono::steady_clock::now() + time;
    bool mayGoOn = m_hasWalls;
    forEach([&](LightHandle handle) {
        const LightState& state = m_pool[handle.index];
        if (!mayGoOn || state.isCast || !shines(state.light)) return;
        mayGoOn = m_shadowBytes < bytes && std::chrono::steady_clock::now() < end;
        if (mayGoOn) static_cast<void>(lampOf(handle.index));
    });
}

void LightStore::trimShadows(std::size_t bytes) {
    m_shadowBytesAfterTrim = std::min(m_shadowBytesAfterTrim, m_shadowBytes);
    // When the view itself needs more than the budget, look again only once that has grown.
    if (m_shadowBytes <= std::max(bytes, m_shadowBytesAfterTrim + m_shadowBytesAfterTrim / 4)) return;
    forEach([this](LightHandle handle) {
        LightState& state = m_pool[handle.index];
        const bool isInView = m_draw > 0 && state.coverageUsedAt + 1 >= m_draw;
        if (state.coverage && !isInView) freeShadows(state);
    });
    m_shadowBytesAfterTrim = m_shadowBytes;
}

}  // namespace lightbake::runtime
