#include <array>
#include <atomic>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/lighting/scene.hpp>
#include <lightbake/limits.hpp>
#include <mutex>
#include <queue>

namespace lightbake::lighting {

using geometry::Box;
using geometry::Coverage;

struct Scene::Impl {
    using Ending = std::pair<double, std::uint32_t>;

    const Level& level;
    LightImages images;
    geometry::Walls walls;
    std::shared_ptr<const Bounce> bounce;
    std::vector<Pose> poses;
    std::vector<std::uint32_t> animated;
    geometry::BoxIndex index;

    std::vector<std::atomic<bool>> inTheOpen;  ///< Known to have no wall in reach, which spares a lock and a coverage.
    std::vector<std::shared_ptr<const Coverage>> coverages;
    std::array<std::mutex, 64> coverageMutexes;  ///< Each guards every 64th coverage.
    std::priority_queue<Ending, std::vector<Ending>, std::greater<>>
        endings;  ///< Where the cast lights end, top first.
    std::mutex endingsMutex;

    Impl(const Level& source, ImageLoader loader) : level(source), images(std::move(loader)), walls(wallsOf(source)) {}

    void place(std::uint32_t light, const Pose& pose) {
        if (!coverages.empty() && poses[light].center != pose.center) {
            coverages[light].reset();
            inTheOpen[light] = false;
        }
        poses[light] = pose;
        index.set(light, level.lights[light].enabled ? boundsOf(pose) : Box{});
    }

    /// Without `wait`, gives nothing if another thread may be casting it.
    std::shared_ptr<const Coverage> coverageOf(std::uint32_t light, bool wait = true) {
        const Pose& pose = poses[light];
        if (coverages.empty() || !pose.shadows || inTheOpen[light]) return nullptr;
        std::unique_lock lock(coverageMutexes[light % coverageMutexes.size()], std::try_to_lock);
        if (!lock && !wait) return nullptr;
        if (!lock) lock.lock();
        if (!coverages[light]) {
            const geometry::Viewpoint viewpoint = viewpointOf(pose, level.settings.wallLightDepth);
            inTheOpen[light] = walls.isClear(viewpoint.area().grown(1));
            if (inTheOpen[light]) return nullptr;
            coverages[light] = std::make_shared<Coverage>(walls, viewpoint);
            const std::scoped_lock endingsLock(endingsMutex);
            // Work that never releases would only pile these up.
            if (endings.size() < 2 * poses.size()) endings.emplace(boundsOf(pose).bottom, light);
        }
        return coverages[light];
    }

    [[nodiscard]] Region cellAt(Point point) const { return Region::at({point.x, point.y}, level.settings.pixelSize); }

    /// How often a light's edges are looked at, when the scene is shaded `times` over.
    [[nodiscard]] double castsOf(std::uint32_t light, double times) const {
        if (!poses[light].shadows) return 0;
        return (poses[light].softness > 0 ? geometry::Viewpoint::softPoints : 1) *
               (moves(level.lights[light]) ? times : 1);
    }

    [[nodiscard]] bool hasTooManyPairs(const std::vector<std::uint32_t>& lights, double times) const {
        constexpr auto limit = static_cast<double>(limits::lightEdgePairs);
        double casts = 0;
        for (const std::uint32_t light : lights) casts += castsOf(light, times);
        if (casts * static_cast<double>(walls.pointCount()) <= limit) return false;
        double pairs = 0;
        std::vector<geometry::Edge> edges;
        for (std::size_t i = 0; i < lights.size() && pairs <= limit; ++i) {
            const Pose& pose = poses[lights[i]];
            edges.clear();
            if (pose.shadows) walls.edgesIn(viewpointOf(pose, 0).area(), edges);
            pairs += castsOf(lights[i], times) * static_cast<double>(edges.size());
        }
        return pairs > limit;
    }
};

Scene::Scene(const Level& level, ImageLoader loader) : m_impl(std::make_unique<Impl>(level, std::move(loader))) {
    lighting::checkLimits(m_impl->walls, level.path);
    m_impl->poses.resize(level.lights.size());
    if (!m_impl->walls.empty()) {
        m_impl->coverages.resize(level.lights.size());
        m_impl->inTheOpen = std::vector<std::atomic<bool>>(level.lights.size());
    }
    for (std::uint32_t i = 0; i < level.lights.size(); ++i) {
        const Light& light = level.lights[i];
        const LightImage* image = light.shape == Shape::Image ? m_impl->images.get(light.image) : nullptr;
        m_impl->place(i, poseAt(light, 0, flickerSeed(light), image));
        if (isAnimated(light)) m_impl->animated.push_back(i);
    }
}

Scene::Scene(Scene&&) noexcept = default;
Scene::~Scene() = default;

void Scene::setTime(double seconds) {
    for (const std::uint32_t i : m_impl->animated) {
        const Light& light = m_impl->level.lights[i];
        m_impl->place(i, poseAt(light, seconds, flickerSeed(light), m_impl->poses[i].image));
    }
}

void Scene::setBounce(std::shared_ptr<const Bounce> bounce) {
    m_impl->bounce = std::move(bounce);
}

const Level& Scene::level() const {
    return m_impl->level;
}

const geometry::Walls& Scene::walls() const {
    return m_impl->walls;
}

const Bounce* Scene::bounce() const {
    return m_impl->bounce.get();
}

const Pose& Scene::poseOf(std::size_t light) const {
    return m_impl->poses[light];
}

void Scene::checkLimits(const Region& region, double times) const {
    std::vector<std::uint32_t> found;
    m_impl->index.find(region.box(), found);
    double cells = 0;
    for (const std::uint32_t light : found) {
        const Region reached = region.clipped(Region::within(boundsOf(m_impl->poses[light]), region.step));
        if (!reached.empty()) cells += 1.0 * reached.width * reached.height;
    }
    if (cells * times > static_cast<double>(limits::lightPixels)) {
        throw Failure(codes::limitExceeded, m_impl->level.path,
                      "this would shade more than the limit of 2^40 light-pixels",
                      "use fewer or smaller lights, or a part of the map");
    }
    if (m_impl->hasTooManyPairs(found, times)) {
        throw Failure(codes::limitExceeded, m_impl->level.path,
                      "this would cast shadows for more than the limit of 2^30 light-edge pairs",
                      "use fewer or smaller lights, simpler walls, or less `softness`: a soft light counts " +
                          std::to_string(geometry::Viewpoint::softPoints) + " times");
    }
    if (m_impl->bounce) m_impl->bounce->checkLimits(region);
}

Scene::Lamps Scene::lampsOn(const Box& area) const {
    std::vector<std::uint32_t> found;
    m_impl->index.find(area, found);
    std::vector<Lamp> lamps;
    std::vector<std::shared_ptr<const Coverage>> held;
    lamps.reserve(found.size());
    held.reserve(found.size());
    // Threads on neighbouring bands need the same lights, so each first casts those that no other has taken.
    for (const std::uint32_t light : found) held.push_back(m_impl->coverageOf(light, false));
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (!held[i]) held[i] = m_impl->coverageOf(found[i]);
        lamps.push_back({m_impl->poses[found[i]], held[i].get()});
    }
    return {std::move(lamps), std::move(held)};
}

void Scene::shade(const Region& region, LightRows& rows) const {
    lighting::shade(surroundOf(m_impl->level.settings, m_impl->bounce.get()), lampsOn(region.box()).lamps, region,
                    rows);
}

Color Scene::lightAt(Point point) const {
    LightRows rows;
    shade(m_impl->cellAt(point), rows);
    return rows.at(0, 0);
}

float Scene::brightnessAt(Point point) const {
    Surround surround = surroundOf(m_impl->level.settings, m_impl->bounce.get());
    surround.clip = Clip::Channels;
    const Region cell = m_impl->cellAt(point);
    LightRows rows;
    lighting::shade(surround, lampsOn(cell.box()).lamps, cell, rows);
    return brightnessOf(rows.at(0, 0));
}

std::vector<Scene::Contribution> Scene::contributionsAt(Point point) const {
    const Region cell = m_impl->cellAt(point);
    const Surround alone{.mode = m_impl->level.settings.mode, .top = std::numeric_limits<float>::max()};
    std::vector<std::uint32_t> found;
    m_impl->index.find(cell.box(), found);
    std::vector<Contribution> contributions;
    LightRows rows;
    for (const std::uint32_t light : found) {
        const auto coverage = m_impl->coverageOf(light);
        Lamp lamp{m_impl->poses[light], coverage.get()};
        if (alone.mode == Mode::Multiply) lamp.pose.blend = Blend::Add;
        lighting::shade(alone, {&lamp, 1}, cell, rows);
        const Color color = rows.at(0, 0);
        if (color.r + color.g + color.b > 0) contributions.push_back({light, color});
    }
    return contributions;
}

void Scene::releaseAbove(double y) const {
    for (;;) {
        std::unique_lock endingsLock(m_impl->endingsMutex);
        if (m_impl->endings.empty() || m_impl->endings.top().first >= y) return;
        const std::uint32_t light = m_impl->endings.top().second;
        m_impl->endings.pop();
        endingsLock.unlock();
        const std::scoped_lock lock(m_impl->coverageMutexes[light % m_impl->coverageMutexes.size()]);
        m_impl->coverages[light].reset();
    }
}

Size sizeByReach(const Level& level) {
    Box reach = Box::around({1, 1}, 0);
    for (const Light& light : level.lights) reach = reach.joined(boundsOverTime(light));
    for (const Wall& wall : level.walls) reach = reach.joined(Box::holding(obstacleOf(wall.outline).points));
    const auto side = [](double end) { return static_cast<int>(std::min(std::ceil(end - 1e-6), 1e9)); };
    return {side(reach.right), side(reach.bottom)};
}

}  // namespace lightbake::lighting
