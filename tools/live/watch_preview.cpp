#include "live/watch_preview.hpp"

#include <thread>

#include "live/level_watch.hpp"

namespace lightbake::live {
namespace {

/// Keeps the decoded art from one picture to the next.
class Previewer {
public:
    Previewer(const render::PreviewRequest& request, const overlay::Extras& extras, const WatchListener& listener)
        : m_request(request), m_extras(extras), m_listener(listener) {}

    void write(const LoadedLevel& loaded) {
        LoadedLevel tried{loaded.level, {}, {}, loaded.sources, loaded.inputs};
        m_request.trial.applyTo(tried);
        if (m_artWatch.hasChanged(tried)) m_art.reset();
        const render::Preview written =
            overlay::writePreview(loaded, m_request, m_extras, {}, m_art ? &*m_art : nullptr);
        m_listener.wrote(written);
        // Only now, so that nobody waits for it.
        if (!m_art && !m_request.lightOnly)
            m_art = overlay::holdArt(tried.level, written.frame.area, m_request.threads);
    }

private:
    const render::PreviewRequest& m_request;
    const overlay::Extras& m_extras;
    const WatchListener& m_listener;
    ArtWatch m_artWatch;
    std::optional<render::HeldArt> m_art;
};

}  // namespace

void watchPreview(const std::filesystem::path& level, const LoadOptions& options, const render::PreviewRequest& request,
                  const overlay::Extras& extras, const WatchListener& listener) {
    LevelWatch watch(level, options,
                     [&request](const Level&) { return std::vector<std::filesystem::path>{request.trial.background}; });
    Previewer previewer(request, extras, listener);
    for (std::optional<LoadedLevel> loaded = watch.load();; loaded = watch.poll()) {
        if (!loaded) {
            std::this_thread::sleep_for(pollInterval);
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

}  // namespace lightbake::live
