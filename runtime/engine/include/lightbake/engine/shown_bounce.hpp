#pragma once

#include <chrono>
#include <lightbake/engine/fading_tile.hpp>
#include <lightbake/engine/live_bounce.hpp>
#include <map>
#include <vector>

namespace lightbake::engine {

/// The bounce that frames show, which follows `LiveBounce` within a budget for each draw.
///
/// The outdated squares of a view are worked out as one batch, and then fade in together, so that no seam shows. With
/// time to spare, it works on the squares round the view.
class ShownBounce final : public lighting::Bounce {
public:
    explicit ShownBounce(LiveBounce& live) : m_live(live) {}

    void setBudget(std::chrono::microseconds time, unsigned threads);
    void setMemoryBudget(std::size_t bytes) { m_memoryBudget = bytes; }

    /// Once for each draw. Returns how many squares of the view are still outdated or fading.
    int update(const Region& view);

    /// Finishes the view, however long that takes.
    void finish(const Region& view);

    /// Finishes the last view, and until the next change any other as it is drawn.
    void settle();

    /// Call before any light's image is freed.
    void forgetImages();

    /// Shows nothing, until it has been worked out again.
    void clear();

    [[nodiscard]] std::size_t bytes() const { return m_bytes; }

    void addTo(const Region& region, lighting::LightRows& rows) const override;
    [[nodiscard]] std::uint64_t revisionIn(const Region& region) const override;

private:
    struct Shown {
        FadingTile tile;
        std::optional<std::uint64_t> version;  ///< Of the tile that it is fading to.
        std::uint64_t checkedAt = 0;           ///< A revision at which that was right.
        std::uint64_t changes = 0;
        std::uint64_t usedAt = 0;
        std::uint64_t fadeDraws = 0;  ///< Its own count, since a split screen draws it only every other time.
    };

    struct Job {
        Square square;
        std::uint64_t version = 0;
        std::optional<FadingTile::Texels> tile;
    };

    /// Sets `m_view`, `m_inView` and `m_shift`, and gives new squares what the bake has.
    void look(const Region& view);
    void takeFromBake(Square square, Shown& shown);
    [[nodiscard]] bool isInView(Square square) const;
    [[nodiscard]] bool isCurrent(const Shown& shown) const;

    /// False if every one of the squares is current.
    bool startBatch(const Region& squares, std::size_t maxJobs, bounce::Deadline deadline);

    /// True once the batch is finished, and shown.
    bool workOnBatch(bounce::Deadline deadline);
    void workOn(Job& job, bounce::Deadline deadline);

    /// Keeps the count of bytes, and the revision. `edit` says whether what the tile shows has changed.
    template <typename Edit>
    void editTile(Shown& shown, const Edit& edit);
    void trim();

    LiveBounce& m_live;
    BounceScene m_scene;
    std::chrono::microseconds m_timeBudget{5000};
    unsigned m_threads = 1;
    std::size_t m_memoryBudget = 0;

    std::map<Square, Shown> m_squares;
    std::vector<Job> m_batch;
    std::vector<Square> m_outdated;
    int m_batchShift = 0;
    std::uint64_t m_batchRevision = 0;
    int m_pixelSize = 0;
    Region m_view;
    Region m_inView;  ///< Squares.
    int m_shift = 0;
    std::uint64_t m_draw = 0;
    std::uint64_t m_changes = 0;
    std::uint64_t m_settledAt = 0;  ///< A revision.
    std::uint64_t m_drawnAt = 0;    ///< A revision.
    bool m_wasChanging = true;
    std::size_t m_bytes = 0;
};

}  // namespace lightbake::engine
