#pragma once

#include <cstddef>
#include <functional>
#include <lightbake/engine/scene.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <optional>
#include <set>
#include <string>

#include "check/check.hpp"
#include "check/moments.hpp"
#include "check/policy.hpp"
#include "check/words.hpp"
#include "image/read.hpp"

namespace lightbake::check {

struct FindingText {
    std::string message;
    std::string help;
};

/// Runs rules on a level, one at a time. Data that rules share is computed lazily, so it is not thread-safe.
class Inspection {
public:
    explicit Inspection(const LoadedLevel& loaded, Cancellation cancellation = {});

    /// Runs the rule, unless it is off or the level is too broken for it.
    void run(const Rule& rule);
    [[nodiscard]] Findings finish();

    [[nodiscard]] const LoadedLevel& loaded() const { return m_loaded; }

    /// With its own values, not those of any hour or state, but under its strongest sun. `lookAt` puts another in its
    /// place.
    [[nodiscard]] const Level& level() const { return *m_view->level; }
    [[nodiscard]] const Origins& origins() const { return m_loaded.origins; }

    /// Throws `Cancelled` if the findings are no longer wanted. Thread-safe, and cheap enough for any loop that may run
    /// long. `skips`, `forEachLight` and `mayStopCounting` call it.
    void throwIfCancelled() const { m_cancellation.throwIfRequested(); }
    [[nodiscard]] const Cancellation& cancellation() const { return m_cancellation; }

    // The rule that is running.

    [[nodiscard]] bool levelSets(std::string_view name) const { return m_policy.sets(*m_rule, name); }
    [[nodiscard]] double setting(std::string_view name) const { return m_policy.valueOf(*m_rule, name); }

    /// Whether the light, wall, area, zone or preset ignores the rule, or has a load error and so cannot be trusted.
    [[nodiscard]] bool skips(const Origin& origin) const;

    /// Calls `visit` with each light that is not skipped, and its origin.
    template <typename Visit>
    void forEachLight(Visit visit) const {
        for (std::size_t index = 0; index < level().lights.size(); ++index) {
            if (!skips(origins().lights[index])) visit(level().lights[index], origins().lights[index]);
        }
    }

    /// While `look` runs, `level()` and all that follows from it are of `view`, which has the same lights, walls and
    /// areas.
    void lookAt(const Level& view, const std::function<void()>& look);

    /// Runs `look` on the level as it is at each of `representativeMomentsOf`, but for those where `hashOf` gives what
    /// it gave before. A place is reported once, with the flags for its moment.
    void lookAtMoments(Extreme extreme, std::uint64_t (*hashOf)(const Level&), const std::function<void()>& look);

    /// `makeText` returns the `FindingText`, and is called only if the finding will be listed.
    template <typename MakeText>
    void report(Span span, std::optional<Point> place, MakeText makeText) {
        if (!m_earlierSpans.empty() && m_earlierSpans.contains({span.file, span.begin})) return;
        if (++m_count <= maxListed) {
            list(span, place, makeText());
        } else if (m_count == maxListed + 1) {
            m_firstUnlisted = span;
        }
    }

    /// For rules that are slow per finding: true once there are too many for an exact count to matter.
    [[nodiscard]] bool mayStopCounting() {
        throwIfCancelled();
        return m_stopped = m_count > 100 * maxListed;
    }

    /// Reports a diagnostic that has its own code, such as an image error, at `span` if that is valid.
    void reportFault(Diagnostic fault, Span span);

    /// Keeps the rules that need the whole level from running.
    void markIncomplete() { m_whole = false; }

    // What the rules share.

    /// Nullopt if the level has no `size`, map or background.
    [[nodiscard]] std::optional<Box> mapBox() const;

    [[nodiscard]] const geometry::Walls& walls();

    [[nodiscard]] const lighting::Sky& sky();

    /// An index of all lights, enabled or not, by their bounds over time.
    [[nodiscard]] const geometry::BoxIndex& lightIndex();

    [[nodiscard]] const lighting::LightImage* imageOf(const Light& light);

    /// Null if the level has no bounce.
    [[nodiscard]] const lighting::Bounce* bounce();

    /// "line 4", or "cellar.txt:4" if `span` is in a different file from `from`.
    [[nodiscard]] std::string lineOf(Span span, Span from) const;

    // What earlier rules learn for later ones.
    std::optional<Size> backgroundSize;
    std::optional<Size> unlitSize;
    std::set<std::size_t> emptyZones;  ///< Zones with no open pixel.

private:
    struct View {
        const Level* level = nullptr;
        std::optional<geometry::Walls> walls;
        std::optional<lighting::Sky> sky;
        std::optional<engine::Scene> scene;
    };

    void list(Span span, std::optional<Point> place, FindingText text);
    void keep(Diagnostic diagnostic);

    const LoadedLevel& m_loaded;
    Cancellation m_cancellation;
    Diagnostics m_policyProblems;
    Policy m_policy;
    Findings m_findings;
    std::vector<Span> m_errors;  ///< Load errors, in source order.
    bool m_whole = true;
    bool m_readable = true;

    const Rule* m_rule = nullptr;
    Severity m_severity = Severity::Warning;
    std::size_t m_count = 0;
    bool m_stopped = false;
    Span m_firstUnlisted;

    image::Budget m_budget;
    lighting::LightImages m_images;
    std::optional<geometry::BoxIndex> m_lightIndex;
    std::optional<Level> m_sunny;
    View m_ownView;
    View* m_view = &m_ownView;
    std::string m_momentFlags;
    std::set<std::pair<std::uint32_t, std::uint32_t>> m_earlierSpans;  ///< Reported at other moments.
};

}  // namespace lightbake::check
