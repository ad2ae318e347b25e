#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>
#include <lightbake/os/files.hpp>
#include <mutex>
#include <optional>
#include <vector>

namespace lightbake::bake {

/// The files of a bake. Tile names end in a content hash, so a new tile never overwrites an old one, renaming the
/// manifest switches bakes atomically, and the baker can recognise its own files.
class BakeFolder {
public:
    /// Writes nothing. Throws a `usage` `Failure` if the folder holds files other than tiles and sidecars, and no
    /// manifest of this level's.
    BakeFolder(std::filesystem::path path, const LoadedLevel& loaded);
    BakeFolder(const BakeFolder&) = delete;
    BakeFolder& operator=(const BakeFolder&) = delete;

    /// Deletes everything it wrote, unless `commit` was called.
    ~BakeFolder();

    [[nodiscard]] const std::optional<Manifest>& old() const { return m_old; }
    [[nodiscard]] std::size_t written() const { return m_written.size(); }

    /// Creates the folder and deletes temporary files left by a killed bake. May throw like the constructor.
    void open();

    /// Writes the tile unless it already exists, and returns its name. Thread-safe.
    [[nodiscard]] std::string put(BakeLayer layer, int x, int y, std::string_view bytes);

    /// Writes the manifest, then deletes the baker's tiles that it does not list. Returns how many were deleted.
    std::size_t commit(Manifest manifest);

private:
    /// Locks the folder, and only then checks its contents.
    void claim();
    [[nodiscard]] std::vector<std::filesystem::path> entries() const;

    std::filesystem::path m_path;
    const LoadedLevel& m_loaded;
    std::optional<os::FolderLock> m_lock;  ///< Two bakes would delete each other's new tiles.
    std::optional<Manifest> m_old;
    std::mutex m_mutex;
    std::vector<std::filesystem::path> m_written;
    bool m_made = false;
    bool m_committed = false;
};

}  // namespace lightbake::bake
