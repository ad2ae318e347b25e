#pragma once

#include <lightbake/level.hpp>
#include <memory>

#include "image/read.hpp"
#include "render/render.hpp"

namespace lightbake::render {

/// What the light falls on: a level's art in its place in the world, and white all round it. Areas are in world
/// pixels, and come in the order that a `RowSource` needs.
class Backdrop {
public:
    /// All white.
    Backdrop() = default;

    /// The level's background, else its map's art.
    Backdrop(const Level& level, image::Budget& budget);

    explicit Backdrop(const DecodedArt& art) : m_art(image::openRows(art.image)), m_place(art.area) {}

    [[nodiscard]] bool alpha() const { return m_art && m_art->info().alpha; }
    [[nodiscard]] bool sequential() const { return m_art && m_art->sequential(); }

    void fetch(const Region& area, image::Buffer& fetched);
    void draw(const Region& area, image::Buffer& fetched, const image::Rows& rows);
    void finish();

private:
    /// In the art's own pixels.
    [[nodiscard]] Region artUnder(const Region& area) const;

    std::unique_ptr<image::RowSource> m_art;
    Region m_place;
};

}  // namespace lightbake::render
