#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <atomic>
#include <compare>
#include <future>
#include <map>
#include <optional>

#include "overlay/marks.hpp"
#include "render/render.hpp"

namespace lightbake::viewer {

/// A level's art as an LRU cache of small textures. It keeps those near the view at about screen resolution, plus a
/// coarse set for the whole map to show while another thread reads the rest.
class ArtTiles {
public:
    enum class Part {
        Lit,    ///< What light multiplies.
        Unlit,  ///< What is then added, premultiplied.
        Normals,
    };

    explicit ArtTiles(Part part) : m_part(part) {}
    ArtTiles(const ArtTiles&) = delete;
    ArtTiles& operator=(const ArtTiles&) = delete;
    ~ArtTiles() { m_isCancelled = true; }

    /// The old tiles show until the new ones are read.
    void setLevel(const Level& level, const Region& area);

    /// Uploads finished tiles and requests those that `sight` lacks. Never blocks. True if the picture has changed.
    bool update(const Box& sight, double zoom);

    void draw(sf::RenderTarget& target, const overlay::Viewport& viewport);

    [[nodiscard]] bool isLoading() const { return m_reading.valid() || !m_arrived.empty(); }
    [[nodiscard]] const std::optional<Diagnostic>& fault() const { return m_fault; }

private:
    struct Key {
        int halvings = 0;
        int row = 0;
        int column = 0;

        auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 sees a 0.
    };
    struct Piece {
        Key key;
        image::Image pixels;
    };
    struct Tile {
        sf::Texture texture;
        bool isStale = false;
        std::uint64_t lastDrawn = 0;
    };

    [[nodiscard]] int halvingsFor(double zoom) const;
    [[nodiscard]] std::vector<Key> keysIn(const Box& box, int halvings) const;
    [[nodiscard]] bool isFresh(const Key& key) const;
    [[nodiscard]] Region areaOf(const Key& key) const;
    void read(const std::vector<Key>& keys);
    void upload(const Piece& piece);
    void drawTiles(sf::RenderTarget& target, const overlay::Viewport& viewport, const std::vector<Key>& keys);

    Part m_part;
    Level m_level;  ///< Only its art is set.
    Region m_area;
    int m_coarsest = 0;
    std::map<Key, Tile> m_tiles;
    std::uint64_t m_draws = 0;
    std::optional<Diagnostic> m_fault;
    std::vector<Piece> m_arrived;
    std::atomic<bool> m_isCancelled = false;
    std::future<std::vector<Piece>> m_reading;  ///< Declared last, so that it is joined before the rest is destroyed.
};

}  // namespace lightbake::viewer
