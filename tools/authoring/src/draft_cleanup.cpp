#include "authoring/draft_cleanup.hpp"

#include <array>
#include <atomic>
#include <lightbake/os/programs.hpp>
#include <lightbake/output_file.hpp>
#include <mutex>

namespace lightbake {
namespace {

// A signal handler can take no lock, so it reads atomic slots, and once it has begun no path is freed.
std::array<std::atomic<const std::filesystem::path*>, 1024> draftPaths;
std::atomic<bool> isTerminating;
std::mutex draftsMutex;

void trackDraft(const std::filesystem::path& path, bool exists) {
    const std::scoped_lock lock(draftsMutex);
    for (auto& slot : draftPaths) {
        const std::filesystem::path* held = slot;
        if (exists ? held != nullptr : !held || *held != path) continue;
        slot = exists ? new std::filesystem::path(path) : nullptr;
        if (!isTerminating) delete held;
        return;
    }
}

}  // namespace

void removeTempFilesOnTermination() {
    OutputFile::onDraft = trackDraft;
    os::onTermination([] {
        isTerminating = true;
        for (const std::filesystem::path* path : draftPaths) {
            if (path) os::removeFile(path->c_str());
        }
    });
}

}  // namespace lightbake
