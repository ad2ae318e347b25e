#include "bake/bake.hpp"

#include <atomic>
#include <lightbake/bake_location.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/lighting/baked_bounce.hpp>
#include <map>

#include "bake/bake_folder.hpp"
#include "bake/freshness.hpp"
#include "bake/plain_png.hpp"
#include "ownership.hpp"
#include "render/illuminate.hpp"
#include "render/parallel.hpp"
#include "render/scene.hpp"
#include "square_inputs.hpp"

namespace lightbake::bake {
namespace {

using lighting::Square;

struct SquareBake {
    BakedSquare inputs;
    std::array<std::optional<BakedTile>, bakeLayers.size()> tiles;
};

std::map<Square, SquareBake> bySquare(const Manifest& manifest) {
    std::map<Square, SquareBake> squares;
    for (const BakedSquare& square : manifest.squares) squares[{square.row, square.column}].inputs = square;
    for (const BakeLayer layer : bakeLayers) {
        for (const BakedTile& tile : manifest.tiles(layer)) {
            squares[lighting::squareOf(tile, layer, manifest.pixelSize)].tiles[static_cast<int>(layer)] = tile;
        }
    }
    return squares;
}

/// Keeps only the light above `floor`. Returns whether any of it is visible.
bool keepExcess(float floor, lighting::LightRows& light) {
    bool any = false;
    for (int y = 0; y < light.height(); ++y) {
        for (int channel = 0; channel < 3; ++channel) {
            for (float& value : std::span(light.row(channel, y), light.width())) {
                value -= floor;
                any |= value >= 0.5F / 255;
            }
        }
    }
    return any;
}

class Baker {
public:
    Baker(const LoadedLevel& loaded, const Options& options, const std::filesystem::path& path)
        : m_level(loaded.level),
          m_options(options),
          m_path(path),
          m_folder(path, loaded),
          m_scene(render::makeSceneWithoutCasters(m_level, m_budget)),
          m_solver(dynamic_cast<const bounce::Solver*>(m_scene.bounce())) {}

    Report run() {
        lighting::BakeInputs hashes(filesOf());
        startManifest(hashes);
        const std::vector<Square> squares = squaresToBake();
        const SquareInputs inputs(m_scene, m_solver, m_lightArea, hashes);
        m_folder.open();
        if (m_folder.old() && !m_folder.old()->edited) m_old = bySquare(*m_folder.old());

        std::vector<SquareBake> baked(squares.size());
        std::atomic<std::size_t> done = 0;
        // Top-to-bottom order keeps few lights' shadows in memory at once.
        render::forEachInParallel(squares.size(), {.threads = m_options.threads}, [&](std::size_t i) {
            baked[i] = bakeSquare(squares[i], inputs);
            if (m_options.progress) m_options.progress(static_cast<double>(++done) / static_cast<double>(baked.size()));
        });

        Report report{.folder = m_path, .written = m_folder.written(), .squares = squares.size(), .painted = m_painted};
        for (const SquareBake& square : baked) {
            m_manifest.squares.push_back(square.inputs);
            for (std::size_t layer = 0; layer < bakeLayers.size(); ++layer) {
                if (square.tiles[layer]) m_manifest.layers[layer].push_back(*square.tiles[layer]);
            }
        }
        for (const auto& tiles : m_manifest.layers) report.tiles += tiles.size();
        report.removed = m_folder.commit(std::move(m_manifest));
        return report;
    }

private:
    void startManifest(lighting::BakeInputs& hashes) {
        m_manifest.moment = m_options.moment;
        m_manifest.pixelSize = m_level.settings.pixelSize;
        m_manifest.bounceHash = hashes.bounceHashOf(m_level);
        Hash walls;
        if (m_solver) walls.add(lighting::BakeInputs::wallsHashOf(m_solver->level()));
        if (!m_options.bounceOnly) {
            const auto [x, y, width, height] = m_manifest.area = lightAreaOf(m_level);
            m_lightArea = {x, y, width, height};
            m_manifest.lightHash = hashes.directHashOf(m_level);
            walls.add(lighting::BakeInputs::wallsHashOf(m_level));
        }
        m_manifest.wallsHash = walls.value();
    }

    /// Bounce is baked wherever it reaches, since a level's size never clips light in the game.
    [[nodiscard]] std::vector<Square> squaresToBake() const {
        std::vector<Square> squares = m_solver ? m_solver->squaresInRange() : std::vector<Square>{};
        if (!m_lightArea.empty()) {
            const Region lit = Square::under(m_lightArea.box().grown(-0.5));
            for (int row = lit.y; row < lit.bottom(); ++row) {
                for (int column = lit.x; column < lit.right(); ++column) squares.push_back({row, column});
            }
        }
        std::sort(squares.begin(), squares.end());
        squares.erase(std::unique(squares.begin(), squares.end()), squares.end());

        Box all;
        for (const Square square : squares) all = all.joined(square.box());
        const Region blocks = Region::within(all, m_manifest.pixelSize);
        if (!m_lightArea.empty()) {
            m_scene.checkLimits(blocks);
        } else if (m_solver) {
            m_solver->checkLimits(blocks);
        }
        return squares;
    }

    SquareBake bakeSquare(Square square, const SquareInputs& inputs) {
        SquareBake baked{{square.column, square.row, inputs.cheapHash(square)}};
        const auto found = m_old.find(square);
        const SquareBake* old = found != m_old.end() ? &found->second : nullptr;
        const bool untouched =
            old && old->inputs.cheapHash == baked.inputs.cheapHash && m_folder.old()->wallsHash == m_manifest.wallsHash;
        baked.inputs.fullHash = untouched ? old->inputs.fullHash : inputs.fullHash(square);
        if (old && old->inputs.fullHash == baked.inputs.fullHash && isIntact(*old)) {
            baked.tiles = old->tiles;
            return baked;
        }
        ++m_painted;
        if (m_solver) paintBounce(square, baked);
        paintLight(square, baked);
        m_scene.releaseAbove(square.box().top - Square::side - m_manifest.pixelSize);
        return baked;
    }

    [[nodiscard]] bool isIntact(const SquareBake& square) const {
        try {
            for (const auto& tile : square.tiles) {
                if (tile) verifyTile(*tile, m_path, filesOf());
            }
            return true;
        } catch (const Failure&) {
            return false;
        }
    }

    void paintBounce(Square square, SquareBake& baked) {
        const auto tile = m_solver->tileOf(square);
        if (!tile) return;
        const Region blocks = square.blocks(m_manifest.pixelSize);
        const Region place{blocks.x * m_manifest.pixelSize, blocks.y * m_manifest.pixelSize, tile->width, tile->height};
        store(BakeLayer::Bounce, place, encodePlainPng(*tile), baked);
    }

    void paintLight(Square square, SquareBake& baked) {
        const Region area = square.blocks(1).clipped(m_lightArea);
        if (area.empty()) return;
        thread_local image::Buffer memory;
        const image::Rows rows = memory.reserveRows(area.width, area.height);
        std::fill_n(rows.data, rows.stride * rows.height, 255);
        constexpr int bandHeight = 64;
        for (int y = 0; y < area.height; y += bandHeight) {
            const int height = std::min(bandHeight, area.height - y);
            render::illuminate(m_scene, {.look = render::Look::LightOnly}, {area.x, area.y + y, area.width, height},
                               {{rows.part({0, y, area.width, height})}});
        }
        store(BakeLayer::Light, area, image::encodePng(rows, false), baked);

        const Settings& settings = m_level.settings;
        if (settings.mode != Mode::Multiply || !(settings.overbright || settings.normals || m_scene.mayGlow())) return;
        thread_local lighting::LightRows light;
        thread_local lighting::LookRows looks;
        looks.wantsGlow = true;
        looks.wantsDirection = settings.normals;
        render::shadePixels(m_scene, area, light, &looks);
        const auto storeRows = [&](BakeLayer layer) { store(layer, area, image::encodePng(rows, false), baked); };
        const auto storeAbove = [&](float floor, lighting::LightRows& values, BakeLayer layer) {
            if (!keepExcess(floor, values)) return;
            packRgba(values, 1, rows.data, rows.stride);
            storeRows(layer);
        };
        if (settings.overbright) storeAbove(1, light, BakeLayer::Overbright);
        if (looks.hasGlow) storeAbove(0, looks.glow, BakeLayer::Glow);
        for (std::size_t axis = 0; axis < 2 && looks.hasDirection; ++axis) {
            packDirection(looks.direction[axis], rows.data, rows.stride);
            storeRows(axis == 0 ? BakeLayer::DirectionX : BakeLayer::DirectionY);
        }
    }

    void store(BakeLayer layer, const Region& place, std::string_view png, SquareBake& baked) {
        baked.tiles[static_cast<int>(layer)] = {m_folder.put(layer, place.x, place.y, png), place.x, place.y,
                                                place.width, place.height};
    }

    const Level& m_level;
    const Options& m_options;
    const std::filesystem::path& m_path;
    BakeFolder m_folder;
    image::Budget m_budget;
    engine::Scene m_scene;
    const bounce::Solver* m_solver;
    Region m_lightArea;
    Manifest m_manifest;
    std::map<Square, SquareBake> m_old;
    std::atomic<std::size_t> m_painted = 0;
};

}  // namespace

Report bakeLevel(const LoadedLevel& loaded, const Options& options) {
    const LoadedLevel plain = levelAt(loaded, options.moment);
    Options chosen = options;
    chosen.moment = canonicalMoment(loaded.level, options.moment);
    if (chosen.folder.empty())
        chosen.folder =
            chosen.moment == Moment() ? defaultFolderOf(loaded.level) : bakeFolderOf(loaded.level, chosen.moment);
    return Baker(plain, chosen, chosen.folder).run();
}

}  // namespace lightbake::bake
