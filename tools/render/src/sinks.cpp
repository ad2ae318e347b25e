#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <utility>

#include "render/render.hpp"
#include "render/scene.hpp"

namespace lightbake::render {
namespace {

class PngSink final : public Sink {
public:
    explicit PngSink(image::PngWriter::Output output) : m_output(std::move(output)) {}

    void begin(const image::Info& info) override {
        m_alpha = info.alpha;
        m_writer.emplace(m_output, info);
    }
    void prepare(Band& band) const override { image::compressBand(band.rows, m_alpha, band.png); }
    void take(const Band& band) override { m_writer->append(band.png); }

    void finish() { m_writer->finish(); }

private:
    image::PngWriter::Output m_output;
    bool m_alpha = false;
    std::optional<image::PngWriter> m_writer;
};

class ImageSink final : public Sink {
public:
    explicit ImageSink(image::Image& image) : m_image(image) {}

    void begin(const image::Info& info) override {
        m_image = {info.width, info.height, info.alpha, {}};
        m_image.rgba.resize(std::size_t{4} * info.width * info.height);
    }
    void take(const Band& band) override {
        copyRows(band.rows, m_image.rows().part({0, band.top, band.rows.width, band.rows.height}));
    }

private:
    image::Image& m_image;
};

}  // namespace

void renderToPng(const engine::Scene& scene, const Options& options, image::Budget& budget,
                 image::PngWriter::Output output) {
    PngSink sink(std::move(output));
    render(scene, options, budget, sink);
    sink.finish();
}

Frame renderToFile(const engine::Scene& scene, const Options& options, image::Budget& budget,
                   const std::filesystem::path& path) {
    checkImageExtension(path);
    const Frame frame = frameOf(scene.level(), options);
    std::optional<OutputFile> file;  // Opened late, so that a fault in the level is reported first.
    renderToPng(scene, options, budget, [&](std::span<const unsigned char> bytes) {
        if (!file) file.emplace(path);
        file->write(bytes);
    });
    file->commit();
    return frame;
}

image::Image renderToImage(const engine::Scene& scene, const Options& options, image::Budget& budget) {
    image::Image picture;
    ImageSink sink(picture);
    render(scene, options, budget, sink);
    return picture;
}

DecodedArt readArt(const Level& level, const Region& area, const Options& options) {
    const Level bare = artOf(level);
    const Options unlit{
        .crop = area,
        .scale = options.scale,
        .look = options.look == Look::Dark || options.look == Look::Normals ? options.look : Look::Unlit,
        .threads = options.threads,
        .progress = options.progress};
    image::Budget budget;
    return {frameOf(bare, unlit).area,
            std::make_shared<image::Image>(renderToImage(makeScene(bare, budget), unlit, budget))};
}

void checkImageExtension(const std::filesystem::path& path) {
    if (equalsIgnoringCase(pathToText(path.extension()), ".png")) return;
    throw Failure(codes::usage, path, "pictures are written as PNG, so this name must end in .png");
}

}  // namespace lightbake::render
