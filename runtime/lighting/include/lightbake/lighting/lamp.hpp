#pragma once

#include <functional>
#include <lightbake/geometry/box_index.hpp>
#include <lightbake/geometry/casters.hpp>
#include <lightbake/geometry/coverage.hpp>
#include <lightbake/geometry/float_polygon.hpp>
#include <lightbake/geometry/relief.hpp>
#include <lightbake/geometry/run_cache.hpp>
#include <lightbake/lighting/pose.hpp>
#include <memory>
#include <vector>

namespace lightbake::lighting {

struct SourceShadows;

/// How to look at a lamp from some cells.
struct SightOptions {
    Region shared;  ///< As for `geometry::LampObstacles::fill`.
    geometry::Viewing viewing = geometry::Viewing::Floor;
    geometry::Casters::Id leftOut = geometry::Casters::none;
    bool isBrightestOnly = false;  ///< Every channel takes the share of the brightest.
};

/// Takes runs, and their channel as `geometry::Visibility::forEachChannel` gives it.
using RunsVisitor = std::function<void(const geometry::Runs& runs, int channel)>;

/// A pose with its shadows.
struct Lamp {
    Pose pose;
    std::shared_ptr<const geometry::Coverage> coverage;  ///< Null when no wall as tall as the lamp shadows it.
    std::shared_ptr<const geometry::Relief> relief;      ///< Null when the heights of walls do not matter to it.
    const geometry::Walls* walls = nullptr;              ///< Needed with `relief` or `casters`.
    const geometry::Casters* casters = nullptr;          ///< Null when none can.
    geometry::Casters::Id owner = geometry::Casters::none;
    geometry::RunCache* runCache = nullptr;       ///< If set, only one thread may shade with it.
    std::shared_ptr<const SourceShadows> source;  ///< In place of `coverage` and `relief`, for a pose with a source.

    [[nodiscard]] bool isShadowedByWalls() const { return coverage || relief || source; }

    /// A cell may take its shadows from this far below it.
    [[nodiscard]] double front() const;

    /// Without its casters.
    [[nodiscard]] geometry::LampObstacles obstacles() const {
        return {walls, pose.height, coverage.get(), relief.get(), runCache};
    }

    /// Encloses what its walls let it light.
    [[nodiscard]] Box bounds() const;

    /// Replaces `shadows` with those of its casters that may show in `area`.
    void findCasterShadows(Box area, std::vector<geometry::CasterShadow>& shadows,
                           geometry::Casters::Id leftOut = geometry::Casters::none) const;

    /// Visits the cells that get any of its light past walls and casters, with their shares. No cell comes twice for
    /// one channel.
    void forEachSeen(const Region& cells, const SightOptions& options, const RunsVisitor& visit) const;
};

/// One convex part of a `source`, which casts as a soft lamp.
struct Emitter {
    Lamp lamp;
    std::vector<Point> corners;  ///< Offsets from the lamp's centre.
    geometry::FloatPolygon inFloats;
};

/// A part of a source that lies in a wall, and gives no light.
struct BuriedPart {
    Point center;
    geometry::FloatPolygon corners;  ///< Offsets from `center`.
    Box reach;
};

struct SourceShadows {
    /// One emitter's shadows are then the source's.
    [[nodiscard]] bool isOnePart() const { return emitters.size() == 1 && buried.empty(); }

    std::vector<Emitter> emitters;
    std::vector<BuriedPart> buried;
    geometry::BoxIndex reaches;  ///< Of the emitters.
    bool isWhole = true;         ///< As `geometry::SourceShape::Emitters::areWhole`.
    double front = 0;            ///< The largest of theirs.
};

}  // namespace lightbake::lighting
