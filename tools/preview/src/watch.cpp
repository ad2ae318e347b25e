#include "preview/watch.hpp"

#include <thread>

#include "live/level_watch.hpp"
#include "request.hpp"

namespace lightbake::preview {
namespace {

/// Keeps the decoded art from one picture to the next.
class Previewer {
public:
    Previewer(const Request& request, const WatchListener& listener) : m_request(request), m_listener(listener) {}

    void write(const LoadedLevel& loaded) {
        LoadedLevel tried{loaded.level, {}, {}, loaded.sources, loaded.inputs};
        applyTrials(m_request, tried);
        if (m_artWatch.hasChanged(tried)) m_art.reset();
        const Preview written = writePreview(loaded, m_request, {}, m_art ? &*m_art : nullptr);
        m_listener.wrote(written);
        // Cache the art after writing, so that it does not delay the picture.
        if (!m_art && !m_request.lightOnly) m_art = decodeArt(tried.level, written.frame.area, m_request.threads);
    }

private:
    const Request& m_request;
    const WatchListener& m_listener;
    live::ArtWatch m_artWatch;
    std::optional<render::DecodedArt> m_art;
};

}  // namespace

void watchPreview(const std::filesystem::path& level, const LoadOptions& options, const Request& request,
                  const WatchListener& listener) {
    live::LevelWatch watch(level, options,
                           [&request](const Level&) { return std::vector<std::filesystem::path>{request.background}; });
    Previewer previewer(request, listener);
    for (std::optional<LoadedLevel> loaded = watch.load();; loaded = watch.poll()) {
        if (!loaded) {
            std::this_thread::sleep_for(live::pollInterval);
            continue;
        }
        listener.found(loaded->diagnostics);
        try {
            if (*loaded) previewer.write(*loaded);
        } catch (const Failure& failure) {
            listener.found({failure.diagnostic()});
        }
    }
}

}  // namespace lightbake::preview
