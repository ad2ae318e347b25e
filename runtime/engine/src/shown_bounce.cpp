#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <future>
#include <lightbake/engine/shown_bounce.hpp>
#include <lightbake/hash.hpp>
#include <utility>

namespace lightbake::engine {
namespace {

/// A batch holds its tiles at full size, so a larger view is shown a part at a time.
constexpr std::size_t maxBatch = 64;

/// From farther off, only the middle of the view has bounce.
constexpr int maxSquaresAcross = 256;

void forEachSquare(const Region& squares, const auto& visit) {
    for (int row = squares.y; row < squares.bottom(); ++row) {
        for (int column = squares.x; column < squares.right(); ++column) visit(Square{row, column});
    }
}

Region withMargin(const Region& squares) {
    return squares.empty() ? squares
                           : Region{squares.x - 1, squares.y - 1, squares.width + 2, squares.height + 2, squares.step};
}

}  // namespace

void ShownBounce::setBudget(std::chrono::microseconds time, unsigned threads) {
    m_timeBudget = time;
    m_threads = threads;
}

void ShownBounce::forgetImages() {
    m_batch.clear();
    m_scene.clear();
}

void ShownBounce::clear() {
    forgetImages();
    m_squares.clear();
    m_bytes = 0;
    m_view = {};
}

template <typename Edit>
void ShownBounce::editTile(Shown& shown, const Edit& edit) {
    m_bytes -= shown.tile.bytes();
    if (edit(shown.tile)) shown.changes = ++m_changes;
    m_bytes += shown.tile.bytes();
}

bool ShownBounce::isInView(Square square) const {
    return !m_inView.clipped({square.column, square.row, 1, 1}).empty();
}

bool ShownBounce::isCurrent(const Shown& shown) const {
    const lighting::BounceTile tile = shown.tile.shown();
    return shown.checkedAt == m_live.revision() && (tile.shift <= m_shift || shown.version == LiveBounce::black);
}

void ShownBounce::takeFromBake(Square square, Shown& shown) {
    const bool isBlank = !shown.version && shown.changes == 0;
    const bool isTooCoarse = shown.version == m_live.baked() && shown.tile.shown().shift > m_shift;
    if (!isBlank && !isTooCoarse) return;
    const std::uint64_t version = m_live.versionOf(square);
    if (version == m_live.baked() || (isBlank && version == LiveBounce::black)) {
        shown.version = version;
        shown.checkedAt = m_live.revision();
        if (version == LiveBounce::black) return;
    } else if (!isBlank || !m_live.isBakeProvisional()) {
        return;
    }
    editTile(shown, [&](FadingTile& tile) { return tile.jumpTo(m_live.bake()->tileOf(square), m_shift); });
}

void ShownBounce::look(const Region& view) {
    const int pixelSize = m_live.inputs().settings().pixelSize;
    if (std::exchange(m_pixelSize, pixelSize) != pixelSize) clear();
    m_view = view;
    m_shift = std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(view.step / pixelSize))) - 1, 0);
    Region squares = lighting::squaresReadBy(view, pixelSize).clipped(Square::under(m_live.inputs().extent()));
    squares =
        squares.clipped({squares.x + (squares.width - maxSquaresAcross) / 2,
                         squares.y + (squares.height - maxSquaresAcross) / 2, maxSquaresAcross, maxSquaresAcross});
    m_inView = squares;
    ++m_draw;
    forEachSquare(withMargin(squares), [&](Square square) {
        const auto [entry, isNew] = m_squares.try_emplace(square);
        Shown& shown = entry->second;
        m_bytes += isNew ? shown.tile.bytes() : 0;
        shown.usedAt = m_draw;
        if (m_live.bake() && isInView(square)) takeFromBake(square, shown);
    });
}

bool ShownBounce::startBatch(const Region& squares, std::size_t maxJobs, bounce::Deadline deadline) {
    m_outdated.clear();
    forEachSquare(squares, [&](Square square) {
        if (!isCurrent(m_squares.at(square))) m_outdated.push_back(square);
    });
    const Point middle = m_view.box().middle();
    std::ranges::sort(m_outdated, {}, [middle](Square square) {
        const Point offset = square.box().middle() - middle;
        return dot(offset, offset);
    });
    bool needsSolver = false;
    for (const Square square : m_outdated) {
        Shown& shown = m_squares.at(square);
        const std::uint64_t version = m_live.versionOf(square);
        if (shown.version == version) shown.checkedAt = m_live.revision();
        if (!isCurrent(shown)) m_batch.push_back({square, version});
        needsSolver |= !isCurrent(shown) && version != LiveBounce::black && version != m_live.baked();
        if (m_batch.size() == maxJobs || (m_outdated.size() > maxBatch && deadline.hasPassed())) break;
    }
    m_batchShift = m_shift;
    m_batchRevision = m_live.revision();
    if (needsSolver) m_scene.catchUpWith(m_live.inputs());
    return !m_outdated.empty();
}

void ShownBounce::workOn(Job& job, bounce::Deadline deadline) {
    if (job.version == LiveBounce::black) {
        job.tile = nullptr;
    } else if (job.version == m_live.baked()) {
        job.tile = m_live.bake()->tileOf(job.square);
    } else if (std::optional<image::Image> tile = m_scene.solver().tileOf(job.square, deadline)) {
        job.tile = tile->rgba.empty() ? nullptr : std::make_shared<const image::Image>(std::move(*tile));
    }
}

bool ShownBounce::workOnBatch(bounce::Deadline deadline) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < m_batch.size(); index = next++) {
            if (m_batch[index].tile) continue;
            workOn(m_batch[index], deadline);
            if (deadline.hasPassed()) return;
        }
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(m_threads, m_batch.size()))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers) helper.get();
    if (!std::ranges::all_of(m_batch, [](const Job& job) { return job.tile.has_value(); })) return false;

    for (const Job& job : m_batch) {
        const auto found = m_squares.find(job.square);
        if (found == m_squares.end()) continue;
        Shown& shown = found->second;
        shown.version = job.version;
        shown.checkedAt = m_batchRevision;
        if (!shown.tile.isFading()) shown.fadeDraws = 0;
        editTile(shown, [&](FadingTile& tile) {
            return isInView(job.square) ? tile.fadeTo(*job.tile, m_batchShift) : tile.jumpTo(*job.tile, m_batchShift);
        });
    }
    m_batch.clear();
    return true;
}

void ShownBounce::finish(const Region& view) {
    look(view);
    m_batch.clear();
    while (startBatch(m_inView, maxBatch, {})) workOnBatch({});
    forEachSquare(m_inView,
                  [this](Square square) { editTile(m_squares.at(square), std::mem_fn(&FadingTile::finish)); });
}

void ShownBounce::settle() {
    m_settledAt = m_live.revision();
    if (!m_view.empty() && m_live.inputs().hasBounce()) finish(Region(m_view));
}

int ShownBounce::update(const Region& view) {
    const bounce::Deadline deadline(m_timeBudget);
    look(view);
    const auto countLeft = [this] {
        int count = 0;
        forEachSquare(m_inView, [&](Square square) {
            const Shown& shown = m_squares.at(square);
            count += !isCurrent(shown) || shown.tile.isFading() ? 1 : 0;
        });
        return count;
    };
    if (m_settledAt == m_live.revision() && countLeft() > 0) finish(view);
    bool isFading = false;
    forEachSquare(m_inView, [&](Square square) {
        // Half of the squares take their steps on each draw, which halves the painting.
        Shown& shown = m_squares.at(square);
        isFading |= shown.tile.isFading();
        if (shown.tile.isFading() && (++shown.fadeDraws + square.row + square.column) % 2 == 0)
            editTile(shown, std::mem_fn(&FadingTile::step));
    });
    // The first draw after a change repaints the direct light, so it solves no bounce, unless changes keep coming.
    const bool hasChanged = std::exchange(m_drawnAt, m_live.revision()) != m_live.revision();
    const bool rests = !std::exchange(m_wasChanging, hasChanged) && hasChanged;
    // After a change, the view goes before any work on its margin.
    if (hasChanged && std::ranges::none_of(m_batch, [this](const Job& job) { return isInView(job.square); }))
        m_batch.clear();
    // A fade has tiles to paint, so the margin waits for it.
    for (bool mayGoOn = m_timeBudget.count() > 0; mayGoOn; mayGoOn = !deadline.hasPassed()) {
        const bool hasWork = !m_batch.empty() || startBatch(m_inView, maxBatch, deadline) ||
                             (!isFading && startBatch(withMargin(m_inView), m_threads, deadline));
        if (!hasWork || rests || !workOnBatch(deadline)) break;
    }
    trim();
    return countLeft();
}

void ShownBounce::trim() {
    if (m_bytes <= m_memoryBudget) return;
    std::vector<std::pair<std::uint64_t, Square>> unused;
    // A split screen has up to four views.
    for (const auto& [square, shown] : m_squares) {
        if (shown.usedAt + 4 < m_draw) unused.emplace_back(shown.usedAt, square);
    }
    std::sort(unused.begin(), unused.end());
    for (auto oldest = unused.begin(); oldest != unused.end() && m_bytes > m_memoryBudget; ++oldest)
        m_bytes -= m_squares.extract(oldest->second).mapped().tile.bytes();
}

void ShownBounce::addTo(const Region& region, lighting::LightRows& rows) const {
    const auto tileOf = [this](Square square) {
        const auto found = m_squares.find(square);
        return found == m_squares.end() ? lighting::BounceTile() : found->second.tile.shown();
    };
    lighting::addTiles(tileOf, m_pixelSize, region, rows);
}

std::uint64_t ShownBounce::revisionIn(const Region& region) const {
    std::uint64_t revision = 0;
    const Region squares =
        lighting::squaresReadBy(region, m_pixelSize).clipped(Square::under(m_live.inputs().extent()));
    for (int row = squares.y; row < squares.bottom(); ++row) {
        const Square end{row, squares.right()};
        for (auto at = m_squares.lower_bound({row, squares.x}); at != m_squares.end() && at->first < end; ++at) {
            if (at->second.tile.shown().texels) revision = mixBits(revision + at->second.changes) | 1;
        }
    }
    return revision;
}

}  // namespace lightbake::engine
