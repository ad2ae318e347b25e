#include "overlay/animation.hpp"

#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/output_file.hpp>
#include <utility>

#include "render/illuminate.hpp"

namespace lightbake::overlay {
namespace {

constexpr int framesASecond = 25;
constexpr int mostSeconds = 600;

int framesIn(double seconds) {
    return std::max(static_cast<int>(std::lround(seconds * framesASecond)), 1);
}

class AnimationSink final : public render::Sink {
public:
    AnimationSink(const std::filesystem::path& path, int frames) : m_file(path), m_frames(frames) {}

    void begin(const image::Info& info) override {
        if (!m_writer) m_writer.emplace(m_file, info).animate(m_frames);
        m_alpha = info.alpha;
        m_writer->beginFrame(1000 / framesASecond);
    }
    void prepare(render::Band& band) const override { image::compressBand(band.rows, m_alpha, band.png); }
    void take(const render::Band& band) override { m_writer->append(band.png); }

    void commit() {
        m_writer->finish();
        m_file.commit();
    }

private:
    OutputFile m_file;
    int m_frames;
    bool m_alpha = false;
    std::optional<image::PngWriter> m_writer;
};

}  // namespace

void checkAnimation(const lighting::Scene& scene, const render::Frame& frame, double seconds) {
    if (!(seconds > 0 && seconds <= mostSeconds)) {
        throw Failure(codes::usage, {}, "--animate takes seconds, above 0 and at most " + std::to_string(mostSeconds));
    }
    // Shrinking writes fewer pixels, but draws as many.
    const int frames = framesIn(seconds);
    if (std::uint64_t{1} * frames * frame.area.width * frame.area.height > limits::pixelsWritten) {
        throw Failure(codes::limitExceeded, scene.level().path,
                      "these " + std::to_string(frames) + " frames are past the limit of " +
                          std::to_string(limits::pixelsWritten) + " pixels, counted before --scale",
                      "animate fewer seconds, or a part of the map with --crop");
    }
    scene.checkLimits(render::blocksUnder(frame.area, scene.level().settings.pixelSize), frames);
}

void writeAnimation(lighting::Scene& scene, render::Options options, Interval interval,
                    const std::filesystem::path& path, const std::function<void(double)>& beforeFrame) {
    const int frames = framesIn(interval.length);
    const std::function<void(double)> progress = std::exchange(options.progress, {});
    options.releasesShadows = false;
    AnimationSink sink(path, frames);
    for (int frame = 0; frame < frames; ++frame) {
        const double time = interval.start + 1.0 * frame / framesASecond;
        scene.setTime(time);
        beforeFrame(time);
        image::Budget budget;
        render::render(scene, options, budget, sink);
        if (progress) progress((frame + 1.0) / frames);
    }
    sink.commit();
}

}  // namespace lightbake::overlay
