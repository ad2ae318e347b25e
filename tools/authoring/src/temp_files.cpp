#include "authoring/temp_files.hpp"

#include <atomic>
#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <lightbake/os/programs.hpp>
#include <lightbake/output_file.hpp>
#include <mutex>
#include <random>

namespace lightbake {
namespace {

/// A file, and then each temporary folder that holds it.
using TempPaths = std::vector<std::filesystem::path>;

// A signal handler can take no lock, so it reads atomic slots, and once it has begun nothing is freed.
struct TempSlot {
    std::atomic<const TempPaths*> paths;
    TempSlot* next;
};
std::atomic<TempSlot*> tempSlots;
std::atomic<bool> isTerminating;
std::mutex tempSlotsMutex;

void trackTempPaths(TempPaths paths) {
    const std::scoped_lock lock(tempSlotsMutex);
    TempSlot* slot = tempSlots;
    while (slot && slot->paths) slot = slot->next;
    if (!slot) tempSlots = slot = new TempSlot{nullptr, tempSlots};
    slot->paths = new TempPaths(std::move(paths));
}

void forgetTempPaths(const std::filesystem::path& outermost) {
    const std::scoped_lock lock(tempSlotsMutex);
    for (TempSlot* slot = tempSlots; slot; slot = slot->next) {
        const TempPaths* paths = slot->paths;
        if (!paths || paths->back().native() != outermost.native()) continue;
        slot->paths = nullptr;
        if (!isTerminating) delete paths;
    }
}

void removeTempPaths() {
    isTerminating = true;
    // Twice, since a folder may hold the temporary file of an `OutputFile`.
    for (int pass = 0; pass < 2; ++pass) {
        for (const TempSlot* slot = tempSlots; slot; slot = slot->next) {
            const TempPaths* paths = slot->paths;
            if (!paths) continue;
            for (const std::filesystem::path& path : *paths) os::removeFile(path.c_str());
        }
    }
}

}  // namespace

void removeTempFilesOnTermination() {
    OutputFile::onDraft = [](const std::filesystem::path& path, bool exists) {
        return exists ? trackTempPaths({path}) : forgetTempPaths(path);
    };
    os::onTermination(removeTempPaths);
}

TempFolder::TempFolder() {
    std::error_code error;
    const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
    while (!error) {
        m_path = os::realPath(parent / ("lightbake-" + std::to_string(std::random_device()())), error);
        if (!error && create_directory(m_path, error)) {
            trackTempPaths({m_path});
            permissions(m_path, std::filesystem::perms::owner_all, error);
            return;
        }
    }
    throw Failure(codes::cannotWrite, parent, "cannot make a temporary folder: " + error.message());
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    remove_all(m_path, ignored);
    forgetTempPaths(m_path);
}

std::filesystem::path TempFolder::pathForFile(const std::filesystem::path& name) const {
    TempPaths paths;
    for (std::filesystem::path at = name; at.has_relative_path(); at = at.parent_path()) paths.push_back(m_path / at);
    paths.push_back(m_path);
    trackTempPaths(std::move(paths));
    return m_path / name;
}

}  // namespace lightbake
