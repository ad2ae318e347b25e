#include "preview/animation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/output_file.hpp>
#include <utility>

namespace lightbake::preview {
namespace {

constexpr int framesASecond = 25;
constexpr int maxSeconds = 600;

int framesIn(double seconds) {
    return std::max(static_cast<int>(std::lround(seconds * framesASecond)), 1);
}

/// Makes each run of `rows` that equals `last` transparent, and updates `last`. Clearing single pixels would hurt
/// compression.
void clearUnchanged(const image::Rows& rows, const image::Rows& last) {
    constexpr int run = 16;
    for (int y = 0; y < rows.height; ++y) {
        for (int x = 0; x < rows.width; x += run) {
            const std::size_t bytes = std::size_t{4} * std::min(run, rows.width - x);
            if (std::memcmp(rows.at(x, y), last.at(x, y), bytes) == 0) {
                std::memset(rows.at(x, y), 0, bytes);
            } else {
                std::memcpy(last.at(x, y), rows.at(x, y), bytes);
            }
        }
    }
}

/// Frames of opaque art hold only what has changed, if the picture is small enough to remember.
class AnimationSink final : public render::Sink {
public:
    AnimationSink(const std::filesystem::path& path, int frames) : m_file(path), m_frames(frames) {}

    void begin(const image::Info& info) override {
        if (!m_writer) {
            if (!info.alpha && 1.0 * info.width * info.height <= maxPixelsHeld) {
                m_lastPixels.resize(std::size_t{4} * info.width * info.height);
                m_last = {m_lastPixels.data(), info.width, info.height, std::size_t{4} * info.width};
            }
            m_alpha = info.alpha || m_last.data;
            m_writer.emplace(m_file, image::Info{info.width, info.height, m_alpha}).animate(m_frames);
        }
        m_writer->beginFrame(1000 / framesASecond, m_last.data != nullptr && m_begun > 0);
        ++m_begun;
    }

    void prepare(render::Band& band) const override {
        if (m_last.data) clearUnchanged(band.rows, m_last.part({0, band.top, band.rows.width, band.rows.height}));
        image::compressBand(band.rows, m_alpha, band.png);
    }

    void take(const render::Band& band) override { m_writer->append(band.png); }

    void commit() {
        m_writer->finish();
        m_file.commit();
    }

private:
    OutputFile m_file;
    int m_frames;
    int m_begun = 0;
    bool m_alpha = false;
    std::vector<std::uint8_t> m_lastPixels;
    image::Rows m_last;
    std::optional<image::PngWriter> m_writer;
};

}  // namespace

void checkAnimation(const engine::Scene& scene, const render::Frame& frame, double seconds) {
    if (!(seconds > 0 && seconds <= maxSeconds)) {
        throw Failure(codes::usage, {}, fmt::format("--animate takes seconds, above 0 and at most {}", maxSeconds));
    }
    // Shrinking writes fewer pixels, but draws as many.
    const int frames = framesIn(seconds);
    if (std::uint64_t{1} * frames * frame.area.width * frame.area.height > limits::pixelsWritten) {
        throw Failure(codes::limitExceeded, scene.level().path,
                      fmt::format("these {} frames are past the limit of {} pixels, counted before --scale", frames,
                                  limits::pixelsWritten),
                      "animate fewer seconds, or a part of the map with --crop");
    }
    scene.checkLimits(frame.area.coarsened(scene.level().settings.pixelSize), frames);
}

void writeAnimation(const std::function<const engine::Scene&(double)>& sceneAt, render::Options options, double seconds,
                    const std::filesystem::path& path) {
    const int frames = framesIn(seconds);
    const std::function<void(double)> progress = std::exchange(options.progress, {});
    options.releasesShadows = false;
    AnimationSink sink(path, frames);
    for (int frame = 0; frame < frames; ++frame) {
        image::Budget budget;
        render::render(sceneAt(1.0 * frame / framesASecond), options, budget, sink);
        if (progress) progress((frame + 1.0) / frames);
    }
    sink.commit();
}

}  // namespace lightbake::preview
