#include <hwy/cache_control.h>

#include <cassert>
#include <condition_variable>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "row_kernels.hpp"

namespace lightbake::lighting {

Square Square::at(Point point) {
    const Region cell = Region::at(point, side);
    return {cell.y, cell.x};
}

Region Square::under(const Box& box) {
    return Region::within(box.empty() ? box : box.grown(side / 2.0), side);
}

Region Square::blocks(int pixelSize) const {
    const auto firstOf = [pixelSize](int index) {
        return static_cast<int>(std::ceil(1.0 * index * side / pixelSize - 0.5));
    };
    const int left = firstOf(column);
    const int top = firstOf(row);
    return {left, top, firstOf(column + 1) - left, firstOf(row + 1) - top, static_cast<double>(pixelSize)};
}

class TiledBounce::Cache {
public:
    std::shared_ptr<const image::Image> get(const TiledBounce& owner, Square square) {
        std::unique_lock lock(m_mutex);
        for (;;) {
            const auto found = m_entries.find(square);
            if (found == m_entries.end()) return make(owner, square, lock);
            if (found->second.made) {
                m_order.splice(m_order.end(), m_order, found->second.place);
                return found->second.tile;
            }
            // Threads on neighbouring bands want the same tiles in order, so make the next one rather than wait.
            if (const auto next = nextToMake(owner, square)) {
                make(owner, *next, lock);
            } else {
                m_changed.wait(lock);
            }
        }
    }

    void setBudget(std::size_t budget) {
        const std::scoped_lock lock(m_mutex);
        m_budget = budget;
        trim();
    }

    void clear() {
        const std::scoped_lock lock(m_mutex);
        while (!m_order.empty()) dropOldest();
    }

    std::size_t bytes() {
        const std::scoped_lock lock(m_mutex);
        return m_bytes;
    }

private:
    struct Entry {
        bool made = false;
        std::shared_ptr<const image::Image> tile;
        std::list<Square>::iterator place;

        [[nodiscard]] std::size_t bytes() const { return 128 + (tile ? tile->rgba.size() : 0); }
    };

    [[nodiscard]] std::optional<Square> nextToMake(const TiledBounce& owner, Square square) const {
        constexpr int maxLookahead = 16;
        for (int ahead = 0; ahead < maxLookahead; ++ahead) {
            ++square.column;
            if (!m_entries.contains(square) && owner.mayLight(square)) return square;
        }
        return std::nullopt;
    }

    std::shared_ptr<const image::Image> make(const TiledBounce& owner, Square square,
                                             std::unique_lock<std::mutex>& lock) {
        Entry& entry = m_entries[square];
        lock.unlock();
        std::shared_ptr<const image::Image> tile;
        try {
            const Region blocks = square.blocks(owner.pixelSize());
            image::Image pixels = !blocks.empty() && owner.mayLight(square) ? owner.makeTile(square) : image::Image{};
            if (!pixels.rgba.empty() && pixels.width == blocks.width && pixels.height == blocks.height) {
                tile = std::make_shared<const image::Image>(std::move(pixels));
            }
        } catch (...) {
            lock.lock();
            m_entries.erase(square);
            m_changed.notify_all();
            throw;
        }
        lock.lock();
        entry = {true, tile, m_order.insert(m_order.end(), square)};
        m_bytes += entry.bytes();
        trim();
        m_changed.notify_all();
        return tile;
    }

    void trim() {
        while (m_bytes > m_budget && m_order.size() > 1) dropOldest();
    }

    void dropOldest() {
        m_bytes -= m_entries.extract(m_order.front()).mapped().bytes();
        m_order.pop_front();
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::map<Square, Entry> m_entries;
    std::list<Square> m_order;  ///< The LRU list of finished tiles, oldest first.
    std::size_t m_bytes = 0;
    std::size_t m_budget = 0;
};

TiledBounce::TiledBounce(int pixelSize) : m_pixelSize(pixelSize), m_cache(std::make_unique<Cache>()) {}

TiledBounce::~TiledBounce() = default;

std::shared_ptr<const image::Image> TiledBounce::tileOf(Square square) const {
    return m_cache->get(*this, square);
}

void TiledBounce::setMemoryBudget(std::size_t bytes) {
    m_cache->setBudget(bytes);
}

void TiledBounce::dropTiles() {
    m_cache->clear();
}

std::size_t TiledBounce::bytes() const {
    return m_cache->bytes();
}

int TiledBounce::blockOf(const Region& region, int cell, double offset) const {
    return Region::at({region.centerOf(cell) - offset, 0}, m_pixelSize).x;
}

int TiledBounce::squareOf(const Region& region, int cell, double offset) const {
    return Square::at({(blockOf(region, cell, offset) + 0.5) * m_pixelSize, 0}).column;
}

Region TiledBounce::squaresReadBy(const Region& region) const {
    if (region.empty()) return {};
    const int left = squareOf(region, region.x, m_offset.x);
    const int top = squareOf(region, region.y, m_offset.y);
    return {left, top, squareOf(region, region.right() - 1, m_offset.x) + 1 - left,
            squareOf(region, region.bottom() - 1, m_offset.y) + 1 - top, Square::side};
}

bool TiledBounce::reaches(const Region& region) const {
    constexpr double maxToAsk = 4096;
    const Region squares = squaresReadBy(region);
    if (1.0 * squares.width * squares.height > maxToAsk) return true;
    for (int row = squares.y; row < squares.bottom(); ++row) {
        for (int column = squares.x; column < squares.right(); ++column) {
            if (mayLight({row, column})) return true;
        }
    }
    return false;
}

void TiledBounce::addTo(const Region& region, LightRows& rows) const {
    assert(region.empty() || (rows.width() >= region.width && rows.height() >= region.height));
    // The first cell past `cell` that reads another square.
    const auto endOfRun = [&](int cell, int last, double offset) {
        const int square = squareOf(region, cell, offset);
        while (last - cell > 1) {
            const int middle = cell + (last - cell) / 2;
            (squareOf(region, middle, offset) == square ? cell : last) = middle;
        }
        return last;
    };
    for (Region cells = region; cells.y < region.bottom(); cells.y += cells.height) {
        cells.height = endOfRun(cells.y, region.bottom(), m_offset.y) - cells.y;
        for (cells.x = region.x; cells.x < region.right(); cells.x += cells.width) {
            cells.width = endOfRun(cells.x, region.right(), m_offset.x) - cells.x;
            addTile({squareOf(region, cells.y, m_offset.y), squareOf(region, cells.x, m_offset.x)}, cells, region,
                    rows);
        }
    }
}

void TiledBounce::addTile(Square square, const Region& cells, const Region& region, LightRows& rows) const {
    const auto tile = tileOf(square);
    if (!tile) return;
    const Region blocks = square.blocks(m_pixelSize);
    const bool oneToOne = region.step == m_pixelSize;
    thread_local std::vector<int> scratch;
    std::vector<int>& columns = scratch;
    columns.resize(oneToOne ? 1 : cells.width);
    for (int x = 0; x < static_cast<int>(columns.size()); ++x)
        columns[x] = blockOf(region, cells.x + x, m_offset.x) - blocks.x;
    const auto texelsOf = [&](int y) {
        return &tile->rgba[std::size_t{4} * blocks.width * (blockOf(region, y, m_offset.y) - blocks.y)];
    };
    const int lastColumn = oneToOne ? columns[0] + cells.width - 1 : columns.back();
    for (int y = cells.y; y < cells.bottom(); ++y) {
        // A tile is seldom in the cache, and the parts of its rows are too short for the processor to foresee.
        const std::uint8_t* ahead = texelsOf(std::min(y + 6, cells.bottom() - 1));
        for (int column = columns[0]; column <= lastColumn; column += 16) hwy::Prefetch(ahead + 4 * column);
        const std::uint8_t* texels = texelsOf(y);
        addTexels(oneToOne ? texels + 4 * columns[0] : texels, oneToOne ? nullptr : columns.data(), cells.width,
                  cells.x - region.x, y - region.y, rows);
    }
}

}  // namespace lightbake::lighting
