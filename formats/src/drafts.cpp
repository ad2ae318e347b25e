#include "drafts.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>

namespace lightbake::drafts {
namespace {

// A handler can take no lock, so it reads atomic slots, and once it has begun no name is freed.
std::array<std::atomic<char*>, 1024> draftNames;
std::atomic<bool> draftsAreDoomed;
std::mutex draftsMutex;

void removeDraftsAndEnd(int signal) {
    draftsAreDoomed = true;
    for (const std::atomic<char*>& slot : draftNames) {
        if (const char* name = slot) unlink(name);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

void add(const std::filesystem::path& path) {
    const std::scoped_lock lock(draftsMutex);
    for (std::atomic<char*>& slot : draftNames) {
        if (slot) continue;
        slot = strdup(path.c_str());
        return;
    }
}

void remove(const std::filesystem::path& path) {
    const std::scoped_lock lock(draftsMutex);
    for (std::atomic<char*>& slot : draftNames) {
        if (!slot || path.native() != slot.load()) continue;
        char* name = slot.exchange(nullptr);
        if (!draftsAreDoomed) std::free(name);
        return;
    }
}

void removeOnSignals() {
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
        // One that is ignored, as under nohup, stays so.
        if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, removeDraftsAndEnd);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace lightbake::drafts
#else
namespace lightbake::drafts {

void add(const std::filesystem::path&) {}
void remove(const std::filesystem::path&) {}
void removeOnSignals() {}

}  // namespace lightbake::drafts
#endif
