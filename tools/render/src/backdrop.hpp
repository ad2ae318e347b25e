#pragma once

#include <lightbake/level.hpp>
#include <lightbake/maps/art.hpp>
#include <memory>
#include <vector>

#include "image/read.hpp"
#include "render/illuminate.hpp"
#include "render/render.hpp"

namespace lightbake::render {

/// What the light falls on: a level's art in its place in the world, and white all round it. It is a stack of sheets,
/// each lit or unlit, and the normals of the lit ones. Areas are in world pixels, and come in the order that a
/// `RowSource` needs.
class Backdrop {
public:
    /// The memory for one area.
    struct Strip {
        Region area;
        std::vector<image::Buffer> fetched;  ///< For each sheet, as are the others.
        std::vector<image::Buffer> memory;
        std::vector<image::Rows> rows;
    };

    /// What `options` ask for of the level's art.
    Backdrop(const Level& level, const Options& options, image::Budget& budget);

    [[nodiscard]] bool alpha() const { return m_sheets.front().source && m_sheets.front().source->info().alpha; }
    [[nodiscard]] bool sequential() const;
    [[nodiscard]] int sheetCount() const { return static_cast<int>(m_sheets.size()); }

    /// `picture` takes the lowest sheet.
    void fetch(const Region& area, const image::Rows& picture, Strip& strip);
    void draw(Strip& strip);
    [[nodiscard]] LitArt litArtOf(const Strip& strip) const;

    /// Lays the other sheets over the lowest.
    void flatten(const Strip& strip) const;

    void finish();

private:
    enum class Role { Lit, Unlit, Normals };

    struct Sheet {
        std::unique_ptr<image::RowSource> source;  ///< Null for plain white.
        Region place;
        Role role = Role::Lit;
        LayerBlend blend = LayerBlend::Normal;

        /// In its own pixels.
        [[nodiscard]] Region partUnder(const Region& area) const;
    };

    void add(const Level& level, std::unique_ptr<image::RowSource> source, Role role,
             LayerBlend blend = LayerBlend::Normal);
    void addArt(const Level& level, image::Budget& budget);
    void addNormals(const Level& level, image::Budget& budget);

    std::vector<Sheet> m_sheets;
};

}  // namespace lightbake::render
