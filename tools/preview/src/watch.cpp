#include "preview/watch.hpp"

#include <lightbake/text.hpp>
#include <thread>

#include "live/level_watch.hpp"
#include "request.hpp"

namespace lightbake::preview {

void watchPreview(const std::filesystem::path& level, const LoadOptions& options, const Request& request,
                  const WatchListener& listener) {
    live::LevelWatch watch(level, options, [&request](const Level&) {
        return std::vector<std::filesystem::path>{pathFromUtf8(request.background)};
    });
    live::ArtWatch artWatch;
    std::optional<render::DecodedArt> art;  // Kept from one picture to the next.
    const auto write = [&](const LoadedLevel& loaded) {
        LoadedLevel tried{loaded.level, {}, {}, loaded.sources, loaded.inputs};
        applyTrials(request, tried);
        if (artWatch.hasChanged(tried)) art.reset();
        const Preview written = writePreview(loaded, request, {}, art ? &*art : nullptr);
        listener.wrote(written);
        // Cache the art after writing, so that it does not delay the picture.
        if (!art && !request.lightOnly) art = decodeArt(tried.level, written.frame.area, request.threads);
    };
    for (std::optional<LoadedLevel> loaded = watch.load();; loaded = watch.poll()) {
        if (!loaded) {
            std::this_thread::sleep_for(live::pollInterval);
            continue;
        }
        listener.found(loaded->diagnostics);
        try {
            if (*loaded) write(*loaded);
        } catch (const Failure& failure) {
            listener.found({failure.diagnostic()});
        }
    }
}

}  // namespace lightbake::preview
