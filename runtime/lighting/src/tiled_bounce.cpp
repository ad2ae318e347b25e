#include <condition_variable>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <list>
#include <map>
#include <mutex>
#include <optional>

namespace lightbake::lighting {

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

bool TiledBounce::reaches(const Region& region) const {
    constexpr double maxToAsk = 4096;
    const Region squares = squaresReadBy(region, m_pixelSize);
    if (1.0 * squares.width * squares.height > maxToAsk) return true;
    for (int row = squares.y; row < squares.bottom(); ++row) {
        for (int column = squares.x; column < squares.right(); ++column) {
            if (mayLight({row, column})) return true;
        }
    }
    return false;
}

void TiledBounce::addTo(const Region& region, LightRows& rows) const {
    std::shared_ptr<const image::Image> held;
    addTiles([&](Square square) { return BounceTile{(held = tileOf(square)).get()}; }, m_pixelSize, region, rows);
}

}  // namespace lightbake::lighting
