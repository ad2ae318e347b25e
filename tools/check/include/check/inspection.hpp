#pragma once

#include <cstddef>
#include <lightbake/engine/scene.hpp>
#include <lightbake/geometry/box_index.hpp>
#include <optional>
#include <set>
#include <string>

#include "check/check.hpp"
#include "check/policy.hpp"
#include "check/words.hpp"
#include "image/read.hpp"

namespace lightbake::check {

struct Words {
    std::string message;
    std::string help;
};

/// A level under the rules, one rule at a time. What several of them need is worked out on first use, so none of it is
/// thread-safe.
class Inspection {
public:
    explicit Inspection(const LoadedLevel& loaded, Cancellation cancellation = {});

    /// Runs the rule, unless it is off or the level is too broken for it.
    void run(const Rule& rule);
    [[nodiscard]] Findings finish();

    [[nodiscard]] const LoadedLevel& loaded() const { return m_loaded; }
    [[nodiscard]] const Level& level() const { return m_loaded.level; }
    [[nodiscard]] const Origins& origins() const { return m_loaded.origins; }

    /// Throws `Cancelled` if the findings are no longer wanted. Thread-safe, and cheap enough for any loop that may run
    /// long. `skips`, `forEachLight` and `mayStopCounting` call it.
    void throwIfCancelled() const { m_cancellation.throwIfRequested(); }
    [[nodiscard]] const Cancellation& cancellation() const { return m_cancellation; }

    // The rule that is running.

    [[nodiscard]] bool levelSets(std::string_view name) const { return m_policy.sets(*m_rule, name); }
    [[nodiscard]] double setting(std::string_view name) const { return m_policy.valueOf(*m_rule, name); }

    /// The light, wall, zone or preset ignores the rule, or holds an error and so may not be what was meant.
    [[nodiscard]] bool skips(const Origin& origin) const;

    /// Calls `visit` with each light that is not skipped, and its origin.
    template <typename Visit>
    void forEachLight(Visit visit) const {
        for (std::size_t index = 0; index < level().lights.size(); ++index) {
            if (!skips(origins().lights[index])) visit(level().lights[index], origins().lights[index]);
        }
    }

    /// `words` gives the `Words`, and is called only for a finding that will be listed.
    template <typename MakeWords>
    void report(Span span, std::optional<Point> place, MakeWords words) {
        if (++m_count <= maxListed) {
            list(span, place, words());
        } else if (m_count == maxListed + 1) {
            m_firstUnlisted = span;
        }
    }

    /// For a rule whose findings are dear: true once there are so many that an exact count is of no use.
    [[nodiscard]] bool mayStopCounting() {
        throwIfCancelled();
        return m_stopped = m_count > 100 * maxListed;
    }

    /// Reports a fault with a code of its own, such as an image's, at `span` if that is somewhere.
    void reportFault(Diagnostic fault, Span span);

    /// Keeps the rules that need the whole level from running.
    void markIncomplete() { m_whole = false; }

    // What the rules share.

    /// Nothing if neither `size`, a map nor a background says where the level ends.
    [[nodiscard]] std::optional<Box> mapBox() const;

    [[nodiscard]] const geometry::Walls& walls();

    /// The lights, switched off or not, by all that they ever reach.
    [[nodiscard]] const geometry::BoxIndex& lightIndex();

    [[nodiscard]] const lighting::LightImage* imageOf(const Light& light);

    /// Null in a level without it.
    [[nodiscard]] const lighting::Bounce* bounce();

    /// "line 4", or "cellar.txt:4" if that is another file than the one of `from`.
    [[nodiscard]] std::string lineOf(Span span, Span from) const;

    // What earlier rules learn for later ones.
    std::optional<Size> backgroundSize;
    std::set<std::size_t> emptyZones;  ///< Those with no open pixel.

private:
    void list(Span span, std::optional<Point> place, Words words);
    void keep(Diagnostic diagnostic);

    const LoadedLevel& m_loaded;
    Cancellation m_cancellation;
    Diagnostics m_policyProblems;
    Policy m_policy;
    Findings m_findings;
    std::vector<Span> m_errors;  ///< Of the readers, in the order of the text.
    bool m_whole = true;
    bool m_readable = true;

    const Rule* m_rule = nullptr;
    Severity m_severity = Severity::Warning;
    std::size_t m_count = 0;
    bool m_stopped = false;
    Span m_firstUnlisted;

    image::Budget m_budget;
    lighting::LightImages m_images;
    std::optional<geometry::Walls> m_walls;
    std::optional<geometry::BoxIndex> m_lightIndex;
    std::optional<engine::Scene> m_scene;
};

}  // namespace lightbake::check
