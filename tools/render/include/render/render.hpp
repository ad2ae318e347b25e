#pragma once

#include <filesystem>
#include <functional>
#include <lightbake/engine/scene.hpp>
#include <optional>

#include "image/pixels.hpp"
#include "image/png_writer.hpp"
#include "image/read.hpp"

/// Multiplies art by light, band by band, in parallel. Errors throw a `Failure`.
namespace lightbake::render {

class LightTally;

enum class Look {
    Lit,
    LightOnly,
    Unlit,
    Dark,     ///< With no light at all, which leaves the unlit art.
    Normals,  ///< The normal maps in place of the art. Transparent where it is flat.
};

struct Frame {
    Region area;    ///< In world pixels, or in cells of `Options::step`.
    int width = 0;  ///< Of the picture, once shrunk.
    int height = 0;
};

/// Art that is already decoded, for drawing it more than once.
struct DecodedArt {
    Region area;  ///< As a `Frame`'s.
    std::shared_ptr<image::Image> image;
    std::shared_ptr<image::Image> normals;  ///< If null, any that the level has are read each time.
};

struct Options {
    std::optional<Region> crop;  ///< In world pixels. Clipped to the level's picture.
    double scale = 1;            ///< Above 0, and at most 1.
    Look look = Look::Lit;
    int threads = 0;  ///< 0 is one for each core.

    /// Replaces the level's art, all of which must be lit.
    const DecodedArt* art = nullptr;

    /// Samples the light once in this many world pixels each way, before `scale`. Above 1, any art and normals must be
    /// in `art`, with a pixel to a cell.
    int step = 1;

    /// Frees each light's shadows once they have been drawn. Keep them to draw the same scene again.
    bool releasesShadows = true;

    /// Replaces the multiply step: `pixels` hold the art, and `light` has their size. Called from any thread.
    std::function<void(const lighting::LightRows& light, const image::Rows& pixels)> paint;

    /// Draws on finished and shrunk rows, the first of which is row `top` of the picture. Called from any thread.
    std::function<void(int top, const image::Rows& pixels)> overlay;

    /// Receives the fraction done, 0 to 1.
    std::function<void(double)> progress;

    /// Accumulates the light that falls on art with alpha.
    LightTally* tally = nullptr;
};

/// Finished rows of the picture.
struct Band {
    int top = 0;
    image::Rows rows;
    image::PngBand png;  ///< The sink may fill this in `prepare`.
};

/// Where a picture goes. Its bands do not depend on the number of threads.
class Sink {
public:
    virtual ~Sink() = default;

    virtual void begin(const image::Info& info) = 0;

    /// From any thread, in any order.
    virtual void prepare(Band& /*band*/) const {}

    /// One at a time, from the top down.
    virtual void take(const Band& band) = 0;
};

/// Throws a `usage` `Failure` for a crop that misses the level or a scale out of range, and `limit-exceeded` for a
/// picture that is too large.
[[nodiscard]] Frame frameOf(const Level& level, const Options& options);

/// The art is the level's background, else its map's, and white where there is none.
void render(const engine::Scene& scene, const Options& options, image::Budget& budget, Sink& sink);

/// Streams the picture as the bytes of a PNG.
void renderToPng(const engine::Scene& scene, const Options& options, image::Budget& budget,
                 image::PngWriter::Output output);

/// Streams the picture to a file, atomically. The caller must check that the path is not an input.
Frame renderToFile(const engine::Scene& scene, const Options& options, image::Budget& budget,
                   const std::filesystem::path& path);

/// Holds the whole picture, so it is for small ones.
[[nodiscard]] image::Image renderToImage(const engine::Scene& scene, const Options& options, image::Budget& budget);

/// The level's art inside `area`, shrunk by `options.scale`. Of the other options it takes `threads`, `progress` and
/// a `look` that needs no light, with `Look::Unlit` for any other.
[[nodiscard]] DecodedArt readArt(const Level& level, const Region& area, const Options& options);

/// Throws a `usage` `Failure` unless the path's extension is one that `renderToFile` writes.
void checkImageExtension(const std::filesystem::path& path);

}  // namespace lightbake::render
