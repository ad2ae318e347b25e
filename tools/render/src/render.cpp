// A picture is made in bands that flow through a pipeline. Only reading a file of art and writing the result must go
// in order, and each of those is a stage of its own; all else runs on whichever core is free.
#include "render/render.hpp"

#include <fmt/core.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/limits.hpp>
#include <string>
#include <vector>

#include "backdrop.hpp"
#include "render/illuminate.hpp"
#include "render/parallel.hpp"
#include "render/scene.hpp"
#include "render/shrinker.hpp"
#include "tsan_fence.hpp"

namespace lightbake::render {
namespace {

bool needsLight(Look look) {
    return look == Look::Lit || look == Look::LightOnly;
}

struct BandJob {
    Region area;  ///< As the frame's.
    Backdrop::Strip art;
    image::Buffer memory;
    Shrinker::Part shrunk;
    Band band;
};

class Pipeline {
public:
    Pipeline(const engine::Scene& scene, const Options& options, const Frame& frame, Backdrop& backdrop, Sink& sink)
        : m_scene(scene), m_options(options), m_frame(frame), m_backdrop(backdrop), m_sink(sink) {
        if (frame.width != frame.area.width || frame.height != frame.area.height) m_shrinker.emplace(frame);
    }

    void run() {
        const int bytesAPixel = 4 + 8 * m_backdrop.sheetCount();
        // On many cores, memory limits how many are in flight.
        constexpr int bytesInFlight = 36 << 20;
        const int bandCount = (m_frame.area.height + m_bandHeight - 1) / m_bandHeight;
        const int maxJobs =
            std::min(bandCount, std::max(bytesInFlight / (bytesAPixel * m_frame.area.width * m_bandHeight), 2));
        const int threads = std::min(threadsFor(m_options.threads), maxJobs);
        m_jobs = std::vector<BandJob>(std::min(threads == 1 ? 1 : 2 * threads, maxJobs));
        const tbb::filter<void, void> chain = stages();
        m_fence.run([&] { withThreads(threads, [&] { tbb::parallel_pipeline(m_jobs.size(), chain); }); });
    }

private:
    using Step = void (Pipeline::*)(BandJob&);

    tbb::filter<void, void> stages() {
        constexpr auto inOrder = tbb::filter_mode::serial_in_order;
        constexpr auto anyOrder = tbb::filter_mode::parallel;
        tbb::filter<void, BandJob*> chain(inOrder, [this](tbb::flow_control& control) {
            BandJob* job = nullptr;
            m_fence.run([&] { job = fetch(); });
            if (!job) control.stop();
            return job;
        });
        const auto then = [&](tbb::filter_mode mode, Step step) {
            chain = chain & tbb::filter<BandJob*, BandJob*>(mode, [this, step](BandJob* job) {
                        m_fence.run([&] { (this->*step)(*job); });
                        return job;
                    });
        };
        then(m_backdrop.sequential() ? inOrder : anyOrder, &Pipeline::draw);
        if (needsLight(m_options.look) || m_options.look == Look::Dark || m_backdrop.sheetCount() > 1)
            then(anyOrder, &Pipeline::light);
        if (m_shrinker) {
            then(anyOrder, &Pipeline::shrink);
            then(inOrder, &Pipeline::join);
        }
        then(anyOrder, &Pipeline::prepare);
        return chain &
               tbb::filter<BandJob*, void>(inOrder, [this](BandJob* job) { m_fence.run([&] { deliver(*job); }); });
    }

    /// Null after the last band.
    BandJob* fetch() {
        const Region& whole = m_frame.area;
        const int top = m_started * m_bandHeight;
        if (top >= whole.height) return nullptr;
        // Bands finish in order, so the job being reused is done.
        BandJob& job = m_jobs[m_started++ % m_jobs.size()];
        job.area = {whole.x, whole.y + top, whole.width, std::min(m_bandHeight, whole.height - top), whole.step};
        job.band.top = top;
        job.band.rows = job.memory.reserveRows(job.area.width, job.area.height);
        m_backdrop.fetch(job.area, job.band.rows, job.art);
        return &job;
    }

    void draw(BandJob& job) { m_backdrop.draw(job.art); }

    void light(BandJob& job) {
        LightTally* const tally = m_backdrop.alpha() && !hasUnlitArt(m_scene.level()) ? m_options.tally : nullptr;
        if (m_options.paint) {
            m_backdrop.flatten(job.art);
            return illuminate(m_scene, m_options, job.area, {{job.band.rows}}, tally);
        }
        if (needsLight(m_options.look)) illuminate(m_scene, m_options, job.area, m_backdrop.litArtOf(job.art), tally);
        if (m_options.look == Look::Dark) blacken(m_backdrop.litArtOf(job.art));
        m_backdrop.flatten(job.art);
    }

    void shrink(BandJob& job) { m_shrinker->shrink(job.band.top, job.band.rows, job.shrunk); }
    void join(BandJob& job) { m_shrinker->join(job.shrunk, job.memory, job.band); }

    void prepare(BandJob& job) {
        if (job.band.rows.height == 0) return;
        if (m_options.overlay) m_options.overlay(job.band.top, job.band.rows);
        m_sink.prepare(job.band);
    }

    void deliver(const BandJob& job) {
        if (job.band.rows.height > 0) m_sink.take(job.band);
        if (m_options.releasesShadows) m_scene.releaseAbove(job.area.box().bottom - m_scene.level().settings.pixelSize);
        if (m_options.progress) m_options.progress(1.0 * (job.area.bottom() - m_frame.area.y) / m_frame.area.height);
    }

    const engine::Scene& m_scene;
    const Options& m_options;
    const Frame& m_frame;
    Backdrop& m_backdrop;
    Sink& m_sink;
    const int m_bandHeight = image::bandHeight(m_frame.area.width);
    std::optional<Shrinker> m_shrinker;
    std::vector<BandJob> m_jobs;
    TsanFence m_fence;
    int m_started = 0;
};

std::string sidesText(int width, int height) {
    return fmt::format("{} by {} pixels", width, height);
}

}  // namespace

Frame frameOf(const Level& level, const Options& options) {
    if (!(options.scale > 0 && options.scale <= 1)) {
        throw Failure(codes::usage, {}, "the scale must be above 0 and at most 1", "0.5 halves each side");
    }
    const Region whole = areaOf(level);
    if (whole.empty()) {
        throw Failure(codes::badValue, level.path, "there is nothing to draw: this level has no size",
                      "give it a \"size\", a \"background\" or a light");
    }
    const Region area = options.crop ? options.crop->clipped(whole) : whole;
    if (area.empty()) {
        throw Failure(codes::usage, level.path,
                      fmt::format("the crop lies outside the level, which is {} from {},{}",
                                  sidesText(whole.width, whole.height), whole.x, whole.y));
    }
    const auto refuse = [&](const std::string& limit) {
        throw Failure(codes::limitExceeded, level.path,
                      fmt::format("this picture is {}, and the limit is {}", sidesText(area.width, area.height), limit),
                      "draw a part of it with --crop");
    };
    if (std::max(area.width, area.height) > limits::side) refuse(std::to_string(limits::side) + " a side");
    const auto shrunk = [&](int side) { return std::max(static_cast<int>(std::lround(side * options.scale)), 1); };
    const Region cells = area.coarsened(options.step);
    const Frame frame{cells, shrunk(cells.width), shrunk(cells.height)};
    if (std::uint64_t{1} * frame.width * frame.height > limits::pixelsWritten) {
        refuse(std::to_string(limits::pixelsWritten) + " pixels written");
    }
    return frame;
}

void render(const engine::Scene& scene, const Options& options, image::Budget& budget, Sink& sink) {
    const Level& level = scene.level();
    const Frame frame = frameOf(level, options);
    if (needsLight(options.look)) scene.checkLimits(frame.area.coarsened(blockSizeIn(frame.area, level.settings)));
    Backdrop backdrop(level, options, budget);
    sink.begin({frame.width, frame.height, backdrop.alpha()});
    Pipeline(scene, options, frame, backdrop, sink).run();
    backdrop.finish();
}

}  // namespace lightbake::render
