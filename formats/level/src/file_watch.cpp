#include <algorithm>
#include <lightbake/file_watch.hpp>
#include <utility>

namespace lightbake {

void FileWatch::restart() {
    for (auto& [file, stamp] : m_files) stamp = os::statusOf(file);
}

void FileWatch::setFiles(const std::vector<std::filesystem::path>& files) {
    const auto old = std::exchange(m_files, {});
    for (const std::filesystem::path& file : files) {
        const auto known = old.find(file);
        m_files.emplace(file, known != old.end() ? known->second : os::statusOf(file));
    }
}

bool FileWatch::hasChanged() const {
    return std::ranges::any_of(m_files, [](const auto& file) { return os::statusOf(file.first) != file.second; });
}

std::vector<std::filesystem::path> FileWatch::files() const {
    std::vector<std::filesystem::path> files;
    files.reserve(m_files.size());
    for (const auto& [file, stamp] : m_files) files.push_back(file);
    return files;
}

}  // namespace lightbake
